"""The four standard measures of any code."""

from dataclasses import dataclass
from typing import Any

from gamelib.analysis import measures
from gamelib.analysis.code import Code
from gamelib.analysis.reading import read
from gamelib.checking.session import use
from gamelib.core import GameError


@dataclass(frozen=True)
class Summary:
    """How hard some code is to read, helpers included."""

    complexity: int
    size: int
    nesting: int
    repeats: int

    @classmethod
    def of(cls, code: Code) -> "Summary":
        """The measures of code that has been read."""
        wanted = measures.complexity, measures.size, measures.nesting, measures.repeats
        return cls(*(each(code).value for each in wanted))

    def __repr__(self) -> str:
        return (
            f"complexity {self.complexity}, size {self.size}, "
            f"nesting {self.nesting}, repeated blocks {self.repeats}"
        )


def measure(*things: Any) -> Summary:
    """The complexity, size, nesting and repeats of functions or classes, with their helpers."""
    return Summary.of(code_of(things))


def code_of(things: tuple[Any, ...]) -> Code:
    """The code of some functions or classes, with their helpers."""
    # A helper that came from `use` counts, but the machinery that fetched it does not.
    code = read(things, given=[use])
    if not code.definitions:
        raise GameError("there is no source to measure: pass a function or a class, not its result")
    return code
