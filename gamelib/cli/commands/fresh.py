"""`gamelib fresh`."""

from pathlib import Path
from typing import Annotated

import typer

from gamelib.core import GameError
from gamelib.exercises.handouts import fresh_copy, is_workshop, notebooks, workshop_of


def command(
    chapter: Annotated[
        str, typer.Argument(help="Its number, such as 2, or a workshop, such as workshop.2048.")
    ],
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="[DIR]", help="By default my-course, or the folder you are in."),
    ] = None,
) -> None:
    """Get an untouched copy of a notebook. Your old one is kept beside it."""
    path, kept = fresh_copy(chapter, folder or _working_folder())
    if kept:
        print(f"Your old copy is now {kept}.")
    print(f"{path} is fresh. If it is open in JupyterLab, choose File > Reload Notebook from Disk.")
    if is_workshop(path):
        print("Your program and its history are as they were. To start the program again, run")
        print(f"`gamelib workshop {workshop_of(path)} --restore 0`, which keeps the history too.")


def _working_folder() -> Path:
    # A terminal that was opened inside JupyterLab starts among the chapters.
    for folder in Path("my-course"), Path():
        if any((folder / path.name).exists() for path in notebooks()):
            return folder
    raise GameError("there are no chapters here or in my-course; name the folder that has them")
