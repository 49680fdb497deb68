"""Folders, zips and the learning systems' downloads: whose file is whose."""

import io
import zipfile

import pytest

from gamelib import GameError
from gamelib.grading.grader import gather
from tests.grading.notebooks import CHAPTER, write

NOTEBOOK = f"{CHAPTER.name}.ipynb"


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.fixture
def found(tmp_path):
    def run(files, as_zip=False):
        (tmp_path / "scratch").mkdir(exist_ok=True)
        name = "pile.zip" if as_zip else "pile"
        write(
            tmp_path,
            {name: zipped(files)} if as_zip else {f"pile/{n}": c for n, c in files.items()},
        )
        return gather([tmp_path / name], tmp_path / "scratch")

    return run


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["s1.ipynb", "s2.IPYNB", "20260042.ipynb"], ["20260042", "s1", "s2"]),
        (["s1/ch2 final.ipynb", "s2/deep/er/x.ipynb", "007/a.ipynb"], ["007", "s1", "s2"]),
        (["submissions/s1.ipynb", "submissions/s2.ipynb"], ["s1", "s2"]),
        (["spring/s1/a.ipynb", "spring/s2/a.ipynb"], ["s1", "s2"]),
        ([f"s1_{NOTEBOOK}", f"s2 - {NOTEBOOK}"], ["s1", "s2"]),
        ([NOTEBOOK, "chapter 3 (1).ipynb"], ["pile", "pile"]),
        (["one_123_4567_a.ipynb", "two_LATE_124_4568_b-1.ipynb"], ["one", "two"]),
        (["one_123_4567_a.ipynb", "one_999_4568_a.ipynb"], ["one (123)", "one (999)"]),
        (["Student É_12_assignsubmission_file_/a.ipynb"], ["Student É"]),
        (["Student 1_12_assignsubmission_file_a.ipynb"], ["Student 1"]),
        (["s1.ipynb", "__MACOSX/s1.ipynb", "._s1.ipynb", ".ipynb_checkpoints/s1.ipynb"], ["s1"]),
        (["task.pdf", "s1/a.ipynb", "s1/a.pdf", "s2/a.pdf"], ["s1", "s2"]),
    ],
)
def test_whose_file_it_is(found, names, students, as_zip):
    handed = found(dict.fromkeys(names, "{}"), as_zip)
    assert sorted(each.student.name for each, _ in handed) == students


def test_zips_inside_zips(found):
    inner = zipped({f"my-course/{NOTEBOOK}": "mine"})
    (first, upload), (second, broken) = found({"s1.zip": inner, "s2.zip": "junk"}, as_zip=True)
    assert (first.student.name, upload.path.read_text()) == ("s1", "mine")
    assert (second.student.name, broken.path) == ("s2", None)
    assert "not a zip file" in broken.problem


@pytest.mark.parametrize(
    "name", ["../x.ipynb", "/tmp/x.ipynb", "C:\\x.ipynb", "a\\..\\..\\x.ipynb"]
)
def test_an_entry_that_leaves_the_folder_is_refused(found, name):
    uploads = {s.student.name: u for s, u in found({name: "{}", "s1.ipynb": "{}"}, as_zip=True)}
    assert "leaves the archive" in uploads["x"].problem
    assert (uploads["x"].path, uploads["s1"].problem) == (None, "")


def test_an_archive_past_the_limit_is_refused_unopened(found, monkeypatch, tmp_path):
    monkeypatch.setattr("gamelib.grading.collecting.ARCHIVE_BYTES", 1000)
    with pytest.raises(GameError, match="size limit"):
        found({"s1.ipynb": "0" * 1001}, as_zip=True)
    assert not list((tmp_path / "scratch").iterdir())


def test_a_link_is_not_followed_to_another_students_work(tmp_path):
    write(tmp_path, {"s1/a.ipynb": "{}", "s2/readme": ""})
    try:
        (tmp_path / "s2/a.ipynb").symlink_to(tmp_path / "s1/a.ipynb")
    except OSError:
        pytest.skip("this user may not make links")
    assert "link" in gather([tmp_path], tmp_path)[1][1].problem


@pytest.mark.parametrize("name", ["missing", "empty", "bad.zip"])
def test_bad_input_is_one_line(cli, tmp_path, name):
    ran = cli("grade", write(tmp_path, {"empty/notes.md": "", "bad.zip": "junk"}) / name)
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert name in ran.err
