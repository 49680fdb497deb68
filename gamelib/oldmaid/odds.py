"""The exact odds of Old Maid for two."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

from gamelib.core import GameError
from gamelib.oldmaid.cards import DECK, RANKS, Suit

FIRST_HAND = len(DECK[::2])


def holder_loses(pairs: int, *, holder_draws: bool = False) -> Fraction:
    """The chance that whoever holds the joker now will lose, with `pairs` split between two.

    >>> print(holder_loses(1), holder_loses(2), holder_loses(3))
    2/3 3/4 3/5
    """
    if pairs not in range(len(RANKS) + 1):
        raise GameError(f"two hands share from 0 to {len(RANKS)} pairs, not {pairs!r}")
    # Every card that the holder can draw makes a pair.
    left = max(pairs - 1, 0) if holder_draws else pairs
    return Fraction(left + 4 - left % 2, 2 * (left + 2))


def first_seat_loses() -> Fraction:
    """The chance, before the deal, that seat 0 loses a game for two.

    >>> round(float(first_seat_loses()), 6)
    0.506038
    """
    lost = Fraction()
    for (size, pairs), ways in _hands_without_joker().items():
        if size == FIRST_HAND - 1:  # The joker completes this hand.
            lost += ways * holder_loses(pairs, holder_draws=True)
        elif size == FIRST_HAND:
            lost += ways * (1 - holder_loses(pairs))
    return lost / comb(len(DECK), FIRST_HAND)


def _hands_without_joker() -> Counter[tuple[int, int]]:
    """How many hands there are of each size and each number of ranks left unpaired."""
    hands = Counter({(0, 0): 1})
    for _ in RANKS:
        longer: Counter[tuple[int, int]] = Counter()
        for ((size, odd), ways), held in product(hands.items(), range(len(Suit) + 1)):
            longer[size + held, odd + held % 2] += ways * comb(len(Suit), held)
        hands = longer
    return hands
