"""Small slips made in a learner's program on purpose, to see which of them their tests miss."""

from dataclasses import dataclass

from gamelib.analysis.code import Spot
from gamelib.workshops.program import Program


@dataclass(frozen=True)
class Hunt:
    """How many mutants were tried, out of how many, and those that the tests let through."""

    tried: int
    total: int
    missed: tuple[tuple[Spot, str], ...]
    """Each one's line, and that line with the slip in it."""


def hunt(program: Program, seconds: float = 15) -> Hunt:
    """Try mutants for about so long. Tests that do not pass raise `GameError`."""
    raise NotImplementedError
