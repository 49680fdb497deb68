"""How promising a Reversi position looks. Discs come and go, so it does not count them."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from gamelib.reversi.board import EMPTY, SQUARES, Colour, Grid, Square, rays
from gamelib.reversi.rules import SEATS, State

QUARTER: Final = (
    (100, -20, 10, 5),
    (-20, -50, -2, -2),
    (10, -2, -1, -1),
    (5, -2, -1, -1),
)
SQUARE_WORTH: Final = np.pad(QUARTER, (0, 4), mode="symmetric")
"""The classic weights: a corner is never lost, and the squares beside one give it away."""

BESIDE: Final = {
    corner: [line[0] for line in rays(corner)]
    for corner in map(Square.parse, ("a1", "h1", "a8", "h8"))
}
SAFE_WORTH: Final = 10
"""What a square beside a corner is worth once there is no corner left to give away."""

MOVE_WORTH: Final = 5
"""A side with few moves soon has only bad ones."""


def evaluate(state: State, seat: int) -> float:
    """The worth of the squares that `seat` holds and the moves it has, less its rival's."""
    colour = SEATS[seat]
    squares = colour * int((state.board * square_worths(state.board)).sum())
    return squares + MOVE_WORTH * (mobility(state, colour) - mobility(state, -colour))


def square_worths(board: Grid) -> NDArray[np.int64]:
    """What each square is worth on this board."""
    worths = SQUARE_WORTH.copy()
    for corner, neighbours in BESIDE.items():
        if board[corner] != EMPTY:
            worths[*zip(*neighbours, strict=True)] = SAFE_WORTH
    return worths


def mobility(state: State, colour: Colour) -> int:
    """How many squares `colour` could play on."""
    return sum(bool(state.flips(square, colour)) for square in SQUARES)
