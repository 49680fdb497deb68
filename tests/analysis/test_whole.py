"""Measures of a whole program see through the lazy ways of lowering them."""

from functools import partial

import pytest

from gamelib.analysis import whole
from gamelib.workshops.reading import code_of

MAGIC = partial(whole.magic_numbers, plain=(0, 1, 2))
NAMES = partial(whole.poor_names, fine="i")


@pytest.mark.parametrize(
    ("measure", "source", "value"),
    [
        (whole.global_changes, "n = 0\ndef f():\n global n\n n += 1", 1),
        (whole.global_changes, "log = []\ndef f():\n log.append(1)\n log[0] = 2", 2),
        (whole.global_changes, "class Score:\n points = 0\ndef f():\n Score.points += 1", 1),
        (whole.global_changes, "log = []\ndef f(log, game):\n log.append(1)\n game.x = 2", 0),
        (whole.flag_arguments, "def f(end):\n if end == 0: print()\nf(1)", 1),
        (whole.flag_arguments, "def f(end):\n loud = end == 0\n if loud: print()\nf(end=1)", 1),
        (whole.flag_arguments, "def f(rows):\n if not rows: print()\nf([])", 0),
        (whole.most_parameters, "class A:\n def f(self, a, *, b): pass", 2),
        (whole.most_parameters, "def f(*args): pass\nf(1, 2, 3, 4)", 4),
        (whole.most_parameters, "def f(stuff):\n a, b, c, d = stuff", 4),
        (whole.most_parameters, "def f(square):\n row, column = square", 1),
        (MAGIC, "SIZE = 4\ndef f():\n return SIZE * 2", 0),
        (MAGIC, "TWENTY_TWO = 22\ndef f():\n return TWENTY_TWO * 7", 2),
        (NAMES, "def f(b2, flag):\n for i in b2: tmp = row = b2", 4),
        (whole.tricks, "def f(a):\n a and print(); return [1, 2][a > 0] + (a < 0) * 3", 4),
        (whole.tricks, "def f(a):\n return sum(b > 0 for b in a) if a else 0", 0),
        (whole.largest_statement, "TABLE = [1, 2, 3, 4, 5, 6]\nprint(1 + 2)", 5),
        (whole.largest_function, "def f():\n return 1\nprint(1)\nprint(2)", 6),
    ],
)
def test_a_measure(measure, source, value):
    assert measure(code_of({"main.py": source})).value == value
