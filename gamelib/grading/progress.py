"""A learner's map of the course, from their saved notebooks."""

from collections.abc import Mapping
from pathlib import Path

from gamelib.checking import registry
from gamelib.checking.registry import Chapter
from gamelib.core import Circle, GameError, Label, Picture, Rect, Sprite
from gamelib.grading.collecting import Upload
from gamelib.grading.grader import YOU, Grader, choose_counted
from gamelib.grading.results import Submission
from gamelib.grading.sandbox import Sandbox
from gamelib.grading.store import Store

INK = "#2b2b2b"
WIDTH, MARGIN, TITLE_Y, FIRST_ROW_Y, ROW = 640, 16, 24, 56, 26
DOTS_X, DOTS_WIDTH, DOT_PITCH = 380, 200, 22
LONGEST_TITLE = 48
DOTS = {"passed": ("#2e8b4f", "✓"), "not_attempted": ("#d8d4ca", "")}
TRIED = ("#d9822b", "!")


def progress(folder: str | Path = ".") -> Picture:
    """Grade the notebooks saved in `folder`, and draw which exercises have passed."""
    folder = Path(folder)
    if not folder.is_dir():
        raise GameError(f"there is no folder {folder}")
    paths = [path for path in sorted(folder.glob("[!.]*.ipynb")) if "-old-" not in path.name]
    handed = [(Submission(YOU, path.name), Upload((), path)) for path in paths]
    # The learner's own code needs no sandbox.
    grader = Grader(Store(folder / ".gamelib-cache"), Sandbox(bubblewrap=False))
    graded = choose_counted(grader.grade(handed))
    return draw({m.id: m.status for each in graded if each.counted for m in each.exercises})


def draw(statuses: Mapping[str, str]) -> Picture:
    """A row a chapter and a dot an exercise."""
    chapters = registry.chapters()
    done = [sum(statuses.get(cell.id) == "passed" for cell in each.cells) for each in chapters]
    headline = f"{sum(done)} of {sum(len(each.cells) for each in chapters)} exercises passed"
    height = ROW * len(chapters) + FIRST_ROW_Y
    paper = Rect(0, 0, WIDTH, height, "#f7f4ec", radius=10)
    title = Label(MARGIN, TITLE_Y, headline, size=16, fill=INK, bold=True, anchor="start")
    key = Label(WIDTH - MARGIN, TITLE_Y, "✓ passed    ! not yet", size=12, fill=INK, anchor="end")
    rows = [
        _row(FIRST_ROW_Y + ROW * at, each, done[at], statuses) for at, each in enumerate(chapters)
    ]
    words = [f"{c.name} {n} of {len(c.cells)}" for c, n in zip(chapters, done, strict=True) if n]
    sprites = (Sprite(0, 0, (paper, title, key)), *rows)
    return Picture(WIDTH, height, sprites, "; ".join([headline, *words]))


def _row(y: float, chapter: Chapter, done: int, statuses: Mapping[str, str]) -> Sprite:
    shapes: list[Label | Circle] = [
        Label(MARGIN, 0, chapter.title[:LONGEST_TITLE], size=13, fill=INK, anchor="start"),
        Label(
            WIDTH - MARGIN, 0, f"{done} of {len(chapter.cells)}", size=13, fill=INK, anchor="end"
        ),
    ]
    pitch = min(DOT_PITCH, DOTS_WIDTH / max(1, len(chapter.cells)))
    for at, cell in enumerate(chapter.cells):
        colour, sign = DOTS.get(statuses.get(cell.id, "not_attempted"), TRIED)
        x = DOTS_X + pitch * at
        shapes.append(Circle(x, 0, radius=9, fill=colour))
        shapes.append(Label(x, 0, sign, size=12, fill="#ffffff", bold=True))
    return Sprite(0, y, tuple(shapes))
