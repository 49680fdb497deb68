"""Running an original in a notebook. Some read `input()`, and one never ends."""

import builtins
import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TextIO

from gamelib.running.seeding import seeded

__all__ = ["run_original"]

LONGEST_LINE = 1000


class _Stopped(BaseException):
    """Not an `Exception`, so that a program's own `except Exception` lets it through."""


class _Screen(io.TextIOBase):
    """Passes text on, leaving out the first `skip` lines, until `limit` lines have gone by."""

    def __init__(self, out: TextIO, limit: int, skip: int) -> None:
        self.out, self.limit, self.skip = out, limit, skip
        self.lines = self.column = 0

    def write(self, text: str) -> int:
        for piece in text.splitlines(keepends=True):
            if self.lines >= self.limit:
                raise _Stopped(f"still running after {self.limit:,} lines")
            if self.lines >= self.skip:
                self.out.write(piece)
            self.column += len(piece)
            if piece.endswith("\n") or self.column > LONGEST_LINE:
                self.lines, self.column = self.lines + 1, 0
        return len(text)

    def flush(self) -> None:
        self.out.flush()


def run_original(
    function: Callable[[], object],
    typed: Iterable[str] | None = (),
    *,
    max_lines: int = 200,
    seed: int | None = 0,
    skip: int = 0,
) -> None:
    """Call `function`, answering each `input()` from `typed`, or from you if that is `None`.

    It is stopped when `typed` runs out, or once it has printed `max_lines` lines since you last
    typed anything. The first `skip` lines are not shown.

    >>> def echo():
    ...     while True:
    ...         print(input("Say: ").upper())
    >>> run_original(echo, ["hello"])
    Say: hello
    HELLO
    Say:
    [stopped: nothing more to type]
    """
    screen = _Screen(sys.stdout, max_lines, skip)
    keyboard = _person(screen) if typed is None else _script(iter(typed))
    if skip:
        print(f"[{skip:,} lines not shown]")
    try:
        with seeded(seed), _keyboard(keyboard), redirect_stdout(screen):
            function()
    except _Stopped as reason:
        print("\n" * bool(screen.column) + f"[stopped: {reason}]")
    except (KeyboardInterrupt, EOFError):
        print("\n[stopped]")
    except SystemExit:
        pass  # The program's way of ending must not end the notebook's kernel.


def _script(answers: Iterator[str]) -> Callable[[object], str]:
    def ask(prompt: object = "") -> str:
        print(prompt, end="")
        if (answer := next(answers, None)) is None:
            raise _Stopped("nothing more to type")
        print(answer)
        return str(answer)

    return ask


def _person(screen: _Screen) -> Callable[[object], str]:
    real_input, allowance = builtins.input, screen.limit

    def ask(prompt: object = "") -> str:
        screen.limit = screen.lines + allowance
        with redirect_stdout(screen.out):
            try:
                return real_input(prompt)
            except NotImplementedError:  # A notebook that is run by a program has no keyboard.
                raise _Stopped("there is no keyboard here") from None

    return ask


@contextmanager
def _keyboard(ask: Callable[[object], str]) -> Iterator[None]:
    real_input = builtins.input
    vars(builtins)["input"] = ask
    try:
        yield
    finally:
        builtins.input = real_input
