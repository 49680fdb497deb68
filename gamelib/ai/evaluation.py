"""What a state is worth when a search stops looking ahead."""

from collections.abc import Callable
from typing import Any

from gamelib.core import Outcome, State

Evaluation = Callable[[Any, int], float]
"""From a state and a seat to a guess at how well that seat stands. Higher is better."""

WIN = 1e12
"""The worth of a won game. An evaluation should stay well below it."""

SIGNS = {Outcome.WIN: 1, Outcome.DRAW: 0, Outcome.LOSS: -1}


def lead(state: State[Any], seat: int) -> float:
    """The evaluation that fits any game: how far `seat` is ahead of its best rival."""
    scores = list(state.scores())
    return scores.pop(seat) - max(scores, default=0)


def judge(state: State[Any], seat: int, depth: int, evaluate: Evaluation) -> float:
    """The worth to `seat` of a state where the search stops, with `depth` moves to spare.

    A result outweighs any guess, and the moves to spare make it win early and lose late.
    A game for one has nobody to beat, so the evaluation judges its end too.
    """
    if state.is_over and state.seats > 1:
        return SIGNS[state.outcome(seat)] * (WIN + depth)
    return evaluate(state, seat)
