import random
import subprocess
import sys

import pytest

from gamelib.birdhead import Deal, State, discard, play
from gamelib.originals import birdhead as original


def translate(action):
    return {"play": play, "discard": discard}[action[0]](action[1])


class Shadowed:
    """Plays in the original at random, and takes the same steps in gamelib's rules."""

    name = "Shadowed"
    state = State()

    def select(self, game):
        if not any(self.state.hands):
            self.take(Deal(tuple(map(tuple, game.hands)), game.turn))
        assert game.turn == self.state.turn
        assert tuple(map(translate, game.legal_actions())) == self.state.actions()
        action = original.RandomPlayer().select(game)
        self.take(translate(action))
        return action

    def take(self, action):
        self.state.validate(action)
        self.state = self.state.apply(action)


@pytest.mark.parametrize("seed", range(20))
def test_the_original_plays_the_same_game(seed, monkeypatch):
    monkeypatch.setattr(original, "random", random.Random(seed))
    player = Shadowed()
    points = original.play_game([player] * 4)
    assert player.state.is_over
    assert [-total for total in points] == player.state.scores()


@pytest.mark.parametrize("typed", ["nonsense\nquit\n", "play x\n"])
def test_the_original_runs_and_can_be_left(typed):
    command = [sys.executable, "-m", "gamelib.originals.birdhead"]
    ran = subprocess.run(command, input=typed, capture_output=True, text=True, check=True)
    assert "Choose from" in ran.stdout
    assert ran.stdout.endswith("Game cancelled.\n")
