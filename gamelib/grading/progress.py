"""A learner's map of the course, from their saved notebooks and workshops."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from gamelib.checking import registry
from gamelib.checking.registry import Chapter
from gamelib.core import Circle, GameError, Label, Picture, Rect, Sprite
from gamelib.grading.collecting import Upload
from gamelib.grading.grader import YOU, Grader, choose_counted
from gamelib.grading.handins import has_history
from gamelib.grading.results import Submission
from gamelib.grading.sandbox import Sandbox
from gamelib.grading.store import Store
from gamelib.grading.workshop_marking import goal_id
from gamelib.workshops.definition import Workshop
from gamelib.workshops.handin import ENDING
from gamelib.workshops.registry import built_in

INK = "#2b2b2b"
WIDTH, MARGIN, TITLE_Y, FIRST_ROW_Y, ROW = 640, 16, 24, 56, 26
DOTS_X, DOTS_WIDTH, DOT_PITCH = 380, 200, 22
LONGEST_TITLE = 48
DOTS = {"passed": ("#2e8b4f", "✓"), "not_attempted": ("#d8d4ca", "")}
TRIED = ("#d9822b", "!")


class _Row(NamedTuple):
    """A chapter or a workshop on the map."""

    name: str
    title: str
    statuses: Sequence[str]

    @property
    def done(self) -> int:
        return self.statuses.count("passed")

    @property
    def tally(self) -> str:
        return f"{self.done} of {len(self.statuses)}"


def progress(folder: str | Path = ".") -> Picture:
    """Grade the notebooks and the workshops saved in `folder`, and draw what has passed."""
    folder = Path(folder)
    if not folder.is_dir():
        raise GameError(f"there is no folder {folder}")
    paths = [path for path in sorted(folder.glob("[!.]*")) if _is_work(path)]
    handed = [(Submission(YOU, path.name), Upload((path.name,), path)) for path in paths]
    # The learner's own code needs no sandbox.
    grader = Grader(Store(folder / ".gamelib-cache"), Sandbox(bubblewrap=False))
    graded = choose_counted(grader.grade(handed))
    return draw({m.id: m.status for each in graded if each.counted for m in each.exercises})


def draw(statuses: Mapping[str, str]) -> Picture:
    """A row a chapter and a dot an exercise. After its chapter, a workshop has a dot a goal."""
    chapters = {each.name: _chapter_row(each, statuses) for each in registry.chapters()}
    workshops = {_place(each): _workshop_row(each, statuses) for each in built_in()}
    rows = [row for _, row in sorted((chapters | workshops).items())]
    exercises = [status for row in chapters.values() for status in row.statuses]
    finished = sum(row.done == len(row.statuses) for row in workshops.values())
    headline = f"{exercises.count('passed')} of {len(exercises)} exercises passed"
    headline += f", and {finished} of {len(workshops)} workshops"
    height = ROW * len(rows) + FIRST_ROW_Y
    paper = Rect(0, 0, WIDTH, height, "#f7f4ec", radius=10)
    title = Label(MARGIN, TITLE_Y, headline, size=16, fill=INK, bold=True, anchor="start")
    key = Label(WIDTH - MARGIN, TITLE_Y, "✓ passed    ! not yet", size=12, fill=INK, anchor="end")
    drawn = (_drawn(FIRST_ROW_Y + ROW * at, row) for at, row in enumerate(rows))
    words = [f"{row.name} {row.tally}" for row in rows if row.done]
    sprites = (Sprite(0, 0, (paper, title, key)), *drawn)
    return Picture(WIDTH, height, sprites, "; ".join([headline, *words]))


def _is_work(path: Path) -> bool:
    is_notebook = path.suffix == ".ipynb" and "-old-" not in path.name
    return has_history(path) if path.is_dir() else is_notebook or path.name.endswith(ENDING)


def _chapter_row(chapter: Chapter, statuses: Mapping[str, str]) -> _Row:
    found = [statuses.get(cell.id, "not_attempted") for cell in chapter.cells]
    return _Row(chapter.name, chapter.title, found)


def _workshop_row(workshop: Workshop, statuses: Mapping[str, str]) -> _Row:
    ids = [goal_id(workshop, goal) for phase in workshop.phases for goal in phase.goals]
    found = [statuses.get(each, "not_attempted") for each in ids]
    return _Row(workshop.id, f"Workshop: {workshop.title}", found)


def _place(workshop: Workshop) -> str:
    """A name that sorts just after that of the chapter before it."""
    return f"{workshop.after_chapter or 0:02}b_{workshop.name}"


def _drawn(y: float, row: _Row) -> Sprite:
    shapes: list[Label | Circle] = [
        Label(MARGIN, 0, row.title[:LONGEST_TITLE], size=13, fill=INK, anchor="start"),
        Label(WIDTH - MARGIN, 0, row.tally, size=13, fill=INK, anchor="end"),
    ]
    pitch = min(DOT_PITCH, DOTS_WIDTH / max(1, len(row.statuses)))
    for at, status in enumerate(row.statuses):
        colour, sign = DOTS.get(status, TRIED)
        x = DOTS_X + pitch * at
        shapes.append(Circle(x, 0, radius=9, fill=colour))
        shapes.append(Label(x, 0, sign, size=12, fill="#ffffff", bold=True))
    return Sprite(0, y, tuple(shapes))
