"""Showing code: one screen of it, with the rest folded."""

import inspect
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from gamelib.analysis.objects import is_shared
from gamelib.analysis.reading import read
from gamelib.checking.pages import render
from gamelib.core import GameError

SCREEN = 30


@dataclass(frozen=True)
class Column:
    """Code under a caption."""

    caption: str
    source: str
    lines: int = SCREEN

    @property
    def shown(self) -> str:
        """The first screen."""
        return "\n".join(self.source.splitlines()[: self.lines])

    @property
    def pixels(self) -> int:
        """The width that its longest line needs. Columns that do not both fit are stacked."""
        return 20 + round(7.3 * max(map(len, self.source.splitlines()), default=0))

    @property
    def folded(self) -> str:
        """The rest."""
        return "\n".join(self.source.splitlines()[self.lines :])


@dataclass(frozen=True, repr=False)
class Listing:
    """Columns of code, side by side."""

    columns: tuple[Column, ...]

    def __repr__(self) -> str:
        return "\n\n".join(f"{column.caption}\n{column.source}".strip() for column in self.columns)

    def _repr_html_(self) -> str:
        return render("listing.html", columns=self.columns)


def show_source(*things: Any, lines: int = SCREEN) -> Listing:
    """The source of functions, classes or modules, folded after so many `lines`."""
    return Listing((Column("", "\n\n\n".join(map(_source, things)), lines),))


def _source(subject: Any) -> str:
    if isinstance(subject, ModuleType):
        return inspect.getsource(subject).strip()
    if is_shared(getattr(inspect.getmodule(subject), "__file__", None) or ""):
        return inspect.getsource(subject).rstrip()
    if not (definitions := read(subject).definitions):
        raise GameError(f"there is no source of {subject!r} to show")
    return definitions[0].source.listing
