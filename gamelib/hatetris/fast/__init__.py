"""HATETRIS in compiled code. Importing this package imports numba."""

from gamelib.hatetris.fast.beam import beam_search
from gamelib.hatetris.fast.enemies import compile_enemy, outcomes
from gamelib.hatetris.fast.greedy import fitness
from gamelib.hatetris.fast.solver import solve

__all__ = ["beam_search", "compile_enemy", "fitness", "outcomes", "solve"]
