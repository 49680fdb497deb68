from collections import Counter
from itertools import combinations_with_replacement, product
from random import Random

import numpy as np
import pytest

from gamelib.ai.montecarlo import MonteCarlo, play_out
from gamelib.birdhead import GreedyPlayer, MonteCarloPlayer, guess
from gamelib.birdhead.cards import VALUES, beats
from gamelib.birdhead.players import fast
from gamelib.birdhead.players.guessing import floors
from gamelib.core import CHANCE


@pytest.fixture
def states(steps):
    return [state for state, _ in steps if state.turn != CHANCE]


def unpack(hand):
    return tuple(value for value in VALUES for _ in range(int(hand) >> 4 * value & 15))


@pytest.mark.parametrize("size", [1, 2, 3])
def test_every_comparison_agrees(size):
    for cards, others in product(combinations_with_replacement(VALUES, size), repeat=2):
        assert fast.beats(fast.pack(cards), fast.pack(others)) == beats(cards, others)


def test_greedy_agrees_move_for_move(states):
    for view in (state.view(state.turn) for state in states):
        chosen = fast.greedy(fast.pack(view.hand), fast.pack(view.to_beat))
        assert unpack(chosen) == GreedyPlayer().select(view).cards


def test_every_action_plays_out_to_the_same_result(states):
    for state in states[::3]:
        seat, deal = state.turn, np.array([[fast.pack(hand) for hand in state.hands]], np.int64)
        ends = [play_out(state.apply(action), GreedyPlayer()) for action in state.actions()]
        assert fast.mean_minus_points(state.view(seat), deal) == [e.feedback()[seat] for e in ends]


def test_guessed_hands_fit_the_view(states):
    for view in (state.view(state.turn) for state in states[::3]):
        for row in fast.guess_hands(view, 3, seed=1):
            hands = [unpack(hand) for hand in row]
            assert (hands[view.seat], tuple(map(len, hands))) == (view.hand, view.hand_sizes)
            assert Counter(sum(hands, ())) <= Counter(view.unseen + view.hand)
            assert all(hands[seat][0] >= floor for seat, floor in floors(view).items())


def test_guessed_hands_are_spread_like_the_readable_ones(states):
    view, rng = states[10].view(states[10].turn), Random(0)
    slow = np.mean([list(map(sum, guess(view, rng).hands)) for _ in range(2000)], axis=0)
    rows = fast.guess_hands(view, 2000, seed=0)
    quick = np.mean([[sum(unpack(hand)) for hand in row] for row in rows], axis=0)
    assert quick == pytest.approx(slow, abs=0.6)


def test_the_player_values_actions_as_the_readable_one_does(states):
    late = next(s for s in states if any(s.penalties[s.turn :][:1]) and len(s.hands[s.turn]) == 2)
    players = MonteCarlo(1000, guess, GreedyPlayer()), MonteCarloPlayer(5000)
    for player in players:
        player.rng.seed(0)
    slow, quick = (player.worths(late.view(late.turn)) for player in players)
    assert quick == pytest.approx(slow, abs=0.4)
