"""Edits to the originals, and the name that each must get."""

import ast
from itertools import combinations
from pathlib import Path

import pytest

from gamelib import originals
from gamelib.analysis.refactorings import NAMES, name_refactoring

GAME2048, REVERSI, BIRDHEAD, OLDMAID, HATETRIS = (
    (Path(originals.__file__).parent / f"{game}.py").read_text(encoding="utf-8")
    for game in ("game2048", "reversi", "birdhead", "oldmaid", "hatetris")
)


def edit(text, *replacements):
    """Replace each old text by the new one after it. In the old, `…` stands for anything."""
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        text = text.replace(span(text, old), new)
    return text


def span(text, pattern):
    first, _, last = pattern.partition("…")
    start = text.index(first)
    return text[start : text.index(last, start + len(first)) + len(last)]


def define(code):
    return "def main(", f"{code}\n\n\ndef main("


def name(before, after):
    return name_refactoring({"game.py": before}, {"game.py": after})


GAPS = span(GAME2048, '        # gaps…w, x, z, ""\n        # pairs\n')
PUT_LOOP = "    tmp = []…tmp.append(k)\n"
MOVES_LOOP = "    moves = []…    return moves\n"
DIRECTIONS = "    # up\n…    return found"
RUN = """
    run = []
    r, c = row + down, column + across
    while 0 <= r < 8 and 0 <= c < 8 and board[r][c] == -colour:
        run.append((r, c))
        r, c = r + down, c + across
    if 0 <= r < 8 and 0 <= c < 8 and board[r][c] == colour:
"""
STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)]
LINE = f"def line(board, row, column, colour, down, across):{RUN}        return run\n    return []"
LINES = "".join(f"    found += line(board, row, column, colour, {a}, {b})\n" for a, b in STEPS)
WITH_LINE = edit(REVERSI, *define(LINE))
SYMBOL = '            if board[row][column] == BLACK:\n                line…" -"\n'
ONE = "def one(x):\n    print('<', x, 1)\n    return x + 1\n"
TWO = "def two(x):\n    print('<', x, 2)\n    return x + 2\n"

EDITS = {
    "Rename": [
        (GAME2048, "tmp", "empty", "flag", "moved"),
        (GAME2048, "over(", "is_over(", "put(b", "add_tile(b"),
        (BIRDHEAD, ".table", ".trick", "GreedyPlayer", "Greedy", "legal_actions", "actions_now"),
        (REVERSI, "HARD", "PRIORITY", "colour", "side"),
    ],
    "Extract Function": [
        (
            GAME2048,
            GAPS,
            "        w, x, y, z = close(w, x, y, z)\n",
            *define(f"def close(w, x, y, z):\n{GAPS}        return w, x, y, z"),
        ),
        (
            GAME2048,
            PUT_LOOP,
            "    tmp = empty(b)\n",
            *define(
                "def empty(board):\n found = []\n for key in board:\n  if board[key] == '':\n"
                "   found.append(key)\n return found"
            ),
        ),
        (
            REVERSI,
            SYMBOL,
            "            line += symbol(board[row][column])\n",
            *define(
                "def symbol(disc):\n if disc == BLACK:\n  return ' X'\n if disc == WHITE:\n"
                "  return ' O'\n return ' -'"
            ),
        ),
        (
            BIRDHEAD,
            "            for card in action[1]:…remove(card)\n",
            "            game.give_up(action[1])\n",
            "    def deal(",
            "    def give_up(self, cards):\n        for card in cards:\n"
            "            self.hands[self.turn].remove(card)\n\n    def deal(",
        ),
        (
            HATETRIS,
            "20 - after.count(0)",
            "height(after)",
            *define("def height(well):\n return 20 - well.count(0)"),
        ),
        (REVERSI, DIRECTIONS, f"{LINES}    return found", *define(LINE)),
        (
            REVERSI,
            "while black_level !=…lower()",
            "black_level = ask('Black? ')",
            "while white_level !=…lower()",
            "white_level = ask('White? ')",
            *define(
                "def ask(prompt):\n level = ''\n while level not in ('easy', 'hard'):\n"
                "  level = input(prompt).strip().lower()\n return level"
            ),
        ),
    ],
    "Inline": [
        (
            REVERSI,
            "def square_name…+ 1)\n",
            "",
            "square_name(row, column)",
            '"abcdefgh"[column] + str(row + 1)',
        ),
        (BIRDHEAD, "        size = min…4)\n", "", "* size", "* min(10, len(self.deck) // 4)"),
    ],
    "Extract Variable": [
        (
            HATETRIS,
            "20 - after.count(0)",
            "height",
            "spot)[0]\n",
            "spot)[0]\n            height = 20 - after.count(0)\n",
        ),
        (GAME2048, "    if random.random() < 0.5:", "    big = random.random() < 0.5\n    if big:"),
        (
            "def f(i):\n drawer = players[i]\n print(players[i])",
            "print(players[i])",
            "print(drawer)",
        ),
        ("f(range(2, 12))", "f(range(2, 12))", "VALUES = range(2, 12)\nf(VALUES)"),
    ],
    "Guard Clauses": [
        (
            "def f(a, b):\n if a and b:\n  g()\n elif a:\n  h()",
            " if a and…h()",
            " if not a:\n  return\n if not b:\n  h()\n  return\n g()",
        ),
        (
            OLDMAID,
            "        if len(p) > 1:\n    ",
            "        if len(p) <= 1:\n            continue\n",
        ),
        (
            REVERSI,
            "move = human",
            "return human",
            "move = easy",
            "return easy",
            "move = hard",
            "return hard",
            "    return move\n",
            "",
            'elif mode == "2"',
            'if mode == "2"',
            "    else:\n        return hard",
            "    return hard",
        ),
    ],
    "Replace Magic Number": [
        ("print(1023, 3)", "print(1023, 3)", "WIDTH = 10\nprint(2**WIDTH - 1, (WIDTH - 4) // 2)"),
        ("print(-4, [0, 0, 0, 0])", "print(-4, [0, 0, 0, 0])", "N = 4\nprint(-N, [0] * N)"),
        (OLDMAID, "n: int = 4", "n: int = SEATS", *define("SEATS = 4")),
        (GAME2048, "0.5", "FOUR_CHANCE", *define("FOUR_CHANCE = 0.5")),
        (REVERSI, "range(8)", "range(SIZE)", "(0, 7)", "(0, SIZE - 1)", *define("SIZE: int = 8")),
        (OLDMAID, '"Delete"', "GONE", *define("GONE = 'Delete'")),
        (GAME2048, '["1", "2", "3", "4"]', "ROWS", *define('ROWS = ("1", "2", "3", "4")')),
        (
            "print(range(2, 12), 5)",
            "print(range(2, 12), 5)",
            "VALUES = range(2, 12)\nCOPIES = 5\nprint(VALUES, COPIES)",
        ),
    ],
    "Remove Dead Code": [
        (HATETRIS, "def load_replay…    return keys\n", ""),
        (BIRDHEAD, "            if hasattr…learn(minus_points[seat])\n", ""),
        ("def f(a, b):\n c = b\n return a\nf(1, 0)", ", b", "", ", 0", "", " c = b\n", ""),
    ],
    "Split Loop": [
        (
            REVERSI,
            "            elif board[row][column] == WHITE:\n                white",
            "    for row in range(8):\n        for column in range(8):\n"
            "            if board[row][column] == WHITE:\n                white",
        ),
        (
            BIRDHEAD,
            "            if hasattr",
            "        for seat in range(4):\n            if hasattr",
        ),
    ],
    "Move Function": [
        (
            "class A:\n x = 1\ndef f(a, n):\n return a.x + n\nprint(f(A(), 2))",
            "def f(a, n):\n return a.x",
            " def f(self, n):\n  return self.x",
            "f(A(), 2)",
            "A().f(2)",
        ),
        (
            "class A:\n x = 1\n def f(self):\n  return 3\nprint(A().f())",
            " def f(self):\n ",
            "def f():\n",
            "A().f()",
            "f()",
        ),
    ],
    "Extract Class": [
        (
            "def main():\n board = new()\n score = 0\n board = move(board)\n print(board, score)",
            " board = new…score)",
            " game = Game()\n game.board = move(game.board)\n print(game.board, game.score)",
            *define("class Game:\n def __init__(self):\n  self.board = new()\n  self.score = 0"),
        ),
        (
            "def size(b):\n return len(b)\ndef main():\n b = [1]\n print(size(b))",
            "def size(b):\n return len(b)",
            "class Board:\n def __init__(self, cells):\n"
            "  self.cells = cells\n def size(self):\n  return len(self.cells)",
            "[1]",
            "Board([1])",
            "size(b)",
            "b.size()",
        ),
        (
            BIRDHEAD,
            "self.points = [0, 0, 0, 0]",
            "self.score = Score()",
            "game.points",
            "game.score.points",
            *define("class Score:\n def __init__(self):\n  self.points = [0] * 4"),
        ),
    ],
    "Parameter Object": [
        (
            REVERSI,
            "mode: str, black_level: str, white_level: str",
            "setup",
            '    if mode == "1"',
            '    if setup.mode == "1"',
            "elif mode",
            "elif setup.mode",
            "if white_level ==",
            "if setup.white_level ==",
            "if black_level ==",
            "if setup.black_level ==",
            "mode, black_level, white_level)",
            "Setup(mode, black_level, white_level))",
            *define("class Setup(NamedTuple):\n mode: str\n black_level: str\n white_level: str"),
        ),
        (
            REVERSI,
            "square_name(row: int, column: int) -> str:",
            "square_name(square):\n    row, column = square",
            "square_name(row, column)",
            "square_name((row, column))",
        ),
    ],
    "Replace Inline Code with Function Call": [
        (
            BIRDHEAD,
            "            seen = False…if not seen:",
            "            if not any(same_action(action, candidate) for action in actions):",
        ),
        (
            HATETRIS,
            "            if history.count(after) >…= history.count(after)",
            "            repeats[kind] = max(repeats[kind], history.count(after))",
        ),
        (
            OLDMAID,
            '            for a in range(1, len(hand)):\n                for…x != "Delete"]',
            "            players[i] = first_discard(hand)",
        ),
        (
            "def is_out(p):\n return len(p) == 1\nif len(me) > 1:\n draw()",
            "len(me) > 1",
            "not is_out(me)",
        ),
    ],
    "Parameterize Function": [
        (
            f"{ONE}{TWO}print(one(5), two(6))",
            TWO,
            "",
            "1",
            "n",
            "one(x)",
            "add(x, n)",
            "print(one(5), two(6))",
            "print(add(5, 1), add(6, 2))",
        ),
    ],
    "Change Function Declaration": [
        ("def f(a, b):\n return a\nf(1, 2)", ", b", "", ", 2", ""),
        (
            HATETRIS,
            "lock(well: Well, piece: Piece)",
            "lock(piece, well)",
            "lock(well, spot)",
            "lock(spot, well)",
            "lock(well, piece)",
            "lock(piece, well)",
        ),
        (
            GAME2048,
            "put(b: dict[str, str])",
            "put(b, chance)",
            "0.5",
            "chance",
            "put(b)",
            "put(b, 0.5)",
        ),
        ("def f(a, b):\n return a - b\nf(1, 2)", "a, b):", "*args):\n a, b = args"),
    ],
    "Remove Flag Argument": [
        (
            "def f(x, loud):\n if loud:\n  print(x)\n else:\n  log(x)\nf(1, True)\nf(2, False)",
            "def f…False)",
            "def say(x):\n print(x)\ndef note(x):\n log(x)\nsay(1)\nnote(2)",
        ),
        (
            "def f(x, end):\n if end == 0:\n  print(x)\n log(x)\nf(1, 0)\nf(2, 1)",
            "def f…2, 1)",
            "def f(x):\n log(x)\ndef loud(x):\n print(x)\n f(x)\nloud(1)\nf(2)",
        ),
    ],
    "Replace Loop with Comprehension": [
        (GAME2048, PUT_LOOP, "    tmp = [k for k in b if b[k] == '']\n"),
        (
            REVERSI,
            MOVES_LOOP,
            "    return [(row, column) for row in range(8) for column in range(8)"
            " if len(flips(board, row, column, colour)) > 0]\n",
        ),
    ],
    "Replace Conditional with Lookup": [
        (
            REVERSI,
            SYMBOL,
            "            line += SIGNS[board[row][column]]\n",
            *define("SIGNS = {BLACK: ' X', WHITE: ' O', EMPTY: ' -'}"),
        ),
        (
            GAME2048,
            '        if k == "l":…flag = False\n',
            "        flag = k in MOVES and MOVES[k](b, 0)\n",
            *define("MOVES = {'l': left, 'r': right, 'u': up, 'd': down}"),
        ),
    ],
    "Replace Conditional with Loop": [
        (
            HATETRIS,
            "            if i + 1 < len(keys)…n = 4\n",
            "            while n < 4 and i + n < len(keys) and keys[i + n] == keys[i]:\n"
            "                n += 1\n",
        ),
    ],
    "Replace Copies with Loop": [
        (
            GAME2048,
            "    b2 = copy…    return True",
            "    for move in (left, right, up, down):\n"
            "        b2 = copy.deepcopy(b)\n        if move(b2, 1):\n"
            "            return False\n    return True",
        ),
        (
            GAME2048,
            '        b["a" + i] = ""…"d" + i] = ""',
            '        for c in "abcd":\n            b[c + i] = ""',
        ),
        (
            REVERSI,
            DIRECTIONS,
            "    for down, across in STEPS:"
            + RUN.replace("\n", "\n    ")
            + "        found += run\n    return found",
            *define(f"STEPS = {STEPS}"),
        ),
    ],
    "Replace Conditional with Polymorphism": [
        (
            "class A: pass\nclass B: pass\n"
            "def f(x):\n if isinstance(x, A):\n  print(1)\n else:\n  print(2)",
            "A: pass",
            "A:\n def show(self): print(1)",
            "B: pass",
            "B:\n def show(self): print(2)",
            " if isinstance…print(2)",
            " x.show()",
        ),
    ],
    "Consolidate Conditional": [
        (REVERSI, 'mode != "1" and mode != "2" and mode != "3"', 'mode not in ("1", "2", "3")'),
        (BIRDHEAD, "count:\n                        if count <", "count and count <"),
        (
            BIRDHEAD,
            '    elif a[0] == "discard":…return True\n',
            "",
            'a[0] == "play":\n        if b[0] == "play"',
            "a[0] == b[0]",
        ),
    ],
    "Remove Control Flag": [
        (
            BIRDHEAD,
            "            seen = False\n",
            "",
            "seen = True",
            "break",
            "if not seen:",
            "else:",
        ),
        (
            "def f():\n done = False\n while not done:\n  if input():\n   done = True",
            " done = False\n",
            "",
            "not done",
            "True",
            "done = True",
            "break",
        ),
    ],
    "Slide Statements": [
        (
            OLDMAID,
            "    players = deal(n)\n    ranking = []",
            "    ranking = []\n    players = deal(n)",
        ),
        (REVERSI, "    black = 0\n    white = 0", "    white = 0\n    black = 0"),
        ("if a:\n f()\n h()\nelse:\n g()\n h()", "f()\n h()", "f()", " h()", "h()"),
    ],
    "Move Statements": [
        (
            BIRDHEAD,
            "    game.table = []\n",
            "",
            "        winner = play_trick",
            "        game.table = []\n        winner = play_trick",
        ),
        (
            BIRDHEAD,
            "    game.deal()\n",
            "",
            "        minus_points = play_round",
            "        game.deal()\n        minus_points = play_round",
        ),
        (
            "def rows(b):\n return b.split()\ndef show(b):\n print(rows(b))\nshow(text)",
            "show(b)",
            "show(lines)",
            "print(rows(b))",
            "print(lines)",
            "show(text)",
            "show(rows(text))",
        ),
    ],
    "Split Variable": [
        (GAME2048, "k = random.choice", "spot = random.choice", 'b[k] = "', 'b[spot] = "'),
    ],
    "Replace Global with Parameter": [
        (GAME2048, "show(b: dict[str, str])", "show(b, score)", "show(b)", "show(b, score)"),
    ],
    "Replace Primitive with Object": [
        (
            "def f(c):\n return c[1]\nprint(f(('SA', 1)))",
            "c[1]",
            "c.rank",
            "('SA', 1)",
            "Card('SA', 1)",
            "def f",
            "class Card(NamedTuple):\n name: str\n rank: int\ndef f",
        ),
        (BIRDHEAD, '"play"', "Kind.PLAY", *define("class Kind(StrEnum):\n PLAY = 'play'")),
    ],
    "Change Representation": [
        (
            GAME2048,
            '"""2048…"""',
            "",
            '""',
            "0",
            "int(w)",
            "w",
            "int(x)",
            "x",
            "int(y)",
            "y",
            'b[k] = "4"',
            "b[k] = 4",
            'b[k] = "2"',
            "b[k] = 2",
        ),
    ],
    "Replace Error Code with Exception": [
        (
            BIRDHEAD,
            "        if action is None:\n            return None\n",
            "",
            "        if winner is None:\n            return None\n",
            "",
            "        if minus_points is None:\n            return None\n",
            "",
            "return None",
            "raise Quit",
            "    points = play_game",
            "    try:\n        points = play_game",
            "if points is None:",
            "except Quit:",
            *define("class Quit(Exception): pass"),
        ),
    ],
    "Substitute Algorithm": [
        (GAME2048, GAPS, "        w, x, y, z = ([t for t in (w, x, y, z) if t] + [''] * 4)[:4]\n"),
        (
            BIRDHEAD,
            '    if a[0] == "play":…\n    return False',
            "    return a[0] == b[0] and bag_of(a[1]) == bag_of(b[1])",
        ),
    ],
    "": [
        (
            REVERSI,
            "    best = []…choice(best)",
            "    moves = legal_moves(board, colour)\n    top = max(HARD[r][c] for r, c in moves)\n"
            "    return random.choice([(r, c) for r, c in moves if HARD[r][c] == top])",
        ),
        (WITH_LINE, DIRECTIONS, f"{LINES}    return found"),
        (WITH_LINE, "    # up\n…    # down\n", LINES.splitlines(keepends=True)[0]),
        (REVERSI, "len(others) > 0", "others"),
        (GAME2048, "    b = {}…return b", "    return {c + i: '' for i in '1234' for c in 'abcd'}"),
        ("print(4, f(1))", "print(4, f(1))", "SIZE = 4\nFIRST = f(1)\nprint(SIZE, FIRST)"),
        (
            "def f(g):\n return g.x\nf(games[0])",
            "g)",
            "x)",
            "g.x",
            "x",
            "f(games[0])",
            "game = games[0]\nf(game.x)",
        ),
        (GAME2048, "# gaps", "# Close the gaps."),
        (GAME2048, ": dict[str, str]", ": Board", *define("Board = dict[str, str]")),
        (GAME2048, "import random", "from random import choice, random", "random.", ""),
        (GAME2048, "score = score +", "score +="),
        (GAME2048, '"score: " + str(score)', 'f"score: {score}"'),
        (GAME2048, *define("def unused():\n return 1")),
        (GAME2048, *define("UNUSED = 1")),
        (GAME2048, PUT_LOOP, "    free = [k for k in b if b[k] == '']\n", "(tmp)", "(free)"),
        (REVERSI, "black > white", "white < black"),
        (REVERSI, "board[3][3] = WHITE", "board[3][3] = -BLACK"),
        (GAME2048, "copy.deepcopy(b)", "dict(b)"),
        (
            "def f(cards):\n i = 0\n for c in cards:\n  hands[i].append(c)\n"
            "  i += 1\n  if i == n:\n   i = 0",
            " i = 0\n for c in cards",
            " for i, c in enumerate(cards)",
            "[i]",
            "[i % n]",
            "\n  i += 1…   i = 0",
            "",
        ),
        ("if a > 0:\n f()\nelif a <= 0:\n g()", "elif a <= 0", "else"),
    ],
}
CASES = [
    pytest.param(expected, case[0], case[1:], id=f"{expected or 'nothing'} {number}")
    for expected, cases in EDITS.items()
    for number, case in enumerate(cases)
]


@pytest.mark.parametrize(("expected", "before", "replacements"), CASES)
def test_an_edit_gets_its_name(expected, before, replacements):
    assert name(before, edit(before, *replacements)) == expected


def test_every_name_has_an_example():
    assert set(NAMES) == set(EDITS) - {""}


def test_a_guard_clause_that_saves_a_call_inlines_nothing():
    start = "def out(p): return not p.hand\ndef turn(a, b):\n"
    before = f"{start} if not out(a) and not out(b): take()\n elif not out(a): wait()"
    after = f"{start} if out(a): return\n if not out(b): take()\n else: wait()"
    assert name(before, after) == "Guard Clauses"
    assert name(after, before) == ""


def test_a_renamed_parameter_with_an_alias_gets_no_name():
    plain, aliased = "def f(board):\n print(board)", "def f(b):\n board = b\n print(board)"
    assert name(plain, aliased) == name(aliased, plain) == ""


def test_emptying_a_loop_is_not_removing_dead_code():
    assert name("for x in xs:\n if x: f(x)", "for x in xs:\n pass") == ""


def test_an_extracted_comparison_may_also_replace_its_opposite():
    before = "def f(p, q):\n if len(p) == 1: g()\n if len(q) > 1: h()"
    after = "def out(p): return len(p) == 1\ndef f(p, q):\n if out(p): g()\n if not out(q): h()"
    assert name(before, after) == "Extract Function"
    assert name(before, edit(after, "h()", "k()")) == ""


def test_a_loop_that_calls_something_new_is_more_than_a_replaced_conditional():
    before, *replacements = EDITS["Replace Conditional with Loop"][0]
    after = edit(before, *replacements, "keys[i + n] == keys[i]", "repeats(keys, i, n)")
    assert name(before, after) != "Replace Conditional with Loop"


def mixtures():
    """Two edits with different names in one step, wherever both apply and both leave a mark."""
    for one, other in combinations((case.values for case in CASES if case.values[0]), 2):
        if one[0] == other[0] or one[1] != other[1]:
            continue
        try:
            after = edit(one[1], *one[2], *other[2])
            ast.parse(after)
            edit(one[1], *other[2], *one[2])
        except (ValueError, SyntaxError):
            continue
        yield f"{one[0]} {one[2][0][:30]!r} and {other[0]} {other[2][0][:30]!r}", one[1], after


def test_two_refactorings_at_once_get_no_name():
    found = {label: name(before, after) for label, before, after in mixtures()}
    assert len(found) > 100
    assert {label: given for label, given in found.items() if given} == {}


@pytest.mark.parametrize(
    "imports, prefix", [("import rules", "rules."), ("from rules import *", "")]
)
def test_a_function_moves_to_another_module_with_its_constants(imports, prefix):
    moved = "SIZE = 8\ndef area():\n return SIZE * SIZE\n"
    before = {"game.py": f"{moved}print(area())"}
    after = {"game.py": f"{imports}\nprint({prefix}area())", "rules.py": moved}
    assert name_refactoring(before, after) == "Move Function"
    assert name_refactoring(after, before) == "Move Function"


def test_a_module_is_renamed():
    before = {"game.py": "import a\na.f()", "a.py": "def f(): print(1)"}
    after = {"game.py": "import rules\nrules.f()", "rules.py": "def f(): print(1)"}
    assert name_refactoring(before, after) == "Rename"


DOUBLING = "".join(f" v{n + 1} = v{n} + v{n}\n" for n in range(60))
AWKWARD = [
    "",
    "x = " + "+".join(["a"] * 900),
    "N = 0\nx = 9 ** 9 ** 9 ** 9, 1 // N, 2 ** -1, [0] * 10**9",
    "x = 0x" + "f" * 9000,
    "if a: pass\n" + "elif b: f()\n" * 400,
    "def f(v0):\n return v0",
    f"def f(v0):\n{DOUBLING} return v60",
    "def f(): return f() + f()\ndef g(*a, **k): yield\nclass A: x: int\nf()",
    "async def f():\n async for a in b: await c\nmatch a:\n case {1: None, **r}: pass",
    "a, *b = c = 1, 2\n(x, y), z = (1, 2), 3\ntry: f(**{**a})\nexcept* E as e: raise",
]


@pytest.mark.parametrize("before", AWKWARD, ids=range(len(AWKWARD)))
def test_no_program_raises(before):
    assert all(name(before, after) in ("", *NAMES) for after in AWKWARD)
