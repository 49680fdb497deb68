"""Cases, drawings and slips that the chapters on 2048 share."""

import ast
from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from gamelib.checking import Mistake
from gamelib.core import Picture
from gamelib.exercises.game2048.harness import random_board, random_row
from gamelib.game2048 import draw_board, draw_row, rotate
from gamelib.game2048.boards import Row
from gamelib.game2048.display.drawing import is_drawable

Grid = list[list[int]]
Slide = Callable[[Row], list[int]]

DIRECTIONS = ("left", "right", "up", "down")

STUCK = [[2, 4, 2, 4], [4, 2, 4, 2], [2, 4, 2, 4], [4, 2, 4, 2]]
NEARLY_STUCK = [
    (STUCK,),
    ([[8, 8, 2, 4], *STUCK[1:]],),
    ([[8, 4, 2, 4], [8, 2, 4, 2], *STUCK[2:]],),
    *((rotate([[0] * 4, *STUCK[1:]], turns),) for turns in range(4)),
]
"""Cases: no flick moves, only merges do, and each of the four flicks alone does."""

TUPLE_ROWS = Mistake(
    "The rows are tuples, in round brackets. Make each one a list with `list(...)`.",
    when=lambda yours, _: isinstance(yours[0], tuple),
)
NOT_A_LIST = Mistake(
    "The result must be a list. `list(...)` makes one.",
    when=lambda yours, _: isinstance(yours, Iterable) and not isinstance(yours, list),
)


def calls(*names: str) -> Callable[[ast.AST], bool]:
    """For `count`: picks out each call of a function or a method with one of these names."""
    return lambda node: (
        isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in names
    )


def draw(value: Any) -> Picture | None:
    """A row or a board as tiles. Anything else is better shown as text."""
    if is_drawable(value):
        return draw_board(value, pitch=36)
    return draw_row(value) if is_drawable([value]) else None


def row_of_four(rng: Random) -> tuple[list[int]]:
    """A case: a row that the original could hold."""
    return (random_row(rng),)


def any_row(rng: Random) -> tuple[list[int]]:
    """A case: a row of up to nine cells."""
    return (random_row(rng, rng.randrange(10)),)


def board_of_four(rng: Random) -> tuple[Grid]:
    """A case: a board that the original could hold."""
    return (random_board(rng),)


def any_board(rng: Random) -> tuple[Grid]:
    """A case: a board from 2×2 to 6×6."""
    return (random_board(rng, 2 + rng.randrange(5)),)


def numbered(size: int) -> Grid:
    """A board whose cells count up from 1, so that each can be followed."""
    return [[row * size + column + 1 for column in range(size)] for row in range(size)]


def tiles_of(row: Row) -> list[int]:
    """The row without its gaps."""
    return [tile for tile in row if tile]


def padded(tiles: list[int], row: Row) -> list[int]:
    """The tiles, then enough gaps to be as long as `row`."""
    return tiles + [0] * (len(row) - len(tiles))


def packed(row: Row) -> list[int]:
    """The row with its gaps closed and nothing merged."""
    return padded(tiles_of(row), row)


def merging_again(row: Row) -> list[int]:
    """A slip: a merged tile merges with the next one too."""
    slid: list[int] = []
    for tile in tiles_of(row):
        slid.append(tile + slid.pop() if slid[-1:] == [tile] else tile)
    return padded(slid, row)


def merging_once(row: Row) -> list[int]:
    """A slip: only the first pair merges."""
    tiles = tiles_of(row)
    for index in range(len(tiles) - 1):
        if tiles[index] == tiles[index + 1]:
            return padded([*tiles[:index], 2 * tiles[index], *tiles[index + 2 :]], row)
    return packed(row)


def merging_in_place(row: Row) -> list[int]:
    """Neighbours merge where they stand, and leave a gap."""
    cells = list(row)
    for index in range(len(cells) - 1):
        if cells[index] == cells[index + 1]:
            cells[index : index + 2] = 2 * cells[index], 0
    return cells


def merging_before_sliding(row: Row) -> list[int]:
    """A slip: tiles with a gap between them do not merge."""
    return packed(merging_in_place(row))


def merging_from_the_right(row: Row) -> list[int]:
    """A slip: the pair farthest from the wall merges first."""
    return packed(merging_in_place(tiles_of(row)[::-1])[::-1] + [0] * list(row).count(0))
