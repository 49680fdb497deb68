"""Whoever sits in a seat: a player gets a view and returns an action."""

from abc import ABC, abstractmethod
from functools import cached_property
from random import Random
from typing import Any

from gamelib.core.errors import Cancelled
from gamelib.core.state import View


class Player(ABC):
    """A way of choosing actions. A subclass needs only `select`."""

    is_computer: bool = True

    @cached_property
    def name(self) -> str:
        """What boards and tables call this player. By default, the name of its class."""
        return type(self).__name__

    @cached_property
    def rng(self) -> Random:
        """The player's own source of luck. A match seeds it, so that games can be repeated."""
        return Random()

    @abstractmethod
    def select(self, view: Any) -> Any:
        """Choose one of `view.actions()`, or raise `Cancelled` to end the game."""

    def learn(self, result: float, /) -> None:  # noqa: B027 - most players have nothing to learn
        """Hear how a game, or a round of it, went for this player."""


class RandomPlayer(Player):
    """Takes any legal action, each as likely as the next."""

    name = "random"

    def select(self, view: View[Any]) -> Any:
        return self.rng.choice(view.actions())


class Human(Player):
    """A person. A match pauses at this seat until a board or a terminal passes an action on."""

    name = "human"
    is_computer = False

    def select(self, view: View[Any]) -> Any:
        raise Cancelled("a person plays at a board or in the terminal")
