import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelib.game2048 import Flick, empty_board, flick, merges, rotate, rotate_right, slide_row
from gamelib.game2048.boards import as_text

tiles = st.sampled_from([0, 0, 2, 2, 4, 8, 131072])
squares = st.integers(1, 6).flatmap(
    lambda n: st.lists(st.lists(tiles, min_size=n, max_size=n), min_size=n, max_size=n)
)


@pytest.mark.parametrize(
    ("row", "slid"),
    [
        ([], []),
        ([0, 0, 0, 2], [2, 0, 0, 0]),
        ([2, 2, 2, 2], [4, 4, 0, 0]),
        ([4, 2, 2, 0], [4, 4, 0, 0]),
        ([2, 2, 4, 0], [4, 4, 0, 0]),
        ([2, 2, 2, 0], [4, 2, 0, 0]),
        ([2, 4, 2, 4], [2, 4, 2, 4]),
        ([2, 0, 0, 0, 2], [4, 0, 0, 0, 0]),
        ([65536, 65536], [131072, 0]),
    ],
)
def test_slide_row(row, slid):
    assert slide_row(row) == slid


@pytest.mark.parametrize(
    ("direction", "after", "made"),
    [
        (Flick.LEFT, [[4, 2, 0], [2, 4, 0], [8, 0, 0]], [4, 8]),
        (Flick.RIGHT, [[0, 2, 4], [0, 2, 4], [0, 0, 8]], [4, 8]),
        (Flick.UP, [[4, 2, 2], [4, 4, 4], [0, 0, 0]], [4]),
        (Flick.DOWN, [[0, 0, 0], [4, 2, 2], [4, 4, 4]], [4]),
    ],
)
def test_each_direction(direction, after, made):
    board = [[2, 2, 2], [2, 0, 4], [4, 4, 0]]
    assert flick(board, direction) == after
    assert sorted(merges(board, direction)) == made


@given(squares, st.sampled_from(Flick))
def test_a_flick_keeps_the_total_and_its_argument(board, direction):
    before = copy.deepcopy(board)
    assert sum(map(sum, flick(board, direction))) == sum(map(sum, board))
    assert board == before


@given(squares, st.integers(-9, 9))
def test_turns_add_up(board, turns):
    assert rotate_right(rotate(board, turns)) == rotate(board, turns + 1)
    assert rotate(rotate(board, turns), -turns) == board


def test_the_rows_of_an_empty_board_are_separate():
    board = empty_board(2)
    board[0][0] = 2
    assert board == [[2, 0], [0, 0]]


def test_text_widens_for_large_tiles():
    assert as_text([[131072, 0], [2, 4]]) == "131072      .\n     2      4"
