"""Reading a class list as a spreadsheet saves it, and matching students to it."""

import csv
import io
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gamelib.core import GameError
from gamelib.files import decode_text, read_bytes
from gamelib.grading.results import Student

SIZE_LIMIT = 20 * 10**6
HEADER_ROWS = 20
WORKBOOK_MARKS = (b"PK\3\4", b"\xd0\xcf")
"""How the newer and the older kinds of Excel file begin."""
COLUMNS = {
    "name": ("student", "name", "fullname", "studentname"),
    "first": ("firstname", "givenname"),
    "last": ("lastname", "surname", "familyname"),
    "canvas_id": ("id", "canvasid", "canvasuserid"),
    "sis_user": ("sisuserid",),
    "sis_login": ("sisloginid", "loginid"),
    "section": ("section",),
    "email": ("email", "emailaddress"),
    "username": ("username",),
    "number": ("idnumber", "studentid", "studentnumber"),
    "moodle_id": ("identifier",),
}
FIELDS = {heading: field for field, headings in COLUMNS.items() for heading in headings}
NOT_STUDENTS = {"pointspossible", "studenttest", "total"}


@dataclass(frozen=True)
class Enrolled:
    """One row of a roster."""

    name: str = ""
    canvas_id: str = ""
    sis_user: str = ""
    sis_login: str = ""
    section: str = ""
    email: str = ""
    username: str = ""
    number: str = ""
    moodle_id: str = ""

    def __str__(self) -> str:
        return self.name or self.email or self.username or self.number or self.canvas_id

    def aliases(self) -> set[str]:
        """Everything that a file or a folder of theirs might be called."""
        words = [word for word in re.split(r"[,\s]+", self.name) if word]
        turns = ["".join(words[cut:] + words[:cut]) for cut in range(len(words))]
        logins = [self.email, self.email.partition("@")[0], self.username, self.sis_login]
        return set(map(_plain, [*turns, *logins, self.number, self.sis_user, self.canvas_id])) - {
            ""
        }


@dataclass(frozen=True)
class Matching:
    """A roster beside the students who handed something in."""

    rows: Sequence[tuple[Enrolled, Student | None]]
    strangers: Sequence[Student]
    """Those with a file who match no row, or more than one."""

    @property
    def absent(self) -> list[Enrolled]:
        """Those on the roster without a file."""
        return [row for row, student in self.rows if student is None]


def read_roster(path: Path) -> list[Enrolled]:
    """The students in a CSV file, whatever its separator and whatever stands above its header."""
    content = read_bytes(path, SIZE_LIMIT)
    if content.startswith(WORKBOOK_MARKS):
        raise GameError(f"{path} is a workbook, not a CSV file: save it as CSV")
    text = decode_text(content, str(path))
    try:
        tables = [_table(text.replace("\0", ""), separator) for separator in ",;\t|"]
    except csv.Error as error:
        raise GameError(f"{path} cannot be read as CSV: {error}") from None
    headers = [(rows, at) for rows in tables for at in range(min(HEADER_ROWS, len(rows)))]
    rows, at = max(headers, key=lambda h: len(_fields(h[0][h[1]])), default=([[]], 0))
    if not (fields := _fields(rows[at])):
        raise GameError(f"{path} has no column called Student, Name, ID, Email or Username")
    if not (roster := list(dict.fromkeys(_enrolled(fields, rows[at + 1 :])))):
        raise GameError(f"{path} has a header, but no students")
    return roster


def match(roster: Sequence[Enrolled], students: Sequence[Student]) -> Matching:
    """Pair students with rows: by the system's own id first, then by a name that fits one row."""
    known: dict[str, list[Enrolled]] = defaultdict(list)
    for row in roster:
        for key in (*row.aliases(), f"canvas {row.canvas_id}", f"moodle {row.moodle_id}"):
            known[key].append(row)
    claims = {student: _candidates(student, known) for student in students}
    sure = {student: rows[0] for student, rows in claims.items() if len(rows) == 1}
    claimants = Counter(sure.values())
    owner = {row: student for student, row in sure.items() if claimants[row] == 1}
    matched = set(owner.values())
    strangers = [student for student in students if student not in matched]
    return Matching([(row, owner.get(row)) for row in roster], strangers)


def _candidates(student: Student, known: dict[str, list[Enrolled]]) -> list[Enrolled]:
    for system, number in ("canvas", student.canvas_id), ("moodle", student.moodle_id):
        if number and (rows := known.get(f"{system} {number}")):
            return rows
    rows = known.get(_plain(student.name), [])
    # A namesake with another Canvas id is another person.
    return [row for row in rows if not (student.canvas_id and row.canvas_id)]


def _table(text: str, separator: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))


def _fields(header: Sequence[str]) -> dict[str, int]:
    named = [(FIELDS.get(_plain(heading)), column) for column, heading in enumerate(header)]
    return {field: column for field, column in reversed(named) if field}


def _enrolled(fields: dict[str, int], rows: Sequence[Sequence[str]]) -> Iterator[Enrolled]:
    for row in rows:
        values = {field: _tidy(row[at]) for field, at in fields.items() if at < len(row)}
        joined = f"{values.pop('first', '')} {values.pop('last', '')}".strip()
        values["name"] = values.get("name") or joined
        values["moodle_id"] = re.sub(r"\D", "", values.get("moodle_id", ""))
        is_header = _fields(row) == fields
        if _plain(str(enrolled := Enrolled(**values))) and not is_header:
            yield from [] if _plain(enrolled.name) in NOT_STUDENTS else [enrolled]


def _tidy(cell: str) -> str:
    """A cell without the padding and the number formats that a spreadsheet adds to an id."""
    text = unicodedata.normalize("NFC", " ".join(cell.replace("\u200b", "").split()))
    if found := re.fullmatch(r"""(?:'|=")?(\d+|\d{1,3}(?:[,. ]\d{3})+?)(?:[.,]00?)?"?""", text):
        return re.sub(r"\D", "", found[1])
    return text


def _plain(text: str) -> str:
    """Letters and digits only, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))
