"""Running code that may be a learner's, and telling them how it went wrong."""

import sysconfig
import textwrap
import traceback
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from pprint import pformat
from typing import TypeVar

from gamelib.core import GameError, Picture, View
from gamelib.core.picture import text_picture
from gamelib.rendering import svg
from gamelib.running import guests
from gamelib.running.guard import TooSlow, call_with_limit, captive, describe
from gamelib.ui.scene import Json

T = TypeVar("T")

TEXT_WIDTH = 18
LIBRARIES = (str(Path(__file__).parents[1]), *map(sysconfig.get_path, ("stdlib", "purelib")), "<")


@dataclass
class FaultError(Exception):
    """Something that went wrong at a board, as the board reports it."""

    headline: str
    details: tuple[str, ...] = ()
    exhibits: Mapping[str, str] = field(default_factory=dict)
    """SVG drawings, by caption."""
    overran: bool = False

    def report(self) -> Json:
        exhibits = [{"caption": name, "svg": drawing} for name, drawing in self.exhibits.items()]
        return {"headline": self.headline, "details": self.details, "exhibits": exhibits}


class Guard:
    """Runs code within a time limit, and keeps the end of what it prints."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.printed: deque[str] = deque(maxlen=8)

    def run(
        self, who: str, work: Callable[[], T], *allow: type[Exception], at_least: float = 0
    ) -> T:
        """The result of `work`. Any failure but those to `allow` becomes a `FaultError`."""
        seconds = max(self.seconds, at_least)
        passing: tuple[type[BaseException], ...] = (KeyboardInterrupt, *allow)
        with captive() as printed:
            try:
                return work() if seconds == inf else call_with_limit(work, seconds)
            except passing:
                raise
            except BaseException as error:
                overran = isinstance(error, TooSlow)
                line = _last_line(error.__cause__ or error if overran else error)
                raise FaultError(f"{who} {describe(error)}", line, overran=overran) from error
            finally:
                self.printed.extend(line[:200] for line in printed.getvalue()[-2000:].splitlines())


def sentence(error: GameError | FaultError) -> str:
    """An error as a line for the screen."""
    words = error.headline if isinstance(error, FaultError) else guests.describe(error)
    return f"{words[:1].upper()}{words[1:].removesuffix('.')}."


def is_ours(thing: object) -> bool:
    """Whether its class comes with the library, so that it is slow only for good reason."""
    return type(thing).__module__.startswith("gamelib.")


def exhibits(**things: object) -> dict[str, str]:
    """Each thing drawn, for a report."""
    return {caption: svg.render(_picture(thing)) for caption, thing in things.items()}


def _picture(thing: object) -> Picture:
    if isinstance(thing, Picture):
        return thing
    if isinstance(thing, View):
        return thing.picture()
    lines = pformat(thing, width=TEXT_WIDTH, compact=True)[:400].splitlines()
    return text_picture("\n".join(textwrap.fill(line, TEXT_WIDTH) for line in lines))


def _last_line(error: BaseException) -> tuple[str, ...]:
    """The last line outside any library that ran before the error, if there was one."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(LIBRARIES)]
    return tuple(f"in {each.name}, line {each.lineno}: {each.line}" for each in own[-1:])
