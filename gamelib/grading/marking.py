"""Marking one notebook: run its plan, and work round any task that kills the process."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from gamelib.checking import Exercise
from gamelib.checking.registry import AnswerCell, Chapter
from gamelib.checking.report import Status
from gamelib.grading.cells import definitions_of
from gamelib.grading.plan import Task, binds, reach
from gamelib.grading.results import Mark
from gamelib.grading.supervisor import Event, Supervisor
from gamelib.running.limits import CELL_SECONDS

MOST_STOPS = 5
"""After so many cells have had to be stopped, only those that an answer needs are run."""

Marked = tuple[Mark, str]
"""A mark, and its report as HTML."""
Ended = list[tuple[Task, Event]]


@dataclass(frozen=True)
class Marking:
    """A notebook's plan, ready to be carried out."""

    chapter: Chapter
    tasks: Sequence[Task]
    timeout: float | None

    @property
    def facts(self) -> object:
        """All that the marks depend on, but for `gamelib` itself."""
        return self.chapter.name, self.chapter.recorded, self.timeout, self.tasks

    def run(self, supervisor: Supervisor) -> list[Marked]:
        """Each exercise's result. After a fatal task, a new process starts again without it."""
        outcomes: dict[int, Event] = {}
        stops: dict[int, int] = {}
        while True:
            events = list(supervisor.run(self._job(outcomes, stops)))
            outcomes |= {e["finished"]: e for e in events if e["finished"] not in stops}
            if not (events and events[-1].get("fatal")):
                return [self._result(cell, outcomes) for cell in self.chapter.cells]
            stops[events[-1]["finished"]] = stops.get(events[-1]["finished"], 0) + 1

    def _job(self, outcomes: dict[int, Event], stops: dict[int, int]) -> dict[str, Any]:
        answers = [cell.name for cell in self.chapter.cells]
        needed = reach(answers, self.tasks) if len(stops) >= MOST_STOPS else None
        tasks = []
        for index, task in enumerate(self.tasks):
            if stops.get(index) == 1 and task.code and not binds(task, answers):
                task = replace(task, code=definitions_of(task.code))
            elif index in stops or _is_settled(outcomes.get(index)):
                continue
            if task.exercise or needed is None or binds(task, needed):
                tasks.append({"index": index, "seconds": self._seconds(task), **vars(task)})
        # A notebook that has defeated every attempt gets its checks and nothing else.
        tasks = [s for s in tasks if s["exercise"] or len(stops) < MOST_STOPS + len(answers)]
        return {"chapter": self.chapter.name, "recorded": self.chapter.recorded, "tasks": tasks}

    def _seconds(self, task: Task) -> float:
        own = self.chapter.exercises[task.exercise].seconds if task.exercise else CELL_SECONDS
        return self.timeout or own

    def _result(self, cell: AnswerCell, outcomes: dict[int, Event]) -> Marked:
        exercise = self.chapter.exercises[cell.id]
        ended = [(self.tasks[index], outcome) for index, outcome in sorted(outcomes.items())]
        checks = [_marked(exercise, o) for task, o in ended if task.exercise == cell.id and _ran(o)]
        missing = _failure(exercise, f"No cell defines `{cell.name}`. Was its answer deleted?", {})
        mark, page = max(checks, key=_merit, default=(missing, ""))
        names = reach([cell.name], self.tasks) if mark.status != Status.PASSED else set()
        faults = [(task, o) for task, o in ended if "cause" in o and binds(task, names)]
        faults = faults or ([] if checks else self._in_its_place(cell, ended))
        if not faults:
            return mark, page
        task, outcome = max(faults, key=lambda fault: binds(fault[0], [cell.name]))
        fault = f"Code cell {task.cell} {outcome['cause']}"
        if not checks or (mark.status == Status.NOT_ATTEMPTED and binds(task, [cell.name])):
            return replace(_failure(exercise, fault, outcome), mistake=_kind(outcome)), ""
        return replace(mark, message=f"{mark.message} ({fault})"), page

    def _in_its_place(self, cell: AnswerCell, ended: Ended) -> Ended:
        """The cell above an answer's check, if it failed before it defined anything."""
        above = [task for task, following in pairwise(self.tasks) if following.exercise == cell.id]
        return [(task, o) for task, o in ended if task in above and task.code and "cause" in o]


def _ran(outcome: Event) -> bool:
    return "mark" in outcome or "cause" in outcome


def _is_settled(outcome: Event | None) -> bool:
    """A check that has failed need not run again. One that passed must, for `use`."""
    return bool(outcome and "mark" in outcome and outcome["mark"]["status"] != Status.PASSED)


def _marked(exercise: Exercise, outcome: Event) -> Marked:
    if "mark" in outcome:
        return Mark(**outcome["mark"]), outcome["page"]
    return _failure(exercise, f"Your code {outcome['cause']}", outcome), ""


def _failure(exercise: Exercise, message: str, outcome: Event) -> Mark:
    status = Status.TIMEOUT if outcome.get("timeout") else Status.ERROR
    return Mark(exercise.id, str(status), 0, exercise.max_score, message, message)


def _kind(outcome: Event) -> str:
    return f"The answer's cell {outcome['cause'].partition(':')[0]}"


def _merit(marked: Marked) -> tuple[bool, int, bool]:
    mark, _ = marked
    return mark.status == Status.PASSED, mark.score, mark.status != Status.NOT_ATTEMPTED
