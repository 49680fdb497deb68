"""The seven pieces, and what each key does to one."""

from functools import cache
from typing import NamedTuple

Kind = str
"""A letter of `KINDS`."""
Key = str
"""A letter of `KEYS`."""
Cell = tuple[int, int]
"""A column counted from the left, and a row counted from the top."""
Shape = frozenset[Cell]

BOX = 4
"""A piece turns inside a square box of this size."""

SHAPES: dict[Kind, Shape] = {
    "S": frozenset({(2, 1), (3, 1), (1, 2), (2, 2)}),
    "Z": frozenset({(1, 1), (2, 1), (2, 2), (3, 2)}),
    "O": frozenset({(1, 1), (2, 1), (1, 2), (2, 2)}),
    "I": frozenset({(0, 1), (1, 1), (2, 1), (3, 1)}),
    "L": frozenset({(1, 1), (2, 1), (3, 1), (1, 2)}),
    "J": frozenset({(1, 1), (2, 1), (1, 2), (1, 3)}),
    "T": frozenset({(1, 1), (2, 1), (3, 1), (2, 2)}),
}
KINDS = tuple(SHAPES)
"""In the order in which the enemy breaks ties."""

NUDGES: dict[Key, tuple[int, int, int]] = {
    "L": (-1, 0, 0),
    "R": (1, 0, 0),
    "D": (0, 1, 0),
    "U": (0, 0, 1),
}
KEYS = tuple(NUDGES)
"""Left, right, down and turn, in the order in which replays number them."""


class Piece(NamedTuple):
    """A piece in play: where the top left of its box is, and its quarter turns clockwise."""

    kind: Kind
    x: int = 3
    y: int = 0
    turns: int = 0


def turned(shape: Shape, turns: int) -> Shape:
    """The shape after so many quarter turns of its box, clockwise."""
    for _ in range(turns % 4):
        shape = frozenset((BOX - 1 - y, x) for x, y in shape)
    return shape


@cache
def cells(piece: Piece) -> Shape:
    """The four cells of the well that the piece covers."""
    kind, left, top, turns = piece
    return frozenset((left + x, top + y) for x, y in turned(SHAPES[kind], turns))


@cache
def moved(piece: Piece, key: Key) -> Piece:
    """Where the key would take the piece if nothing were in the way.

    >>> moved(Piece("S"), "L")
    Piece(kind='S', x=2, y=0, turns=0)
    """
    kind, x, y, turns = piece
    right, down, turn = NUDGES[key]
    return Piece(kind, x + right, y + down, (turns + turn) % 4)


@cache
def neighbours(piece: Piece) -> tuple[tuple[Key, Piece], ...]:
    """Each key, with where it would take the piece."""
    return tuple((key, moved(piece, key)) for key in KEYS)
