"""The pure rules, the class and the original, each against moves that Cirulli's 2048 made."""

from gamelib.exercises.game2048.harness import to_cells
from gamelib.game2048 import Flick, Game, State, flick, merges
from gamelib.originals import game2048 as original


def test_the_rules(oracle):
    for case in oracle("2048_moves")["cases"]:
        state, direction = State(case["board"]), Flick[case["direction"].upper()]
        assert flick(state.board, direction) == case["after"]
        assert sum(merges(state.board, direction)) == case["score"]
        assert state.is_over == case["game_over_before"]
        assert (direction in state.actions()) == case["moved"]
        if case["moved"]:
            assert state.apply(direction) == State(case["after"], case["score"], tiles_due=1)


def test_the_class(oracle):
    for case in oracle("2048_moves")["cases"]:
        game = Game(case["board"], verbose=False)
        assert game.playable() != case["game_over_before"]
        assert getattr(game, f"flick_{case['direction']}")() is case["moved"]
        assert (game.board, game.score) == (case["after"], case["score"])


def test_the_original(oracle):
    for case in oracle("2048_moves")["cases"]:
        cells, original.score = to_cells(case["board"]), 0
        # The original puts two tiles before it first asks, so it never meets an empty board.
        if any(cells.values()):
            assert original.over(cells) == case["game_over_before"]
        assert getattr(original, case["direction"])(cells, 0) == case["moved"]
        assert (cells, original.score) == (to_cells(case["after"]), case["score"])
