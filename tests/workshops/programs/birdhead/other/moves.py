"""What a player may do."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

MOST_CARDS = 3


@dataclass(frozen=True)
class Move:
    cards: tuple

    def __repr__(self):
        return str([type(self).__name__.lower(), list(self.cards)])


class Play(Move):
    pass


class Discard(Move):
    pass


KINDS = {"play": Play, "discard": Discard}


def parse(words):
    match words:
        case [kind, *numbers] if kind in KINDS and all(each.isdecimal() for each in numbers):
            return KINDS[kind](tuple(sorted(map(int, numbers))))
    return None


def is_high_enough(cards, to_beat):
    return all(card >= other for card, other in zip(cards, to_beat, strict=True))


def opening_moves(hand):
    moves = []
    for value, held in Counter(hand).items():
        for count in range(1, min(held, MOST_CARDS, len(hand) - 1) + 1):
            moves.append(Play((value,) * count))
    return moves


def following_moves(hand, to_beat):
    moves = []
    for cards in combinations(hand, len(to_beat)):
        if is_high_enough(cards, to_beat) and Play(cards) not in moves:
            moves.append(Play(cards))
    lowest = tuple(hand[: len(to_beat)])
    if not is_high_enough(lowest, to_beat):
        moves.append(Discard(lowest))
    return moves
