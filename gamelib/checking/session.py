"""What this notebook has passed so far, and the stand-ins for what it has not."""

import linecache
import sys
from contextlib import redirect_stdout
from contextvars import ContextVar
from functools import cache
from io import StringIO
from itertools import count
from types import ModuleType
from typing import Any

from gamelib.analysis.sources import CELLS, OUR_PREFIX
from gamelib.checking.registry import AnswerCell, find

passed: dict[str, Any] = {}
"""The learner's answers, by exercise, whose latest check passed."""

lent: dict[str, list[Any]] = {}
"""Those that `use` has ever given out. A name keeps one even after a newer answer is checked."""

_offstage = ContextVar("offstage", default=False)
_numbers = count()


def use(exercise_id: str) -> Any:
    """Your answer to an exercise if its check passed, and otherwise the reference. Says which."""
    _, cell = find(exercise_id)
    if exercise_id in passed and not _offstage.get():
        print(f"Using your {cell.name}.")
        lent.setdefault(exercise_id, []).append(passed[exercise_id])
        return passed[exercise_id]
    stand_in = "reference" if cell.model else "starter's"
    print(f"Using the {stand_in} {cell.name}, until yours passes and you run this cell again.")
    return model(cell)


def accepted(exercise_id: str) -> list[Any]:
    """The learner's answers to an exercise that later ones may build on."""
    latest = [passed[exercise_id]] if exercise_id in passed else []
    return [*latest, *lent.get(exercise_id, [])]


@cache
def model(cell: AnswerCell) -> Any:
    """The model answer. Where that is private, the starter stands in."""
    return run_offstage(cell, cell.model or cell.starter, model_filename(cell))[cell.name]


def model_filename(cell: AnswerCell) -> str:
    """The file name that the model answer's functions carry."""
    return f"{OUR_PREFIX}model answer to {cell.id}>"


def run_offstage(cell: AnswerCell, source: str, filename: str = "") -> dict[str, Any]:
    """The names of a fresh notebook that ran its set-up cells, then `source` as the answer."""
    # Dataclasses and our own reader look a class's module up, so it has to be a real one.
    module = ModuleType(f"_offstage_{next(_numbers)}")
    sys.modules[module.__name__] = module
    token = _offstage.set(True)
    try:
        with redirect_stdout(StringIO()):
            for text in cell.setup:
                _run_cell(vars(module), text, "")
            _run_cell(vars(module), source, filename)
    finally:
        _offstage.reset(token)
    return vars(module)


def _run_cell(namespace: dict[str, Any], text: str, filename: str) -> None:
    filename = filename or f"{OUR_PREFIX}cell {next(_numbers)}>"
    linecache.cache[filename] = (len(text), None, text.splitlines(keepends=True), filename)
    namespace.setdefault(CELLS, []).append((filename, text))
    exec(compile(text, filename, "exec", dont_inherit=True), namespace)
