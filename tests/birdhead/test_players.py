import subprocess
import sys
from statistics import mean

import pytest

from gamelib.ai.sarsa import Study
from gamelib.birdhead import (
    GreedyPlayer,
    MonteCarloPlayer,
    SarsaPlayer,
    State,
    Trick,
    discard,
    first_rounds,
    play,
    training,
)
from gamelib.birdhead.kit import KIT
from gamelib.core import Cancelled, GameError, Human, Match, RandomPlayer
from gamelib.core.notation import notation_of
from gamelib.tournament.lineup import build


@pytest.mark.parametrize(
    ("hand", "trick", "choice"),
    [
        ((2, 2, 2, 2, 5, 5, 5, 11), Trick(0), play(5, 5, 5)),
        ((3, 3, 9, 11), Trick(0), play(3, 3)),
        ((7, 7), Trick(0), play(7)),
        ((2, 8, 9, 11), Trick(3, (play(8, 8),)), play(9, 11)),
        ((2, 3, 7, 11), Trick(3, (play(8, 8),)), discard(2, 3)),
    ],
)
def test_what_greedy_chooses(hand, trick, choice):
    assert GreedyPlayer().select(State((hand,) * 4, trick).view(0)) == choice


@pytest.mark.parametrize(
    ("player", "rival", "published"),
    [
        (RandomPlayer, RandomPlayer, 2.89),
        (RandomPlayer, GreedyPlayer, 5.87),
        (GreedyPlayer, RandomPlayer, 0.48),
        (GreedyPlayer, GreedyPlayer, 2.82),
    ],
)
def test_scores_agree_with_an_independent_implementation(player, rival, published):
    # Three standard errors. benchmarks/birdhead.py plays enough rounds to say more.
    paid = first_rounds(player(), rival, rounds=500)
    assert mean(paid) == pytest.approx(published, abs=0.3 if published < 1 else 0.6)


@pytest.mark.parametrize("spec", ["montecarlo:guesses=100", "sarsa"])
def test_the_strong_players_pay_far_less_than_greedy(spec):
    assert mean(first_rounds(build(KIT, spec), rounds=400, seed=5)) < 1.8


class Listener(GreedyPlayer):
    def __init__(self, patience=1000):
        self.heard, self.patience = [], patience

    def select(self, view):
        if len(self.heard) == self.patience:
            raise Cancelled
        return super().select(view)

    def learn(self, minus_points):
        self.heard.append(minus_points)


def test_everyone_learns_their_own_minus_points_after_each_round():
    players = [Listener() for _ in range(4)]
    match = Match(State(), players, seed=2)
    end = match.advance()
    deals = sum(str(action).startswith("deal") for action in match.record.actions)
    assert {len(player.heard) for player in players} == {deals}
    assert tuple(tuple(filter(None, player.heard)) for player in players) == end.penalties


def test_cancelling_ends_the_game_and_the_unfinished_round_teaches_nothing():
    players = [Listener(patience=1), Listener(), Listener(), Listener()]
    match = Match(State(), players, seed=2)
    end = match.advance()
    assert (match.cancelled, match.is_over, end.is_over) == (True, True, False)
    assert [len(player.heard) for player in players] == [1] * 4


@pytest.mark.parametrize("player", [Human(), Listener(patience=0)])
def test_a_trial_does_not_wait_for_ever(player):
    with pytest.raises(Cancelled):
        first_rounds(player)


def test_a_seed_repeats_a_game_and_its_record_reads_back():
    def record():
        players = [build(KIT, name) for name in ("montecarlo", "sarsa", "random", "greedy")]
        match = Match(State(), players, seed=9)
        assert match.advance().is_over
        return match.record

    notation = notation_of(KIT)
    assert notation.read(notation.write(record())) == [record()]


def test_training_improves_a_player_and_its_weights_can_be_used(tmp_path, capsys):
    file = tmp_path / "mine.json"
    training.main([str(file), "--rounds", "1000"])
    assert str(file) in capsys.readouterr().out
    player = build(KIT, f"sarsa:weights={file}")
    before = dict(player.weights)
    assert mean(first_rounds(player, rounds=300)) < 3 < mean(first_rounds(SarsaPlayer(), rounds=50))
    assert player.weights == before


def test_training_repeats_and_refuses_nonsense(tmp_path, capsys):
    assert training.train(25, seed=1).weights == training.train(25, seed=1).weights != {}
    with pytest.raises(SystemExit, match="2"):
        training.main([str(tmp_path / "w.json"), "--rounds", "0"])
    assert "at least one round" in capsys.readouterr().err
    for bad in (lambda: MonteCarloPlayer(0), lambda: Study(rate=2), lambda: SarsaPlayer.load("no")):
        with pytest.raises(GameError):
            bad()


def test_importing_the_game_loads_nothing_heavy():
    heavy = "{'numba', 'matplotlib', 'ipywidgets'}"
    code = f"import sys, gamelib.birdhead.kit; sys.exit(bool({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
