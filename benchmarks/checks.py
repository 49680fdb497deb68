"""How long a check takes, over every exercise: `python -m benchmarks.checks`.

The peer is Hypothesis, finding and shrinking one wrong `slide_row` in the same run.
"""

import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from statistics import median
from textwrap import dedent

from hypothesis import find, settings, strategies

import gamelib.exercises  # noqa: F401 - registers the chapters
from gamelib.checking import attempt, registry
from gamelib.game2048 import slide_row


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def shown(exercise_id: str, source: str) -> str:
    return attempt(exercise_id, source)._repr_html_()


def peer() -> object:
    rows = strategies.lists(strategies.sampled_from([0, 2, 4, 8]), min_size=4, max_size=4)
    return find(rows, lambda row: 16 in slide_row(row), settings=settings(database=None))


def main() -> None:
    passing, failing = {}, {}
    for chapter in registry.chapters():
        answers = import_module(f"tests.exercises.chapter{chapter.name[:2]}").ANSWERS
        for cell in chapter.cells:
            # Each is the exercise's first check, so loading and generating cases are included.
            passing[cell.id] = seconds(partial(shown, cell.id, cell.model))
            wrong = dedent(answers[cell.id].wrong[0][0])
            failing[cell.id] = seconds(partial(shown, cell.id, wrong))
    hypothesis = median(seconds(peer) for _ in range(5))
    print(f"{len(passing)} exercises; Hypothesis takes {hypothesis:.3f} s")
    for name, times, target in ("passing", passing, 0.3), ("failing", failing, 2):
        middle = median(times.values())
        slowest = sorted(times.items(), key=lambda item: -item[1])[:5]
        print(f"{name}: median {middle:.3f} s (target {target}), {middle / hypothesis:.2f} × peer")
        print("  slowest:", ", ".join(f"{id_} {taken:.2f} s" for id_, taken in slowest))


if __name__ == "__main__":
    main()
