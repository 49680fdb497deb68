"""`gamelib sample`."""

from pathlib import Path
from typing import Annotated

import typer

from gamelib.checking.registry import find_chapter
from gamelib.core import GameError
from gamelib.files import write_whole
from gamelib.grading.sample import CHAPTER, sample_class


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder.")],
    students: Annotated[int, typer.Option(min=1, max=5000, help="How many hand in work.")] = 12,
) -> None:
    """Make up a class's submissions and its roster, to try `gamelib grade` on."""
    if folder.exists() and any(folder.iterdir()):
        raise GameError(f"{folder} is not empty; name a new folder")
    for name, content in sample_class(find_chapter(CHAPTER), students).items():
        write_whole(folder / name, content)
    print(f"Wrote submissions.zip and roster.csv in {folder}.")
