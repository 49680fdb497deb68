"""Running a whole program with a fixed seed and typed input, and keeping what it prints."""

import hashlib
import io
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import CodeType, ModuleType
from typing import NoReturn

from gamelib.analysis.code import Spot
from gamelib.running import calls
from gamelib.running.console import Console, Output, attached
from gamelib.running.errors import Stopped, what_happened
from gamelib.running.halting import Halter
from gamelib.workshops.luck import fixed_luck
from gamelib.workshops.program import MAIN, Program

CTRL_C = "^C"
"""Among the typed lines, this stands for an interrupt."""
LINE_LIMIT = "was still printing at the line limit"
KEEPS_ASKING = "keeps asking after the input has ended. Is a bare `except` swallowing `EOFError`?"
MOST_ASKS_AT_THE_END = 3
CPU_SECONDS = 3.0
"""For one run. The longest of ours takes about a tenth of it."""


@dataclass(frozen=True)
class Run:
    """A seed, and the lines to type. It ends with the program, or after so many printed `lines`."""

    seed: int
    typed: tuple[str, ...] = ()
    lines: int = 2000
    digest: str = ""
    """That of the right transcript, if known, which spares running the original."""


@dataclass(frozen=True)
class Transcript:
    """What a program printed, with what was typed after each prompt, and how it ended."""

    text: str
    ending: str = ""
    """Empty if it ran to its end. Otherwise, words that can follow "The program"."""
    spot: Spot | None = None
    prompts: tuple[int, ...] = ()
    """How much had been printed each time that it waited for input."""
    draws: tuple[tuple[int, str], ...] = ()
    """Each random draw, with how much had been printed by then."""

    @property
    def digest(self) -> str:
        """The same for two transcripts that count as the same. An error's own text may differ."""
        facts = ascii((self.text, self.ending.partition(":")[0]))
        return hashlib.sha256(facts.encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Copy:
    """A program in a scratch folder, where it has no old bytecode and can spoil nothing."""

    program: Program
    folder: Path

    @classmethod
    def make(cls, program: Program, folder: Path) -> "Copy":
        for name, text in program.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode(errors="replace"))
        return cls(program, folder.resolve())

    def transcribe(self, run: Run) -> Transcript:
        """Play one run. Call this inside `run_isolated`."""
        screen = _Screen(run)
        error = calls.run(self._play, run, screen).error
        ending = screen.halter.reason or _ending(error).replace(f"{self.folder}{os.sep}", "")
        spot = self.spot_of(error) if error else None
        return Transcript(screen.getvalue(), ending, spot, (*screen.prompts,), (*screen.draws,))

    def execute(self) -> None:
        """Run the main file, as `python main.py` would from inside the folder."""
        module, path = ModuleType("__main__"), str(self.folder / MAIN)
        module.__file__ = path
        with self.importable():
            exec(_compiled(self.program[MAIN], path), vars(module))

    @contextmanager
    def importable(self) -> Iterator[None]:
        """Inside, the program's modules load afresh, and hide any others of the same names."""
        tops = {name.partition("/")[0].removesuffix(".py") for name in self.program}

        def take_out() -> dict[str, ModuleType]:
            names = [name for name in list(sys.modules) if name.partition(".")[0] in tops]
            return {name: sys.modules.pop(name) for name in names}

        hidden, path, arguments = take_out(), sys.path, sys.argv
        sys.path, sys.argv = [str(self.folder), *path], [MAIN]
        try:
            with chdir(self.folder):
                yield
        finally:
            take_out()
            sys.modules.update(hidden)
            sys.path, sys.argv = path, arguments
            sys.path_importer_cache.pop(str(self.folder), None)

    def _play(self, run: Run, screen: "_Screen") -> None:
        console = Console(screen, Output(), _Keyboard(screen), screen.ask)
        hook, sys.breakpointhook = sys.breakpointhook, screen.refuse_breakpoint
        try:
            with attached(console), fixed_luck(run.seed, screen.note_draw):
                screen.halter.run(self.execute, CPU_SECONDS)
        finally:
            sys.breakpointhook = hook

    def spot_of(self, error: BaseException) -> Spot | None:
        """The last line of the program's own that `error` passed through."""
        files = {str(self.folder / name): name for name in self.program}
        for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
            if name := files.get(frame.f_code.co_filename):
                return Spot.in_file(name, self.program[name], line or 1)
        return None


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A place for copies. Made outside `run_isolated`, it goes even if that is killed."""
    with (
        TemporaryDirectory(prefix="gamelib-", ignore_cleanup_errors=True) as name,
        chdir(Path.cwd()),
    ):
        yield Path(name)


class _Screen(Output):
    """Keeps what one run prints, and types its lines at each prompt."""

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.halter = Halter()
        self.prompts: list[int] = []
        self.draws: list[tuple[int, str]] = []
        self._typed, self._lines_left = run.typed, run.lines

    def write(self, text: str) -> int:
        *lines, _ = text.split("\n", self._lines_left)
        self._lines_left -= len(lines)
        if not self._lines_left:
            super().write("".join(f"{line}\n" for line in lines))
            self.halter.halt(LINE_LIMIT)
        try:
            return super().write(text)
        except Stopped as flood:
            self.halter.halt(str(flood))

    def reconfigure(self, **_: object) -> None:
        """A program may choose its screen's encoding. This one takes any character."""

    def ask(self, prompt: object = "") -> str:
        self.write(str(prompt))
        turn = len(self.prompts)
        self.prompts.append(self.tell())
        if turn >= len(self._typed) + MOST_ASKS_AT_THE_END:
            self.halter.halt(KEEPS_ASKING)
        if turn >= len(self._typed):
            raise EOFError("EOF when reading a line")
        self.write(f"{self._typed[turn]}\n")
        if self._typed[turn] == CTRL_C:
            raise KeyboardInterrupt
        return self._typed[turn]

    def note_draw(self, draw: str) -> None:
        self.draws.append((self.tell(), draw))

    def refuse_breakpoint(self, *_: object, **__: object) -> NoReturn:
        self.halter.halt("stops at a `breakpoint()`, and nobody can type here")


class _Keyboard(io.TextIOBase):
    def __init__(self, screen: _Screen) -> None:
        self._screen = screen

    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        try:
            return f"{self._screen.ask()}\n"
        except EOFError:
            return ""


def _ending(error: BaseException | None) -> str:
    match error:
        case None | SystemExit(code=None | 0):
            return ""
        case SystemExit(code=code):
            return f"exited with {code!r}"
    return what_happened(error)


@lru_cache(maxsize=8)
def _compiled(text: str, filename: str) -> CodeType:
    return compile(text, filename, "exec", dont_inherit=True)
