"""The panel beside a board that gives out its record, and takes in a pasted one."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from gamelib.core import GameError, State
from gamelib.core.notation import notation_of
from gamelib.games import find_kit
from gamelib.ui.faults import FaultError, is_ours, sentence
from gamelib.ui.scene import Json
from gamelib.ui.session import Session
from gamelib.ui.viewer import Viewer

READING_SECONDS = 1800
"""Our own games always get to the end of a record, but the longest take a while."""


class RecordPanel:
    """Writes the record only while it is open. `tell` passes news to the browser."""

    def __init__(self, game: str | State[Any], tell: Callable[[Json], None]) -> None:
        self._game, self._tell = game, tell
        self._notation = notation_of(find_kit(game))
        self.options = [name for name in self._notation.options if name != "progress"]
        self.is_open = False

    def content(self, session: Session) -> Json | None:
        """The record's text, or the reason why there is none."""
        if not self.is_open:
            return None
        try:
            text = session.by_rules(partial(self._write, session), GameError)
        except (GameError, FaultError) as error:
            return {"text": "", "excuse": sentence(error)}
        return {"text": text, "excuse": "No moves yet."}

    def view(self, session: Session, text: str, options: Json) -> Viewer | None:
        """A viewer for pasted text, unless there is a problem to tell."""
        meter = {"progress": self._metered} if "progress" in self._notation.options else {}
        read = partial(Viewer, self._game, text, **(options | meter))
        seconds = READING_SECONDS if is_ours(session.match.start) else 0
        try:
            viewer = session.guard.run("Reading the record", read, GameError, at_least=seconds)
        except (GameError, FaultError) as error:
            self._tell({"problem": sentence(error)})
            return None
        self._tell({"problem": ""})
        return viewer

    def _write(self, session: Session) -> str:
        if session.table.has_secrets and not session.match.is_over:
            raise GameError("the record shows every hand, so it appears when the game is over")
        return self._notation.write(session.match.record)

    def _metered(self, items: Sequence[object]) -> Iterator[object]:
        stride = max(100, len(items) // 100)
        for done in range(0, len(items), stride):
            self._tell({"share": done / len(items)})
            yield from items[done : done + stride]
