"""Fifty cards without suits. A card is its value, and a handful is a sorted tuple."""

from collections.abc import Iterable
from operator import ge

Cards = tuple[int, ...]

VALUES = range(2, 12)
DECK: Cards = tuple(value for value in VALUES for _ in range(5))


def beats(cards: Cards, others: Cards) -> bool:
    """Whether `cards` match or beat as many `others`, card by card.

    >>> beats((9, 10), (8, 8)), beats((7, 11), (8, 8))
    (True, False)
    """
    return all(map(ge, cards, others))


def holds(hand: Cards, cards: Cards) -> bool:
    """Whether all of `cards` are in `hand`, each as often as it is named."""
    return all(cards.count(card) <= hand.count(card) for card in cards)


def without(hand: Cards, cards: Iterable[int]) -> Cards:
    """What is left of `hand` once `cards` have gone."""
    left = list(hand)
    for card in cards:
        left.remove(card)
    return tuple(left)


def spell(cards: Iterable[int]) -> str:
    """Cards as people type them."""
    return " ".join(map(str, cards))
