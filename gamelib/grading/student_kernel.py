"""The inside of a student's process: their cells in an IPython shell, and our checks."""

import faulthandler
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from gamelib.checking import registry
from gamelib.checking.judging import judge
from gamelib.grading.results import Mark
from gamelib.running.console import Output, silenced
from gamelib.running.errors import what_happened
from gamelib.running.limits import CELL_OUTPUT
from gamelib.running.seeding import reseed

TOO_MUCH_OUTPUT = f"printed past the output limit of {CELL_OUTPUT // 10**6} MB"
GRACE = 30
"""Seconds past a task's limit at which this process ends itself, should the grader be gone."""

Event = dict[str, Any]


class Shell(InteractiveShell):
    """IPython with nobody watching."""

    def enable_gui(self, gui: object = None) -> None:
        """`%matplotlib inline` is welcome, and there is no window to open."""

    def showtraceback(self, *arguments: object, **options: object) -> None:
        """An error is reported from the cell's result instead."""


def new_shell() -> Shell:
    """A shell that keeps no history file, draws nothing and installs nothing."""
    config = Config(
        HistoryManager={"enabled": False},
        InteractiveShell={"ast_node_interactivity": "none"},
    )
    shell: Any = Shell.instance(config=config)
    shell.display_formatter.active_types = ["text/plain"]
    for installer in "pip", "conda", "uv":
        shell.register_magic_function(lambda line: None, "line", installer)
    shell.run_cell("pass")  # What the first cell loads, every student then finds loaded.
    ready: Shell = shell
    return ready


def run_tasks(shell: Shell, tasks: list[dict[str, Any]]) -> Iterator[Event]:
    """Carry out a plan, announcing each task before it starts."""
    reseed(0)
    passed = set()
    for task in tasks:
        if task["exercise"] in passed:
            continue
        yield {"starting": task["index"]}
        faulthandler.dump_traceback_later(task["seconds"] + GRACE, exit=True, file=2)
        outcome = _check(shell, task) if task["exercise"] else _run(shell, task["code"])
        faulthandler.cancel_dump_traceback_later()
        if outcome.get("mark", {}).get("status") == "passed":
            passed.add(task["exercise"])
        yield {"finished": task["index"], **outcome}


def _run(shell: Shell, code: str) -> Event:
    with silenced(Output(CELL_OUTPUT, TOO_MUCH_OUTPUT)):
        result = shell.run_cell(code, store_history=True)  # type: ignore[no-untyped-call]
    error = result.error_before_exec or result.error_in_exec
    return {} if error is None else {"cause": what_happened(error)}


def _check(shell: Shell, task: dict[str, Any]) -> Event:
    _, cell = registry.find(task["exercise"])
    if cell.name not in shell.user_ns:
        return {}
    report = judge(cell.id, shell.user_ns[cell.name], shell.user_ns, task["seconds"])
    mark = Mark(
        cell.id, report.status, report.score, report.max_score, report.message, report.mistake
    )
    return {"mark": asdict(mark), "page": report._repr_html_()}
