"""The well: what fits in it, and what happens when a piece locks."""

from functools import cache
from itertools import dropwhile
from operator import not_

from gamelib.core import UnreadableError
from gamelib.hatetris.pieces import Cell, Piece, cells, moved

Well = tuple[int, ...]
"""The rows from the top down. Bit x of a row is set if column x is filled."""

WIDTH = 10
DEPTH = 20
BAR = 4
"""The rows above the bar. A piece that locks in one of them ends the game."""
FULL_ROW = 2**WIDTH - 1
EMPTY: Well = (0,) * DEPTH


def fits(well: Well, piece: Piece) -> bool:
    """Whether every cell of the piece is inside the well, and empty."""
    footprint = _footprint(piece)
    for y, bit in footprint:
        if well[y] & bit:
            return False
    return bool(footprint)


def dropped(well: Well, piece: Piece) -> Piece:
    """Where the piece comes to rest if it goes straight down."""
    while fits(well, below := moved(piece, "D")):
        piece = below
    return piece


def lock(well: Well, piece: Piece) -> tuple[Well, int]:
    """The well with the piece fixed in it, and how many lines that cleared."""
    rows = list(well)
    for y, bit in _footprint(piece):
        rows[y] |= bit
    # Not even a full row saves a piece that pokes over the bar.
    if FULL_ROW not in rows or any(rows[:BAR]):
        return tuple(rows), 0
    kept = [row for row in rows if row != FULL_ROW]
    lines = DEPTH - len(kept)
    return (0,) * lines + tuple(kept), lines


def height(well: Well) -> int:
    """How many rows there are from the floor to the highest filled cell."""
    return len(tuple(dropwhile(not_, well)))


def is_lost(well: Well) -> bool:
    """Whether the stack has crossed the bar."""
    return any(well[:BAR])


def filled(well: Well) -> frozenset[Cell]:
    """The cells that are filled."""
    return frozenset((x, y) for y, row in enumerate(well) for x in range(WIDTH) if row >> x & 1)


def parse_well(drawing: str) -> Well:
    """The well whose lowest rows are drawn with `#` and `.`, a word to a row.

    >>> parse_well("#......... ##.......#")[-3:]
    (0, 1, 515)
    """
    rows = drawing.split()
    if len(rows) > DEPTH:
        raise UnreadableError(f"a well has {DEPTH} rows, not {len(rows)}")
    return EMPTY[len(rows) :] + tuple(map(_parse_row, rows))


@cache
def _footprint(piece: Piece) -> tuple[tuple[int, int], ...]:
    """The row and the bit of each cell of the piece. Nothing, if it sticks out of the well."""
    inside = all(0 <= x < WIDTH and 0 <= y < DEPTH for x, y in cells(piece))
    return tuple((y, 1 << x) for x, y in cells(piece) if inside)


def _parse_row(row: str) -> int:
    if len(row) != WIDTH or row.strip("#."):
        raise UnreadableError(f"a row is {WIDTH} of '#' and '.', not {row!r}")
    return sum(1 << x for x, mark in enumerate(row) if mark == "#")
