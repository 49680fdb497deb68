from collections import Counter
from fractions import Fraction
from math import sqrt
from random import Random

import pytest

from gamelib.core import CHANCE
from gamelib.oldmaid import JOKER, Card, Pick, State, Suit, first_seat_loses, holder_loses

GAMES = 1000


def loser(seats, rng):
    state = State.start(seats)
    while not state.is_over:
        state = state.apply(state.roll(rng) if state.turn == CHANCE else Pick(1))
    return state.ranking[-1]


def seat_0_loses(state, draws):
    """The odds by the engine's own chances, following every game for so many draws."""
    odds = Counter({state: 1.0})
    for _ in range(draws):
        later = Counter()
        for now, chance in odds.items():
            if now.is_over:
                later[now] += chance
                continue
            picked = now.apply(Pick(1))
            for action, share in picked.chances():
                after = picked.apply(action)
                later[State(after.hands, after.drawer, after.out)] += chance * share
        odds = later
    return sum(chance for end, chance in odds.items() if end.is_over and end.hands[0])


@pytest.mark.parametrize("pairs", [1, 2, 3, 4])
@pytest.mark.parametrize("drawer", [0, 1])
def test_the_engine_has_the_exact_odds(pairs, drawer):
    clubs, hearts = ([Card(r + 1, s) for r in range(pairs)] for s in (Suit.CLUBS, Suit.HEARTS))
    state = State(((JOKER, *clubs), tuple(hearts)), drawer)
    exact = holder_loses(pairs, holder_draws=drawer == 0)
    assert seat_0_loses(state, draws=40) == pytest.approx(float(exact))


def test_the_exact_odds_match_the_oracle(oracle):
    known = oracle("oldmaid_odds")["two_player"]
    for row in known["table"]:
        assert holder_loses(row["n"]) == Fraction(row["other_to_draw"]["fraction"])
        assert holder_loses(row["n"], holder_draws=True) == Fraction(
            row["holder_to_draw"]["fraction"]
        )
    assert first_seat_loses() == Fraction(known["full_deal"]["seat0_loses"]["fraction"])


@pytest.mark.parametrize("seats", range(2, 7))
def test_each_seat_loses_as_often_as_the_oracle_says(oracle, seats):
    known, rng = oracle("oldmaid_odds")["simulated"][str(seats)]["p_lose"], Random(seats)
    losses = Counter(loser(seats, rng) for _ in range(GAMES))
    for seat, chance in enumerate(known):
        assert abs(losses[seat] / GAMES - chance) < 3.5 * sqrt(chance * (1 - chance) / GAMES)
