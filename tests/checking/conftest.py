"""A small chapter of its own, so that these tests do not depend on the course's."""

import pytest

from gamelib.checking import (
    Exercise,
    Matches,
    Mistake,
    complexity,
    registry,
    session,
    size,
    table_entries,
    unchanged_arguments,
)
from gamelib.core.picture import text_picture
from gamelib.running import forks

STARTER = """\
def tiles(row):
    kept = []
    if row[0] != 0:
        kept.append(row[0])
    if row[1] != 0:
        kept.append(row[1])
    if row[2] != 0:
        kept.append(row[2])
    if row[3] != 0:
        kept.append(row[3])
    return kept
"""
MODEL = "def tiles(row):\n    return [tile for tile in row if tile]\n"


def reference(row):
    return [tile for tile in row if tile]


def row_of(rng, length):
    return ([rng.choice([0, 2, 4, 8, 16]) for _ in range(length)],)


EXERCISES = [
    Exercise(
        "toy.tiles",
        "Drop the gaps",
        same_as_before=[
            Matches(
                "rows of four",
                reference,
                cases=[([0, 0, 0, 0],)],
                generate=lambda rng: row_of(rng, 4),
                draw=lambda row: text_picture(" ".join(map(str, row))),
                mistakes=[Mistake("The order is lost.", like=lambda row: sorted(reference(row)))],
            )
        ],
        new_rules=[Matches("any length", generate=lambda rng: row_of(rng, rng.randint(0, 12)))],
        design=[complexity(3), size(30)],
        keep=[unchanged_arguments([([2, 0, 4, 0],), ([2, 4, 2, 4],)]), table_entries(20)],
        hints=["First <hint>.", "Second `hint`."],
        seconds=2,
    ),
    Exercise(
        "toy.count",
        "Count the tiles",
        new_rules=[Matches("counts", cases=[([2, 0, 4, 0],), ([0, 0, 0, 0],)])],
        design=[size(8)],
        builds_on=["toy.tiles"],
    ),
]
SETUP = ("from gamelib import use", "solid = use('toy.tiles')")
CELLS = (
    registry.AnswerCell("toy.tiles", "tiles", STARTER, MODEL, SETUP[:1]),
    registry.AnswerCell(
        "toy.count",
        "count",
        "def count(row):\n    return row[0] + row[1] + row[2]",
        "def count(row):\n    return len(solid(row))",
        SETUP,
    ),
)


@pytest.fixture(autouse=True)
def toy_chapter(monkeypatch):
    chapter = registry.Chapter("99_toy", "Toy", CELLS, lambda: EXERCISES)
    monkeypatch.setitem(registry._chapters, chapter.name, chapter)
    monkeypatch.setattr(session, "passed", {})


@pytest.fixture(params=["as on this system", "as on Windows"])
def any_system(request, monkeypatch):
    if request.param == "as on Windows":
        monkeypatch.delattr("os.fork", raising=False)
        monkeypatch.delattr("signal.alarm", raising=False)
        assert not forks.can_fork()
