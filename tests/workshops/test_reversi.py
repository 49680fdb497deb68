"""The Reversi workshop's own measures, its drawing, its net and its messages about rules."""

import ast
from textwrap import indent

import pytest

from gamelib.workshops import net
from gamelib.workshops.edits import edited
from gamelib.workshops.reading import code_of
from gamelib.workshops.reversi import targets
from gamelib.workshops.reversi.scratch import run_files
from gamelib.workshops.reversi.workshop import CLASSES, ENVY, PARAMETERS, PLAYERS, WORKSHOP, draw

PATIENT = 120
REFACTOR = WORKSHOP.phases[0]


def read(measure, **modules):
    return measure(code_of({f"{name}.py": text for name, text in modules.items()}))


def method(line):
    return f"class Desk:\n    def quote(self, room):\n        {line}\n"


@pytest.mark.parametrize(
    ("line", "envious"),
    [
        ("return room.a + room.b + room.c + room.d", 1),
        ("return room.a + room.b + room.c", 0),
        ("return room[0][1] + room[1][0]", 1),
        ("return self.bill.a + self.bill.b + self.bill.c + self.bill.d", 1),
        ("return room.a() + room.b() + room.c() + room.d()", 0),
        ("return self.rows[0][1] + self.rows[1][0]", 0),
        ("return TABLE[0][1] + TABLE[1][0] + prices.A + prices.B + prices.C + prices.D", 0),
        ("return TABLE[room.a][room.b] + TABLE[room.a][room.b] + TABLE[room.a, room.b]", 0),
        ("return TABLE[room[0]][room[1]] + TABLE[room[0]][room[1]]", 0),
        ("self.a, self.b, self.c, self.d = room.a, room.b, room.c, room.d", 0),
    ],
)
def test_envy_is_much_use_of_one_other_objects_data(line, envious):
    assert read(targets.envious_functions, main=method(line)).value == envious


@pytest.mark.parametrize(
    ("line", "users"),
    [
        ("return room[0][1] + room[1][0]", 1),
        ("return room[0, 1]", 1),
        ("room.rows[0][1] = 0", 1),
        ("return room[0]", 0),
        ("return self.rows[0][1] + TABLE[0][1]", 0),
    ],
)
def test_only_a_grid_that_is_handed_in_counts(line, users):
    assert read(targets.grid_users, main=method(line)).value == users


@pytest.mark.parametrize("measure", [targets.grid_users, targets.envious_functions])
@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("grid = room", 1),
        ("grid: Grid = room.rows", 1),
        ("other = room; grid = other", 1),
        ("grid, size = room", 1),
        ("grid, other = room, TABLE", 1),
        ("print(grid := room)", 1),
        ("grid, other = TABLE, room", 0),
        ("grid = self.rows", 0),
        ("grid = new_grid(room)", 0),
        ("grid = TABLES[room]", 0),
    ],
)
def test_another_name_does_not_hide_what_was_handed_in(measure, line, count):
    assert read(measure, main=method(f"{line}; return grid[0][1] + grid[1][0]")).value == count


def test_the_function_that_causes_its_callers_envy_is_pointed_at_first():
    main = (
        "class Stay(NamedTuple):\n    start: int\n    end: int\n"
        "def nights(start, end):\n    return end - start\n"
        "def quote(stay):\n    print(nights(stay.start, stay.end), nights(stay.start, stay.end))\n"
    )
    spots = [read(target.measure, main=main).spot for target in ENVY.targets]
    assert [spot.definition for spot in spots] == ["nights", "quote"]


GAME_LOOP = """
def main():
    black_level, white_level = ask_levels()
    board = Board()
    colour = BLACK
    print(board.text())
    while len(board.legal_moves(BLACK)) > 0 or len(board.legal_moves(WHITE)) > 0:
        name = "Black (X)" if colour == BLACK else "White (O)"
        if len(board.legal_moves(colour)) == 0:
            print(name, "passes")
        else:
            move = next_move(board, colour, black_level, white_level)
            board.put(move.row, move.column, colour)
            print(name, "plays", move.name())
            print(board.text())
        colour = -colour
    show_result(board)
"""


def test_a_plain_game_loop_is_still_short_once_it_calls_methods():
    assert all(read(each.measure, main=GAME_LOOP).value <= each.at_most for each in PLAYERS.targets)


@pytest.mark.parametrize(
    ("call", "count"),
    [
        ("nights(stay.start, stay.end)", 1),
        ("nights(stay.start, other.end)", 0),
        ("nights(stay.start, stay.end, 1)", 0),
        ("nights(stay.start, stay.rate)", 0),
        ("print(stay.start, stay.end)", 0),
        ("Stay(stay.start, stay.end)", 0),
    ],
)
def test_a_function_that_is_handed_just_an_objects_fields_is_found(call, count):
    stay = "class Stay(NamedTuple):\n    start: int\n    end: int\n"
    nights = "def nights(start, end, extra=0):\n    return end - start + extra\n"
    main = f"{stay}{nights}def quote(stay, other):\n    return {call}\n"
    value, spot = read(targets.functions_given_fields, main=main)
    assert (value, spot and spot.definition) == (count, "nights" if count else None)


@pytest.mark.parametrize(
    ("arguments", "passes"), [("square, direction", True), ("square, down, right", False)]
)
def test_a_square_and_a_direction_are_enough_before_the_board_is_a_class(arguments, passes):
    (target,) = PARAMETERS.targets
    main = f"def run_from(board, colour, {arguments}):\n    return []\n"
    assert (read(target.measure, main=main).value <= target.at_most) == passes


def as_one_class(keep):
    """The functions of the path's program, once its directions are a loop, as methods."""
    body = ast.parse(WORKSHOP.path_before("players")["main.py"]).body
    kept = [node for node in body if isinstance(node, ast.FunctionDef) and keep(node.name)]
    return "class Board:\n" + indent("\n".join(map(ast.unparse, kept)), "    ")


def test_a_board_may_hold_the_rules_and_show_itself_but_not_be_the_whole_game():
    _, target = CLASSES.targets
    others = ("_move", "main", "square_name")
    board = read(target.measure, main=as_one_class(lambda name: not name.endswith(others)))
    game = read(target.measure, main=as_one_class(lambda name: name != "next_move"))
    assert board.value <= target.at_most < game.value
    assert game.spot.text == "class Board:"


def test_run_files_prints_the_output_and_then_the_error(capsys):
    run_files({"main.py": "import prices", "prices.py": "print('loading')\nRATE"})
    first, error, place = capsys.readouterr().out.splitlines()
    assert (first, place) == ("loading", "at prices.py:2: RATE")
    assert "NameError" in error


def test_the_largest_class_is_measured_without_its_neighbours():
    desk = method("return room.a + room.b")
    neighbours = "class Bill:\n    total = 0\ndef add(a, b):\n    return a + b + a + b + a + b\n"
    alone = read(targets.largest_class, main=desk)
    assert alone.value > 0
    assert read(targets.largest_class, main=desk + neighbours) == alone


def test_code_leaves_the_count_when_it_leaves_the_file_that_prints():
    rule, show = "def double(n):\n    return 2 * n\n", "def show():\n    print(double(1))\n"
    together = read(targets.code_beside_printing, main=show + rule)
    apart = read(targets.code_beside_printing, main=f"from rules import double\n{show}", rules=rule)
    assert together.spot.definition == "double"
    assert apart.value == read(targets.code_beside_printing, main=show).value < together.value


@pytest.mark.parametrize("back", ["import a", "from a import X", "from a import *"])
def test_a_circle_is_found_at_one_of_its_imports(back):
    files = {"main": "import a\nX = 0", "a": "import random\nimport b\nX = 1", "b": "X = 2"}
    assert read(targets.circular_imports, **files).value == 0
    value, spot = read(targets.circular_imports, **files | {"b": f"{back}\nX = 2"})
    assert value == 1
    assert (spot.place, spot.text) in [("a.py:2", "import b"), ("b.py:1", back)]


@pytest.fixture(scope="module")
def transcripts():
    return [net.play(WORKSHOP.starter, run).text for run in WORKSHOP.net(REFACTOR).runs]


def test_the_net_has_every_mode_level_pass_and_ending(transcripts):
    levels = [
        f"{side}'s level (easy or hard): {level}\n"
        for side in ("Black", "White")
        for level in ("easy", "hard")
    ]
    modes = [f"Mode: {mode}\n" for mode in "123"]
    events = ["(X) passes", "(O) passes", "cannot play", "^C", "Black wins", "White wins", "A draw"]
    assert [each for each in levels + modes + events if each not in "".join(transcripts)] == []


def test_draw_shows_the_board_at_or_before_a_line(transcripts):
    lines = transcripts[-1].splitlines()
    first, second, *_ = (at for at, line in enumerate(lines) if line.startswith("  a b"))
    assert draw(lines, first - 1) is None
    assert draw(lines, first) == draw(lines, second - 1) != draw(lines, second + 1)
    assert "Black: e4 d5. White: d4 e5." in repr(vars(draw(lines, first)))


@pytest.mark.parametrize("rows", [[], ["1 - - - - - - - -"] * 7, ["1 - - - ? - - - -"] * 8])
def test_draw_gives_up_on_a_broken_board(rows):
    assert draw(["  a b c d e f g h", *rows], 99) is None


STRAIGHT = "DIRECTIONS = [(-1, 0), (0, -1), (0, 1), (1, 0)]\n"
MENU = """
def ask_player(registry, ask):
    while True:
        name = ask(f"Who plays ({', '.join(registry)})? ").strip().lower()
        if name in registry:
            return registry[name]()


def main() -> None:
    ask_player({"human": object, "easy": object, "hard": object}, input)
"""
PLACE = """
def put(board, row, column, colour):
    after = [list(line) for line in board]
    for r, c in [(row, column), *flips(board, row, column, colour)]:
        after[r][c] = colour
    return after


def count_discs("""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("CORNERS = ", f"{STRAIGHT}CORNERS = ", "all eight directions"),
        ("def main() -> None:\n", MENU, "chapter 7's menu"),
        ("def count_discs(", PLACE, "returns a new board"),
    ],
)
def test_a_chapters_other_rule_is_named(old, new, words):
    program = edited(WORKSHOP.path_before("players"), [{"old": old, "new": new}])
    (note,) = WORKSHOP.net(REFACTOR).check(program, PATIENT).notes
    assert words in note
