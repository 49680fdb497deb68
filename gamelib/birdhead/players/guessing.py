"""Imagining the hidden hands, from a view alone."""

from random import Random

from gamelib.birdhead.actions import Discard
from gamelib.birdhead.cards import VALUES, without
from gamelib.birdhead.rules import NO_CARDS, State
from gamelib.birdhead.trick import SEATS
from gamelib.birdhead.view import View


def floors(view: View) -> dict[int, int]:
    """The lowest value that each rival can hold, for the rival with the highest floor first.

    A Discard is a hand's weakest cards, so whatever stays behind is at least as strong.
    """
    lowest = dict.fromkeys(range(SEATS), min(VALUES))
    for trick in (*view.taken, view.trick):
        moves = trick.moves.items()
        lowest |= {seat: max(act.cards) for seat, act in moves if isinstance(act, Discard)}
    del lowest[view.seat]
    return dict(sorted(lowest.items(), key=lambda item: -item[1]))


def guess(view: View, rng: Random) -> State:
    """One of the states that would give this very view, at random."""
    hands, unseen = list(NO_CARDS), view.unseen
    hands[view.seat] = view.hand
    # The hand with the highest floor draws first, or others might take all that suit it.
    for seat, floor in floors(view).items():
        suitable = [card for card in unseen if card >= floor]
        hands[seat] = tuple(rng.sample(suitable, view.hand_sizes[seat]))
        unseen = without(unseen, hands[seat])
    return State(tuple(hands), view.trick, view.taken, view.penalties, view.showdown)
