"""Finding the notebooks in folders and zips."""

import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from shutil import copyfileobj
from zipfile import BadZipFile, ZipFile, ZipInfo

from gamelib.core import GameError
from gamelib.grading.notebooks import SIZE_LIMIT, TOO_LARGE

ARCHIVE_BYTES = 2 * 10**9
ARCHIVE_ENTRIES = 50_000
ARCHIVE_DEPTH = 3

SKIPPED = {"__MACOSX", "__pycache__", "venv", "site-packages", "node_modules"}
PARTS_OF_A_CLONE = {"gamelib", "solutions", "course", "tests", "docs", "examples"}
NOT_NOTEBOOKS = (".pdf", ".html", ".htm", ".doc", ".docx", ".py", ".rar", ".7z", ".gz", ".tar")
"""What students hand in by mistake."""
ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
UTF8_NAMES = 0x800

Trail = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Upload:
    """A file that was handed in: where it can be read, or why it cannot."""

    trail: Trail
    """The folders, archives and file name that lead to it, from the path that was named."""
    path: Path | None = None
    problem: str = ""
    is_stray: bool = False
    """Not meant as a notebook. It matters only if its student has handed in nothing else."""


class Collector:
    """Walks what a teacher named. Archives are unpacked into `scratch`, under names of our own."""

    def __init__(self, scratch: Path, ignored: Sequence[Path] = ()) -> None:
        self._places = (scratch / str(number) for number in count())
        self._ignored = {path.resolve() for path in ignored}
        self._bytes = 0

    def collect(self, path: Path) -> list[Upload]:
        """Everything handed in at `path`."""
        if path.is_dir():
            return list(self._folder(path, ()))
        if not path.is_file():
            raise GameError(f"there is no file or folder {path}")
        if _is_zip(path.name):
            return self._archive(path, (), depth=1)
        return [Upload((path.name,), path)]

    def _folder(self, folder: Path, trail: Trail) -> Iterator[Upload]:
        names = sorted(path.name for path in folder.iterdir() if not _is_skipped(path.name))
        if {"gamelib", "solutions", "course"} <= set(names):  # A clone: only the work counts.
            names = [name for name in names if name not in PARTS_OF_A_CLONE]
        for name in names:
            path, inner = folder / name, (*trail, name)
            if path.is_symlink():
                linked = "it is a link to another file, which is not followed"
                yield from [Upload(inner, problem=linked)] if _is_wanted(name) else []
            elif path.is_dir() and path.resolve() not in self._ignored:
                yield from self._folder(path, inner)
            elif path.is_file():
                yield from self._file(path, inner, depth=0) if _is_wanted(name) else _stray(inner)

    def _file(self, path: Path, trail: Trail, depth: int) -> list[Upload]:
        if not _is_zip(trail[-1]):
            return [Upload(trail, path)]
        try:
            return self._archive(path, trail, depth + 1) or [Upload(trail, problem="it is empty")]
        except GameError as error:
            return [Upload(trail, problem=str(error))]

    def _archive(self, path: Path, trail: Trail, depth: int) -> list[Upload]:
        name = trail[-1] if trail else path
        try:
            with ZipFile(path) as archive:
                self._admit(archive.infolist(), f"the archive {name}", depth)
                entries = sorted(archive.infolist(), key=lambda entry: entry.filename)
                return [
                    one for entry in entries for one in self._entry(archive, entry, trail, depth)
                ]
        except GameError:
            raise
        except ZIP_ERRORS:
            raise GameError(f"{name} is not a zip file, or is cut off") from None

    def _admit(self, entries: Sequence[ZipInfo], name: str, depth: int) -> None:
        """Refuse from the table of contents alone, before anything is unpacked."""
        if sum(entry.file_size for entry in entries) + self._bytes > ARCHIVE_BYTES:
            raise GameError(f"{name} unpacks past the size limit of {ARCHIVE_BYTES // 10**9} GB")
        if len(entries) > ARCHIVE_ENTRIES:
            raise GameError(f"{name} is past the limit of {ARCHIVE_ENTRIES:,} files")
        if depth > ARCHIVE_DEPTH:
            raise GameError(f"{name} is past the limit of {ARCHIVE_DEPTH} zips inside each other")
        self._bytes += sum(map(_unpacked, entries))

    def _entry(self, archive: ZipFile, entry: ZipInfo, outer: Trail, depth: int) -> list[Upload]:
        name = _name(entry)
        parts = [part for part in name.split("/") if part not in ("", ".")]
        trail = (*outer, *parts)
        if ".." in parts or re.match(r"/|\w:", name):
            return [Upload((*outer, parts[-1]), problem=f"its path {name} leaves the archive")]
        if name.endswith("/") or not parts or any(map(_is_skipped, parts)):
            return []
        if not _is_wanted(name):
            return _stray(trail)
        if not _unpacked(entry):
            return [Upload(trail, problem=TOO_LARGE if entry.file_size else "the file is empty")]
        place = next(self._places)
        try:
            with archive.open(entry) as packed, place.open("wb") as unpacked:
                copyfileobj(packed, unpacked)
        except ZIP_ERRORS:
            return [Upload(trail, problem="it is damaged, or locked with a password")]
        return self._file(place, trail, depth)


def _unpacked(entry: ZipInfo) -> int:
    """The bytes that an entry will take on disk."""
    fits = entry.file_size <= SIZE_LIMIT or _is_zip(entry.filename)
    return entry.file_size if fits and _is_wanted(entry.filename) else 0


def _name(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & UTF8_NAMES:  # macOS writes UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _is_skipped(name: str) -> bool:
    return name.startswith(".") or name in SKIPPED


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_wanted(name: str) -> bool:
    return bool(re.search(r"\.(ipynb(\.txt|\.json)?|zip)$", name, re.IGNORECASE))


def _stray(trail: Trail) -> list[Upload]:
    kind = Path(trail[-1]).suffix.lower()
    problem = f"it is a {kind} file; hand in the notebook itself, the .ipynb file"
    return [Upload(trail, problem=problem, is_stray=True)] if kind in NOT_NOTEBOOKS else []
