"""Showing code: one screen of it, with the rest folded."""

import inspect
from dataclasses import dataclass
from types import ModuleType
from typing import Any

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


def _source(thing: Any) -> str:
    if isinstance(thing, ModuleType):
        return inspect.getsource(thing).strip()
    if str(getattr(thing, "__module__", "")).startswith("gamelib.core"):
        return inspect.getsource(thing).rstrip()
    if not (definitions := read(thing).definitions):
        raise GameError(f"there is no source of {thing!r} to show")
    return definitions[0].source.listing
