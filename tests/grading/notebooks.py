"""Worked copies of chapter 2, to be spoiled in the ways that students spoil them."""

import json

import gamelib.exercises  # noqa: F401 - registers the chapters
from gamelib.checking.registry import find, find_chapter
from gamelib.grading.sample import worked_notebook

CHAPTER = find_chapter("2")
SLIDE = "2048.slide_row"
GOOD = find(SLIDE)[1].model
WRONG = "def slide_row(row):\n    return [tile for tile in row if tile] + [0] * row.count(0)"
FULL_MARKS = sum(exercise.max_score for exercise in CHAPTER.exercises.values())


def code(source):
    return {"cell_type": "code", "metadata": {}, "source": source, "outputs": []}


def solved(*slide_cells, before=(), after=()):
    """Every answer right, with other cells in place of `slide_row`'s, or first, or last."""
    notebook = json.loads(worked_notebook(CHAPTER, {c.id: c.model for c in CHAPTER.cells}))
    cells = notebook["cells"]
    at = next(index for index, cell in enumerate(cells) if cell["source"] == GOOD)
    cells[at : at + 1] = map(code, slide_cells or [GOOD])
    notebook["cells"] = [*map(code, before), *cells, *map(code, after)]
    return notebook


def without(notebook, words):
    kept = [cell for cell in notebook["cells"] if words not in "".join(cell["source"])]
    return notebook | {"cells": kept}


def tiny(answer=GOOD, *more):
    """A notebook with only `slide_row` in it, which is quick to grade."""
    cells = ["from gamelib import check", answer, f'check("{SLIDE}", slide_row)', *more]
    return json.dumps({"cells": list(map(code, cells))})


def write(folder, files):
    for name, content in files.items():
        content = json.dumps(content) if isinstance(content, dict) else content
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def mark(submission, exercise=SLIDE):
    return next(each for each in submission["exercises"] if each["id"] == exercise)
