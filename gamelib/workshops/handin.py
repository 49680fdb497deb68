"""The one file in which a workshop is handed in."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from gamelib.core import GameError
from gamelib.files import read_text, write_whole
from gamelib.workshops.history import History, SavedStep
from gamelib.workshops.program import MOST_BYTES, MOST_FILES, Program, is_program, read_program
from gamelib.workshops.workspace import Workspace

MARK, FORMAT = "fewer-ifs-workshop", 1
ENDING = ".workshop.json"
SIZE_LIMIT = 50_000_000


@dataclass(frozen=True)
class HandIn:
    """The last program of each phase that was begun, with its tests, and the history."""

    workshop: str
    programs: dict[str, Program]
    steps: Sequence[SavedStep]

    @classmethod
    def of(cls, folder: Path) -> "HandIn":
        """What a learner's folder holds now. It is only read."""
        if not (steps := History(folder).steps()):
            raise GameError(f"{folder} has no history of a workshop")
        programs = {step.phase: step.files for step in steps}
        return cls(steps[0].workshop, programs | {steps[-1].phase: read_program(folder)}, steps)

    def to_json(self) -> str:
        """Most files are the same from one step to the next, so each text is written only once."""
        texts: dict[str, int] = {}

        def numbered(program: Program) -> dict[str, int]:
            return {name: texts.setdefault(text, len(texts)) for name, text in program.items()}

        stored = {
            "kind": MARK,
            "format": FORMAT,
            "workshop": self.workshop,
            "programs": self.programs,
            "steps": [asdict(step) | {"files": numbered(step.files)} for step in self.steps],
            "texts": list(texts),
        }
        return json.dumps(stored, indent=1) + "\n"

    @classmethod
    def from_json(cls, text: str) -> "HandIn":
        """What `to_json` wrote. Anything else is refused, with the cause."""
        try:
            stored = json.loads(text)
            if stored["kind"] != MARK:
                raise ValueError(MARK)
            if (version := stored["format"]) <= FORMAT:
                return cls._restored(stored)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise GameError(
                "it is not a whole workshop hand-in: it is cut off or damaged"
            ) from None
        raise GameError(f"it is in format {version}, which needs a newer gamelib")

    @classmethod
    def _restored(cls, stored: Any) -> "HandIn":
        def spelt_out(step: Any) -> Any:
            return step | {"files": {n: stored["texts"][at] for n, at in step["files"].items()}}

        steps = [SavedStep.from_json(spelt_out(step)) for step in stored["steps"]]
        if not all(map(_is_within_limits, stored["programs"].values())):
            raise ValueError("a program is damaged")
        return cls(str(stored["workshop"]), stored["programs"], steps)


def hand_in(workspace: Workspace) -> Path:
    """Write the file beside the workshop's folder. It replaces only an earlier one of its own."""
    folder = workspace.folder.resolve()
    path, work = folder.with_name(folder.name + ENDING), HandIn.of(folder)
    if path.exists() and not _is_earlier(path, work):
        raise GameError(f"{path} holds other work: rename it, and hand in again")
    if len(text := work.to_json()) > SIZE_LIMIT:
        raise GameError(f"the hand-in would be past its limit of {SIZE_LIMIT // 10**6} MB")
    write_whole(path, text)
    return path


def _is_earlier(path: Path, work: HandIn) -> bool:
    try:
        steps = HandIn.from_json(read_text(path, SIZE_LIMIT)).steps
    except GameError:
        return False
    return all(step in work.steps for step in steps[-1:])


def _is_within_limits(program: Any) -> bool:
    is_small = len(program) <= MOST_FILES and sum(map(len, program.values())) <= MOST_BYTES
    return is_program(program) and is_small
