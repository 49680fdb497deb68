"""The HATETRIS workshop's own measures, drawing and messages."""

import json
from pathlib import Path

import pytest

from gamelib.hatetris import Piece, draw_well, parse_well
from gamelib.workshops import net
from gamelib.workshops.edits import edited
from gamelib.workshops.hatetris.drawing import draw
from gamelib.workshops.hatetris.targets import fixed_comparisons, typed_cells, well_numbers
from gamelib.workshops.hatetris.workshop import SMALLER, TESTS, WORKSHOP
from gamelib.workshops.program import MAIN
from gamelib.workshops.reading import code_of
from gamelib.workshops.testing import run_own_tests
from gamelib.workshops.transcripts import Run
from gamelib.workshops.verdict import judge

PATIENT = 120
CHAPTER = Path(__file__).parents[2] / "solutions" / "10_hatetris_enemy.ipynb"
CHAPTERS_NAMES = """
from collections import deque
KEYS, KINDS, moved = "LRDU", "SZOILJT", after_key
SHAPES = {kind: shape_of(kind, 0) for kind in KINDS}
Piece.__new__.__defaults__ = (3, 0, 0)
def height(well): return 20 - well.count(0)
def outcomes(well, kind): return {lock(well, spot)[0] for spot in landing_spots(well, kind)}
"""
QUIT = """
def test_quitting(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt: "q")
    main.main()
    assert "Lines: 0" in capsys.readouterr().out
"""


def pasted(function, then=""):
    """The starter, with the chapter's model answer in place of its own function."""
    cells = json.loads(CHAPTER.read_bytes())["cells"]
    code = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    (answer,) = (text for text in code if f"def {function}(" in text)
    new = f"{CHAPTERS_NAMES}\n{answer}\n{then}\ndef main("
    return edited(WORKSHOP.starter, [{"old": "def main(", "new": new}])


def fault_in(program):
    return WORKSHOP.net(WORKSHOP.phases[0]).check(program, PATIENT)


def printed(program, *typed):
    return net.play(program, Run(0, typed)).text.splitlines()


@pytest.mark.parametrize(
    ("target", "text", "value"),
    [
        (typed_cells, "SHAPE = [(1, 2), [2, 1]]", 2),
        (typed_cells, "step = (x, 1), (1, 2, 3), ('a', 'b')", 0),
        (fixed_comparisons, "found = kind == 'S' or 3 == turns", 2),
        (fixed_comparisons, "match kind:\n case 'S' | 'Z': pass", 2),
        (fixed_comparisons, "found = kind in 'SZ' or y == BAR or y > 3", 0),
        (well_numbers, "def deal(): return Piece(kind, 3, 0, 0), Piece(kind, x=3)", 2),
        (well_numbers, "def fits(): return x <= 9 and y < 20 and row != 1023", 3),
        (well_numbers, "def turn(): return 3 - y, well[3], bits.ljust(3, '1')", 0),
        (well_numbers, "DEPTH = 20\nclass Well:\n WIDTH = 10", 0),
        (well_numbers, "WIDTH = 10\nFULL = 0b1111111111\nLAST = 9\nXS = range(-2, 9)", 3),
        (well_numbers, "WIDTH, DEPTH = 10, 20\nFULL = 2**10 - 1\nEMPTY = (0,) * 20", 2),
        (well_numbers, "DEPTH: int = 20\nFLOOR: int = 19", 1),
        (well_numbers, "LAST = 9\nWIDTH = LAST + 1\nFULL = 2**WIDTH - 1", 0),
        (well_numbers, "WIDTH = 10\nDEPTH = 20\nSKIP_AND_TAKE = [9, 10, 19, 20]", 0),
    ],
)
def test_what_the_targets_count(target, text, value):
    assert target(0).measure(code_of({MAIN: text})).value == value


def test_the_constant_that_follows_from_the_width_is_blamed():
    assert well_numbers(0).measure(code_of({MAIN: "FULL = 1023\nWIDTH = 10"})).spot.line == 1


def test_quitting_at_the_first_screen_does_not_pass_the_first_stage():
    program = WORKSHOP.path[1].program
    tests = run_own_tests({**program, "test_main.py": program["test_main.py"] + QUIT}, PATIENT)
    assert tests.reach(85)
    assert not tests.reach(TESTS.coverage)


def test_the_well_at_or_before_a_line_is_drawn():
    lines = printed(WORKSHOP.starter, "llll", "q")
    first = draw_well(parse_well(""), Piece("S"))
    second = draw_well(parse_well(".##....... ##........"), Piece("S"))
    assert [draw(lines, at) for at in (0, 19, 20)] == [first] * 3
    assert [draw(lines, at) for at in (21, 40, 43, 999)] == [second] * 4


def test_what_is_not_a_whole_well_is_not_drawn():
    lines = printed(WORKSHOP.starter)
    assert draw([], 0) is None
    assert draw(["Hello", *lines], 0) is None
    assert draw(lines[1:], 5) is None
    assert draw([line.replace("@@@@", "@@ .") for line in lines], 5) is None
    assert draw(printed(WORKSHOP.reference(SMALLER)), 5) is None


def test_chapter_tens_search_is_called_a_change_of_rule():
    (note,) = fault_in(pasted("landing_spots")).notes
    assert "search for landing spots" in note


def test_chapter_tens_friend_is_called_a_change_of_rule():
    deal = "def next_piece(well, history): return Piece(friend(well))"
    (note,) = fault_in(pasted("friend", deal)).notes
    assert "kinder enemy" in note


@pytest.mark.parametrize("function", ["shape_of", "key_for", "worst_piece"])
def test_chapter_tens_other_answers_are_green(function):
    assert fault_in(pasted(function)) is None


@pytest.mark.parametrize(
    "edit",
    [
        {"old": "spots.add(Piece(kind, x - 1, y, turns))", "new": "pass"},
        {"old": "spots.add(Piece(kind, x + 1, y, turns))", "new": "pass"},
        {"old": "repeats[kind] = history.count(after)", "new": "pass"},
        {"old": "if rows[3] == 0:", "new": "if True:"},
    ],
)
def test_the_paths_tests_hold_the_rules_that_short_games_do_not_show(edit):
    slipped = edited(WORKSHOP.path_before("tables"), [edit])
    assert "fails" in run_own_tests(slipped, PATIENT).problem


def test_the_paths_tests_follow_the_change():
    assert run_own_tests(WORKSHOP.path[-1].program, PATIENT).reach(90)


def test_the_numbers_stage_is_not_passed_with_a_new_pieces_column_typed():
    program = edited(WORKSHOP.path_before("smaller"), [{"old": "START_X, 0", "new": "3, 0"}])
    verdict = judge(WORKSHOP, WORKSHOP.phases[0], program, PATIENT)
    assert verdict.passed == ["tests", "tables", "flat", "small"]
