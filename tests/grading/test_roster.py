import pytest

from gamelib import GameError
from gamelib.grading.results import Student
from gamelib.grading.roster import Enrolled, match, read_roster

CANVAS = (
    'Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\n"Élève, Un",1001,,un,A\n'
)


def read(tmp_path, content):
    (tmp_path / "r.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    return read_roster(tmp_path / "r.csv")


@pytest.mark.parametrize(
    "content",
    [
        CANVAS,
        CANVAS.encode("utf-8-sig"),
        CANVAS.encode("cp1252"),
        CANVAS.replace("\n", "\r\n").encode("utf-16"),
        "Spring class\n\n" + CANVAS + ",,,,\n",
        CANVAS.replace("Student,ID", "STUDENT , id"),
        CANVAS.replace("1001", "1001.0"),
        f"```csv\n{CANVAS}```\n",
        "sep=;\nStudent;ID;SIS User ID;SIS Login ID;Section\nÉlève, Un;1.001;;un;A\n",
        "Section\tID\tStudent\tSIS Login ID\nA\t1001\tÉlève, Un\tun\n",
    ],
)
def test_a_roster_as_a_spreadsheet_saves_it(tmp_path, content):
    assert read(tmp_path, content) == [Enrolled("Élève, Un", "1001", "", "un", "A")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("a,b\n1,2", "no column"), ("Name", "no students"), (b"PK\3\4", "as CSV")],
)
def test_what_is_no_roster(tmp_path, content, cause):
    with pytest.raises(GameError, match=cause):
        read(tmp_path, content)


def test_ids_come_first_and_a_doubtful_name_is_never_guessed():
    roster = [Enrolled("Twin A", "1"), Enrolled("Twin A", "2"), Enrolled("Élève, Un", "3")]
    students = [Student("renamed", "2"), Student("Twin A"), Student("un eleve"), Student("x", "9")]
    matching = match(roster, students)
    assert [student for _, student in matching.rows] == [None, students[0], students[2]]
    assert (matching.absent, matching.strangers) == (roster[:1], [students[1], students[3]])
