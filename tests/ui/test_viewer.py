"""The viewer, as Python sees it."""

import pytest

from gamelib import Board, GameError, Viewer
from gamelib.core import CHANCE, Record
from gamelib.core.notation import notation_of
from gamelib.games import FOLDERS, find_kit
from tests.ui.test_board import ask
from tests.ui.toys import Nim


@pytest.mark.parametrize("game", FOLDERS)
def test_a_written_game_shows_the_positions_that_its_board_did(game):
    kit = find_kit(game)
    board = Board(game, *["random"] * len(kit.lineup), seed=2)
    positions = [board.picture.description]
    for _ in range(6):
        board.step()
        positions.append(board.picture.description)
    viewer = Viewer(game, notation_of(kit).write(board.record))
    for move, position in enumerate(positions):
        assert ask(viewer, "show", move=move)["scene"]["description"] == position
        assert viewer.state.turn != CHANCE
    assert viewer.frame["moves"] == 6


def test_only_a_single_step_forward_is_animated():
    viewer = Viewer(Record(Nim(), (1, 2, 3, 1)))
    moving = [ask(viewer, "show", move=move)["scene"]["moving"] for move in (1, 2, 4, 3)]
    assert moving == [True, True, False, False]


@pytest.mark.parametrize(("asked", "shown"), [(-1, 3), (-2, 2), (99, 3), (-99, 0)])
def test_moves_count_from_either_end_and_stop_there(asked, shown):
    viewer = Viewer(Record(Nim(), (1, 2, 3)))
    viewer.show(asked)
    assert viewer.move == shown


def test_an_empty_record_has_its_opening_and_its_notes():
    frame = Viewer(Record(Nim(), (), notes=("Nothing happened.",))).frame
    assert (frame["moves"], frame["read"], frame["notes"]) == (0, 1, ("Nothing happened.",))


def test_a_long_record_is_read_in_parts_and_drawn_only_on_demand(monkeypatch):
    drawn, clock = [], iter(range(10**6))
    monkeypatch.setattr("gamelib.ui.timeline.monotonic", lambda: next(clock) / 10_000)

    class Watched(Nim):
        def picture(self):
            drawn.append(self.sticks)
            return super().picture()

    viewer = Viewer(Record(Watched(9309), (1,) * 9309))
    assert 0 < viewer.frame["read"] < ask(viewer, "read")["read"] < 1
    viewer.show(-1)
    assert (viewer.move, viewer.frame["read"], drawn) == (9309, 1, [9309, 0])


def test_a_record_that_breaks_is_shown_up_to_there():
    frame = Viewer(Record(Nim(), (1, 2, "three", 1))).frame
    assert (frame["moves"], frame["read"]) == (2, 1)
    assert "TypeError" in frame["fault"]["headline"]


def test_options_reach_the_notation():
    assert Viewer("hatetris", "AAAA", enemy="mild").state.enemy.name == "mild"


@pytest.mark.parametrize(
    ("arguments", "options", "words"),
    [
        (("reversi",), {}, "a record, or a game and"),
        ((Record(Nim(), ()), "f5"), {}, "a record, or a game and"),
        (("reversi", "f5"), {"enemy": "mild"}, "no option 'enemy'"),
        (("reversi", "f5a1"), {}, "a1"),
        (("2048", ""), {}, "empty"),
    ],
)
def test_bad_input_is_named(arguments, options, words):
    with pytest.raises(GameError, match=words):
        Viewer(*arguments, **options)
