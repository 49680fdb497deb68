"""What differs between two versions of a program."""

from collections.abc import Iterator
from difflib import SequenceMatcher, unified_diff
from typing import NamedTuple

from gamelib.workshops.program import Program, modules_in_use


class Cost(NamedTuple):
    """How much a change touched."""

    lines: int
    places: int
    """Each is a stretch of lines with no untouched code among them."""

    def __str__(self) -> str:
        lines, places = ("" if number == 1 else "s" for number in self)
        return f"{self.lines} line{lines} in {self.places} place{places}"


def cost(before: Program, after: Program) -> Cost:
    r"""The lines that were added, altered or removed. Blank lines, comments and tests are free.

    >>> print(cost({"main.py": "a = 1\nb = 2\nc = 3"}, {"main.py": "a = 0\n\nb = 2\nc = 0\nd = 0"}))
    3 lines in 2 places
    """
    old, new = modules_in_use(before), modules_in_use(after)
    stretches = [
        max(old_end - old_start, new_end - new_start)
        for name in old.keys() | new.keys()
        for kind, old_start, old_end, new_start, new_end in SequenceMatcher(
            None, _code(old.get(name, "")), _code(new.get(name, "")), autojunk=False
        ).get_opcodes()
        if kind != "equal"
    ]
    return Cost(sum(stretches), len(stretches))


def diff(before: Program, after: Program) -> Iterator[tuple[str, list[str]]]:
    """Each file that differs, with the lines of its unified diff."""
    for name in sorted(before.keys() | after.keys()):
        old, new = (program.get(name, "").splitlines() for program in (before, after))
        if lines := list(unified_diff(old, new, n=2, lineterm=""))[2:]:
            yield name, lines


def _code(text: str) -> list[str]:
    lines = map(str.strip, text.splitlines())
    return [line for line in lines if line and not line.startswith("#")]
