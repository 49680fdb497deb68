"""How a round begins and how it ends."""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random

from gamelib.birdhead.cards import Cards, spell
from gamelib.birdhead.trick import SEATS, Trick, clockwise
from gamelib.core.state import is_whole_number

FULL_HAND = 10
LIMIT = 22
"""The game ends when someone has this many minus points."""


@dataclass(frozen=True)
class Deal:
    """Luck's only action: a hand for each seat, and who leads."""

    hands: tuple[Cards, ...]
    leader: int

    def __str__(self) -> str:
        return f"deal {' / '.join(map(spell, self.hands))} lead {self.leader}"


def is_well_formed(candidate: object) -> bool:
    """Whether `candidate` is a `Deal` of hands of ints, with a whole number for its leader."""
    match candidate:
        case Deal(Collection() as hands, leader):
            return is_whole_number(leader) and all(map(_is_hand, hands))
    return False


def _is_hand(candidate: object) -> bool:
    return isinstance(candidate, Collection) and all(type(card) is int for card in candidate)


def hand_size(deck: Cards) -> int:
    """Ten cards each, or the largest equal number once the deck has shrunk."""
    return min(FULL_HAND, len(deck) // SEATS)


def deal(deck: Cards, leader: int, rng: Random) -> Deal:
    """Shuffle and deal. Nobody sees the leftovers."""
    dealt = rng.sample(deck, SEATS * hand_size(deck))
    return Deal(tuple(tuple(sorted(dealt[seat::SEATS])) for seat in range(SEATS)), leader)


@dataclass(frozen=True)
class Showdown:
    """A round's final trick, and the one card that each seat had left after it."""

    trick: Trick
    cards: Cards

    @property
    def losers(self) -> list[int]:
        """Everyone with the highest card, clockwise from the winner of the final trick."""
        seats = clockwise(self.trick.winner)
        return [seat for seat in seats if self.cards[seat] == max(self.cards)]

    @property
    def penalties(self) -> tuple[Cards, ...]:
        """The card that each seat must keep against itself, if any."""
        return tuple((card,) if card == max(self.cards) else () for card in self.cards)

    @property
    def next_leader(self) -> int:
        """The seat to the left of the last loser."""
        return (self.losers[-1] + 1) % SEATS
