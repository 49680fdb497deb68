"""Reversi's rules, against answers worked out by hand and against the published ones."""

import copy
import pickle
from collections import Counter
from dataclasses import FrozenInstanceError

import numpy as np
import pytest

from gamelib.core import GameError, IllegalActionError, Outcome, UnreadableError
from gamelib.reversi import BLACK, WHITE, Square, State
from gamelib.reversi.board import SQUARES

PASSING = "---XOX--" + "-" * 56 + " X"
WIPE_OUT = "d3 c3 b3 d2 e1 d6 d7 e3 f4"


def after(moves, state=None):
    state = state or State()
    for name in moves.split():
        state = state.apply(state.parse(name))
    return state


def leaf_counts(depth):
    """Equal states are expanded once, which tests hashing too. No game ends this early."""
    level = Counter([State()])
    for _ in range(depth - 1):
        following = Counter()
        for state, ways in level.items():
            for square in state.actions():
                following[state.apply(square)] += ways
        level = following
        yield level.total()
    yield sum(ways * len(state.actions()) for state, ways in level.items())


def test_the_opening():
    state = State()
    assert state.position == "-" * 27 + "OX------XO" + "-" * 27 + " X"
    assert {str(square): count for square, count in state.hints.items()} == dict.fromkeys(
        ["d3", "c4", "f5", "e6"], 1
    )
    assert (state.turn, state.seat_name(0), state.seat_name(1)) == (0, "Black", "White")


def test_shallow_leaf_counts():
    assert list(leaf_counts(4)) == [4, 12, 56, 244]


def test_leaf_counts_to_depth_seven(oracle):
    published = oracle("reversi_perft")
    assert list(leaf_counts(7)) == published["pass_is_free"][:7] == published["pass_is_a_ply"][:7]


def test_legal_moves_of_the_published_endgames(oracle):
    for problem in oracle("reversi_endgames")["positions"]:
        state = State.from_position(f"{problem['board']} {problem['to_move']}")
        assert set(map(str, state.actions())) == set(problem["move_scores"])


def test_a_move_flips_in_all_eight_directions_and_no_further():
    board = np.zeros((8, 8), dtype=int)
    board[0:7, 0:7], board[1:6, 1:6], board[2:5, 2:5], board[3, 3] = WHITE, BLACK, WHITE, 0
    state = State(board)
    assert state.hints[Square(3, 3)] == 8
    assert after("d4", state).scores() == (25, 24)


@pytest.mark.parametrize("row", ["-O-X----", "-OOOOOOO", "-X------", "-------O", "-O------"])
def test_a_run_needs_a_closing_disc_on_the_board(row):
    state = State.from_position(row + "X-------" + "-" * 48 + " X")
    assert not state.flips(Square(0, 0), BLACK)


def test_a_run_does_not_wrap_round_the_edge():
    state = State.from_position("O------X" + "-" * 56 + " X")
    assert state.is_over


def test_a_side_with_no_move_passes_and_is_told():
    state = State.from_position(PASSING)
    assert (state.due, state.passed, state.colour, state.turn) == (BLACK, True, WHITE, 1)
    assert "Black has no move and passes" in str(state)
    state = after("c1", state)
    assert (state.turn, list(map(str, state.actions()))) == (0, ["b1"])
    assert "Black had to pass, so White played again" in state.picture().status
    assert "pass" not in after("d3").status


def test_the_game_ends_when_neither_side_can_move():
    state = after(WIPE_OUT)
    assert state.is_over
    assert not state.passed
    assert (state.outcome(0), state.outcome(1)) == (Outcome.WIN, Outcome.LOSS)
    assert state.status == "Black wins, 13 to 0"
    assert state.summary().items() >= {"is_over": True, "black": 13, "white": 0}.items()


@pytest.mark.parametrize(
    ("row", "scores", "status"),
    [
        ("XX-----O", (63, 1), "Black wins, 2 to 1"),
        ("X-----OO", (1, 63), "White wins, 2 to 1"),
        ("XX----OO", (32, 32), "A draw, 2 discs each"),
    ],
)
def test_tournaments_give_the_empty_squares_to_the_winner(row, scores, status):
    state = State.from_position(row + "-" * 56 + " O")
    assert (state.tournament_scores(), state.status) == (scores, status)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("d3 c3 d3", "cannot play d3: the square is occupied"),
        ("d3 a1", "cannot play a1: White would flip no discs there"),
        (f"{WIPE_OUT} a1", "cannot play a1: the game is over"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(moves, reason):
    with pytest.raises(IllegalActionError, match=reason):
        after(moves)


@pytest.mark.parametrize("action", ["d3", None, (8, 0), (-6, 3), [2, 3], 19, np.array([2, 3])])
def test_only_a_square_is_a_move(action):
    with pytest.raises(IllegalActionError, match="not a square"):
        State().apply(action)


@pytest.mark.parametrize(
    "action",
    [Square(False, 0), (np.False_, 0), (0.0, 0.0), (0, 0, 0), ([], []), (np.zeros(2), 0)],
    ids=repr,
)
def test_a_square_is_two_whole_numbers(action):
    state = State.from_position("-OX" + "-" * 61 + " X")
    for method in state.validate, state.apply:
        with pytest.raises(IllegalActionError, match="not a square"):
            method(action)


def test_a_plain_pair_will_do_for_a_square():
    assert State().apply((2, 3)) == State().apply((np.int64(2), np.int64(3))) == after("d3")


def test_every_square_reads_back():
    assert all(State().parse(str(square)) == square for square in SQUARES)


@pytest.mark.parametrize("text", ["", "i1", "a9", "a0", "a10", "d3 c3", "33"])
def test_nonsense_is_unreadable(text):
    with pytest.raises(UnreadableError, match="not a square"):
        State().parse(text)


def test_a_state_cannot_be_changed():
    board = State().board.copy()
    state = State(board)
    board[0, 0] = BLACK
    state.apply(state.actions()[0])
    for each in state, copy.deepcopy(state), pickle.loads(pickle.dumps(state)):
        assert each == State()
        with pytest.raises(ValueError, match="read-only"):
            each.board[0, 0] = BLACK
    with pytest.raises(FrozenInstanceError):
        state.due = WHITE


def test_the_same_position_by_two_routes_is_one_state():
    assert len({after("d3 c3 c4"), after("c4 c3 d3")}) == 1
    assert State() != State(due=WHITE)


def test_the_repr_rebuilds_the_state():
    state = after("f5 d6 c3")
    assert eval(repr(state)) == state


@pytest.mark.parametrize(
    "board", [[[0] * 8] * 7, [[2] * 8] * 8, [[0.5] * 8] * 8, [[0] * 8] * 7 + [[0]], "-" * 64]
)
def test_a_board_is_eight_by_eight_discs(board):
    with pytest.raises(GameError, match="8 rows of 8"):
        State(board)


def test_the_side_to_move_is_a_colour():
    with pytest.raises(GameError, match="side to move"):
        State(due=0)
