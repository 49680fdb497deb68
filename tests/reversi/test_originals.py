"""The two programs that chapters 6 and 7 start from."""

import random
from itertools import cycle

import pytest

from gamelib.originals import reversi as first
from gamelib.originals import reversi_halfway as halfway
from gamelib.reversi import BLACK, WHITE, State, read_games
from gamelib.running.seeding import seeded

NAMES = list(halfway.SQUARES)


def type_in(monkeypatch, words):
    words = iter(words)
    monkeypatch.setattr("builtins.input", lambda _: next(words))


def moves_printed(capsys):
    return [line for line in capsys.readouterr().out.splitlines() if " plays " in line]


@pytest.mark.parametrize("seed", range(5))
def test_both_flip_the_same_discs_as_the_library(seed):
    rng, state = random.Random(seed), State()
    while not state.is_over:
        lists, array, colour = state.board.tolist(), state.board, state.colour
        assert first.legal_moves(lists, colour) == list(state.actions())
        assert halfway.legal_moves(array, colour) == list(state.actions())
        for square in state.actions():
            expected = sorted(state.flips(square, colour))
            assert sorted(first.flips(lists, *square, colour)) == expected
            assert sorted(halfway.flips(array, *square, colour)) == expected
        state = state.apply(rng.choice(state.actions()))


@pytest.mark.parametrize("menu", [["1"], ["2", "easy"], ["2", "hard"], ["?", "3", "hard", "easy"]])
def test_the_first_plays_a_legal_game_in_every_mode(menu, monkeypatch, capsys):
    type_in(monkeypatch, [*menu, *NAMES * 60])
    with seeded(1):
        first.main()
    out = capsys.readouterr().out
    [record] = read_games(" ".join(line[-2:] for line in out.splitlines() if " plays " in line))
    *_, last = record.states()
    assert last.is_over
    assert "Black {} White {}".format(*last.scores()) in out


@pytest.mark.parametrize("menu", [["1"], ["2", "easy"], ["3", "hard", "easy"]])
def test_the_halfway_version_plays_to_the_end_in_every_mode(menu, monkeypatch, capsys):
    rng = random.Random(0)
    type_in(monkeypatch, [*menu, *rng.choices(NAMES, k=20_000)])
    with seeded(1):
        halfway.main()
    assert len(moves_printed(capsys)) >= 50


def test_fault_asking_for_a_move_changes_the_board():
    board = halfway.new_board()
    halfway.HardPlayer().next_move(board, BLACK)
    assert State(board).scores() == (4, 1)


def test_fault_after_a_pass_the_other_side_moves_twice(monkeypatch, capsys):
    state = State.from_position("---XOX--" + "-" * 56 + " X")
    type_in(monkeypatch, cycle(["c1", "b1", "g1"]))
    halfway.play_game(state.board.copy(), halfway.HumanPlayer(), halfway.HumanPlayer())
    assert moves_printed(capsys) == ["White plays c1", "White plays g1"]
    assert [str(square) for square in state.apply(state.parse("c1")).actions()] == ["b1"]


def test_fault_a_person_may_play_on_an_occupied_square(monkeypatch, capsys):
    board = halfway.new_board()
    type_in(monkeypatch, ["d3", "c3", "d3"])
    for colour in BLACK, WHITE, BLACK:
        halfway.HumanPlayer().next_move(board, colour)
    assert moves_printed(capsys) == ["Black plays d3", "White plays c3", "Black plays d3"]
