"""Running a whole program in a notebook. Some read `input()`, and one never ends."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextvars import copy_context
from functools import partial
from typing import TextIO

from gamelib.running.console import Console, attached
from gamelib.running.errors import Stopped
from gamelib.running.seeding import seeded

__all__ = ["run_original"]

LONGEST_LINE = 1000


class _Screen(io.TextIOBase):
    """Passes text on, leaving out the first `skip` lines, until `limit` lines have gone by."""

    def __init__(self, out: TextIO, limit: int, skip: int) -> None:
        self._show, self._flush = out.write, out.flush
        self.limit, self.skip = limit, skip
        self.lines = self.column = 0

    def write(self, text: str) -> int:
        for piece in text.splitlines(keepends=True):
            if self.lines >= self.limit:
                raise Stopped(f"still running after {self.limit:,} lines")
            if self.lines >= self.skip:
                self._show(piece)
            self.column += len(piece)
            if piece.endswith("\n") or self.column > LONGEST_LINE:
                self.lines, self.column = self.lines + 1, 0
        return len(text)

    def flush(self) -> None:
        self._flush()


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
    if typed is None:
        real_input = partial(copy_context().run, input)  # It keeps the caller's own console.
        keyboard = partial(_ask_person, screen, max_lines, real_input)
    else:
        keyboard = partial(_type_next, screen, iter(typed))
    if skip:
        print(f"[{skip:,} lines not shown]")
    try:
        with seeded(seed), attached(Console(screen, input=keyboard)):
            function()
    except Stopped as reason:
        print("\n" * bool(screen.column) + f"[stopped: {reason}]")
    except (KeyboardInterrupt, EOFError):
        print("\n[stopped]")
    except SystemExit:
        pass  # The program's way of ending must not end the notebook's kernel.


def _type_next(screen: _Screen, answers: Iterator[str], prompt: object = "") -> str:
    screen.write(str(prompt))
    if (answer := next(answers, None)) is None:
        raise Stopped("nothing more to type")
    screen.write(f"{answer}\n")
    return str(answer)


def _ask_person(
    screen: _Screen, allowance: int, ask: Callable[[object], str], prompt: object = ""
) -> str:
    screen.limit = screen.lines + allowance
    try:
        return ask(prompt)
    except NotImplementedError:  # A notebook that is run by a program has no keyboard.
        raise Stopped("there is no keyboard here") from None
