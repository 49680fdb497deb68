"""The small engines behind chapter 12's contests follow the rules, and its trees draw truly."""

from random import Random

import pytest

from gamelib import GameError, ai, game2048, reversi
from gamelib.core import CHANCE
from gamelib.exercises.machines import contests
from gamelib.exercises.machines.trees import draw_search, luck, me, rival


def sides(state, colour):
    flat = state.board.flatten().tolist()
    return tuple(
        sum(1 << place for place, disc in enumerate(flat) if disc == side)
        for side in (colour, -colour)
    )


@pytest.mark.parametrize("seed", range(4))
def test_the_small_reversi_engine_follows_the_rules(seed):
    rng, state = Random(seed), reversi.State()
    assert sides(state, state.colour) == contests.OPENING
    while not state.is_over:
        expected = {
            8 * square.row + square.column: sides(state.apply(square), -state.colour)
            for square in state.actions()
        }
        assert dict(contests.moves(*sides(state, state.colour))) == expected
        state = state.apply(rng.choice(state.actions()))


def test_the_small_2048_engine_follows_the_rules():
    rng, state = Random(0), game2048.State.start()
    while not state.is_over:
        if state.turn != CHANCE:
            expected = [state.apply(flick).board for flick in state.actions()]
            assert sorted(contests.flicks(state.board)) == sorted(expected)
        state = state.apply(rng.choice(state.actions()))
    assert contests.flicks(state.board) == []


def test_a_drawing_says_which_leaves_were_pruned():
    tree = me(rival(4, 6), rival(1, 9, 2))
    assert draw_search(ai.alphabeta, tree).description.endswith("with leaves d, e pruned")
    assert "pruned" not in draw_search(ai.minimax, tree).description


def test_luck_in_a_tree_has_its_odds():
    tree = me(3, luck((0.25, 8), (0.75, 4)))
    assert tree.apply(1).chances() == [(0, 0.25), (1, 0.75)]
    assert repr(tree) == "me(3, luck((0.25, 8), (0.75, 4)))"


def test_a_tree_too_wide_to_draw_is_refused():
    with pytest.raises(GameError, match="26 leaves, not 27"):
        me(*range(27)).picture()
