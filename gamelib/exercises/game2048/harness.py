"""The original behind a handier face, for testing it: lists of numbers in, and results out."""

from contextlib import redirect_stdout
from io import StringIO
from random import Random

from gamelib.core import GameError
from gamelib.game2048.boards import SIZE, Grid, Row
from gamelib.originals import game2048 as original

__all__ = ["original_flick", "original_slide", "random_board", "to_cells"]

Moved = tuple[list[list[int]], int, bool]
"""The board after a flick, the points that it scored, and whether anything moved."""

NAMES = [[letter + digit for letter in "abcd"] for digit in "1234"]
MOVES = {
    move.__name__: move for move in (original.left, original.right, original.up, original.down)
}


def to_cells(board: Grid) -> dict[str, str]:
    """A 4×4 board as the original keeps it."""
    if [len(row) for row in board] != [SIZE] * SIZE:
        raise GameError("the original knows only four rows of four cells")
    return {
        name: str(tile or "")
        for names, row in zip(NAMES, board, strict=True)
        for name, tile in zip(names, row, strict=True)
    }


def original_flick(board: Grid, direction: str) -> Moved:
    """What the original makes of a flick: the new board, the points, and whether it moved."""
    if direction not in MOVES:
        raise GameError(f"there is no direction {direction!r}; choose from {', '.join(MOVES)}")
    cells, score = to_cells(board), original.score
    with redirect_stdout(StringIO()):
        moved = MOVES[direction](cells, 0)
    points, original.score = original.score - score, score
    return [[int(cells[name] or 0) for name in names] for names in NAMES], points, moved


def original_slide(row: Row) -> list[int]:
    """What the original's `left` does to one row of four.

    >>> original_slide([0, 2, 0, 2])
    [4, 0, 0, 0]
    """
    board, _, _ = original_flick([row] * SIZE, "left")
    return board[0]


def random_board(rng: Random, size: int = SIZE) -> list[list[int]]:
    """A board with plenty of gaps and pairs."""
    return [random_row(rng, size) for _ in range(size)]


def random_row(rng: Random, length: int = SIZE) -> list[int]:
    """A row with plenty of gaps and pairs."""
    return [rng.choice((0, 0, 2, 2, 4, 8)) for _ in range(length)]
