"""Whatever a learner's code does, a board says so and stays usable."""

import sys

import pytest

from gamelib import Board, Player
from gamelib.ui.referee import Dispute
from tests.ui.test_board import ask
from tests.ui.toys import Nim


def divide():
    return 1 / 0


def leave():
    sys.exit()


def spin():
    while True:
        sum(range(9))


def chatter():
    while True:
        print("again" * 100)


def prompt():
    return input()


def recurse():
    return recurse()


MISTAKES = {
    divide: "ZeroDivisionError",
    leave: "tried to exit",
    spin: "still running after 0.5 s",
    chatter: "prints without end",
    prompt: "input()",
    recurse: "calls itself",
}
each_mistake = pytest.mark.parametrize("mistake", MISTAKES)


def board_for(mistake, *arguments, **keywords):
    return Board(*arguments, seconds=0.5 if mistake is spin else 30, **keywords)


def assert_reported(board, mistake):
    fault = board.frame["fault"]
    assert MISTAKES[mistake] in fault["headline"]
    assert any(f"in {mistake.__name__}, line" in detail for detail in fault["details"])
    return fault


@each_mistake
def test_a_failing_player_halts_the_computers_until_someone_stands_in(mistake):
    board = board_for(mistake, Nim(), lambda _: mistake(), "human")
    board.step()
    assert_reported(board, mistake)
    assert (board.state, board.frame["stuck"], board.frame["pause"]) == (Nim(), True, None)
    frame = ask(board, "stand_in")
    assert (frame["fault"], frame["waiting"], frame["moves"]) == (None, True, 1)


@pytest.mark.parametrize("choice", [7, None, "1", [1]])
def test_an_illegal_choice_is_shown(choice):
    board = Board(Nim(), lambda _: choice, "human")
    board.step()
    assert "illegal action" in board.frame["fault"]["headline"]
    assert board.frame["fault"]["details"][0] == f"Move: {choice}"
    assert board.state == Nim()


@each_mistake
def test_a_move_that_fails_in_the_state_is_taken_back(mistake):
    class Brittle(Nim):
        def apply(self, action):
            return mistake() if action == 2 else super().apply(action)

    board = board_for(mistake, Brittle(), "human", "human")
    board.play(2)
    assert assert_reported(board, mistake)["details"][0] == "Move: 2"
    board.play(3)
    assert (board.state.sticks, board.record.actions) == (7, (3,))


def test_an_apply_that_forgets_to_return_is_named():
    class Forgetful(Nim):
        def apply(self, action):
            super().apply(action)

    board = Board(Forgetful())
    board.play(1)
    assert "apply must return the next state, not None" in board.frame["fault"]["headline"]
    assert board.state == Forgetful()


def test_a_stuck_player_does_not_stand_in_the_way_of_undo():
    board = Board(Nim(), "human", lambda _: divide())
    board.play(1)
    board.step()
    board.undo()
    assert (board.state, board.frame["fault"], board.frame["stuck"]) == (Nim(), None, False)


def test_a_failure_to_learn_does_not_keep_the_game_from_ending():
    class Dunce(Player):
        def select(self, view):
            return 1

        def learn(self, result):
            divide()

    board = Board(Nim(1), "human", Dunce)
    board.play(1)
    assert_reported(board, divide)
    assert board.frame["over"]


def test_a_broken_drawing_gives_way_to_text_and_buttons():
    class Undrawable(Nim):
        def picture(self):
            return divide()

    board = Board(Undrawable(), "human", "human")
    assert_reported(board, divide)
    assert [control["label"] for control in board.frame["scene"]["controls"]] == ["1", "2", "3"]
    board.play(3)
    assert "sticks=7" in board.frame["scene"]["description"]


def test_a_state_that_cannot_list_its_actions_still_gets_a_report():
    class Mute(Nim):
        def actions(self):
            return divide()

    board = Board(Mute())
    assert_reported(board, divide)
    assert not board.frame["waiting"]
    assert ask(board, "new_game")["fault"]


@each_mistake
def test_a_failing_referee_is_reported_and_the_rules_go_on(mistake):
    board = board_for(mistake, Nim(), "human", "human", referee=lambda *_: mistake())
    board.play(2)
    fault = assert_reported(board, mistake)
    assert [exhibit["caption"] for exhibit in fault["exhibits"]] == ["before", "expected"]
    assert board.state == Nim(8, 1)
    ask(board, "dismiss")
    board.play(2)
    assert (board.frame["fault"] is None) == (mistake is spin)


def test_a_dispute_shows_three_things_and_stays_until_it_is_closed():
    def referee(before, action, after):
        return Dispute("Not so.", before, [["<b>"]], after.picture()) if action == 2 else None

    board = Board(Nim(), "human", "human", referee=referee)
    board.play(1)
    assert board.frame["fault"] is None
    board.play(2)
    board.play(1)
    fault = board.frame["fault"]
    assert (fault["headline"], fault["details"]) == ("Not so.", ("Move: 2",))
    before, yours, expected = (exhibit["svg"] for exhibit in fault["exhibits"])
    assert ("sticks=9" in before, "&lt;b&gt;" in yours, "sticks=7" in expected) == (True,) * 3
    assert ask(board, "dismiss")["fault"] is None


def test_a_referee_hears_of_each_seats_move_and_not_of_luck():
    heard = []
    board = Board("2048", seed=1, referee=lambda *move: heard.append(move))
    start = board.state
    board.play("down")
    ((before, action, after),) = heard
    assert (before, str(action), after) == (start, "down", start.apply(action))


def test_what_a_learner_prints_is_shown_beside_the_board():
    board = Board(Nim(), lambda view: print("I see", view.sticks) or 1, "human")
    board.step()
    assert board.frame["printed"] == "I see 10"
