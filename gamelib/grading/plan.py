"""Which cells of a notebook to run, and where to check each answer."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from gamelib.checking.registry import Chapter
from gamelib.grading.cells import names_in, split_at_checks
from gamelib.grading.notebooks import Notebook


@dataclass(frozen=True)
class Step:
    """Either code to run or an exercise to check."""

    code: str = ""
    exercise: str = ""
    cell: int = 0
    """Which of the notebook's code cells it came from, counting from 1."""


def plan(notebook: Notebook, chapter: Chapter, untouched: Notebook) -> list[Step]:
    """The student's own cells, the course's cells that they need, and the checks.

    An answer is checked at its check cell, and again at the end if it may have changed since.
    """
    answers = {cell.id: cell.name for cell in chapter.cells}
    steps: list[Step] = []
    for number, source in enumerate(notebook.code, start=1):
        for code, exercise in split_at_checks(source):
            steps += [Step(code=code, cell=number)] if code.strip() else []
            steps += [Step(exercise=exercise, cell=number)] if exercise in answers else []
    shows = set(map(_without_our_imports, set(untouched.code) - untouched.setup))
    own = {step.code for step in steps if _without_our_imports(step.code) not in shows}
    needed = reach([*answers.values(), *(n for c in own for n in names_in(c).needed)], steps)
    steps = [step for step in steps if step.code in own or binds(step, needed)]
    return steps + [
        Step(exercise=exercise)
        for exercise, name in answers.items()
        if _may_have_changed(exercise, reach([name], steps), steps)
    ]


def reach(names: Iterable[str], steps: Sequence[Step]) -> set[str]:
    """`names`, and every name that the cells which define them need in turn."""
    found = set(names)
    waiting = [names_in(step.code) for step in steps]
    while ready := [cell for cell in waiting if cell.bound & found]:
        waiting = [cell for cell in waiting if not cell.bound & found]
        found.update(*(cell.needed for cell in ready))
    return found


def binds(step: Step, names: Collection[str]) -> bool:
    """Whether a step defines or changes any of `names`."""
    return not names_in(step.code).bound.isdisjoint(names)


def _without_our_imports(code: str) -> str:
    """A cell of the course's is the same cell in a release that imports from other paths."""
    return re.sub(r"(?m)^from gamelib\b.*\n*", "", code) or code


def _may_have_changed(exercise: str, names: Collection[str], steps: Sequence[Step]) -> bool:
    checks = [index for index, step in enumerate(steps) if step.exercise == exercise]
    return not checks or any(binds(step, {*names, "*"}) for step in steps[checks[-1] :])
