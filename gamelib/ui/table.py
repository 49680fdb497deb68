"""A match as the people around one screen may see it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from gamelib.core import (
    CHANCE,
    Control,
    IllegalActionError,
    Label,
    Match,
    Outcome,
    Picture,
    Rect,
    Sprite,
    State,
    Step,
    View,
)

LOOK = "look"
"""The command that lifts the curtain."""


class Table:
    """Keeps each person's secrets from the others, with a curtain between their turns."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.people = [seat for seat, player in enumerate(match.players) if not player.is_computer]
        self.looking = self.people[0] if len(self.people) == 1 else None
        self.moves = 0

    @property
    def has_secrets(self) -> bool:
        state = self.match.state
        return bool(self.people) and state.view(self.people[0]) is not state

    @property
    def is_curtained(self) -> bool:
        return self.looking is None and self.has_secrets and not self.match.is_over

    @property
    def is_handing_over(self) -> bool:
        """Whether one person is to act while another's secrets are still on show."""
        is_other = self.looking not in (None, self.match.state.turn)
        return is_other and self.match.is_waiting and self.has_secrets

    @property
    def is_waiting(self) -> bool:
        return self.match.is_waiting and not self.is_handing_over

    @property
    def pause(self) -> str | None:
        """The kind of pause after which the game goes on by itself, if it does."""
        if self.match.is_over or self.is_waiting:
            return None
        if self.is_handing_over:
            return "handover"
        return "reply" if next(self._past_seats(), None) in self.people else "follow"

    @property
    def can_undo(self) -> bool | None:
        """Whether there is a move to take back, or `None` in a game where there never is."""
        if self.has_secrets or not self.people:
            return None
        return any(seat in self.people for seat in self._past_seats())

    def read(self, text: str) -> Any:
        """The legal action that the person to act means by `text`."""
        state = self.match.state
        if self.match.is_over:
            raise IllegalActionError("the game is over")
        if not self.is_waiting or self.is_curtained:
            raise IllegalActionError(f"wait for {state.seat_name(state.turn)}")
        action = state.view(state.turn).parse(text)
        state.validate(action)
        return action

    def take(self, action: Any) -> State[Any]:
        """Play `action` and the luck that follows it. Return the state between the two."""
        self.match.play(action)
        after = self.match.state
        self.settle()
        self.moves += 1
        return after

    def settle(self) -> None:
        """Let luck act for as long as it is luck's turn."""
        while not self.match.is_over and self.match.state.turn == CHANCE:
            self.match.step()

    def undo(self) -> None:
        if self.can_undo:
            self.match.undo()
            self.moves = len(list(self._past_seats()))

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Put the game back as it was if anything inside raises."""
        state, known = self.match.state, len(self.match.steps)
        try:
            yield
        except BaseException:
            self.match.state = state
            del self.match.steps[known:]
            raise

    def seen(self, state: State[Any]) -> View[Any]:
        """As much of `state` as may be on the screen."""
        if self.match.is_over or not self.people:
            return state
        if self.looking is not None:
            return state.view(self.looking)
        return state.view(self.people[0] if state.turn == CHANCE else state.turn)

    def picture(self, steps: Sequence[Step], *, plain: bool = False) -> Picture:
        """What is on the screen after `steps`. A plain picture does without the game's drawing."""
        view = self.seen(self.match.state)
        picture = View.picture(view) if plain else view.motion(steps)
        if self.is_curtained:
            return self._curtain(picture.width, picture.height)
        if self.match.cancelled:
            return replace(picture, status="Cancelled")
        return replace(picture, status=picture.status or status(self.match.state))

    def narration(self, steps: Sequence[Step]) -> str:
        """What a computer has just done, for those who did not catch it."""
        if not steps or steps[0].before.turn in self.people or self.is_curtained:
            return ""
        return self.seen(self.match.state).narrate(steps[0])

    def _curtain(self, width: float, height: float) -> Picture:
        state = self.match.state
        name = state.seat_name(state.turn)
        words = f"Pass the screen to {name}" if self.is_waiting else f"{name} is playing"
        cloth = Rect(0, 0, width, height, "#2f4858", radius=10)
        label = Label(width / 2, height / 2, words, min(22, width / 16), "#ffffff", bold=True)
        look = Control(f"I am {name}: show my side", LOOK, ("Enter", " "))
        controls = (look,) if self.is_waiting else ()
        return Picture(width, height, (Sprite(0, 0, (cloth, label)),), "", words, controls)

    def _past_seats(self) -> Iterator[int]:
        """Who made each move so far, from the latest back."""
        turns = (step.before.turn for step in reversed(self.match.steps))
        return (turn for turn in turns if turn != CHANCE)


def status(state: State[Any]) -> str:
    """A status line for a picture that brings none."""
    if not state.is_over:
        return "" if state.turn == CHANCE else f"{state.seat_name(state.turn)} to move"
    winners = [seat for seat in range(state.seats) if state.outcome(seat) is Outcome.WIN]
    return f"Game over: {state.seat_name(winners[0])} wins" if len(winners) == 1 else "Game over"
