"""Seating a function, or any object that has `select`, as a player."""

from random import Random
from typing import Any

from gamelib.core import GameError, Player


class PlayerAdapter(Player):
    """Stands in for a function, or an object that has `select` but is no `Player`."""

    def __init__(self, wrapped: Any) -> None:
        self.wrapped = wrapped
        default_name = getattr(wrapped, "__name__", type(wrapped).__name__)
        self.name = str(getattr(wrapped, "name", default_name))
        self.is_computer = getattr(wrapped, "is_computer", True)
        if isinstance(rng := getattr(wrapped, "rng", None), Random):
            self.rng = rng

    def select(self, view: Any) -> Any:
        return getattr(self.wrapped, "select", self.wrapped)(view)

    def learn(self, result: float, /) -> None:
        if hasattr(self.wrapped, "learn"):
            self.wrapped.learn(result)


def as_player(candidate: object) -> Player:
    """`candidate` as a `Player`."""
    if isinstance(candidate, Player):
        return candidate
    if not callable(getattr(candidate, "select", candidate)):
        kind = type(candidate).__name__
        raise GameError(f"a player needs a select(view) method, and this {kind} has none")
    return PlayerAdapter(candidate)
