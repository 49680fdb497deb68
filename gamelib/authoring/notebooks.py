"""Reading and writing an author's notebooks."""

from pathlib import Path

import nbformat

from gamelib.core import GameError
from gamelib.files import read_text, write_whole

SIZE_LIMIT = 50_000_000


def read_notebook(path: Path) -> nbformat.NotebookNode:
    """The notebook in a file."""
    text = read_text(path, SIZE_LIMIT)
    try:
        notebook: nbformat.NotebookNode = nbformat.reads(text, 4)  # type: ignore[no-untyped-call]
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise GameError(f"{path} is not a notebook, or is cut off") from None
    return notebook


def write_notebook(path: Path, notebook: nbformat.NotebookNode) -> None:
    """Save a notebook as Jupyter would."""
    write_whole(path, nbformat.writes(notebook) + "\n")  # type: ignore[no-untyped-call]
