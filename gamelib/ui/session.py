"""One game at a board, kept playable whatever a learner's code does."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from math import inf
from random import Random
from typing import Any, TypeVar

from gamelib.core import CHANCE, Cancelled, GameError, Match, Player, State, Step
from gamelib.running.errors import error_line
from gamelib.ui.faults import FaultError, Guard, exhibits, is_ours
from gamelib.ui.referee import Referee
from gamelib.ui.table import LOOK, Table

T = TypeVar("T")

OWN_PLAYERS_SECONDS = 60
"""Our own players may search deeply, or compile themselves at their first move."""


class BoardMatch(Match):
    """Saves each call of `learn` for after the move, so that a failure there cannot undo it."""

    def __init__(self, start: State[Any], players: Sequence[Player], *, seed: int | None) -> None:
        super().__init__(start, players, seed=seed)
        self.lessons: list[tuple[Player, float]] = []

    def _teach(self, player: Player, result: float) -> None:
        self.lessons.append((player, result))


class Session:
    """Each move happens whole or not at all. What went wrong is kept in `fault`."""

    def __init__(
        self, match: BoardMatch, referee: Referee | None, seconds: float, *, built_in: bool
    ) -> None:
        # Timing a call takes a thread. Rules that hold no learner's code answer keys without one.
        self._rules_seconds = inf if built_in else seconds
        self.match, self.table = match, Table(match)
        self.referee, self.guard = referee, Guard(seconds)
        self.fault: FaultError | None = None
        self.is_stuck, self._move = False, ""
        self.latest: Sequence[Step] = ()
        with self._turn(sticks=True):
            self.by_rules(self.table.settle)
        self.latest = ()

    def by_rules(self, work: Callable[[], T], *allow: type[Exception]) -> T:
        """Run some of the game's own code."""
        return self.guard.run("The game's code", work, *allow, at_least=self._rules_seconds)

    def play(self, text: str) -> None:
        """Act for a person. A move that the rules refuse raises `GameError`."""
        with self._turn(move=text):
            if text == LOOK and self.by_rules(lambda: self.table.is_curtained):
                self.table.looking = self.match.state.turn if self.table.is_waiting else None
            else:
                self._take(self.by_rules(lambda: self.table.read(text), GameError))

    def step(self, *, at_random: bool = False) -> None:
        """Do the next thing that needs no person."""
        with self._turn(sticks=True):
            pause = self.by_rules(lambda: self.table.pause)
            if pause == "handover":
                self.table.looking = None
            elif pause:
                self._go_on(at_random)

    def undo(self) -> None:
        self.fault = None
        with self._turn():
            self.by_rules(self.table.undo)

    @contextmanager
    def _turn(self, *, sticks: bool = False, move: str = "") -> Iterator[None]:
        """Report a fault inside. One that `sticks` stops the game from going on by itself."""
        known, self._move = len(self.match.steps), move
        old_trouble = self.fault if self.is_stuck else None
        try:
            with self.table.all_or_nothing():
                yield
        except FaultError as fault:
            self._report(fault)
            self.is_stuck = sticks
        else:
            self.is_stuck = False
            self.fault = None if self.fault is old_trouble else self.fault
            self._teach()
        self.match.lessons.clear()
        self.latest = self.match.steps[known:]

    def _teach(self) -> None:
        for player, result in self.match.lessons:
            try:
                self.guard.run(f"The player {player.name}", partial(player.learn, result))
            except FaultError as fault:
                self.fault = fault

    def _report(self, fault: FaultError) -> None:
        if self._move:
            fault.details = (f"Move: {self._move}", *fault.details)
        self.fault = fault

    def _go_on(self, at_random: bool) -> None:
        state = self.match.state
        if state.turn == CHANCE:
            self.by_rules(self.table.settle)
        elif at_random:
            self._take(self.by_rules(lambda: Random().choice(state.actions())))
        else:
            try:
                self._take(self._ask(state))
            except Cancelled:
                self.match.cancelled = True

    def _ask(self, state: State[Any]) -> Any:
        """The action of the computer that is to act, known to be legal."""
        player = self.match.players[state.turn]
        who = f"The player {player.name}"
        ours = is_ours(getattr(player, "wrapped", player)) and is_ours(state)
        action = self.guard.run(
            who,
            lambda: player.select(state.view(state.turn)),
            Cancelled,
            at_least=OWN_PLAYERS_SECONDS if ours else 0,
        )
        self._move = self.guard.run(who, lambda: str(action)[:200])
        try:
            self.guard.run(
                f"Checking the choice of {player.name}", lambda: state.validate(action), GameError
            )
        except GameError as error:
            raise FaultError(f"{who} chose an illegal action", (error_line(error),)) from error
        return action

    def _take(self, action: Any) -> None:
        before = self.match.state
        self._move = self._move or self.by_rules(lambda: str(action))
        after = self.by_rules(lambda: self.table.take(action))
        if self.referee:
            self._consult(self.referee, Step(before, action), after)

    def _consult(self, referee: Referee, step: Step, after: State[Any]) -> None:
        """Report any objection or failure. Either way the game goes on, by the rules."""
        try:
            objection = self.guard.run("Your code", lambda: _objection(referee, step, after))
        except FaultError as fault:
            objection = self._illustrated(fault, step.before, after)
        if objection:
            self._report(objection)

    def _illustrated(self, fault: FaultError, before: State[Any], after: State[Any]) -> FaultError:
        if fault.overran:
            self.referee = None
            fault.details += ("The rest of this game is played without it.",)
        seen = self.table.seen
        with suppress(FaultError):
            fault.exhibits = self.guard.run(
                "", lambda: exhibits(before=seen(before), expected=seen(after))
            )
        return fault


def _objection(referee: Referee, step: Step, after: State[Any]) -> FaultError | None:
    dispute = referee(step.before, step.action, after)
    if dispute is None:
        return None
    drawn = exhibits(before=dispute.before, yours=dispute.yours, expected=dispute.expected)
    return FaultError(str(dispute.message), exhibits=drawn)
