"""What the player could do with each kind of piece: the evidence behind the enemy's choice."""

from functools import lru_cache
from typing import NamedTuple

from gamelib.hatetris.enemies import Enemy
from gamelib.hatetris.pieces import KINDS, Kind, Piece
from gamelib.hatetris.search import landings
from gamelib.hatetris.well import Well, height, lock


class Prospect(NamedTuple):
    """The landing that leaves the lowest stack, and whether any brings an earlier well back."""

    landing: Piece
    height: int
    lines: int
    can_loop: bool


def prospects(well: Well, enemy: Enemy) -> list[Prospect]:
    """One for each kind, in the order in which the enemy breaks ties."""
    return [_prospect(_results(well, kind), enemy) for kind in KINDS]


def _prospect(results: dict[Piece, tuple[Well, int]], enemy: Enemy) -> Prospect:
    # Wells compare from the top row down, so the least is one with the lowest stack.
    best = min(results, key=lambda piece: results[piece])
    after, lines = results[best]
    can_loop = enemy.repeats([well for well, _ in results.values()]) > 0
    return Prospect(best, height(after), lines, can_loop)


@lru_cache(maxsize=64)  # Every key redraws the board, but only a lock changes the well.
def _results(well: Well, kind: Kind) -> dict[Piece, tuple[Well, int]]:
    return {piece: lock(well, piece) for piece in landings(well, Piece(kind))}
