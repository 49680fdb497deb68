"""An endgame's exact score, closed in on by asking the exact search about one target at a time."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import replace

from gamelib.core import GameError
from gamelib.host import CORES
from gamelib.reversi.board import EMPTY, SQUARES, Square
from gamelib.reversi.fast.bitboards import NONE, Bits, play, sides
from gamelib.reversi.fast.bounds import MOST, Bounds
from gamelib.reversi.fast.endgame import NODES, STOP, new_scratch, reaches
from gamelib.reversi.fast.ordering import promise
from gamelib.reversi.fast.transpositions import new_table
from gamelib.reversi.rules import SEATS, State

MOST_EMPTIES = 34
"""A position with more gets only a short trial, which is enough if the game ends early."""
TRIAL_NODES = 300_000
LONG_SEARCH = 15
"""From this many empty squares on, a question takes longer to answer than threads take to start."""
REPORT_SECONDS = 0.1


def solve(
    state: State, report: Callable[[Bounds], object] = lambda _: None, threads: int = CORES
) -> Bounds:
    """The result of perfect play, with the empty squares given to the winner.

    `report` is given the bounds several times a second, and may raise to end the search.
    """
    if state.is_over:
        scores, seat = state.tournament_scores(), SEATS.index(state.due)
        return Bounds(scores[seat] - scores[1 - seat], scores[seat] - scores[1 - seat])
    if state.passed:
        rival = replace(state, due=state.colour)
        return _after_pass(solve(rival, lambda found: report(_after_pass(found)), threads))
    return _Solver(state, report, threads).solve()


def _after_pass(found: Bounds) -> Bounds:
    return Bounds(-found.most, -found.least, None, found.nodes)


class _Solver:
    """One search, with the table and the scratch arrays that its questions share."""

    def __init__(self, state: State, report: Callable[[Bounds], object], threads: int) -> None:
        self.report = report
        self.empties = state.count(EMPTY)
        self.table = new_table(self.empties)
        self.scratches = [new_scratch() for _ in range(threads)]
        self.after = {move: _after(state, move) for move in state.actions()}
        self.moves = sorted(self.after, key=lambda move: -promise(*self.after[move], self.empties))
        self.found = Bounds(move=self.moves[0])

    def solve(self) -> Bounds:
        # Compiling here, rather than in a thread, leaves Ctrl-C able to interrupt it.
        reaches(~NONE, NONE, 0, self.table, new_scratch())
        while not self.found.is_exact:
            self._ask(_next_target(self.found.least, self.found.most))
            self._report()
        return self.found

    def _ask(self, target: int) -> None:
        move = next((move for move in self.moves if self._makes(move, target)), None)
        if move is None:
            self.found = replace(self.found, most=target - 2)  # Every final lead is even.
        else:
            # The moves before it fell short of this target, and all later targets are higher.
            self.moves = self.moves[self.moves.index(move) :]
            self.found = replace(self.found, least=target, move=move)

    def _makes(self, move: Square, target: int) -> bool:
        question = (*self.after[move], 1 - target, self.table)
        if self.empties < LONG_SEARCH:
            return not reaches(*question, self.scratches[0])
        with ThreadPoolExecutor(len(self.scratches)) as pool:
            try:
                self._set_stop(False)
                race = [pool.submit(reaches, *question, scratch) for scratch in self.scratches]
                while not (finished := wait(race, REPORT_SECONDS, FIRST_COMPLETED).done):
                    self._report()
                return not finished.pop().result()
            finally:
                self._set_stop(True)

    def _set_stop(self, stop: bool) -> None:
        for scratch in self.scratches:
            scratch[STOP] = stop

    def _report(self) -> None:
        nodes = sum(int(scratch[NODES]) for scratch in self.scratches)
        self.found = replace(self.found, nodes=nodes)
        if self.empties > MOST_EMPTIES and nodes > TRIAL_NODES and not self.found.is_exact:
            raise GameError(
                f"this position has {self.empties} empty squares; the limit is {MOST_EMPTIES}"
            )
        self.report(self.found)


def _after(state: State, move: Square) -> tuple[Bits, Bits]:
    rival, me = play(*sides(state), SQUARES.index(move))
    return Bits(rival), Bits(me)


def _next_target(least: int, most: int) -> int:
    """Start at a draw, stride away from it until the score is hemmed in, then halve the gap."""
    if (least, most) == (-MOST, MOST):
        return 0
    if most == MOST:
        return min(least + 2 + least // 4 * 2, MOST)
    if least == -MOST:
        return max(most - -most // 4 * 2, 2 - MOST)
    return (least + most) // 4 * 2 + 2
