"""How promising a Reversi position looks. Discs come and go, so it does not count them."""

from typing import Final

import numpy as np

from gamelib.reversi.board import SQUARES, Colour
from gamelib.reversi.rules import SEATS, State

QUARTER: Final = (
    (100, -20, 10, 5),
    (-20, -50, -2, -2),
    (10, -2, -1, -1),
    (5, -2, -1, -1),
)
SQUARE_WORTH: Final = np.pad(QUARTER, (0, 4), mode="symmetric")
"""The classic weights: a corner is never lost, and the squares beside one give it away."""

MOVE_WORTH: Final = 10
"""A side with few moves soon has only bad ones."""


def evaluate(state: State, seat: int) -> float:
    """The worth of the squares that `seat` holds and the moves it has, less its rival's."""
    colour = SEATS[seat]
    squares = colour * int((state.board * SQUARE_WORTH).sum())
    return squares + MOVE_WORTH * (mobility(state, colour) - mobility(state, -colour))


def mobility(state: State, colour: Colour) -> int:
    """How many squares `colour` could play on."""
    return sum(bool(state.flips(square, colour)) for square in SQUARES)
