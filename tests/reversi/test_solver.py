"""The exact endgame solver, and `gamelib solve reversi`."""

import threading
from functools import cache

import pytest

from gamelib.core import GameError, Match, RandomPlayer
from gamelib.reversi import EMPTY, State
from gamelib.reversi.fast import solver
from gamelib.reversi.fast.solver import solve
from gamelib.reversi.players import FastAlphaBeta
from gamelib.reversi.rules import SEATS

BLACK_MUST_PASS = "---XOX--" + "-" * 56
ONE_MOVE_LEFT = "-O" + "X" * 62


def endgame(seed, empties):
    match = Match(State(), [RandomPlayer(), RandomPlayer()], seed=seed)
    while not match.is_over and match.state.count(EMPTY) > empties:
        match.step()
    return match.state


@cache
def perfect_lead(state, seat):
    """Plain minimax on the readable rules."""
    if state.is_over:
        scores = state.tournament_scores()
        return scores[seat] - scores[1 - seat]
    choose = max if state.turn == seat else min
    return choose(perfect_lead(state.apply(move), seat) for move in state.actions())


def assert_solved(state):
    found, seat = solve(state), SEATS.index(state.due)
    assert found.least == found.most == perfect_lead(state, seat)
    assert (found.move is None) == (state.passed or state.is_over)
    if found.move:
        assert perfect_lead(state.apply(found.move), seat) == found.least


@pytest.mark.parametrize("seed", range(35))
def test_it_agrees_with_plain_minimax(seed):
    state = endgame(seed, empties=seed % 7)
    assert_solved(state)
    assert_solved(State(state.board, -state.due))


@pytest.mark.parametrize("row", ["---XOX--", "XO-O-O-O", "-XO-OX-O", "XO----OX", "-OX-XO-X"])
@pytest.mark.parametrize("side", "XO")
def test_games_that_end_with_squares_to_spare(row, side):
    assert_solved(State.from_position(row + "-" * 56 + side))


@pytest.mark.parametrize("seed", range(4))
def test_perfect_play_reaches_the_score_that_was_promised(seed):
    state = endgame(seed, empties=14)
    end = Match(state, [FastAlphaBeta(exact=14), FastAlphaBeta(exact=14)]).advance()
    assert perfect_lead(end, SEATS.index(state.due)) == solve(state).least


@pytest.mark.parametrize("seed", range(3))
def test_threads_change_neither_score_nor_move(seed):
    state = endgame(seed, empties=16)
    alone, together = solve(state, threads=1), solve(state, threads=4)
    assert (alone.least, alone.move) == (together.least, together.move)


@pytest.mark.parametrize("number", range(1, 23))
def test_the_published_endgames(oracle, number):
    known = oracle("reversi_endgames")["positions"][number - 1]
    found = solve(State.from_position(f"{known['board']} {known['to_move']}"))
    assert found.least == found.most == known["score"]
    assert str(found.move) in known["best_moves"]


def test_every_report_is_true_and_they_close_in():
    reports = []
    score = solve(endgame(1, empties=13), reports.append).least
    assert all(each.least <= score <= each.most for each in reports)
    gaps = [each.most - each.least for each in reports]
    assert gaps == sorted(gaps, reverse=True) and len(gaps) > 1


def test_the_opening_is_refused(monkeypatch):
    monkeypatch.setattr(solver, "TRIAL_NODES", 1000)
    with pytest.raises(GameError, match="60 empty squares; the limit is 34"):
        solve(State())


@pytest.mark.parametrize(
    ("words", "score", "move"),
    [
        ([f"{ONE_MOVE_LEFT} X"], 64, "a1"),
        ([ONE_MOVE_LEFT, "X"], 64, "a1"),
        (["--", f"{ONE_MOVE_LEFT.lower()} x; a1:+64;"], 64, "a1"),
        ([f"{ONE_MOVE_LEFT} O"], -64, "pass"),
        (
            [f"{BLACK_MUST_PASS} X"],
            perfect_lead(State.from_position(f"{BLACK_MUST_PASS} X"), 0),
            "pass",
        ),
        (["-" * 8] * 7 + ["-----OX-", "X"], 64, "e8"),
        (["X" * 40 + "O" * 24, "O"], -16, None),
        (["-" * 63 + "X", "X"], 64, None),
        (["-" * 64, "X"], 0, None),
    ],
)
def test_the_command(cli, words, score, move):
    ran = cli("solve", "reversi", "--json", *words)
    assert (ran.status, ran.json["score"], ran.json["move"]) == (0, score, move)


def test_the_command_in_words(cli):
    assert (
        "Best move: a1. Score for Black with perfect play: +64"
        in cli("solve", "reversi", ONE_MOVE_LEFT, "X").out
    )
    assert "over. Score for White: -64" in cli("solve", "reversi", "X" * 64, "O").out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "Missing argument"),
        ([ONE_MOVE_LEFT], "side to move"),
        ([ONE_MOVE_LEFT[1:], "X"], "64 squares"),
        ([ONE_MOVE_LEFT, "B"], "X, O and -"),
        ([ONE_MOVE_LEFT, "X", "--jsno"], "No such option: --jsno"),
    ],
)
def test_bad_input_is_one_line(cli, words, cause):
    ran = cli("solve", "reversi", *words)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


def test_ctrl_c_prints_what_is_proved_and_leaves_no_thread(cli, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(solver, "wait", interrupt)
    ran = cli("solve", "reversi", endgame(0, empties=32).position, "--json")
    assert (ran.status, ran.json["score"], ran.json["least"]) == (130, None, -64)
    assert not [each for each in threading.enumerate() if "ThreadPool" in each.name]
