"""Players written by someone else: loading them, seating them, and saying how they failed."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from gamelib.core.errors import GameError
from gamelib.core.player import Player
from gamelib.core.text import read_text
from gamelib.running import guard

FILE_LIMIT = 1_000_000
LONGEST_REASON = 300


class Guest(Player):
    """Stands in for a function, or an object that has `select` but is no `Player`."""

    def __init__(self, guest: Any) -> None:
        self.guest = guest
        self.name = str(getattr(guest, "name", getattr(guest, "__name__", type(guest).__name__)))
        self.is_computer = getattr(guest, "is_computer", True)
        if isinstance(rng := getattr(guest, "rng", None), Random):
            self.rng = rng

    def select(self, view: Any) -> Any:
        return getattr(self.guest, "select", self.guest)(view)

    def learn(self, result: float, /) -> None:
        if hasattr(self.guest, "learn"):
            self.guest.learn(result)


def adopt(thing: object) -> Player:
    """`thing` as a `Player`."""
    if isinstance(thing, Player):
        return thing
    if not callable(getattr(thing, "select", thing)):
        kind = type(thing).__name__
        raise GameError(f"a player needs a select(view) method, and this {kind} has none")
    return Guest(thing)


def load_object(path: Path, name: str) -> object:
    """Run a Python file, and return what it calls `name`."""
    source = read_text(path, FILE_LIMIT)
    module = ModuleType(f"gamelib_guest_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # Dataclasses look their module up by name.
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # As for any script, its neighbours can be imported.
    with blame(f"cannot load {path}"):
        exec(compile(source, str(path), "exec"), vars(module))
    if not hasattr(module, name):
        raise GameError(f"{path} defines nothing called {name}")
    return getattr(module, name)


@contextmanager
def blame(what: str) -> Iterator[None]:
    """Turn whatever someone else's code raises into a `GameError` that starts with `what`."""
    try:
        yield
    except (Exception, SystemExit) as error:
        raise GameError(f"{what}: {describe(error)}") from error


def describe(error: BaseException) -> str:
    """An error as a line that stands alone. The game's own refusals speak for themselves.

    >>> describe(KeyError("a1"))
    "KeyError: 'a1'"
    """
    is_refusal = isinstance(error, GameError)
    return one_line(error if is_refusal else guard.describe(error).removeprefix("raised "))


def one_line(text: object) -> str:
    """A message that may quote anything at all, cut down to one short line."""
    line = " ".join(str(text).split())
    return line if len(line) <= LONGEST_REASON else f"{line[:LONGEST_REASON]}…"
