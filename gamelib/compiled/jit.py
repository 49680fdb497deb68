"""What the fast engines share: compiling with numba, and working on every core.

Importing this module imports numba, so only a fast engine does.
"""

import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import sha256
from inspect import getsource
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.types import unliteral
from numba.extending import is_jitted

from gamelib.host import CORES, is_unattended

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])
JobT = TypeVar("JobT")
ResultT = TypeVar("ResultT")

SETTINGS: dict[str, Any] = {"nogil": True, "no_cfunc_wrapper": True}

NOTICE = "Compiling a fast engine. This takes some seconds, and is kept for next time."


def compiled(function: FunctionT) -> FunctionT:
    """`function` as machine code, made at its first call and kept on disk.

    It lets go of Python's lock as it runs, so threads can run it side by side.
    """
    return compiled_with()(function)


def inlined(function: FunctionT) -> FunctionT:
    """Like `compiled`, for a small function that is copied into its callers to spare the call."""
    return compiled_with(forceinline=True)(function)


def compiled_with(**options: Any) -> Callable[[FunctionT], FunctionT]:
    """Like `compiled`, with more of `numba.njit`'s options, such as `inline="always"`."""

    def decorate(function: FunctionT) -> FunctionT:
        # Numba names its cache after the function, and looks for changes in that one file only.
        function.__qualname__ += f"_{_fingerprint(function)}"
        engine = numba.njit(**SETTINGS | options)(function)
        if is_jitted(engine):  # It is not when NUMBA_DISABLE_JIT is set, for debugging.
            _compile_once_for_all_constants(engine)
            # The cache goes in the package's folder, or else the user's, or else nowhere.
            with suppress(RuntimeError):
                engine.enable_caching()
        return cast(FunctionT, engine)

    return decorate


def across_cores(
    work: Callable[[JobT], ResultT], jobs: Iterable[JobT], threads: int = CORES
) -> list[ResultT]:
    """`work` done on each job, in threads that last only for this call, which makes forks safe.

    Ctrl-C drops the jobs that have not begun and waits for the others, so keep jobs short.

    >>> across_cores(abs, [-1, 2, -3])
    [1, 2, 3]
    """
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, jobs))


def _compile_once_for_all_constants(engine: Any) -> None:
    """Stop numba from compiling `engine` afresh for each constant that compiled code passes it.

    That is slow, and if `engine` is recursive, its copies crash when loaded from the cache.
    """
    resolve = engine.get_call_template
    engine.get_call_template = lambda kinds, named: resolve(tuple(map(unliteral, kinds)), named)


def _fingerprint(function: Callable[..., Any]) -> str:
    """A mark that changes with the module's name, and with the compiled code that it imports."""
    imported = {
        value.__module__: value.py_func.__qualname__.rpartition("_")[2]
        for value in function.__globals__.values()
        if is_jitted(value) and value.__module__ != function.__module__
    }
    sources = [mark + getsource(sys.modules[name]) for name, mark in sorted(imported.items())]
    return sha256("".join([function.__module__, *sources]).encode()).hexdigest()[:6]


class _Announcer(event.Listener):
    """Says, once, that an engine is being compiled. Loading one from the cache is silent."""

    has_spoken = False

    def on_start(self, started: Any) -> None:
        is_ours = started.data["dispatcher"].py_func.__module__.startswith("gamelib.")
        if is_ours and not self.has_spoken and not is_unattended():
            self.has_spoken = True
            print(NOTICE, file=sys.stderr, flush=True)

    def on_end(self, ended: Any) -> None:
        """The results speak for themselves."""


event.register("numba:compile", _Announcer())  # type: ignore[no-untyped-call]
