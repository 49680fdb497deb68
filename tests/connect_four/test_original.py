"""Connect Four as first written: what it gets right, and its one fault."""

from random import Random

import pytest

from gamelib.core import IllegalActionError
from gamelib.exercises.connect_four import rules
from gamelib.exercises.connect_four.chapter15 import DRAW, FAULT, WINS, WON_WITH_THE_LAST_DISC
from gamelib.exercises.connect_four.live import Original, original_board
from gamelib.originals import connect_four as original
from gamelib.running.scripted import run_original


@pytest.mark.parametrize("play", [original.play, rules.play])
def test_known_games(play):
    assert play([4, 4, 9, 5]) == (["......."] * 4 + ["...O...", "...XX.."], "playing")
    assert [play(moves)[1] for moves in WINS] == ["X"] * 4
    assert [play(moves)[1] for moves in (DRAW, WON_WITH_THE_LAST_DISC)] == ["draw", "O"]


def test_the_fault_is_a_diagonal_that_leaves_the_top_and_comes_back_at_the_bottom():
    rows, result = original.play(FAULT)
    assert result == "O"
    assert rows[2][0] + rows[1][1] + rows[0][2] + rows[-1][3] == "OOOO"
    assert rules.play(FAULT) == (rows, "playing")


def test_it_has_no_other_fault():
    rng = Random(0)
    games = [rules.some_moves(rng, longest=90) for _ in range(300)]
    wrong = [original.play(moves) for moves in games if rules.shows_the_fault(moves)]
    assert 0 < len(wrong) < 15
    for rows, winner in wrong:
        wrapped = [rows[2][c] + rows[1][c + 1] + rows[0][c + 2] + rows[5][c + 3] for c in range(4)]
        assert winner * 4 in wrapped


def test_pops():
    assert rules.play_popout([1, 1, -1], 2, 2) == (["..", "O."], "playing")
    assert rules.play_popout([1, -1, 2], 2, 2) == (["..", "XO"], "playing")
    assert rules.play_popout([3, 4, 2, 2, 4, 5, 1, -4])[1] == "X"


def test_at_the_keyboard(capsys):
    run_original(original.main, ["nine", "7", "U", *"1212121"])
    said = capsys.readouterr().out
    assert "Type a number from 1 to 7" in said
    assert said.endswith("X O . . . . .\nX wins\n")


@pytest.mark.parametrize("column", [1, 0, 8, "4", None])
def test_the_state_refuses_a_column_that_is_full_or_is_none(column):
    with pytest.raises(IllegalActionError):
        Original((1,) * 6).apply(column)


def test_on_a_board():
    board = original_board(seed=0)
    board.play("4")
    assert board.picture.description.endswith("/ ...X...")
    assert [sprite.command for sprite in board.picture.sprites if sprite.command] == [*"1234567"]
