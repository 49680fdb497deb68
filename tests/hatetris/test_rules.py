import pickle
from functools import reduce
from pathlib import PurePath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamelib import hatetris
from gamelib.core import IllegalActionError, Match, Outcome, UnreadableError
from gamelib.hatetris import (
    EMPTY,
    KINDS,
    Piece,
    Placement,
    Position,
    cells,
    fits,
    height,
    landings,
    lock,
    moved,
    new_game,
    outcomes,
    parse_well,
)
from gamelib.hatetris.kit import KIT
from gamelib.hatetris.players import Lowest
from gamelib.hatetris.search import routes

wells = st.lists(st.integers(1, 1022), max_size=16).map(lambda rows: (*EMPTY[len(rows) :], *rows))


def test_the_first_s_takes_seventeen_downs_to_land_and_one_more_to_lock():
    landed = new_game().apply("D" * 17)
    assert (landed.pieces, landed.piece) == (0, Piece("S", 3, 17, 0))
    assert landed.apply("D").well == parse_well(".....##... ....##....")


def test_a_blocked_key_does_nothing():
    at_the_wall = new_game().apply("LLLL")
    assert at_the_wall.piece.x == -1
    assert at_the_wall.apply("L") == at_the_wall


def test_a_turn_is_clockwise_and_turns_the_whole_box():
    assert cells(Piece("I", 0, 0, 1)) == {(2, 0), (2, 1), (2, 2), (2, 3)}
    assert cells(Piece("I", 0, 0, 3)) == {(1, 0), (1, 1), (1, 2), (1, 3)}


def test_full_rows_go_and_loose_cells_do_not_fall():
    well = parse_well("#......... ########.. .#######..")
    assert lock(well, Piece("O", 7, 17)) == (parse_well("#......... .#########"), 1)


def test_a_clear_does_not_save_a_piece_over_the_bar():
    well = parse_well("########.. " + ".########. " * 15)
    end = Position(well, Piece("O", 7, 2), hatetris.Lovetris()).apply("D")
    assert (end.is_over, end.lines, end.well[4], height(end.well)) == (True, 0, 1023, 17)
    assert end.actions() == ()
    assert end.press("D") == end
    assert end.outcome(0) is Outcome.LOSS
    with pytest.raises(IllegalActionError, match="over"):
        end.validate("L")


def test_a_piece_can_be_tucked_under_a_roof():
    well = parse_well("####...... .......... ..........")
    assert landings(well, Piece("O"))[Piece("O", -1, 17)].endswith("LLLLD")


@settings(max_examples=15)
@given(wells, st.sampled_from(KINDS))
def test_starting_the_search_low_loses_nothing(well, kind):
    everywhere = routes(well, Piece(kind))
    resting = {piece for piece in everywhere if not fits(well, moved(piece, "D"))}
    assert set(landings(well, Piece(kind))) == resting


@settings(max_examples=15)
@given(wells, st.sampled_from(KINDS), st.text("LRDU", max_size=6))
def test_each_placement_is_what_its_keys_do(well, kind, first_keys):
    position = reduce(Position.press, first_keys, new_game(lambda _: kind, well))
    for placement in position.actions():
        position.validate(Placement(placement.piece, placement.keys))
        assert position.parse(str(placement)) == placement
        assert position.apply(placement) == position.apply(placement.keys)


def test_the_empty_well_has_the_known_outcomes():
    assert [len(outcomes(EMPTY, kind)) for kind in KINDS] == [17, 17, 9, 17, 34, 34, 34]


@pytest.mark.parametrize("typed", ["llu.", "LLU drop", " l l u DROP\n", "llu" + "d" * 17])
def test_a_line_of_keys_can_end_in_a_drop(typed):
    assert new_game().parse(typed) == Placement(Piece("S", 1, 16, 1), "LLU" + "D" * 17)


def test_keys_without_a_drop_leave_the_piece_in_the_air():
    assert new_game().parse("llu") == "LLU"


def test_keys_after_the_lock_steer_the_next_piece():
    start = new_game("lovetris")
    assert start.apply(start.parse("d" * 19 + "l")).piece == Piece("I", 2)
    assert start.apply(start.parse("d" * 19 + "l drop")).pieces == 2


@pytest.mark.parametrize("typed", ["", " ", "x", "left", "l.l", "drop drop"])
def test_nonsense_is_unreadable(typed):
    with pytest.raises(UnreadableError):
        new_game().parse(typed)


LANDED, DROP = Piece("S", 3, 17), "D" * 18
WRONG = {
    "an action is": [
        None,
        True,
        b"L",
        ["L", "D"],
        PurePath("L"),  # It prints as a key.
        LANDED,
        Placement(None, DROP),
        Placement(LANDED, None),
        Placement(LANDED, list(DROP)),
    ],
    "the keys are": ["", "X", "l", "LLX", Placement(LANDED, ""), Placement(LANDED, "X")],
    "do not lock": [
        Placement(Piece("S"), "D"),  # in mid-air
        Placement(Piece("S", 0, 17), DROP),  # somewhere else
        Placement(Piece("S", 99, 17), DROP),  # outside the well
        Placement(Piece("I", 3, 18), DROP + "D"),  # not the piece in play
        Placement(Piece("?", [], 17), DROP),
        Placement(LANDED, DROP[1:]),
        Placement(LANDED, DROP + "L"),
    ],
}


@pytest.mark.parametrize("method", [Position.validate, Position.apply])
@pytest.mark.parametrize(
    ("reason", "action"), [(reason, action) for reason in WRONG for action in WRONG[reason]]
)
def test_a_wrong_action_is_refused_with_the_reason(method, reason, action):
    searched = new_game("burgiel")
    searched.actions()
    for position in new_game("burgiel"), searched:
        with pytest.raises(IllegalActionError, match=reason):
            method(position, action)


def test_a_placement_from_an_earlier_position_is_refused():
    start = new_game("lovetris")
    placement = start.actions()[0]
    with pytest.raises(IllegalActionError, match="do not lock"):
        start.apply(placement).apply(placement)


@pytest.mark.parametrize("action", ["L", Placement(LANDED, DROP)])
def test_a_finished_game_takes_no_action(action):
    with pytest.raises(IllegalActionError, match="the game is over"):
        new_game("burgiel").apply("D" * 200).apply(action)


def test_a_placement_may_take_the_long_way_round():
    start = new_game()
    assert start.apply(Placement(LANDED, "LR" + DROP)) == start.apply(DROP)


@pytest.mark.parametrize("x", [True, 1.0])
def test_a_placement_that_equals_a_legal_one_is_played_as_that_one(x):
    start, keys = new_game(), "LL" + DROP
    assert repr(start.apply(Placement(Piece("S", x, 17), keys))) == repr(start.apply(keys))


@pytest.mark.parametrize("key", ["", "X", "LL", None, []])
def test_only_a_key_can_be_pressed(key):
    with pytest.raises(IllegalActionError, match="the keys are"):
        new_game().press(key)


@pytest.mark.parametrize("enemy", ["hatetris", "mild", "lovetris", "burgiel", "brzustowski"])
def test_a_position_is_a_value(enemy):
    position = new_game(enemy).apply("D" * 40)
    rebuilt = eval(repr(position), vars(hatetris))
    assert rebuilt == position == pickle.loads(pickle.dumps(position))
    assert hash(rebuilt) == hash(position)


@pytest.mark.parametrize("drawing", ["###", "#####x####", "##########. " * 2, "#......... " * 21])
def test_a_badly_drawn_well_is_refused(drawing):
    with pytest.raises(UnreadableError):
        parse_well(drawing)


def test_a_computers_game_reads_back_from_its_replay():
    match = Match(KIT.start(1), [Lowest()])
    end = match.advance()
    [record] = KIT.notation.read(KIT.notation.write(match.record))
    assert record.actions == match.record.actions
    assert list(record.states())[-1] == end


def test_text_and_picture_give_the_enemys_reasons():
    start = new_game()
    assert "S  2 <- dealt" in str(start)
    assert "S 2, Z 2, O 2, I 1, L 2, J 2, T 2" in start.picture().description
    for control in start.picture().controls:
        start.validate(start.parse(control.command))


def test_a_finished_game_says_so():
    end = new_game().apply("D" * 90)
    assert end.picture().status == "Game over: 0 lines in 9 pieces"
    assert "Game over" in str(end)
