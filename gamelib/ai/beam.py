"""Beam search, for a game of one player and no luck: follow only the most promising few."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import nlargest
from itertools import chain, islice
from typing import Any, NamedTuple

from gamelib.ai.evaluation import Evaluation, lead
from gamelib.core import CHANCE, GameError, Record, State

Likeness = Callable[[Any], Hashable]
"""From a state to what matters about it. States that agree on that count as one."""


class Line(NamedTuple):
    """A state, and the actions that led to it."""

    state: State[Any]
    actions: tuple[Any, ...] = ()


def itself(state: State[Any]) -> Hashable:
    """The likeness that fits any game: only equal states are alike."""
    return state


def beam_search(
    start: State[Any],
    width: int,
    evaluate: Evaluation = lead,
    *,
    likeness: Likeness = itself,
    depth: int = 10_000,
) -> Record:
    """The best-scoring game that a beam of this `width` meets within `depth` moves.

    Of games that score the same, it is the longest. A width of 1 is a greedy player.
    """
    lines = chain.from_iterable(islice(beams(start, width, evaluate, likeness), depth + 1))
    best = max(lines, key=lambda line: (line.state.scores()[0], len(line.actions)))
    return Record(start, best.actions)


def beams(
    start: State[Any], width: int, evaluate: Evaluation = lead, likeness: Likeness = itself
) -> Iterator[list[Line]]:
    """The beam after no move, one move, two moves and so on, with its most promising line first."""
    beam = [Line(start)]
    width = checked_width(width)
    while beam:
        yield beam
        # Many orders of moves end in the same place, and copies would crowd out everything else.
        distinct = {likeness(line.state): line for line in extend(beam)}
        beam = nlargest(width, distinct.values(), key=lambda line: evaluate(line.state, 0))


def extend(beam: Iterable[Line]) -> Iterator[Line]:
    """Every line that is one move longer than a line of the beam."""
    for state, actions in beam:
        if state.seats > 1 or state.turn == CHANCE:
            raise GameError("beam search plans every move, so it needs one player and no luck")
        for action in state.actions():
            yield Line(state.apply(action), (*actions, action))


def checked_width(width: int, widest: int = 1_000_000) -> int:
    """`width`, if it is a number of lines that a beam can hold."""
    if type(width) is not int or not 1 <= width <= widest:
        raise GameError(f"width must be a whole number from 1 to {widest:,}, not {width!r}")
    return width
