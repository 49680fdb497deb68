"""Marking one notebook: run its plan, and work round any step that kills the process."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from gamelib.checking import Exercise
from gamelib.checking.registry import AnswerCell, Chapter
from gamelib.checking.report import Status
from gamelib.grading.cells import definitions_of
from gamelib.grading.plan import Step, binds, reach
from gamelib.grading.results import Mark
from gamelib.grading.supervisor import Event, Supervisor
from gamelib.running.limits import CELL_SECONDS

MOST_STOPS = 5
"""After so many cells have had to be stopped, only those that an answer needs are run."""

Marked = tuple[Mark, str]
"""A mark, and its report as HTML."""
Ended = list[tuple[Step, Event]]


@dataclass(frozen=True)
class Marking:
    """A notebook's plan, ready to be carried out."""

    chapter: Chapter
    steps: Sequence[Step]
    timeout: float | None

    def run(self, supervisor: Supervisor) -> list[Marked]:
        """Each exercise's result. After a fatal step, a new process starts again without it."""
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
        needed = reach(answers, self.steps) if len(stops) >= MOST_STOPS else None
        steps = []
        for index, step in enumerate(self.steps):
            if stops.get(index) == 1 and step.code and not binds(step, answers):
                step = replace(step, code=definitions_of(step.code))
            elif index in stops or _is_settled(outcomes.get(index)):
                continue
            if step.exercise or needed is None or binds(step, needed):
                steps.append({"index": index, "seconds": self._seconds(step), **vars(step)})
        # A notebook that has defeated every attempt gets its checks and nothing else.
        steps = [s for s in steps if s["exercise"] or len(stops) < MOST_STOPS + len(answers)]
        return {"chapter": self.chapter.name, "recorded": self.chapter.recorded, "steps": steps}

    def _seconds(self, step: Step) -> float:
        own = self.chapter.exercises[step.exercise].seconds if step.exercise else CELL_SECONDS
        return self.timeout or own

    def _result(self, cell: AnswerCell, outcomes: dict[int, Event]) -> Marked:
        exercise = self.chapter.exercises[cell.id]
        ended = [(self.steps[index], outcome) for index, outcome in sorted(outcomes.items())]
        checks = [_marked(exercise, o) for step, o in ended if step.exercise == cell.id and _ran(o)]
        missing = _failure(exercise, f"No cell defines `{cell.name}`. Was its answer deleted?", {})
        mark, page = max(checks, key=_merit, default=(missing, ""))
        names = reach([cell.name], self.steps) if mark.status != Status.PASSED else set()
        faults = [(step, o) for step, o in ended if "cause" in o and binds(step, names)]
        faults = faults or ([] if checks else self._in_its_place(cell, ended))
        if not faults:
            return mark, page
        step, outcome = max(faults, key=lambda fault: binds(fault[0], [cell.name]))
        fault = f"Code cell {step.cell} {outcome['cause']}"
        if not checks or (mark.status == Status.NOT_ATTEMPTED and binds(step, [cell.name])):
            return replace(_failure(exercise, fault, outcome), mistake=_kind(outcome)), ""
        return replace(mark, message=f"{mark.message} ({fault})"), page

    def _in_its_place(self, cell: AnswerCell, ended: Ended) -> Ended:
        """The cell above an answer's check, if it failed before it defined anything."""
        above = [step for step, following in pairwise(self.steps) if following.exercise == cell.id]
        return [(step, o) for step, o in ended if step in above and step.code and "cause" in o]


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
