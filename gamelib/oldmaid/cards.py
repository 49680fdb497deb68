"""Cards, and the one thing that Old Maid does with them: finding pairs."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from gamelib.core import GameError, UnreadableError
from gamelib.core.state import is_whole_number

JOKER_RANK = 0
RANKS = range(1, 14)
FACES = {1: "A", 11: "J", 12: "Q", 13: "K"}


class Suit(StrEnum):
    """A suit. It plays no part in the rules, but tells the four cards of a rank apart."""

    CLUBS = "♣"
    DIAMONDS = "♦"
    HEARTS = "♥"
    SPADES = "♠"


@dataclass(frozen=True, order=True)
class Card:
    """A rank from 1 (ace) to 13 (king) with its suit, or the joker: rank 0 and no suit.

    >>> print(Card(12, Suit.HEARTS), Card.parse("10s"), JOKER)
    Q♥ 10♠ Joker
    """

    rank: int
    suit: Suit | None = None

    def __post_init__(self) -> None:
        if not (is_whole_number(self.rank) and isinstance(self.suit, Suit | None)):
            raise GameError(f"a card is an int and a Suit, not {self.rank!r} and {self.suit!r}")
        if self.rank not in (RANKS if self.suit else [JOKER_RANK]):
            raise GameError(f"no card has rank {self.rank!r} and suit {self.suit}")

    @classmethod
    def parse(cls, text: str) -> Self:
        """The card written as `str` or as `code` writes it, in either letter case."""
        if card := NAMED.get(text.strip().casefold()):
            return cls(card.rank, card.suit)
        raise UnreadableError(f"{text!r} is not a card, such as 7H, QS or Joker")

    @property
    def face(self) -> str:
        """What is printed in the corner."""
        return FACES.get(self.rank, str(self.rank))

    @property
    def code(self) -> str:
        """The name in plain letters, which any keyboard can type and any file can hold."""
        return f"{self.face}{self.suit.name[0]}" if self.suit else "Joker"

    def __str__(self) -> str:
        return f"{self.face}{self.suit}" if self.suit else "Joker"

    def __repr__(self) -> str:
        return f"Card({self.rank}, Suit.{self.suit.name})" if self.suit else "JOKER"


Hand = tuple[Card, ...]

JOKER = Card(JOKER_RANK)
DECK: Hand = (JOKER, *(Card(rank, suit) for rank in RANKS for suit in Suit))
NAMED = {name.casefold(): card for card in DECK for name in (str(card), card.code)}


def discard_pairs(ranks: Iterable[int]) -> list[int]:
    """The ranks that are left once every pair is gone.

    >>> discard_pairs([7, 3, 7, 0, 7, 3])
    [7, 0]
    """
    return [rank for rank, count in Counter(ranks).items() if count % 2]


def without(cards: Hand, card: Card) -> Hand:
    """The cards that are left once `card` is gone."""
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def without_pairs(cards: Hand) -> Hand:
    """The cards that are left once every pair is gone, in order of rank."""
    by_rank = {card.rank: card for card in cards}
    left = discard_pairs([card.rank for card in cards])
    return tuple(by_rank[rank] for rank in sorted(left))


def spell(cards: Iterable[Card]) -> str:
    """Cards as one line of text."""
    return " ".join(map(str, cards))
