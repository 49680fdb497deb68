"""What one seat can see, as plain values that `display` turns into pictures and words."""

from dataclasses import dataclass
from typing import NamedTuple

from gamelib.oldmaid.cards import Card, Hand


@dataclass(frozen=True)
class Tableau:
    """The table from `seat`, or from above if that is `None`. A face-down card is `None`."""

    seat: int | None
    hands: tuple[tuple[Card | None, ...], ...]
    drawer: int
    giver: int
    ranking: tuple[int, ...]
    picked: int | None
    last_pair: Hand

    @property
    def is_over(self) -> bool:
        """Whether everyone has a place in the ranking."""
        return len(self.ranking) == len(self.hands)

    @property
    def pickable(self) -> range:
        """The places of the giver's cards, counted from 1, if it is this seat's turn to pick."""
        if self.is_over or self.seat != self.drawer or self.picked is not None:
            return range(0)
        return range(1, len(self.hands[self.giver]) + 1)


class Draw(NamedTuple):
    """One card changing hands. `card` is `None` for those who did not see its face."""

    drawer: int
    giver: int
    place: int
    card: Card | None
    pair: Hand
    gone: tuple[int, ...]
    """The seats that this draw put out of the game."""
