"""Monte Carlo and Sarsa on a game that is not BirdHead."""

from dataclasses import dataclass
from random import Random

import pytest

from gamelib.ai.montecarlo import MonteCarlo, no_secrets
from gamelib.ai.sarsa import Sarsa, Study
from gamelib.core import CHANCE, GameError, Match, State


@dataclass(frozen=True)
class Gamble(State):
    """Stop and keep 2, or go on to choose between nothing and the roll of a die."""

    path: tuple = ()

    @property
    def turn(self):
        return CHANCE if self.path[-1:] == ("roll",) else 0

    def actions(self):
        options = {(): ("stop", "on"), ("on",): ("fold", "roll"), ("on", "roll"): range(3, 9)}
        return options.get(self.path, ())

    def apply(self, action):
        return Gamble((*self.path, action))

    def scores(self):
        return [self.path[2] if len(self.path) == 3 else 2 * (self.path == ("stop",))]


def named(view, action):
    return [action]


def test_monte_carlo_finds_the_mean_of_each_action():
    player = MonteCarlo(2000)
    player.rng.seed(0)
    assert player.worths(Gamble()) == pytest.approx([2, 5.5 / 2], abs=0.2)
    assert Match(Gamble(), [player], seed=0).advance().path[:2] == ("on", "roll")


def test_monte_carlo_will_not_play_blind():
    with pytest.raises(GameError, match="secrets"):
        no_secrets(object(), Random())


def test_one_result_moves_the_weights_by_the_textbook_amounts():
    player = Sarsa(named, {"on": 1, "roll": 3}, Study(rate=0.5, memory=0.5, curiosity=0))
    assert (player.select(Gamble()), player.select(Gamble(("on",)))) == ("on", "roll")
    assert player.weights == {"on": 2, "roll": 3}
    player.learn(7)
    assert player.weights == {"on": 3, "roll": 5}
    player.learn(100)
    assert player.weights == {"on": 3, "roll": 5}


def test_sarsa_learns_to_pass_up_the_quick_reward():
    player = Sarsa(named, study=Study(rate=0.1, curiosity=0.3))
    for seed in range(500):
        Match(Gamble(), [player], seed=seed).advance()
    player.study = None
    assert player.weights["roll"] == pytest.approx(5.5, abs=1)
    assert Match(Gamble(), [player], seed=0).advance().path[:2] == ("on", "roll")
