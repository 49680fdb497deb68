import csv
import json
import os
import subprocess
import sys
import zipfile

import pytest

import gamelib
from gamelib.grading.results import read_grades, to_json
from tests.grading.notebooks import CHAPTER, FULL_MARKS, SLIDE, WRONG, solved, tiny, write

SLIDE_POINTS = CHAPTER.exercises[SLIDE].max_score
ROSTER = """First name;Surname;Email address;ID
Student;One;one@example.org;101
=Student;<b>Two;two@example.org;102
Student;Three;three@example.org;103
Student;Absent;absent@example.org;104
"""


@pytest.fixture(scope="module")
def out(grade, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    with zipfile.ZipFile(folder / "it.zip", "w") as archive:
        archive.writestr("one_101_900_a.ipynb", tiny(WRONG))
        archive.writestr("one_101_901_a-1.ipynb", json.dumps(solved()))
        archive.writestr("=<b>two_102_902_a.ipynb", tiny("def slide_row(row):\n    return '<b>'"))
        archive.writestr("three_103_903_a.ipynb", "")
        archive.writestr("stranger_999_904_a.ipynb", tiny(WRONG))
    write(folder, {"roster.csv": ROSTER})
    grade(folder / "it.zip", "--roster", folder / "roster.csv", "--out", folder / "out")
    return folder / "out"


def rows(path):
    return list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_the_gradebook_counts_the_better_upload_and_has_no_silent_zero(out):
    header, *students = rows(out / "gradebook.csv")
    book = {row[0]: dict(zip(header, row, strict=True)) for row in students}
    assert list(book) == ["'=<b>two", "one", "stranger", "three"]
    assert (book["one"]["score"], book["one"][SLIDE]) == (str(FULL_MARKS), str(SLIDE_POINTS))
    assert "a-1.ipynb counts: of 2 uploads" in book["one"]["notes"]
    assert (book["stranger"]["score"], book["three"]["score"]) == ("0", "")
    assert "unreadable: the file is empty" in book["three"]["notes"]


def test_the_exports_hold_the_roster_and_nobody_else(out):
    assert rows(out / "canvas.csv")[:4] == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", CHAPTER.name],
        ["Points Possible", "", "", "", "", str(FULL_MARKS)],
        ["Student One", "101", "", "", "", str(FULL_MARKS)],
        ["'=Student <b>Two", "102", "", "", "", "0"],
    ]
    assert rows(out / "moodle.csv") == [
        ["Email address", CHAPTER.name],
        ["one@example.org", str(FULL_MARKS)],
        ["two@example.org", "0"],
        ["three@example.org", ""],
        ["absent@example.org", ""],
    ]


def test_the_pages_draw_counterexamples_and_keep_text_as_text(out):
    pages = {path.stem: path.read_text(encoding="utf-8") for path in out.rglob("*.html")}
    assert "data:image/svg+xml" in pages["stranger"]
    assert "&lt;b&gt;two" in pages["b_two"]
    assert "&#39;&lt;b&gt;&#39;" in pages["b_two"]
    for words in "&lt;b&gt;two", "<li>Student Absent", "<li>stranger", "1 × Same as before":
        assert words in pages["index"]


def test_the_grade_file_reads_back(out):
    assert to_json(read_grades(out / "grades.json")) == (out / "grades.json").read_text()


def test_fail_under(cli, tmp_path):
    arguments = ["grade", write(tmp_path / "in", {"s1.ipynb": tiny()}), "--out", tmp_path / "out"]
    percent = 100 * SLIDE_POINTS / FULL_MARKS
    assert cli(*arguments, "--fail-under", percent - 1).status == 0
    assert cli(*arguments, "--fail-under", percent + 1).status == 1
    assert cli(*arguments, "--fail-under", percent - 1, "--chapter", 2, "--chapter", 3).status == 1


def test_progress_reads_saved_notebooks(tmp_path):
    picture = gamelib.progress(write(tmp_path, {"mine.ipynb": solved(WRONG), "x.ipynb": ""}))
    assert f"{CHAPTER.name} {len(CHAPTER.cells) - 1} of {len(CHAPTER.cells)}" in picture.description


def test_the_sample_class_grades_as_the_docs_say(cli, tmp_path):
    assert cli("sample", tmp_path, "--students", 3).status == 0
    assert cli("sample", tmp_path).status == 2
    ran = cli("grade", tmp_path / "submissions.zip", "--roster", tmp_path / "roster.csv")
    assert ran.out.count(f"{FULL_MARKS} of {FULL_MARKS}") == 2
    assert "without a file: Student 05" in ran.out


@pytest.mark.skipif(os.name == "nt", reason="Gradescope's scripts are for Linux")
def test_the_autograder_zip_runs(cli, tmp_path):
    """`.ci/packages` runs its setup.sh too, which needs the network."""
    assert cli("autograder", tmp_path / "a.zip", "--chapter", 2).status == 0
    zipfile.ZipFile(tmp_path / "a.zip").extractall(tmp_path / "source")
    (tmp_path / "source" / "venv").symlink_to(sys.prefix)
    write(tmp_path / "submission", {"mine.ipynb": solved(WRONG)})
    environment = os.environ | {"AUTOGRADER_ROOT": str(tmp_path)}
    subprocess.run(["bash", tmp_path / "source" / "run_autograder"], env=environment, check=True)
    results = json.loads((tmp_path / "results" / "results.json").read_text())
    assert results["score"] == FULL_MARKS - SLIDE_POINTS
    assert [test["name"] for test in results["tests"] if test["status"] == "failed"] == [SLIDE]
