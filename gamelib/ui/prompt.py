"""Asking a person at the terminal until the answer makes sense."""

import sys
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from gamelib.core import GameError
from gamelib.core.errors import one_line

T = TypeVar("T")


def ask(question: str, understand: Callable[[str], T]) -> T:
    """What `understand` makes of the first answer for which it raises no `GameError`."""
    while True:
        try:
            return understand(_read_line(question))
        except GameError as error:
            print(one_line(error))


def _read_line(question: str) -> str:
    try:
        line = input(question)
    except UnicodeDecodeError:
        raise GameError("that was not readable as text") from None
    if not sys.stdin.isatty():
        print(line)  # No terminal has echoed it.
    # A Japanese keyboard types wide letters, and PowerShell starts a pipe with a byte-order mark.
    return unicodedata.normalize("NFKC", line).replace("\ufeff", "").strip()
