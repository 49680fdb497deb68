"""Reversi's computer players."""

import pytest

from gamelib.core import Match, Outcome
from gamelib.reversi import PLAYERS, PriorityPlayer, State

# Black can take the corner a1, or b7 beside a corner.
CHOICE = State.from_position("-OX-----" + "-" * 40 + "--OX----" + "--------" + " X")


def choices(player, state):
    player.rng.seed(0)
    return {str(player.select(state)) for _ in range(60)}


def test_hard_takes_a_corner_and_easy_shuns_it():
    assert choices(PLAYERS["hard"](), CHOICE) == {"a1"}
    assert choices(PLAYERS["easy"](), CHOICE) == {"b7"}


def test_easy_takes_a_corner_when_there_is_nothing_else():
    assert choices(PLAYERS["easy"](), State.from_position("-OX" + "-" * 61 + " X")) == {"a1"}


@pytest.mark.parametrize("name", ["random", "easy", "hard"])
def test_luck_breaks_ties(name):
    player = PLAYERS[name]()
    assert choices(player, State()) == {"d3", "c4", "f5", "e6"}
    assert player.name == name


def test_a_new_kind_of_player_is_one_function():
    leftmost = PriorityPlayer("leftmost", lambda state, square: -square.column)
    assert choices(leftmost, State()) == {"c4"}


@pytest.mark.parametrize(
    ("winner", "loser", "fewest"),
    [("hard", "random", 29), ("hard", "easy", 35), ("random", "easy", 30)],
)
def test_the_levels_are_in_order(winner, loser, fewest):
    wins = 0
    for seed in range(40):
        seat = seed % 2
        names = [loser, winner] if seat else [winner, loser]
        match = Match(State(), [PLAYERS[name]() for name in names], seed=seed)
        wins += match.advance().outcome(seat) is Outcome.WIN
    assert wins >= fewest
