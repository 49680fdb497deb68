"""What happens in Old Maid: luck deals, a player points at a card, and luck says which it was."""

from collections.abc import Collection, Set
from dataclasses import dataclass

from gamelib.core import UnreadableError
from gamelib.core.state import is_whole_number
from gamelib.oldmaid.cards import Card, Hand


@dataclass(frozen=True)
class Deal:
    """Luck's first action: the shuffled deck, top card first."""

    deck: Hand

    def __str__(self) -> str:
        return " ".join(["deal", *(card.code for card in self.deck)])


@dataclass(frozen=True)
class Pick:
    """A player's action: one of the neighbour's face-down cards, counted from 1."""

    place: int

    def __str__(self) -> str:
        return str(self.place)


@dataclass(frozen=True)
class Reveal:
    """Luck's answer to a pick. Hands are held shuffled, so it can be any of the neighbour's."""

    card: Card

    def __str__(self) -> str:
        return f"reveal {self.card.code}"


Action = Deal | Pick | Reveal


def is_action(candidate: object) -> bool:
    """Whether `candidate` is an action that holds what its kind should, legal now or not.

    >>> is_action(Pick(99)), is_action(Pick("1")), is_action(1)
    (True, False, False)
    """
    match candidate:
        case Pick(place):
            return is_whole_number(place)
        case Reveal(Card()):
            return True
        case Deal(Collection() as deck) if not isinstance(deck, Set):
            return all(isinstance(card, Card) for card in deck)
    return False


def parse(text: str) -> Action:
    """The action that `text` stands for.

    >>> parse("3"), parse("reveal joker")
    (Pick(place=3), Reveal(card=JOKER))
    """
    match text.casefold().split():
        case ["deal", *cards]:
            return Deal(tuple(map(Card.parse, cards)))
        case ["reveal", card]:
            return Reveal(Card.parse(card))
        case [place] if place.isdecimal() and len(place) < 10:
            return Pick(int(place))
    raise UnreadableError(f"{text!r} is not the number of a face-down card")
