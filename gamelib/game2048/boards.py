"""Boards of any square size, and what a flick does to them. Nothing here changes its argument."""

from collections.abc import Iterable, Sequence
from enum import Enum
from numbers import Real
from typing import TypeVar

from gamelib.core import GameError

T = TypeVar("T")
Row = Sequence[int]
Grid = Sequence[Row]
Cell = tuple[int, int]

EMPTY = 0
SIZE = 4


class Flick(Enum):
    """A direction. Its value is how many turns to the right make it a flick to the left."""

    LEFT = 0
    DOWN = 1
    RIGHT = 2
    UP = 3

    def __str__(self) -> str:
        return self.name.lower()

    def __repr__(self) -> str:
        return f"Flick.{self.name}"


def gather(row: Row) -> list[list[int]]:
    """The tiles that end up in each cell when `row` slides left: one alone, or a pair.

    >>> gather([2, 0, 2, 2])
    [[2, 2], [2]]
    """
    groups: list[list[int]] = []
    for tile in filter(None, row):
        if groups and groups[-1] == [tile]:
            groups[-1].append(tile)
        else:
            groups.append([tile])
    return groups


def slide_row(row: Row) -> list[int]:
    """The row, slid left and merged.

    >>> slide_row([2, 2, 4, 0])
    [4, 4, 0, 0]
    """
    tiles = [sum(group) for group in gather(row)]
    return tiles + [EMPTY] * (len(row) - len(tiles))


def move_left(board: Grid) -> list[list[int]]:
    """The board with every row slid left."""
    return [slide_row(row) for row in board]


def rotate_right(board: Sequence[Sequence[T]]) -> list[list[T]]:
    """The board, turned clockwise.

    >>> rotate_right([[1, 2], [3, 4]])
    [[3, 1], [4, 2]]
    """
    return [list(column) for column in zip(*board[::-1], strict=True)]


def rotate(board: Sequence[Sequence[T]], turns: int) -> list[list[T]]:
    """The board after so many quarter turns to the right. A negative number turns it left."""
    turned = [list(row) for row in board]
    for _ in range(turns % 4):
        turned = rotate_right(turned)
    return turned


def flick(board: Grid, direction: Flick) -> list[list[int]]:
    """The board after a flick: turn it, move left, and turn it back.

    >>> flick([[2, 0], [2, 4]], Flick.UP)
    [[4, 4], [0, 0]]
    """
    return rotate(move_left(rotate(board, direction.value)), -direction.value)


def merges(board: Grid, direction: Flick = Flick.LEFT) -> list[int]:
    """The tiles that a flick makes by merging. Their sum is what it scores.

    >>> merges([[2, 2], [8, 8]])
    [4, 16]
    """
    rows = rotate(board, direction.value)
    return [sum(group) for row in rows for group in gather(row) if len(group) > 1]


def empty_board(size: int = SIZE) -> list[list[int]]:
    """A board with no tiles."""
    return [[EMPTY] * size for _ in range(size)]


def is_empty(board: Grid) -> bool:
    """Whether the board has no tiles at all."""
    return not any(map(any, board))


def empty_cells(board: Grid) -> list[Cell]:
    """The (row, column) of each cell without a tile, in reading order."""
    return [(r, c) for r, row in enumerate(board) for c, tile in enumerate(row) if tile == EMPTY]


def with_tile(board: Grid, cell: Cell, tile: int) -> list[list[int]]:
    """The board with `tile` on `cell`."""
    rows = [list(row) for row in board]
    row, column = cell
    rows[row][column] = tile
    return rows


def as_text(board: Grid) -> str:
    """The board in columns as wide as its largest tile needs."""
    width = max(4, *(len(str(tile)) for row in board for tile in row))
    return "\n".join(" ".join(f"{tile or '.':>{width}}" for tile in row) for row in board)


def checked_copy(board: Iterable[Iterable[int]]) -> list[list[int]]:
    """A copy of `board` as lists, or a `GameError` unless it is a square of numbers."""
    try:
        rows = [list(row) for row in board]
    except TypeError:
        raise GameError("a board is a list of rows, and a row is a list of numbers") from None
    if not rows:
        raise GameError("a board needs at least one row")
    for number, row in enumerate(rows, start=1):
        _check_row(row, number, len(rows))
    return rows


def _check_row(row: Sequence[object], number: int, size: int) -> None:
    if len(row) != size:
        raise GameError(
            f"a board must be square: its height is {size}, but row {number} has length {len(row)}"
        )
    for tile in row:
        # Naming `int` first spares the common case a slow look at the abstract class.
        if not isinstance(tile, (int, Real)):
            raise GameError(f"a board holds numbers, but row {number} holds {tile!r}")
