"""Boards that run on a learner's code, or on the original."""

import pytest

from gamelib import GameError
from gamelib.core import Picture
from gamelib.exercises.game2048 import live as ui
from gamelib.exercises.game2048.harness import original_flick, original_slide
from gamelib.game2048 import Flick, Game, State, flick, move_left, rotate_right, slide_row
from gamelib.originals import game2048 as original

START = State([[2, 2, 4, 0], [0, 0, 0, 0], [0, 8, 0, 0], [0, 8, 0, 2]])


class NoScore(Game):
    def _score(self, tile):
        pass


@pytest.fixture
def referee(monkeypatch):
    """`referee(make, ...)` is the function by which that board would judge a flick from START."""
    monkeypatch.setattr(ui, "Board", lambda start, seed, referee: referee)

    def build(make=ui.board_on, **code):
        judge = make(**code)
        return lambda direction: judge(START, direction, START.apply(direction))

    return build


@pytest.mark.parametrize("direction", Flick)
def test_correct_code_is_not_disputed(referee, direction):
    judge = referee(
        slide_row=slide_row,
        move_left=move_left,
        rotate_right=rotate_right,
        flick=lambda board, way: flick(board, Flick[way.upper()]),
        game=Game,
    )
    assert judge(direction) is None
    assert referee(ui.original_board)(direction) is None


@pytest.mark.parametrize(
    ("code", "call", "drawn"),
    [
        ({"slide_row": lambda row: row}, "slide_row([2, 2, 4, 0])", True),
        ({"slide_row": lambda row: row.clear()}, "slide_row([2, 2, 4, 0])", False),
        ({"move_left": lambda board: board}, "move_left(board)", True),
        ({"rotate_right": lambda b: list(zip(*b[::-1], strict=True))}, "rotate_right", False),
        ({"flick": lambda board, way: "<b>"}, 'flick(board, "left")', False),
        ({"game": NoScore}, "The score for flick_left()", False),
    ],
)
def test_wrong_code_is_shown_the_move(referee, code, call, drawn):
    dispute = referee(**code)(Flick.LEFT)
    assert dispute.message.startswith(call)
    assert isinstance(dispute.before, Picture)
    assert isinstance(dispute.yours, Picture) == drawn


@pytest.mark.parametrize("wrong", [lambda row: row, lambda row: 1 / 0])
def test_a_real_board_plays_on_by_the_rules(wrong):
    calls = []
    board = ui.board_on(slide_row=lambda row: calls.append(row) or wrong(row), size=5, seed=1)
    plain = ui.board_on(size=5, seed=1)
    for _ in range(3):
        key = str(plain.state.actions()[0])
        board.play(key)
        plain.play(key)
    assert len(calls) >= 3
    assert board.state == plain.state
    assert len(board.state.board) == 5


def test_the_original_board_has_even_odds():
    assert ui.original_board(seed=0).state.four_chance == 0.5


def test_the_harness_leaves_the_original_score_alone():
    original.score = 12
    assert original_flick(START.board, "up")[1:] == (16, True)
    assert original.score == 12


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: ui.board_on(slide=slide_row), "choose from slide_row"),
        (lambda: ui.board_on(game=Game()), "without brackets"),
        (lambda: original_slide([2, 2]), "four rows of four"),
        (lambda: original_flick(START.board, "l"), "no direction 'l'"),
    ],
)
def test_bad_input_names_its_cause(attempt, cause):
    with pytest.raises(GameError, match=cause):
        attempt()
