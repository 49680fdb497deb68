"""What is to be shown, as a plain value that `display` turns into pictures and words."""

from collections.abc import Mapping
from dataclasses import dataclass

from gamelib.birdhead.cards import Cards
from gamelib.birdhead.round import Showdown
from gamelib.birdhead.trick import Trick


@dataclass(frozen=True)
class Tableau:
    """The table from `seat`. A view shows that seat's hand face up, and a state shows all four."""

    seat: int
    face_up: Mapping[int, Cards]
    hand_sizes: tuple[int, ...]
    trick: Trick
    taken: tuple[Trick, ...]
    penalties: tuple[Cards, ...]
    showdown: Showdown | None

    @property
    def hand(self) -> Cards:
        """The cards of `seat`."""
        return self.face_up[self.seat]
