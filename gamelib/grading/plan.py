"""Which cells of a notebook to run, and where to check each answer."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from gamelib.analysis.scopes import EVERYTHING, names_in_cell
from gamelib.checking.registry import Chapter
from gamelib.grading.cells import split_at_checks
from gamelib.grading.notebooks import Notebook


@dataclass(frozen=True)
class Task:
    """Either code to run or an exercise to check."""

    code: str = ""
    exercise: str = ""
    cell: int = 0
    """Which of the notebook's code cells it came from, counting from 1."""


def plan(notebook: Notebook, chapter: Chapter, untouched: Notebook) -> list[Task]:
    """The student's own cells, the course's cells that they need, and the checks.

    An answer is checked at its check cell, and again at the end if it may have changed since.
    """
    answers = {cell.id: cell.name for cell in chapter.cells}
    tasks: list[Task] = []
    for number, source in enumerate(notebook.code, start=1):
        for code, exercise in split_at_checks(source):
            tasks += [Task(code=code, cell=number)] if code.strip() else []
            tasks += [Task(exercise=exercise, cell=number)] if exercise in answers else []
    shows = set(map(_without_our_imports, set(untouched.code) - untouched.setup))
    own = {task.code for task in tasks if _without_our_imports(task.code) not in shows}
    needed = reach([*answers.values(), *(n for c in own for n in _needs(c))], tasks)
    tasks = [task for task in tasks if task.code in own or binds(task, needed)]
    return tasks + [
        Task(exercise=exercise)
        for exercise, name in answers.items()
        if _may_have_changed(exercise, reach([name], tasks), tasks)
    ]


def reach(names: Iterable[str], tasks: Sequence[Task]) -> set[str]:
    """`names`, and every name that the cells which define them need in turn."""
    found = set(names)
    waiting = list(tasks)
    while ready := [task for task in waiting if binds(task, found)]:
        waiting = [task for task in waiting if not binds(task, found)]
        found.update(*(_needs(task.code) for task in ready))
    return found


def binds(task: Task, names: Collection[str]) -> bool:
    """Whether a task defines or changes any of `names`."""
    found = names_in_cell(task.code)
    return not (found.bound.isdisjoint(names) and found.changed.isdisjoint(names))


def _needs(code: str) -> set[str]:
    found = names_in_cell(code)
    return {*found.needed, *found.shadowed, *found.changed}


def _without_our_imports(code: str) -> str:
    """A cell of the course's is the same cell in a release that imports from other paths."""
    return re.sub(r"(?m)^from gamelib\b.*\n*", "", code) or code


def _may_have_changed(exercise: str, names: Collection[str], tasks: Sequence[Task]) -> bool:
    checks = [index for index, task in enumerate(tasks) if task.exercise == exercise]
    return not checks or any(binds(task, {*names, EVERYTHING}) for task in tasks[checks[-1] :])
