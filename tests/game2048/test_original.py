import io
import random
import subprocess
import sys
from itertools import product

import pytest

from gamelib.exercises.game2048.harness import to_cells
from gamelib.game2048 import Flick, Game, rotate
from gamelib.originals import game2048 as original


@pytest.mark.parametrize("direction", Flick)
def test_every_pattern_of_a_line_moves_as_the_reference_does(direction, capsys):
    lines = list(product([0, 2, 4, 8, 131072], repeat=4))
    for start in range(len(lines)):
        board = rotate([lines[start - 157 * row] for row in range(4)], -direction.value)
        cells, original.score = to_cells(board), 0
        moved = getattr(original, str(direction))(cells, 0)
        printed = sorted(capsys.readouterr().out.split())
        game = Game(board)
        assert moved == getattr(game, f"flick_{direction}")()
        assert (cells, original.score) == (to_cells(game.board), game.score)
        assert printed == sorted(capsys.readouterr().out.split())


def test_trying_moves_neither_scores_nor_prints(capsys):
    cells, original.score = to_cells([[2] * 4] * 4), 0
    assert not original.over(cells)
    assert (cells, original.score, capsys.readouterr().out) == (to_cells([[2] * 4] * 4), 0, "")


def test_new_tiles_have_even_odds(monkeypatch):
    monkeypatch.setattr(original, "random", random.Random(0))
    boards = [original.new() for _ in range(2000)]
    for board in boards:
        original.put(board)
    assert 900 < sum("4" in board.values() for board in boards) < 1100


def test_a_game_is_played_to_its_end(monkeypatch, capsys):
    keys = io.StringIO("l\nx\nd\nr\nu\n" * 2000)
    monkeypatch.setattr(original, "random", random.Random(0))
    monkeypatch.setattr("sys.stdin", keys)
    original.main()
    assert keys.read()
    assert original.score > 0
    assert capsys.readouterr().out.endswith(f"final score: {original.score}\n")


def test_it_runs_as_a_program():
    command = [sys.executable, "-m", original.__name__]
    ran = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    assert ran.stdout.endswith("final score: 0\n")
