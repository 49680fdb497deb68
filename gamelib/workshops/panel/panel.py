"""The panel, which answers each save of a learner's program."""

import os
import shlex
from functools import cache
from pathlib import Path

from gamelib.core import Picture
from gamelib.ui.scene import Json
from gamelib.workshops import text
from gamelib.workshops.definition import Workshop
from gamelib.workshops.faults import Difference
from gamelib.workshops.panel import pages, pictures
from gamelib.workshops.panel.controls import Controls
from gamelib.workshops.panel.widget import PageWidget, static
from gamelib.workshops.registry import find_workshop
from gamelib.workshops.watching import POLL_SECONDS
from gamelib.workshops.workspace import Workspace, folder_name

Place = str | os.PathLike[str]
SHOWN = ("workspace", "status", "game", "hunt", "notice", "problem")


def workshop(game: Place, folder: Place | None = None) -> "Panel":
    """The panel of a workshop, such as "2048". Your program goes in `folder`, by the notebook."""
    found = find_workshop(os.fspath(game))
    place = Path(folder or folder_name(found)).expanduser().resolve()
    named = found.folder if Path(game).resolve() == found.folder.resolve() else game
    command = shlex.join(["gamelib", "workshop", os.fspath(named), str(place)])
    return Panel(_controls(found, place), command)


class Panel(PageWidget):
    """Nothing is written or run until a browser shows it."""

    _esm = f"const POLL_MS = {POLL_SECONDS * 1000:g};\n" + static(
        "dom.js", "page.js", "editors.js", "panel.js"
    )

    def __init__(self, controls: Controls, command: str) -> None:
        """`command` is how the same workshop is named in a terminal."""
        self._controls, self._command = controls, command
        self._workshop = controls.workspace.workshop
        self._home = Path.cwd()
        super().__init__()

    def __repr__(self) -> str:
        return f"<Workshop: {self._workshop.title}>"

    def answer(self, request: Json) -> Json:
        """Poll or act. The page is sent only to a view that has not seen this version."""
        controls = self._controls
        if action := request.get("action"):
            controls.act(*action)
        else:
            controls.poll()
        if request.get("seen") == controls.version:
            return {}
        status = controls.status
        return {
            "version": controls.version,
            "folder": self._relative(),
            "files": status.steps[-1].files if status and status.verdict.is_readable else None,
            "parts": self._parts(),
        }

    def still(self) -> Picture:
        """The goals of every phase."""
        goals = [f"○ {stage.title}" for phase in self._workshop.phases for stage in phase.goals]
        title = f"Workshop: {self._workshop.title}"
        return pictures.card(title, goals, "Run this cell to open the panel.")

    def _parts(self) -> pages.Parts:
        controls = self._controls
        return pages.render(
            "panel.html",
            **{name: getattr(controls, name) for name in SHOWN},
            workshop=self._workshop,
            command=self._command,
            text=text,
            plot=pictures.plot,
            boards=self._boards,
            notebook_of=self._notebook_of,
        )

    def _relative(self) -> str | None:
        """The way from the notebook to the folder. On Windows, another drive has none."""
        folder = self._controls.workspace.folder
        if folder.drive != self._home.drive:
            return None
        return Path(os.path.relpath(folder, self._home)).as_posix()

    def _boards(self, difference: Difference) -> list[Picture | None]:
        draw, outputs = self._workshop.draw, (difference.expected, difference.yours)
        return [
            draw(lines, min(difference.index, len(lines) - 1)) if draw and lines else None
            for lines in outputs
        ]

    def _notebook_of(self, chapter: int) -> str | None:
        """The file name of a chapter, if it is beside this notebook."""
        return min((path.name for path in self._home.glob(f"{chapter:02}_*.ipynb")), default=None)


@cache
def _controls(found: Workshop, folder: Path) -> Controls:
    return Controls(Workspace(found, folder))
