"""The two things that a player can do with cards."""

from collections.abc import Iterable
from dataclasses import dataclass

from gamelib.birdhead.cards import Cards, spell
from gamelib.core import GameError


@dataclass(frozen=True)
class _Action:
    cards: Cards

    def __post_init__(self) -> None:
        if not isinstance(self.cards, tuple) or self.cards != _sorted_cards(self.cards):
            raise GameError(f"cards must be a sorted tuple, not {self.cards!r}")

    def __str__(self) -> str:
        return f"{type(self).__name__.lower()} {spell(self.cards)}"


@dataclass(frozen=True)
class Play(_Action):
    """Cards that lead a trick, or that match or beat its latest Play."""


@dataclass(frozen=True)
class Discard(_Action):
    """A follower's weakest cards, given up without a fight."""


Action = Play | Discard


def play(*cards: int | Iterable[int]) -> Play:
    """A Play of loose numbers or of one list, in any order.

    >>> play(3, 2) == play([2, 3]) == Play((2, 3))
    True
    """
    return Play(_sorted_cards(_unwrap(cards)))


def discard(*cards: int | Iterable[int]) -> Discard:
    """A Discard of loose numbers or of one list, in any order.

    >>> discard(3, 2)
    Discard(cards=(2, 3))
    """
    return Discard(_sorted_cards(_unwrap(cards)))


def _unwrap(arguments: tuple[object, ...]) -> tuple[object, ...]:
    match arguments:
        case [Iterable() as cards]:
            return tuple(cards)
    return arguments


def _sorted_cards(values: tuple[object, ...]) -> Cards:
    cards = [value for value in values if type(value) is int]
    if not cards or len(cards) != len(values):
        raise GameError(f"an action needs one or more cards, each an int, not {values!r}")
    return tuple(sorted(cards))
