"""Running a check so that no answer can take the notebook down with it."""

import os
import pickle
import select
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from io import BytesIO
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from gamelib.running.guard import Stopped, TooSlow, call_with_limit, captive, describe
from gamelib.running.seeding import seeded

T = TypeVar("T")
Work = Callable[[], Iterator[T]]

MEMORY_LIMIT = 2**30
"""Bytes that a forked check may use beyond what the notebook already holds."""


def can_fork() -> bool:
    """macOS has `fork`, but its system libraries do not survive one."""
    return sys.platform == "linux" and hasattr(os, "fork")


def isolated(work: Work[T], seconds: float) -> tuple[list[T], Stopped | None]:
    """Everything that `work` yielded, and why it was stopped if it did not finish."""
    return _in_child(work, seconds) if can_fork() else _in_thread(work, seconds)


def _in_thread(work: Work[T], seconds: float) -> tuple[list[T], Stopped | None]:
    events: list[T] = []
    try:
        with captive(), _no_display(), seeded(0):
            call_with_limit(lambda: events.extend(work()), seconds)
    except Stopped as stop:
        return events.copy(), stop
    except (Exception, SystemExit) as error:
        return events, Stopped(describe(error))
    return events, None


def _in_child(work: Work[T], seconds: float) -> tuple[list[T], Stopped | None]:
    reading, writing = os.pipe()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        child = os.fork()  # Python warns of the kernel's threads; the child touches none of them.
    if not child:
        _serve(work, writing, seconds)
    os.close(writing)
    try:
        data, in_time = _read(reading, time.monotonic() + seconds)
    finally:
        os.close(reading)
        _kill(child)
    events = list(_unpickled(data))
    if events and isinstance(events[-1], Stopped | None):
        return events[:-1], events[-1]
    died = Stopped("crashed Python: the process died")
    return events, died if in_time else TooSlow(f"was still running after {seconds:g} s")


def _serve(work: Work[T], pipe: int, seconds: float) -> NoReturn:
    """The child's whole life: send each event, then None or the reason for stopping."""
    try:
        _confine(seconds)
        with os.fdopen(pipe, "wb") as file, captive(), _no_display(), seeded(0):
            for event in _with_ending(work):
                file.write(pickle.dumps(event))
                file.flush()
    finally:
        os._exit(0)


def _with_ending(work: Work[T]) -> Iterator[T | Stopped | None]:
    try:
        yield from work()
    except BaseException as error:
        yield Stopped(describe(error))
    else:
        yield None


def _confine(seconds: float) -> None:
    import resource

    os.setpgid(0, 0)
    # Should the notebook be killed first, the alarm still ends this process.
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.alarm(int(seconds) + 2)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    with suppress(OSError, ValueError):  # A stricter limit may be in force already.
        held = int(Path("/proc/self/statm").read_bytes().split()[5]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_DATA, (held + MEMORY_LIMIT, held + MEMORY_LIMIT))


def _read(pipe: int, deadline: float) -> tuple[bytes, bool]:
    data = bytearray()
    poller = select.poll()
    poller.register(pipe)
    while (left := deadline - time.monotonic()) > 0 and poller.poll(left * 1000):
        if not (chunk := os.read(pipe, 1 << 16)):
            return bytes(data), True
        data += chunk
    return bytes(data), False


def _kill(child: int) -> None:
    for kill in os.killpg, os.kill:
        with suppress(ProcessLookupError):
            kill(child, signal.SIGKILL)
    with suppress(ChildProcessError):
        os.waitpid(child, 0)


def _unpickled(data: bytes) -> Iterator[Any]:
    file = BytesIO(data)
    with suppress(EOFError, pickle.UnpicklingError):  # A killed child may stop mid-event.
        while True:
            yield pickle.load(file)


def _no_display() -> AbstractContextManager[object]:
    """Keep an answer's `display` calls, one for each of 200 cases, off the page."""
    capture = sys.modules.get("IPython.utils.capture")
    return capture.capture_output(stdout=False, stderr=False) if capture else nullcontext()
