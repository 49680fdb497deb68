"""Running a learner's code in this process without being held hostage by it."""

import builtins
import ctypes
import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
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


@contextmanager
def captive() -> Iterator[Transcript]:
    """Inside, printing is collected, `input()` is refused, and `exit()` spares the kernel."""
    printed = Transcript()
    notebook = vars(sys.modules["__main__"])
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(printed))
        stack.enter_context(redirect_stderr(printed))
        stack.enter_context(_swapped(vars(sys), stdin=io.StringIO()))
        stack.enter_context(_swapped(vars(builtins), input=_refuse_input))
        stack.enter_context(_swapped(notebook, input=_refuse_input, exit=sys.exit, quit=sys.exit))
        yield printed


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

    worker = threading.Thread(target=work, daemon=True)
    worker.start()
    try:
        worker.join(seconds)
    finally:
        if late := worker.is_alive():
            _stop(worker)
    if late:
        raise TooSlow(f"was still running after {seconds:g} s")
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


@contextmanager
def _swapped(namespace: dict[str, Any], **values: Any) -> Iterator[None]:
    saved = {name: namespace[name] for name in values if name in namespace}
    namespace.update({name: values[name] for name in saved})
    try:
        yield
    finally:
        namespace.update(saved)
