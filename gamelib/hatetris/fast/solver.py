"""Beam searches against the clock: a few narrow ones, then one as wide as the time allows."""

from collections.abc import Iterator
from math import inf
from numbers import Real
from time import monotonic
from typing import NamedTuple

from gamelib.core import GameError
from gamelib.hatetris.fast.beam import WIDEST, BeamSearch, Best
from gamelib.hatetris.fast.engine import Array
from gamelib.hatetris.fast.features import waste
from gamelib.hatetris.fast.network import load_network
from gamelib.hatetris.rules import Replay
from gamelib.hatetris.well import BAR, DEPTH

FIRST_WIDTH = 16
"""The first search's width. It takes a moment, and ignores the clock so that there is a game."""
GROWTH = 10
"""How much wider each trial search is than the last."""
TRIAL_SHARE = 0.06
"""A trial that would take more of the time than this gives way to the main search."""
STRETCH = 1.3
"""How much longer a wider search's game is expected to be."""
LAST_PIECES = 12
"""Time is always kept for this many more pieces, so the beam narrows and is never cut off."""
FINAL_REPLAY = 8
"""The time kept for the final replay, in replays of the first search's much shorter game."""


class Progress(NamedTuple):
    """How things stand after a piece."""

    best: Best
    width: int
    pieces: int


def solve(seconds: float, weights: Array | None = None) -> Replay:
    """The best game that can be found in so many seconds."""
    if not isinstance(seconds, Real) or not 0 < seconds < inf:
        raise GameError(f"seconds must be a number above 0, not {seconds!r}")
    for progress in solving(monotonic() + seconds, weights):
        best = progress.best
    return best.replay()


def solving(deadline: float, weights: Array | None = None) -> Iterator[Progress]:
    """Search until the `monotonic` clock reads `deadline`, with news after each piece."""
    weights = load_network() if weights is None else weights
    plan = _Plan(deadline)
    best = BeamSearch(weights).best
    for limit in plan.limits():
        search = BeamSearch(weights, inf if limit == FIRST_WIDTH else plan.deadline)
        for width in plan.run(search, limit):
            best = search.best if search.best.lines > best.lines else best
            yield Progress(best, width, search.tree.pieces)
        if limit == FIRST_WIDTH:
            plan.deadline -= FINAL_REPLAY * _seconds_to_replay(best)


def _seconds_to_replay(best: Best) -> float:
    """Time the final replay. It runs twice, so that compiling it is not counted."""
    best.replay()
    started = monotonic()
    best.replay()
    return monotonic() - started


class _Plan:
    """Shares out the time. It times every piece, so it follows the load on the machine."""

    def __init__(self, deadline: float) -> None:
        self.deadline = deadline
        self.longest = 0
        """The most pieces that a search has lasted."""
        self.seconds, self.tips = 1e-3, 1.0
        """The work so far. Each full beam fades it a little, so the pace is a recent one."""

    def limits(self) -> Iterator[int]:
        """The greatest width of each search."""
        width = FIRST_WIDTH
        while width == FIRST_WIDTH or width < min(TRIAL_SHARE * self._whole_game(), WIDEST):
            yield width
            width *= GROWTH
        first = self._whole_game()
        yield WIDEST
        # If that game ended early, there may be time for a search that could still beat it.
        while first < WIDEST and self._whole_game() > max(first / 5, FIRST_WIDTH):
            yield WIDEST

    def run(self, search: BeamSearch, limit: int) -> Iterator[int]:
        """Step a search to its end, and yield each piece's width."""
        tree = search.tree
        while tree.tips:
            started, tips = monotonic(), len(tree.tips)
            is_first = limit == FIRST_WIDTH
            width = limit if is_first else min(limit, self._affordable(self._to_go(search)))
            search.step(width)
            if tips > 1:  # The first piece may have waited for the compiler.
                fade = 1 - 0.2 * min(tips / width, 1)
                self.seconds = fade * self.seconds + monotonic() - started
                self.tips = fade * self.tips + tips
            yield width
        self.longest = max(self.longest, tree.pieces)

    def _whole_game(self) -> int:
        return self._affordable(STRETCH * self.longest + LAST_PIECES)

    def _to_go(self, search: BeamSearch) -> float:
        """A guess at the pieces left, from the length of earlier games and the rows unspoilt."""
        beam, pieces = search.tree.beam, search.tree.pieces
        rows_left = 1 - waste(beam["well"][beam["promise"].argmax()]) / (DEPTH - BAR)
        return max(STRETCH * self.longest, pieces) * rows_left + LAST_PIECES

    def _affordable(self, pieces: float) -> int:
        tips_left = (self.deadline - monotonic()) * self.tips / self.seconds
        return max(1, int(min(tips_left / pieces, 100 * WIDEST)))
