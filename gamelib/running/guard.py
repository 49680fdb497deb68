"""Running a learner's code in this process without being held hostage by it."""

import builtins
import ctypes
import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import Any, NoReturn, TypeVar

T = TypeVar("T")

OUTPUT_LIMIT = 1_000_000
"""Characters that one call may print before it counts as printing without end."""


class Stopped(BaseException):
    """The code had to be stopped. Like `SystemExit`, this gets past `except Exception`."""


class TooSlow(Stopped):
    """The code was still running at its time limit."""


class Transcript(io.StringIO):
    """Collects what is printed, up to the limit."""

    def write(self, text: str) -> int:
        if self.tell() + len(text) > OUTPUT_LIMIT:
            raise Stopped("prints without end")
        return super().write(text)


_transcript: ContextVar[Transcript | None] = ContextVar("transcript", default=None)
_guards: list[object] = []


class _StandIn:
    """Acts as `tame` for captive code, and as `real` for a cell that runs at the same time."""

    def __init__(self, real: Any, tame: Callable[[], Any]) -> None:
        self._real, self._tame = real, tame

    def __getattr__(self, name: str) -> Any:
        return getattr(self._chosen(), name)

    def __call__(self, *arguments: Any) -> Any:
        return self._chosen()(*arguments)

    def _chosen(self) -> Any:
        return self._real if _transcript.get() is None else self._tame()


@contextmanager
def captive() -> Iterator[Transcript]:
    """Inside, printing is collected, `input()` is refused, and `exit()` spares the kernel."""
    _guards.append(guard := object())
    for namespace, name, tame in _hazards():
        if not isinstance(namespace[name], _StandIn):
            namespace[name] = _StandIn(namespace[name], tame)
    try:
        with fresh_transcript() as printed:
            yield printed
    finally:
        _guards.remove(guard)
        for namespace, name, _ in () if _guards else _hazards():
            if isinstance(namespace[name], _StandIn):
                namespace[name] = namespace[name]._real


@contextmanager
def fresh_transcript() -> Iterator[Transcript]:
    """Within `captive`, collect one call's printing apart from the rest."""
    token = _transcript.set(printed := Transcript())
    try:
        yield printed
    finally:
        _transcript.reset(token)


def call_with_limit(function: Callable[[], T], seconds: float) -> T:
    """What `function` returns or raises, or `TooSlow` if it takes longer than `seconds`.

    It runs in a thread, which needs neither `fork` nor signals and so works on Windows.
    """
    results: list[T] = []
    errors: list[BaseException] = []

    def work() -> None:
        try:
            results.append(function())
        except BaseException as error:
            errors.append(error)

    worker = threading.Thread(target=copy_context().run, args=[work], daemon=True)
    worker.start()
    try:
        worker.join(seconds)
    finally:
        if late := worker.is_alive():
            _stop(worker)
    if late:
        # The cause's traceback shows the line that was looping.
        raise TooSlow(f"was still running after {seconds:g} s") from next(iter(errors), None)
    if errors:
        raise errors[0]
    return results[0]


def describe(error: BaseException) -> str:
    """What the code did, in words that can follow its name.

    >>> describe(KeyError("a1"))
    "raised KeyError: 'a1'"
    """
    match error:
        case Stopped():
            return str(error)
        case SystemExit():
            return "tried to exit Python with exit() or sys.exit()"
        case RecursionError():
            return "calls itself without end (RecursionError)"
        case MemoryError():
            return "ran out of memory (MemoryError)"
    return f"raised {type(error).__name__}: {str(error)[:300]}".removesuffix(": ")


def _stop(worker: threading.Thread) -> None:
    def insist() -> None:
        # A bare `except` swallows one exception, and a sleeping thread sees none till it wakes.
        while worker.is_alive():
            thread = ctypes.c_ulong(worker.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(TooSlow))
            worker.join(0.005)

    threading.Thread(target=insist, daemon=True).start()
    worker.join(0.3)


def _refuse_input(*_: object) -> NoReturn:
    raise Stopped("waits for input(), and nobody can type here")


def _hazards() -> list[tuple[dict[str, Any], str, Callable[[], Any]]]:
    """Where each thing that captive code must not reach is kept, and what it gets instead."""
    notebook = vars(sys.modules["__main__"])
    hazards: list[tuple[dict[str, Any], str, Callable[[], Any]]] = [
        (vars(sys), "stdout", _transcript.get),
        (vars(sys), "stderr", _transcript.get),
        (vars(sys), "stdin", io.StringIO),
        (vars(builtins), "input", lambda: _refuse_input),
        (notebook, "input", lambda: _refuse_input),
        (notebook, "exit", lambda: sys.exit),
        (notebook, "quit", lambda: sys.exit),
    ]
    return [(namespace, name, tame) for namespace, name, tame in hazards if name in namespace]
