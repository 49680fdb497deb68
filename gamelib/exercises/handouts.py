"""Handing chapters to a learner, without ever overwriting their work."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from gamelib.checking.registry import find_chapter
from gamelib.core import GameError
from gamelib.files import write_whole

_PACKAGE = Path(__file__).parents[1]
COURSE = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent / "course"
"""The untouched notebooks: inside an installed package, and beside it in a checkout."""
WORKSHOP_PREFIX = "workshop."


def notebooks() -> list[Path]:
    """The untouched chapters and workshops, in order."""
    return sorted(COURSE.glob("[0-9]*.ipynb"))


def is_workshop(notebook: Path) -> bool:
    """Whether a notebook of the course, such as `04b_workshop_2048.ipynb`, is a workshop's."""
    return "_workshop_" in notebook.name


def workshop_of(notebook: Path) -> str:
    """The name of the workshop that a notebook of the course is for.

    >>> workshop_of(Path("05b_workshop_old_maid.ipynb"))
    'oldmaid'
    """
    return notebook.stem.partition("_workshop_")[2].replace("_", "")


def copy_missing(folder: Path) -> list[Path]:
    """Copy in the notebooks that `folder` lacks, and return them."""
    if folder.exists() and not folder.is_dir():
        raise GameError(f"{folder} is a file, not a folder")
    missing = [folder / p.name for p in notebooks() if not os.path.lexists(folder / p.name)]
    _hand_out(missing)
    return missing


def fresh_copy(wanted: str, folder: Path) -> tuple[Path, Path | None]:
    """Put an untouched notebook in `folder`. Return it, and where the old one now is."""
    path, kept = folder / _file_name(wanted), None
    if os.path.lexists(path):
        names = (path.with_stem(f"{path.stem}-old-{number}") for number in count(1))
        kept = path.rename(next(name for name in names if not os.path.lexists(name)))
    _hand_out([path])
    return path, kept


def _file_name(wanted: str) -> str:
    """The notebook that someone means by "4", "workshop.2048", "4b" or its file name."""
    name = Path(wanted).name.casefold().removesuffix(".ipynb")
    workshops = {WORKSHOP_PREFIX + workshop_of(p): p for p in notebooks() if is_workshop(p)}
    for workshop_id, path in workshops.items():
        number = path.stem.partition("_")[0]
        if name in (workshop_id, path.stem, number, number.lstrip("0")):
            return path.name
    if name.startswith(WORKSHOP_PREFIX):
        raise GameError(f"there is no workshop {wanted!r}; choose from {', '.join(workshops)}")
    return f"{find_chapter(wanted).name}.ipynb"


def _hand_out(paths: Iterable[Path]) -> None:
    for path in paths:
        write_whole(path, (COURSE / path.name).read_bytes())
        _trust(path)


def _trust(path: Path) -> None:
    """JupyterLab draws stored reports in full only in a notebook that it trusts."""
    import nbformat
    from nbformat.sign import NotebookNotary

    with suppress(OSError, sqlite3.Error):  # Untrusted, the chapter still shows its pictures.
        NotebookNotary().sign(nbformat.read(path, 4))  # type: ignore[no-untyped-call]
