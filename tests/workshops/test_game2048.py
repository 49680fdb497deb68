"""What only the 2048 workshop has: its targets, its drawing, and what it says of pasted answers."""

from pathlib import Path

import nbformat
import pytest

from gamelib.game2048 import draw_board
from gamelib.workshops import net
from gamelib.workshops.edits import edited
from gamelib.workshops.game2048 import targets
from gamelib.workshops.game2048.workshop import WORKSHOP, draw
from gamelib.workshops.program import MAIN
from gamelib.workshops.reading import code_of

SOLUTIONS = Path(__file__).parents[2] / "solutions"
PATIENT = 120
STAGES = {stage.id: stage for stage in WORKSHOP.phases[0].stages}
BORDER = "+------+------+"
PRINTED = [
    *(BORDER, "|  2   |      |", "|      |  2   |", BORDER, "score: 0", "l, r, u or d? l"),
    *(BORDER, "|  2   |  4   |", "| 1024 |      |", BORDER, "score: 0"),
]
BLOCK = """
    if row[0] == 0 and row[1] == 0 and row[2] != 0:
        row = row[2:]
"""


def reading(target, source):
    return target.measure(code_of({MAIN: source}))


def first_unmet(stage, program):
    """The target that "What next?" speaks of."""
    return next(t for t in STAGES[stage].targets if reading(t, program[MAIN]).value > t.at_most)


def model_answer(chapter, definition):
    """The answer cell of a chapter that has this definition."""
    (path,) = SOLUTIONS.glob(f"{chapter:02}_*.ipynb")
    answers = [
        cell.source
        for cell in nbformat.read(path, as_version=4).cells
        if "answer" in cell.metadata.get("tags", ())
    ]
    return next(source for source in answers if definition in source)


def pasted(program, source, *edits):
    """A program with some edits, and with `source` put in just before it starts."""
    start = 'if __name__ == "__main__":'
    return edited(program, [*edits, {"old": start, "new": f"{source}\n\n{start}"}])


def notes_on(program):
    return " ".join(WORKSHOP.net(WORKSHOP.phases[0]).check(program, PATIENT).notes)


def test_a_branch_is_a_copy_only_in_another_function():
    target = targets.copied_branches(0)
    assert reading(target, f"def first(row):{BLOCK}{BLOCK}").value == 0
    copied = reading(target, f"def first(row):{BLOCK}def second(row):{BLOCK.replace('0', '9')}")
    assert (copied.value, copied.spot.definition) == (1, "second")


def test_the_advice_on_rows_begins_with_a_move():
    program = WORKSHOP.path_before("rows")
    assert reading(targets.cell_names(), program[MAIN]).spot.definition == "left"


def test_a_ladder_is_as_long_as_its_conditions():
    source = "if a: f()\nif a: f()\nelif b: g()\nelif c: h()\nelse: k()"
    longest = reading(targets.longest_ladder(0), source)
    assert (longest.value, longest.spot.line) == (3, 2)


@pytest.mark.parametrize(
    ("body", "count"),
    [
        ('b[cell] = "4"', 1),
        ('return "4" if lucky else "2"', 1),
        ('small, large = "2", "4"', 1),
        ("b[random.choice(cells)] = str(tile)", 1),
        ("b[random.choice(cells)] = str(2)", 1),
        ("return str(int(tile) * 2)", 1),
        ('digits = ["1", "2", "3", "4"]', 0),
        ('x = b[i + "2"]', 0),
        ("row = int(digit) - 1", 0),
        ("half = int(total / 2)", 0),
        ('texts[i] = str(tile or "")', 0),
        ("merges = []", 0),
    ],
)
def test_a_text_tile_is_told_from_a_rows_name_and_from_printing(body, count):
    assert reading(targets.text_tiles(), f"def step():\n    {body}").value == count


def test_tiles_are_text_until_the_board_holds_numbers_however_they_are_converted():
    green = (step for step in WORKSHOP.path if not step.is_wrong_turn)
    programs = [step.program[MAIN] for step in green if step.stage == "numbers"]
    for source in programs:
        disguised = source.replace("int(", "float(").replace("prfloat(", "print(")
        assert bool(reading(targets.text_tiles(), disguised).value) == ('] = "2"' in source)


def test_converters_that_nothing_calls_are_called_dead_code():
    *_, before, last_but_one, _ = (step for step in WORKSHOP.path if step.stage == "rows")
    assert first_unmet("rows", before.program).smell == "Primitive obsession"
    assert first_unmet("rows", last_but_one.program).smell == "Dead code"


@pytest.mark.parametrize(("call", "count"), [("to_rows()", 0), ("print()", 1)])
def test_a_constant_is_unused_if_only_unused_code_reads_it(call, count):
    source = f'LETTERS = "abcd"\ndef to_rows(): return LETTERS\n{call}'
    assert reading(targets.unused_cell_names(), source).value == count


def test_no_hint_speaks_of_the_flag_once_it_is_gone():
    steps = [step for step in WORKSHOP.path if step.stage == "state"]
    advice = [first_unmet("state", step.program).advice for step in steps[:-1]]
    assert "flag" not in " ".join([*advice, *STAGES["state"].hints])


def test_no_two_targets_have_one_title():
    titles = [target.title for stage in STAGES.values() for target in stage.targets]
    assert len(set(titles)) == len(titles)


@pytest.mark.parametrize(
    ("source", "count"),
    [('b["a" + i]', 1), ('b["d4"]', 1), ('f("abcd", "1234")', 2), ('f("l", "d", "lrud", 4)', 0)],
)
def test_a_key_is_no_cell_name(source, count):
    assert reading(targets.cell_names(), source).value == count


@pytest.mark.parametrize(
    ("body", "count"),
    [
        ("if end == 0: print()", 1),
        ("if tile and not end: print(tile)", 1),
        ("if end == 0: return ''\n    return str(end)", 0),
        ("if end > 0: print()", 0),
    ],
)
def test_a_flag_is_an_argument_that_is_only_tested(body, count):
    assert reading(targets.switches(), f"def merge(tile, end):\n    {body}").value == count


@pytest.mark.parametrize("line", ["if True:", "for _ in range(1 - end):"])
def test_the_flag_is_not_gone_while_the_moves_are_given_it(line):
    edit = {"old": "if end == 0:", "new": line}
    program = edited(WORKSHOP.path_before("state"), [edit])
    assert first_unmet("state", program).title == "flags passed in calls"


@pytest.mark.parametrize(
    ("calls", "count"),
    [
        ("slide(board, 0); slide(board, 1)", 2),
        ("game.slide(end=False); game.slide(end=True)", 2),
        ("MOVES[key](board, 0)", 1),
        ("for move in moves: move(board, 1)", 1),
        ("slide(board, 1)", 0),
        ("slide(board, 0); slide(board, 1); slide(board, -1)", 0),
        ("MOVES[key](board, score); MOVES[key](board, 0)", 0),
        ("row.pop(0); row.pop(1)", 0),
        ("Game(quiet=True); Game(quiet=False)", 0),
    ],
)
def test_a_flag_in_a_call_is_told_from_a_count_and_from_a_quiet_game(calls, count):
    source = f"def slide(board, end): pass\ndef main():\n    {calls}"
    assert reading(targets.flags_passed(), source).value == count


def test_hints_that_every_target_shares_assume_no_work_is_left_for_another():
    assert "dict" not in " ".join(STAGES["rows"].hints)
    assert "other" not in " ".join(STAGES["state"].hints)


@pytest.mark.parametrize("stage", STAGES)
def test_a_refactoring_that_is_advised_is_named_here_and_in_its_chapter(stage):
    for target in STAGES[stage].targets:
        for notebook in ["04b", *([f"{target.chapter:02}"] if target.chapter else [])]:
            (path,) = SOLUTIONS.glob(f"{notebook}_*.ipynb")
            assert target.refactoring.lower() in path.read_text(encoding="utf-8").lower()


def test_the_board_that_is_drawn_is_the_one_at_or_before_the_line():
    first, second = draw_board([[2, 0], [0, 2]]), draw_board([[2, 4], [1024, 0]])
    assert [draw(PRINTED, at) for at in range(len(PRINTED))] == [first] * 6 + [second] * 5


@pytest.mark.parametrize(
    "lines",
    [
        [],
        ["score: 0"],
        [BORDER, BORDER],
        [BORDER, "|  2   |"],
        [BORDER, "| None |", BORDER],
        [BORDER, "| 2 2 |", BORDER],
        [BORDER, f"|{'9' * 5000}|", BORDER],
    ],
)
def test_what_is_no_board_is_not_drawn(lines):
    assert draw(lines, len(lines)) is None


def test_the_request_shows_what_the_changed_program_prints():
    bonus = WORKSHOP.phase("bonus")
    printed = net.play(WORKSHOP.reference(bonus), WORKSHOP.net(bonus).runs[-1]).text
    assert "\n16+16=32\nbonus: 10\n" in printed
    assert "\n8+8=16\nbonus" not in printed


@pytest.mark.parametrize("tile", ["tile_for(random.random())", "2 if random.random() < 0.9 else 4"])
def test_chapter_2s_odds_are_recognised(tile):
    edit = {"old": "4 if random.random() < 0.5 else 2", "new": tile}
    program = pasted(WORKSHOP.path_before("state"), model_answer(2, "def tile_for"), edit)
    assert "too few 4s" in notes_on(program)


def test_chapter_4s_way_to_add_a_tile_is_recognised():
    adapter = """
FOUR_CHANCE = 0.1
def add_tile(board):
    game = Game(board)
    game.put_tile()
    board[:] = game.board
"""
    program = pasted(WORKSHOP.path_before("state"), model_answer(4, "class Game") + adapter)
    assert "too few 4s" in notes_on(program)


@pytest.mark.parametrize("cells_in_border", ["len(board)", "4"])
def test_chapter_4s_larger_board_is_recognised(cells_in_border):
    edits = (
        {"old": "= empty_board()", "new": "= empty_board(5)"},
        {"old": "* len(board) +", "new": f"* {cells_in_border} +"},
    )
    program = pasted(WORKSHOP.path_before("state"), model_answer(2, "def empty_board"), *edits)
    assert "5×5" in notes_on(program)


@pytest.mark.parametrize("turns", [{"r": 2}, {"u": 3}, {"l": 0, "d": 1, "r": 2, "u": 3}])
def test_chapter_3s_rotation_is_recognised(turns):
    adapter = f"""
quarter_turn = rotate_right
for key, turns in {turns}.items():
    MOVES[key] = lambda board, end, n=turns: rotate(left(rotate(board, n), end), -n)
"""
    answers = [model_answer(3, "def rotate_right"), model_answer(3, "def rotate("), adapter]
    program = pasted(WORKSHOP.path_before("state"), "\n".join(answers))
    assert "turn the board as in chapter 3" in notes_on(program)
