"""An answer is read with all that it uses, wherever in a notebook that was defined."""

import pytest
from IPython.core.interactiveshell import InteractiveShell

from gamelib import measure
from gamelib.analysis import measures
from gamelib.analysis.reading import read


@pytest.fixture(params=[True, False], ids=["with history", "without history"])
def notebook(request, monkeypatch):
    import sys

    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    shell = InteractiveShell()

    def run(*cells):
        for cell in cells:
            shell.run_cell(cell, store_history=request.param).raise_error()
        return read(shell.user_ns["answer"], "answer", shell.user_ns)

    return run


def names(code):
    assert not code.unreadable
    return sorted(each.name for each in code.definitions)


def test_helpers_classes_and_tables_in_other_cells(notebook):
    code = notebook(
        "from dataclasses import dataclass\nfrom enum import Enum\nfrom functools import cache",
        "class Suit(Enum):\n    RED = 1",
        "@dataclass(frozen=True)\nclass Card:\n    rank: int\n    suit: object = Suit.RED",
        "\n\n%config Completer.use_jedi = False\n@cache\ndef low(n):\n    return Card(n)",
        "def unused():\n    pass",
        "MAKERS = {}\nfor n in range(3):\n    MAKERS[n] = low",
        "class answer:\n    def deal(self, unused):\n        return MAKERS[unused](2)",
    )
    assert names(code) == ["Card", "MAKERS", "MAKERS", "Suit", "answer", "low"]


def test_the_latest_definition_counts(notebook):
    code = notebook("class A:\n    x = 1", "class A:\n    x = 2", "answer = A | None")
    assert "x = 2" in code.listing
    assert "x = 1" not in code.listing


def test_closures_partials_and_defaults_are_followed(notebook):
    code = notebook(
        "def one():\n    return 1",
        "def two(f=one):\n    return f()",
        "def make(g):\n    return lambda: g()",
        "from functools import partial\nanswer = partial(make(two))",
    )
    assert names(code) == ["answer", "make", "one", "two"]


def test_words_for_readers_cost_nothing():
    def bare(row):
        return row

    def dressed(row: list[int]) -> list[int]:
        """Says what it does."""
        return row  # and why

    assert measure(bare) == measure(dressed)


def test_known_measures():
    def ladder(row):
        for tile in row:
            if tile == 2 and row[0] > 1:
                row.append(row[1] + row[2])
            elif tile == 4 and row[1] < 3:
                row.append(row[2] - row[3])

    found = measure(ladder)
    assert (found.complexity, found.nesting, found.repeats) == (6, 2, 1)
    assert measures.repeats(read(ladder)).spot.text.startswith("elif tile == 4")


def test_a_decision_cannot_hide_inside_an_expression():
    assert measure(lambda x: [1 if x else 2][0 if x else -1] + (3 if x else 4)).complexity >= 3
