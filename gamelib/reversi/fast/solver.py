"""An endgame's exact score, closed in on by asking the exact search about one target at a time."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import replace

from gamelib.compiled.jit import CORES
from gamelib.core import GameError
from gamelib.reversi.board import EMPTY, SQUARES, Square
from gamelib.reversi.fast.bitboards import NONE, Bits, play, sides
from gamelib.reversi.fast.endgame import NODES, STOP, new_desk, reaches
from gamelib.reversi.fast.finding import MOST, Finding
from gamelib.reversi.fast.memory import new_table
from gamelib.reversi.fast.ordering import promise
from gamelib.reversi.rules import SEATS, State

MOST_EMPTIES = 34
"""A position with more gets only a glance, which is enough if the game is about to end early."""
GLANCE = 300_000
LONG_SEARCH = 15
"""From this many empty squares on, a question takes longer to answer than threads take to start."""
HEARTBEAT = 0.1


def solve(
    state: State, report: Callable[[Finding], object] = lambda _: None, threads: int = CORES
) -> Finding:
    """The result of perfect play, with the empty squares given to the winner.

    `report` hears the findings several times a second, and may raise to end the search.
    """
    if state.is_over:
        scores, seat = state.tournament_scores(), SEATS.index(state.due)
        return Finding(scores[seat] - scores[1 - seat], scores[seat] - scores[1 - seat])
    if state.passed:
        rival = replace(state, due=state.colour)
        return _after_pass(solve(rival, lambda found: report(_after_pass(found)), threads))
    return _Solver(state, report, threads).solve()


def _after_pass(found: Finding) -> Finding:
    return Finding(-found.most, -found.least, None, found.nodes)


class _Solver:
    """One search, with the table and the desks that its questions share."""

    def __init__(self, state: State, report: Callable[[Finding], object], threads: int) -> None:
        self.report = report
        self.empties = state.count(EMPTY)
        self.table = new_table(self.empties)
        self.desks = [new_desk() for _ in range(threads)]
        self.after = {move: _after(state, move) for move in state.actions()}
        self.moves = sorted(self.after, key=lambda move: -promise(*self.after[move], self.empties))
        self.found = Finding(move=self.moves[0])

    def solve(self) -> Finding:
        # Compiling here, rather than in a thread, leaves Ctrl-C able to interrupt it.
        reaches(~NONE, NONE, 0, self.table, new_desk())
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
            return not reaches(*question, self.desks[0])
        with ThreadPoolExecutor(len(self.desks)) as pool:
            try:
                self._set_stop(False)
                race = [pool.submit(reaches, *question, desk) for desk in self.desks]
                while not (finished := wait(race, HEARTBEAT, FIRST_COMPLETED).done):
                    self._report()
                return not finished.pop().result()
            finally:
                self._set_stop(True)

    def _set_stop(self, stop: bool) -> None:
        for desk in self.desks:
            desk[STOP] = stop

    def _report(self) -> None:
        self.found = replace(self.found, nodes=sum(int(desk[NODES]) for desk in self.desks))
        if self.empties > MOST_EMPTIES and self.found.nodes > GLANCE and not self.found.is_exact:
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
