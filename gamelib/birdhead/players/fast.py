"""Monte Carlo's inner loop, compiled: guess the hidden hands, and play the round out greedily.

`guessing.guess` and `ai.montecarlo.play_out` say the same readably, and the tests hold this
module to them. Here a hand is one int with four bits a value, counting the cards of that
value. Any handful is the same, so taking cards from a hand is a subtraction.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from gamelib.birdhead.cards import VALUES
from gamelib.birdhead.players.guessing import floors
from gamelib.birdhead.trick import LONGEST_LEAD, SEATS
from gamelib.birdhead.view import View
from gamelib.compiled.jit import compiled

Ints = NDArray[np.int64]

WEAKEST, STRONGEST = min(VALUES), max(VALUES)


def pack(cards: Iterable[int]) -> int:
    """Cards as one int."""
    return sum(1 << 4 * card for card in cards)


def guess_hands(view: View, guesses: int, seed: int) -> Ints:
    """So many rows of four hands, any of which could lie behind `view`."""
    rivals = [(seat, floor, view.hand_sizes[seat]) for seat, floor in floors(view).items()]
    deals = np.full((guesses, SEATS), pack(view.hand), np.int64)
    unseen = np.array(view.unseen[::-1], np.int64)
    luck = np.random.default_rng(seed).random((guesses, len(unseen)))
    _deal(deals, unseen, np.array(rivals, np.int64), luck)
    return deals


def mean_minus_points(view: View, deals: Ints) -> list[float]:
    """What each of `view.actions()` costs over `deals`, when everyone is greedy afterwards."""
    choices = np.array([pack(action.cards) for action in view.actions()], np.int64)
    trick = view.trick
    totals = _try_all(
        deals, choices, view.seat, len(trick.actions), pack(trick.to_beat), trick.winner
    )
    return [int(total) / len(deals) for total in totals]


@compiled
def _deal(deals: Ints, unseen: Ints, rivals: Ints, luck: NDArray[np.float64]) -> None:
    """`unseen` runs from strong to weak, so the cards that suit a floor are a prefix of it."""
    pool = np.empty_like(unseen)
    for row in range(len(deals)):
        for index in range(len(unseen)):
            pool[index] = unseen[index]
        dealt = suitable = 0
        for rival in range(len(rivals)):
            while suitable < len(unseen) and unseen[suitable] >= rivals[rival, 1]:
                suitable += 1
            hand = 0
            for _ in range(rivals[rival, 2]):
                drawn = dealt + int(luck[row, dealt] * (suitable - dealt))
                hand += 1 << 4 * pool[drawn]
                pool[drawn] = pool[dealt]
                dealt += 1
            deals[row, rivals[rival, 0]] = hand


@compiled
def _try_all(deals: Ints, choices: Ints, seat: int, acted: int, to_beat: int, winner: int) -> Ints:
    totals = np.zeros(len(choices), np.int64)
    hands = np.empty(SEATS, np.int64)
    for row in range(len(deals)):
        for choice in range(len(choices)):
            for each in range(SEATS):
                hands[each] = deals[row, each]
            _play_out(hands, seat, choices[choice], acted, to_beat, winner)
            # Each hand is down to one card, and a higher card is a larger int.
            if hands[seat] == max(hands[0], hands[1], hands[2], hands[3]):
                totals[choice] += _value(int(hands[seat]))
    return totals


@compiled
def _play_out(hands: Ints, turn: int, cards: int, acted: int, to_beat: int, winner: int) -> None:
    """Give up `cards`, then go on greedily to the end of the round, emptying `hands` in place."""
    while True:
        hands[turn] -= cards
        if beats(cards, to_beat):
            to_beat, winner = cards, turn
        acted, turn = acted + 1, (turn + 1) % SEATS
        if acted == SEATS:
            if _size(int(hands[0])) == 1:
                return
            acted, turn, to_beat = 0, winner, 0
        cards = greedy(int(hands[turn]), to_beat)


@compiled
def greedy(hand: int, to_beat: int) -> int:
    """The cards that the greedy player gives up."""
    if to_beat == 0:
        return _biggest_set(hand)
    strongest = _take(hand, _size(to_beat), STRONGEST, -1)
    return strongest if beats(strongest, to_beat) else _take(hand, _size(to_beat), WEAKEST, 1)


ONES = pack(range(STRONGEST + 1))
EIGHTS = 8 * ONES


@compiled
def beats(cards: int, others: int) -> bool:
    """Card by card means that, up to any value, `cards` has no more cards than `others`."""
    # Wherever `cards` has more, the subtraction borrows, and that clears one of the eights.
    return others == 0 or ((_running(others) | EIGHTS) - _running(cards)) & EIGHTS == EIGHTS


@compiled
def _running(cards: int) -> int:
    """In each value's four bits, how many cards are of that value or lower."""
    return cards * ONES & 15 * ONES


@compiled
def _size(cards: int) -> int:
    return _running(cards) >> 4 * STRONGEST


@compiled
def _value(card: int) -> int:
    value = WEAKEST
    while card >> 4 * value > 1:
        value += 1
    return value


@compiled
def _take(hand: int, count: int, value: int, step: int) -> int:
    taken = 0
    while count:
        copies = min(count, hand >> 4 * value & 15)
        taken += copies << 4 * value
        count, value = count - copies, value + step
    return taken


@compiled
def _biggest_set(hand: int) -> int:
    longest = min(LONGEST_LEAD, _size(hand) - 1)
    best = most = 0
    for value in range(WEAKEST, STRONGEST + 1):
        copies = min(longest, hand >> 4 * value & 15)
        if copies >= most:
            best, most = value, copies
    return most << 4 * best
