"""Finding the notebooks and the workshops in folders and zips."""

import re
import zlib
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from itertools import count
from pathlib import Path
from shutil import copyfileobj
from zipfile import BadZipFile, ZipFile, ZipInfo

from gamelib.core import GameError
from gamelib.grading import handins
from gamelib.grading.handins import Opener, has_history, is_hand_in, opener
from gamelib.grading.notebooks import SIZE_LIMIT, TOO_LARGE
from gamelib.workshops import history
from gamelib.workshops.program import ENDINGS, is_program

ARCHIVE_BYTES = 2 * 10**9
ARCHIVE_ENTRIES = 50_000
ARCHIVE_DEPTH = 3

SKIPPED = {"__MACOSX", "__pycache__", "venv", "site-packages", "node_modules"}
PARTS_OF_A_CLONE = {"gamelib", "solutions", "course", "tests", "docs", "examples"}
NOT_NOTEBOOKS = (".pdf", ".html", ".htm", ".doc", ".docx", ".py", ".rar", ".7z", ".gz", ".tar")
"""What students hand in by mistake."""
ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
UTF8_NAMES = 0x800
DAMAGED = "it is damaged, or locked with a password"

Trail = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Upload:
    """A file or a workshop's folder that was handed in: where it can be read, or why it cannot."""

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
            return self._folder(path, ())
        if not path.is_file():
            raise GameError(f"there is no file or folder {path}")
        if _is_zip(path.name):
            return self._archive(path, (), depth=1)
        return [Upload((path.name,), path)]

    def _folder(self, folder: Path, trail: Trail) -> list[Upload]:
        inside = list(self._inside(folder, trail))
        if not has_history(folder):
            return inside
        workshop = Upload(trail or (folder.resolve().name,), folder)
        return [workshop, *(upload for upload in inside if not upload.is_stray)]

    def _inside(self, folder: Path, trail: Trail) -> Iterator[Upload]:
        names = sorted(path.name for path in folder.iterdir() if not _is_skipped(path.name))
        if {"gamelib", "solutions", "course"} <= set(names):  # A clone: only the work counts.
            names = [name for name in names if name not in PARTS_OF_A_CLONE]
        for name in names:
            path, inner = folder / name, (*trail, name)
            if path.is_symlink():
                linked = "it is a link to another file, which is not followed"
                is_work = _is_work(name, BytesIO)  # By its name alone.
                yield from [Upload(inner, problem=linked)] if is_work else []
            elif path.is_dir() and path.resolve() not in self._ignored:
                yield from self._folder(path, inner)
            elif path.is_file():
                is_work = _is_work(name, opener(path))
                yield from self._file(path, inner, depth=0) if is_work else _stray(inner)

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
                return self._entries(archive, trail, depth)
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

    def _entries(self, archive: ZipFile, outer: Trail, depth: int) -> list[Upload]:
        entries = sorted(archive.infolist(), key=lambda entry: entry.filename)
        found = [one for entry in entries for one in self._entry(archive, entry, outer, depth)]
        workshops = _workshop_folders(entries)
        for home, files in workshops.items():
            trail = (*outer, *home) or (Path(archive.filename or "").name,)
            found.append(self._workshop(archive, files, trail))
        return [
            upload
            for upload in found
            if not (upload.is_stray and _home(upload.trail[len(outer) :], workshops) is not None)
        ]

    def _workshop(self, archive: ZipFile, files: Mapping[str, ZipInfo], trail: Trail) -> Upload:
        place = next(self._places)
        try:
            for name, entry in files.items():
                self._unpack(archive, entry, place / name)
        except ZIP_ERRORS:
            return Upload(trail, problem=DAMAGED)
        return Upload(trail, place)

    def _unpack(self, archive: ZipFile, entry: ZipInfo, place: Path) -> None:
        self._bytes += entry.file_size - _unpacked(entry)  # What its name did not give away.
        place.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(entry) as packed, place.open("wb") as unpacked:
            copyfileobj(packed, unpacked)

    def _entry(self, archive: ZipFile, entry: ZipInfo, outer: Trail, depth: int) -> list[Upload]:
        name = _name(entry)
        parts = _parts(entry)
        trail = (*outer, *parts)
        if ".." in parts or re.match(r"/|\w:", name):
            return [Upload((*outer, parts[-1]), problem=f"its path {name} leaves the archive")]
        if name.endswith("/") or not parts or any(map(_is_skipped, parts)):
            return []
        if not _is_work(parts[-1], partial(archive.open, entry)):
            return _stray(trail)
        if problem := _size_problem(entry):
            return [Upload(trail, problem=problem)]
        place = next(self._places)
        try:
            self._unpack(archive, entry, place)
        except ZIP_ERRORS:
            return [Upload(trail, problem=DAMAGED)]
        return self._file(place, trail, depth)


def _workshop_folders(entries: Sequence[ZipInfo]) -> dict[Trail, dict[str, ZipInfo]]:
    """Each folder in an archive that has a workshop's history, with the files to unpack of it."""
    paths = {_parts(entry): entry for entry in entries if not entry.is_dir()}
    homes = {path[:-2] for path in paths if _is_step(path[-2:])}
    folders: dict[Trail, dict[str, ZipInfo]] = {
        home: {} for home in sorted(homes) if not any(map(_is_skipped, home))
    }
    for path, entry in paths.items():
        home = _home(path, folders)
        if home is not None and _is_part_of_workshop(inner := path[len(home) :]):
            folders[home]["/".join(inner)] = entry
    return folders


def _home(path: Trail, folders: Container[Trail]) -> Trail | None:
    """The innermost of `folders` that `path` lies in."""
    return next((path[:n] for n in reversed(range(len(path))) if path[:n] in folders), None)


def _is_step(path: Trail) -> bool:
    return path[:-1] == (history.FOLDER,) and bool(history.FILE_NAME.fullmatch(path[-1]))


def _is_part_of_workshop(path: Trail) -> bool:
    """Only names that stay inside the folder pass."""
    is_own = path[-1].endswith(ENDINGS) and not any(map(_is_skipped, path))
    return _is_step(path) or (is_own and is_program({"/".join(path): ""}))


def _parts(entry: ZipInfo) -> Trail:
    return tuple(part for part in _name(entry).split("/") if part not in ("", "."))


def _size_problem(entry: ZipInfo) -> str:
    if entry.file_size > SIZE_LIMIT and not _is_zip(entry.filename):
        return TOO_LARGE if _is_wanted(entry.filename) else handins.TOO_LARGE
    return "" if entry.file_size else "the file is empty"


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


def _is_work(name: str, open_file: Opener) -> bool:
    try:
        return _is_wanted(name) or is_hand_in(name, open_file)
    except ZIP_ERRORS:
        return False


def _stray(trail: Trail) -> list[Upload]:
    kind = Path(trail[-1]).suffix.lower()
    is_of_workshop = kind == ".py" and any(part.startswith("workshop-") for part in trail[:-1])
    instead = handins.INSTEAD if is_of_workshop else "hand in the notebook itself, the .ipynb file"
    problem = f"it is a {kind} file; {instead}"
    return [Upload(trail, problem=problem, is_stray=True)] if kind in NOT_NOTEBOOKS else []
