"""How promising a 2048 board looks, judged one line at a time.

The traits are those that Robert Xiao's 2048-ai made popular. A tile counts by its rank: 1 for a 2,
2 for a 4, 11 for 2048, and 0 for an empty cell.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelib.game2048.rules import State

Numbers = NDArray[np.float64]

LOST = 0.0


class Weights(NamedTuple):
    """What each trait of a row or a column is worth."""

    alive: float
    empty: float
    pair: float
    disorder: float
    disorder_power: float
    bulk: float
    bulk_power: float


TUNED = Weights(
    alive=187_000,
    empty=210,
    pair=486,
    disorder=32.9,
    disorder_power=2.35,
    bulk=4.06,
    bulk_power=2.96,
)
"""The last line that `python -m benchmarks.tune_2048` prints."""


def evaluate(state: State, seat: int = 0, weights: Weights = TUNED) -> float:
    """The worth of all the rows and columns, on a board of any size."""
    if state.is_over:
        return LOST
    ranks = np.log2(np.maximum(np.array(state.board, dtype=float), 1))
    return float(rate_lines(np.vstack([ranks, ranks.T]), weights).sum())


def rate_lines(lines: Numbers, weights: Weights = TUNED) -> Numbers:
    """The worth of each line of ranks: room and pairs are good, large tiles out of order bad."""
    worth: Numbers = (
        weights.alive
        + weights.empty * (lines == 0).sum(axis=1)
        + weights.pair * _pairs(lines)
        - weights.disorder * _disorder(lines**weights.disorder_power)
        - weights.bulk * (lines**weights.bulk_power).sum(axis=1)
    )
    return worth


def _pairs(lines: Numbers) -> Numbers:
    """How many tiles have an equal neighbour to their left, once the gaps are closed."""
    closed = np.take_along_axis(lines, np.argsort(lines == 0, axis=1, kind="stable"), axis=1)
    pairs: Numbers = ((np.diff(closed) == 0) & (closed[:, 1:] != 0)).sum(axis=1)
    return pairs


def _disorder(lines: Numbers) -> Numbers:
    """How far each line is from only rising or only falling."""
    steps = np.diff(lines)
    rises: Numbers = steps.clip(min=0).sum(axis=1)
    falls: Numbers = -steps.clip(max=0).sum(axis=1)
    return np.minimum(rises, falls)
