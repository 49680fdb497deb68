import random
import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest

from gamelib import Cancelled, GameError, Player, arena
from gamelib.tournament.intervals import mean_interval, rate_interval
from tests.play.toys import Endless, Nim, Perfect


def tally(row):
    return row.wins, row.draws, row.losses


def test_seats_rotate():
    # From seven sticks the first mover wins, so two perfect players split the games.
    assert [tally(row) for row in arena(Nim(7), Perfect, Perfect, games=10)] == [(5, 0, 5)] * 2


def test_results_follow_the_player_round_the_table():
    weak, strong = arena(Nim(61), "random", Perfect, games=20)
    assert (weak.name, tally(weak), weak.mean_score) == ("random", (0, 0, 20), 0)
    assert (strong.name, tally(strong), strong.mean_score) == ("Perfect", (20, 0, 0), 1)


def from_random(view):
    return random.choice(view.actions())


def from_numpy(view):
    return view.actions()[np.random.randint(len(view.actions()))]


@pytest.mark.parametrize("player", ["random", from_random, from_numpy])
def test_a_seed_repeats_the_result(player):
    def play(seed):
        random.seed(), np.random.seed()
        return arena(Nim(20), player, player, games=40, seed=seed)

    assert play(1) == play(1)
    assert play(1).players != play(2).players


def test_the_global_generators_are_put_back():
    random.seed(5), np.random.seed(5)
    expected = random.random(), np.random.random()
    random.seed(5), np.random.seed(5)
    arena(Nim(), from_random, from_numpy, games=3)
    assert (random.random(), np.random.random()) == expected


def test_players_of_a_game_for_one_meet_the_same_luck():
    first, second = arena("2048", "random", "random", games=3)
    assert first.scores == second.scores
    assert len(set(first.scores)) == 3


def test_more_players_than_seats_play_a_round_robin():
    standings = arena(Nim(61), Perfect, "random", from_random, games=4)
    assert [row.games for row in standings] == [8, 8, 8]
    assert standings["Perfect"].wins == 8
    assert standings.notes == ("Each of the 3 pairs played 4 games.",)


def test_fewer_players_than_seats_are_made_up():
    standings = arena("birdhead", "greedy", "random", games=2)
    assert [(row.name, row.games) for row in standings] == [("greedy", 2), ("random", 2)]
    assert standings.notes == ("random filled 2 empty seats.",)
    assert arena(Nim(), Perfect, games=2).notes == ("random filled 1 empty seat.",)


def cancel(view):
    raise Cancelled


class Forgetful(Perfect):
    def learn(self, result):
        raise KeyError("memory")


@pytest.mark.parametrize(
    ("player", "reason"),
    [
        (lambda view: 1 / 0, "select raised ZeroDivisionError: division by zero"),
        (lambda view: sys.exit(3), "select tried to exit Python"),
        (lambda view: 5, "illegal action: cannot play 5"),
        (lambda view: None, "illegal action: cannot play None"),
        (lambda view: np.zeros(2), "illegal action: array([0., 0.]) is not an action"),
        (cancel, "cancelled the game"),
        (Forgetful, "learn raised KeyError: 'memory'"),
    ],
)
def test_a_forfeit_loses_the_game_and_says_why(player, reason):
    standings = arena(Nim(), "random", player, games=4)
    assert [tally(row) for row in standings] == [(4, 0, 0), (0, 0, 4)]
    assert standings[1].mean_score is None
    assert f"forfeited 4 games: {reason}" in repr(standings)


def test_an_endless_game_is_a_draw():
    standings = arena(Endless(), "random", "random", games=2, max_steps=50)
    assert tally(standings[0]) == (0, 2, 0)
    assert "2 games stopped at 50 steps" in standings.notes[0]


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["human", "random"], {}, "human is a person"),
        ([], {}, "at least one player"),
        (["random"], {"games": 0}, "games must be at least 1"),
        (["random"], {"games": 2.5}, "games must be a whole number"),
        (["random"], {"games": 10**9}, "the limit is 1,000,000"),
        (["random"], {"seed": "x"}, "seed must be a whole number"),
    ],
)
def test_a_bad_request_is_refused(players, options, message):
    with pytest.raises(GameError, match=message):
        arena(Nim(), *players, **options)


def test_intervals_agree_with_the_textbook():
    assert rate_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert rate_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert mean_interval([1, 3]) == pytest.approx((2 - 12.706, 2 + 12.706))
    assert mean_interval([0, 2] * 5) == pytest.approx((1 - 2.262 / 3, 1 + 2.262 / 3), abs=1e-3)
    assert mean_interval([4]) is None


def test_a_name_stays_text():
    class Sneaky(Player):
        name = "<b>$x^$"

        def select(self, view):
            raise ValueError("<script>")

    page = arena(Nim(), Sneaky, "random", games=2)._repr_html_()
    assert "&lt;b&gt;$x^$" in page
    assert "<script>" not in page


@pytest.mark.parametrize("what", ["wins", "scores"])
def test_the_plot_has_a_bar_for_each_player(monkeypatch, what):
    monkeypatch.setattr(plt, "show", lambda: None)
    with plt.rc_context():
        arena(Nim(61), Perfect, "random", "random", games=4).plot(what)
        ax = plt.gca()
        names = [label.get_text() for label in ax.get_yticklabels()]
        plt.close()
    assert names == ["Perfect", "random", "random #2"]
    assert ax.patches[0].get_width() == 1


def test_json_is_all_that_the_command_prints(cli, tmp_path):
    path = tmp_path / "chatty.py"
    path.write_text("def first(view):\n    print('hm')\n    return view.actions()[0]", "utf-8")
    ran = cli("arena", "oldmaid", f"{path}:first", "random", "--games", 6, "--seed", 1, "--json")
    mine, other = ran.json["players"]
    assert (ran.status, other["name"]) == (0, "random")
    assert mine["wins"] + mine["losses"] == 6
    assert (mine["draws"], mine["wins"]) == (0, other["losses"])
    assert mine["mean_score"] == mine["wins"] / 6
