import numpy as np
import pytest

from gamelib import GameError, IllegalActionError, Match, UnreadableError
from gamelib.core import CHANCE, Label, Outcome, Step
from gamelib.game2048 import Flick, NewTile, State, draw_board
from gamelib.game2048.kit import KIT


def test_luck_places_two_tiles_and_then_one_after_each_flick():
    state = State.start(2)
    turns = []
    for action in NewTile(0, 0, 2), NewTile(0, 1, 2), Flick.RIGHT, NewTile(1, 0, 4):
        turns.append(state.turn)
        state = state.apply(action)
    assert turns == [CHANCE, CHANCE, 0, CHANCE]
    assert state == State([[0, 4], [4, 0]], score=4)


def test_chances():
    chances = State([[2, 0], [0, 4]], tiles_due=1).chances()
    named = {str(tile): chance for tile, chance in chances}
    assert named == {"2@r1c2": 0.45, "4@r1c2": 0.05, "2@r2c1": 0.45, "4@r2c1": 0.05}


@pytest.mark.parametrize("player", ["random", "corner", "greedy"])
@pytest.mark.parametrize("size", [2, 3])
def test_whole_games_read_back(player, size):
    match = Match(State.start(size), [KIT.players[player]()], seed=1)
    assert match.advance().is_over
    for state, action in match.steps:
        assert state.parse(str(action)) == action
        assert eval(repr(state)) == state


def test_greedy_takes_the_larger_merge():
    assert KIT.players["greedy"]().select(State([[2, 8], [4, 8]])) in (Flick.UP, Flick.DOWN)


@pytest.mark.parametrize("text", ["l", " L\n", "Left"])
def test_keys(text):
    assert State.start().parse(text) is Flick.LEFT


@pytest.mark.parametrize("text", ["", "x", "lr", "8@r1c1", "2@r" + "9" * 5000 + "c1"], ids=len)
def test_nonsense_is_unreadable(text):
    with pytest.raises(UnreadableError, match="l, r, u or d"):
        State.start().parse(text)


@pytest.mark.parametrize(
    ("state", "action", "reason"),
    [
        (State([[2, 0], [4, 0]]), Flick.LEFT, "nothing can move left"),
        (State([[2, 0], [4, 0]]), NewTile(0, 1, 2), "time for a flick"),
        (State([[2, 0], [4, 0]], tiles_due=1), Flick.RIGHT, "must land"),
        (State([[2, 0], [4, 0]], tiles_due=1), NewTile(0, 0, 2), "empty cell"),
        (State([[2, 0], [4, 0]], tiles_due=1), NewTile(0, 2, 2), "empty cell"),
        (State([[2, 0], [4, 0]], tiles_due=1), NewTile(0, -1, 2), "empty cell"),
        (State([[2, 0], [4, 0]], tiles_due=1), NewTile(0, 1, 8), "a 2 or a 4"),
        (State([[2, 4], [4, 2]]), Flick.UP, "the game is over"),
    ],
)
def test_illegal_actions_give_the_reason(state, action, reason):
    for method in state.validate, state.apply:
        with pytest.raises(IllegalActionError, match=reason):
            method(action)


@pytest.mark.parametrize("tiles_due", [0, 1])
@pytest.mark.parametrize(
    "action",
    [
        "right",
        Flick.RIGHT.value,
        (0, 1, 2),
        [0, 1, 2],
        np.array([0, 1, 2]),
        NewTile(0, True, 2),
        NewTile(0, 1.0, 2),
        NewTile(0, 1, 2.0),
        NewTile("0", [], None),
    ],
    ids=repr,
)
def test_only_a_flick_or_a_new_tile_is_an_action(action, tiles_due):
    state = State([[2, 0], [4, 0]], tiles_due=tiles_due)
    for method in state.validate, state.apply:
        with pytest.raises(IllegalActionError, match="not a Flick, or a NewTile"):
            method(action)


def test_a_new_tile_may_hold_numpy_numbers():
    state = State([[2, 0], [4, 0]], tiles_due=1)
    assert state.apply(NewTile(*np.array([0, 1, 2]))) == State([[2, 2], [4, 0]])


@pytest.mark.parametrize("size", [1, 33, "4"])
def test_sizes_are_limited(size):
    with pytest.raises(GameError, match="from 2 to 32"):
        State.start(size)


def test_the_tiles_due_are_never_negative():
    with pytest.raises(GameError, match="0 or more"):
        State([[2]], tiles_due=-1)


def test_tiles_need_room():
    with pytest.raises(GameError, match="no room"):
        State([[2]], tiles_due=1)


@pytest.mark.parametrize(("tile", "outcome"), [(1024, Outcome.LOSS), (2048, Outcome.WIN)])
def test_a_win_is_a_2048_tile(tile, outcome):
    assert State([[tile, 2], [2, 4]]).outcome(0) is outcome


def tiles_in(picture):
    return [(tile.shapes[1].text, tile.effect, tile.origin) for tile in picture.sprites[3:]]


def test_tiles_slide_then_pop_and_the_new_one_appears():
    before = State([[2, 8], [2, 0]])
    top_left, top_right, bottom_left = [(tile.x, tile.y) for tile in before.picture().sprites[3:]]
    flicked, tile = before.apply(Flick.DOWN), NewTile(0, 0, 4)
    picture = flicked.apply(tile).motion([Step(before, Flick.DOWN), Step(flicked, tile)])
    assert tiles_in(picture) == [
        ("4", "appear", None),
        ("2", None, bottom_left),
        ("2", None, top_left),
        ("4", "pop", None),
        ("8", None, top_right),
    ]


def test_a_step_of_luck_alone_shows_only_its_tile_appearing():
    before, tile = State([[2, 0], [0, 0]], tiles_due=1), NewTile(1, 1, 4)
    picture = before.apply(tile).motion([Step(before, tile)])
    assert [effect for _, effect, _ in tiles_in(picture)] == [None, "appear"]


@pytest.mark.parametrize("value", [2, 128, 131072, 2**40])
def test_a_number_fits_its_tile(value):
    square, label = draw_board([[value]]).sprites[1].shapes
    assert isinstance(label, Label)
    assert 0.65 * label.size * len(label.text) < square.width
