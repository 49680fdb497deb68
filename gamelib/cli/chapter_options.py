"""The options by which a teacher says which chapters are meant."""

from pathlib import Path
from typing import Annotated

import typer

import gamelib.exercises  # noqa: F401 - registers the course's chapters
from gamelib.checking import recorded, registry
from gamelib.checking.registry import Chapter
from gamelib.core import GameError

Chapters = Annotated[
    list[str] | None,
    typer.Option("--chapter", help="A chapter that was set, such as 2. Others are not graded."),
]
Course = Annotated[Path | None, typer.Option(help="The course/ folder of chapters of your own.")]


def assigned_chapters(wanted: list[str] | None, course: Path | None) -> list[Chapter]:
    """Register a teacher's own chapters, and return those that were set."""
    if course and not (recorded.register_all(course) or recorded.register_all(course / "course")):
        raise GameError(f"there is no *{recorded.ENDING} file in {course}: run `gamelib build`")
    return [registry.find_chapter(name) for name in wanted or ()]
