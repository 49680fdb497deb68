from collections import Counter
from random import Random

import numpy as np
import pytest

from gamelib import GameError
from gamelib.game2048 import Game


def test_it_starts_empty():
    game = Game()
    assert (game.board, game.score) == ([[0] * 4] * 4, 0)
    assert game.playable()


@pytest.mark.parametrize("kind", [list, tuple, np.array])
def test_it_copies_the_board_into_lists(kind):
    board = kind([kind([2, 2]), kind([0, 0])])
    game = Game(board)
    game.board[1][1] = 8
    assert game.board == [[2, 2], [0, 8]]
    assert board[1][1] == 0


@pytest.mark.parametrize(("verbose", "printed"), [(True, "2+2=4\n8+8=16\n"), (False, "")])
def test_merges_score_and_print(verbose, printed, capsys):
    game = Game([[2, 2], [8, 8]], verbose)
    assert game.move_left() is True
    assert game.move_left() is False
    assert (game.board, game.score) == ([[4, 0], [16, 0]], 20)
    assert capsys.readouterr().out == printed


@pytest.mark.parametrize(
    ("method", "turned"),
    [
        (Game.rotate_right, [[3, 1], [4.5, -2]]),
        (Game.rotate_left, [[-2, 4.5], [1, 3]]),
        (Game.rotate_turn, [[4.5, 3], [-2, 1]]),
    ],
)
def test_rotations_work_in_place_on_any_numbers(method, turned):
    game = Game([[1, -2], [3, 4.5]])
    assert method(game) is None
    assert game.board == turned


@pytest.mark.parametrize(
    ("board", "playable"),
    [([[2, 4], [4, 2]], False), ([[2, 4], [2, 8]], True), ([[2, 4], [4, 0]], True)],
)
def test_playable_leaves_no_trace(board, playable, capsys):
    game = Game(board)
    assert game.playable() is playable
    assert (game.board, game.score, capsys.readouterr().out) == (board, 0, "")


def first_tiles(count, seed, **settings):
    rng = Random(seed)
    for _ in range(count):
        game = Game([[8, 0], [0, 0]], rng=rng, **settings)
        game.put_tile()
        yield tuple(game.board[0] + game.board[1])


def test_new_tiles_are_seeded_even_over_the_cells_and_mostly_twos():
    boards = list(first_tiles(3000, seed=1))
    assert boards == list(first_tiles(3000, seed=1))
    assert 240 < sum(4 in board for board in boards) < 360
    places = Counter(tuple(map(bool, board)) for board in boards)
    assert len(places) == 3
    assert min(places.values()) > 900


@pytest.mark.parametrize(("chance", "tile"), [(0, 2), (1, 4)])
def test_four_chance(chance, tile):
    assert all(tile in board for board in first_tiles(50, seed=0, four_chance=chance))


def test_show(capsys):
    Game([[2, 0], [0, 16]]).show()
    assert capsys.readouterr().out == "   2    .\n   .   16\nScore 0\n"


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Game([[2, 2], [2]]), "row 2 has length 1"),
        (lambda: Game([[2, 2]]), "square"),
        (lambda: Game([]), "at least one row"),
        (lambda: Game([2, 2]), "list of rows"),
        (lambda: Game(5), "list of rows"),
        (lambda: Game([["2"]]), "holds '2'"),
        (lambda: Game(four_chance=10), "from 0 to 1"),
        (lambda: Game([[2]]).put_tile(), "full"),
    ],
)
def test_bad_input_names_its_cause(attempt, cause):
    with pytest.raises(GameError, match=cause):
        attempt()
