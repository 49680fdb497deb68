"""Playing any game in the terminal."""

import sys
import time
from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from rich.console import Console

from gamelib.core import CHANCE, GameError, Match, Outcome, State, Step, UnreadableError, View
from gamelib.running.calls import run_aloud
from gamelib.ui.prompt import ask


class Terminal:
    """Runs a match, asking people for their actions and telling them about everyone else's."""

    def __init__(self, match: Match, how_to_play: str = "", watch: float | None = None) -> None:
        self.match, self.how_to_play, self.watch = match, how_to_play, watch
        self.people = [seat for seat, each in enumerate(match.players) if not each.is_computer]
        self.has_secrets = match.start.view(0) is not match.start
        self.takes_turns_to_look = self.has_secrets and len(self.people) > 1
        self.commands = {"quit": self._quit, "q": self._quit, "help": self._help, "?": self._help}
        self.commands["undo"] = self._undo

    def run(self) -> None:
        """Play until the game ends or the person leaves, then print the final score."""
        try:
            if self.people:
                self._help()
            while not self.match.is_over:
                self._take_turn()
        except (KeyboardInterrupt, EOFError):
            print()
        if self.match.state.is_over or not self.people:  # A person who leaves has just seen it.
            print(f"\n{self.match.state}")
        print(f"\n{self._ending()}")

    def _take_turn(self) -> None:
        state, told = self.match.state, len(self.match.steps)
        if state.turn == CHANCE:
            self.match.step()
        elif not self.match.is_waiting:
            self._let_computer_act(state)
        elif self.takes_turns_to_look:
            self._ask_in_private(state)
        else:
            self._ask(state)
            return  # The person knows what they have just typed.
        if not self.takes_turns_to_look:
            _tell(self._visible(), self.match.steps[told:])

    def _let_computer_act(self, state: State[Any]) -> None:
        if self.watch is not None and not self.takes_turns_to_look:
            print(f"\n{self._visible()}", flush=True)
            time.sleep(self.watch)
        run_aloud(self.match.step).or_refuse(f"{self._title(state.turn)} failed")

    def _ask_in_private(self, state: State[Any]) -> None:
        if sys.stdin.isatty():
            input(f"Pass the keyboard to {state.seat_name(state.turn)}, then press Enter. ")
        missed = takewhile(lambda step: step.before.turn != state.turn, reversed(self.match.steps))
        _tell(state.view(state.turn), list(missed)[::-1])
        self._ask(state)
        if sys.stdin.isatty():
            Console().clear()

    def _ask(self, state: State[Any]) -> None:
        print(f"\n{state.view(state.turn)}")
        ask(f"{state.seat_name(state.turn)}> ", partial(self._obey, state))

    def _obey(self, state: State[Any], text: str) -> None:
        try:
            action = state.view(state.turn).parse(text)
        except UnreadableError:
            if text.casefold() not in self.commands:
                raise
            self.commands[text.casefold()]()
        else:
            self.match.play(action)

    def _help(self) -> None:
        undo = "" if self.has_secrets else '"undo" takes a move back; '
        print(f'{self.how_to_play}\n({undo}"quit" or Ctrl-C ends the game.)'.strip())

    def _undo(self) -> None:
        if self.has_secrets:
            raise GameError("a game with hidden cards has no undo")
        if not self.match.undo():
            raise GameError("there is no move to take back")

    def _quit(self) -> None:
        self.match.cancelled = True

    def _visible(self) -> View[Any]:
        state = self.match.state
        return state.view(self.people[0]) if self.people else state

    def _title(self, seat: int) -> str:
        return f"{self.match.state.seat_name(seat)} ({self.match.players[seat].name})"

    def _ending(self) -> str:
        state = self.match.state
        verdict = "Game over." if state.is_over else "Game stopped."
        if state.seats == 1:
            return f"{verdict} Final score: {number(state.scores()[0])}"
        scores = [f"{self._title(seat)} {number(n)}" for seat, n in enumerate(state.scores())]
        return f"{verdict}{winners(state)}\nFinal score: {', '.join(scores)}"


def _tell(view: View[Any], steps: Sequence[Step]) -> None:
    for line in filter(None, map(view.narrate, steps)):
        print(line)


def winners(state: State[Any]) -> str:
    """A sentence, with its leading space, that says who won. An unfinished game has none."""
    if not state.is_over:
        return ""
    names = [state.seat_name(s) for s in range(state.seats) if state.outcome(s) is Outcome.WIN]
    return f" {' and '.join(names)} won." if names else " It is a draw."


def number(score: float) -> str:
    """A score in full, without a needless decimal point."""
    return f"{score:z.12g}"
