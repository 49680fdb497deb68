import re

from hypothesis import given
from hypothesis import strategies as st

from gamelib.oldmaid import discard_pairs
from gamelib.originals import oldmaid as original
from gamelib.running.scripted import run_original


def transcript(capsys, players, seed):
    run_original(lambda: original.main(players), seed=seed, max_lines=500)
    return capsys.readouterr().out


@given(st.lists(st.sampled_from(original.CARDS), unique=True))
def test_it_finds_the_same_pairs(cards):
    _, *left = original.first_discard(["Player 0", *cards])
    assert sorted(rank for _, rank in left) == sorted(discard_pairs(rank for _, rank in cards))


def test_three_players_always_finish(capsys):
    assert all(transcript(capsys, 3, seed).endswith("the Old Maid\n") for seed in range(50))


def test_two_games_in_five_never_end_with_four_players(capsys):
    games = [transcript(capsys, 4, seed) for seed in range(200)]
    stuck = [game for game in games if "[stopped" in game]
    assert 60 < len(stuck) < 100
    assert all("takes" not in game[-1000:] for game in stuck)


def test_the_turn_goes_backwards_when_the_last_seat_pairs_out(capsys):
    backwards = r"Player 4 takes .*\nPlayer 4 is out\nPlayer 3 takes"
    assert re.search(backwards, transcript(capsys, 5, seed=8))
