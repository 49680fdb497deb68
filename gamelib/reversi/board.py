"""Reversi's board: squares, directions, and the discs that a move flips."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Final, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gamelib.core import UnreadableError
from gamelib.core.state import is_whole_number

Grid = NDArray[np.int8]
Colour = int
Direction = tuple[int, int]

# With these values, the other side is always `-colour`.
BLACK: Final = 1
WHITE: Final = -1
EMPTY: Final = 0
NAMES: Final = {BLACK: "Black", WHITE: "White"}
MARKS: Final = {BLACK: "X", WHITE: "O", EMPTY: "-"}

SIZE: Final = 8
MIDDLE: Final = slice(SIZE // 2 - 1, SIZE // 2 + 1)
COLUMNS: Final = "abcdefgh"
DIRECTIONS: Final = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))


class Square(NamedTuple):
    """A place on the board, counted from 0 at the top left. It is also a move.

    >>> Square.parse("F-5"), str(Square(row=0, column=2))
    (Square(row=4, column=5), 'c1')
    """

    row: int
    column: int

    def __str__(self) -> str:
        return f"{COLUMNS[self.column]}{self.row + 1}"

    @classmethod
    def parse(cls, text: str) -> Self:
        """The square with this name."""
        if name := re.fullmatch(r"([a-h])[-\s]?([1-8])", text.strip().lower()):
            return cls(int(name[2]) - 1, COLUMNS.index(name[1]))
        raise UnreadableError(f"{text!r} is not a square: columns are a to h, rows 1 to 8")


SQUARES: Final = tuple(Square(*place) for place in product(range(SIZE), repeat=2))


def is_square(value: object) -> bool:
    """Whether this is a row and a column of the board. A plain pair will do for a `Square`."""
    return isinstance(value, tuple) and len(value) == 2 and all(map(_is_index, value))


def _is_index(number: object) -> bool:
    # Python takes `True` for 1, but NumPy does not.
    return is_whole_number(number) and number in range(SIZE)


def opening() -> Grid:
    """The four discs that every game starts with."""
    board = np.zeros((SIZE, SIZE), dtype=np.int8)
    board[MIDDLE, MIDDLE] = [[WHITE, BLACK], [BLACK, WHITE]]
    return board


def flips(board: Grid, square: Square, colour: Colour) -> list[Square]:
    """The discs that `colour` would flip by playing on `square`. A legal move flips some."""
    if board.item(square) != EMPTY:
        return []
    # Most lines do not even begin with the other side's disc, and are quicker to skip.
    lines = [line for line in rays(square) if board.item(line[0]) == -colour]
    return [disc for line in lines for disc in enclosed(board, line, colour)]


def enclosed(board: Grid, line: tuple[Square, ...], colour: Colour) -> tuple[Square, ...]:
    """The other side's discs at the start of `line`, if a disc of `colour` closes the run."""
    for length, square in enumerate(line):
        if (disc := board.item(square)) != -colour:
            return line[:length] if disc == colour else ()
    return ()


@cache
def rays(square: Square) -> tuple[tuple[Square, ...], ...]:
    """The lines that lead away from `square` and have room for a run and a disc to close it."""
    lines = (tuple(ray(square, direction)) for direction in DIRECTIONS)
    return tuple(line for line in lines if len(line) >= 2)


def ray(square: Square, direction: Direction) -> Iterator[Square]:
    """The squares from just beyond `square` to the edge."""
    down, right = direction
    row, column = square.row + down, square.column + right
    while 0 <= row < SIZE and 0 <= column < SIZE:
        yield Square(row, column)
        row, column = row + down, column + right
