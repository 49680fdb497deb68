"""What a workshop's programs earn, and what the teacher is told of them."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

import gamelib
from gamelib.core import Label
from gamelib.workshops import net
from gamelib.workshops.handin import HandIn
from gamelib.workshops.handin import hand_in as write_hand_in
from gamelib.workshops.history import Kind
from gamelib.workshops.registry import find_workshop
from gamelib.workshops.workspace import Workspace
from tests.grading.handins import (
    CHANGED,
    CLEAN,
    COURSE,
    DICE,
    NAME,
    PUBLISHED,
    RENAMED,
    STARTER,
    folder,
    hand_in,
    statuses,
    step,
)
from tests.grading.notebooks import tiny, write

P, F, N, T, E = "passed", "failed", "not_attempted", "timeout", "error"


def recital(workshop):
    """A program that prints the right transcript for each run of the net, and knows no rule."""
    held = workshop.net(workshop.phases[0])
    stored = {}
    for run in held.runs:
        luck = net.play({"main.py": "import random\nprint(random.random())"}, run).text.strip()
        stored[luck] = net.play(held.reference, run).text
    return f"import random\nprint({stored!r}.get(str(random.random()), ''), end='')\n"


def test_each_kind_of_program_gets_its_marks(grade, mode, tmp_path):
    cases = {
        "full": (hand_in(CLEAN, CHANGED), [P, P, P], "The net holds"),
        "partial": (hand_in(RENAMED), [P, F, N], "Not met: complexity"),
        "untouched": (hand_in(STARTER), [N, N, N], "untouched starter"),
        "moved on": (hand_in(CLEAN, CLEAN), [P, P, N], "as the phase before left it"),
        "red": (hand_in(CLEAN.replace("Total", "Sum"), CHANGED), [F, F, P], "and got 'Sum: "),
        "short": (hand_in("pass"), [F, F, N], "stops too soon"),
        "borrows": (hand_in(f"import gamelib\n{CLEAN}"), [F, F, N], "uses `gamelib`"),
        "recites": (hand_in(recital(DICE)), [F, F, N], "Work the output out"),
        "loops": (hand_in("while True: pass", CHANGED), [T, T, P], "never ends"),
        "raises": (
            hand_in("1 / 0"),
            [E, E, N],
            "ZeroDivisionError: division by zero. See main.py:1",
        ),
        "dies": (hand_in("import os\nos._exit(0)"), [E, E, N], "the process died"),
        "mistypes": (hand_in("def"), [E, E, N], "Python cannot read main.py"),
    }
    write(tmp_path, {f"{student}/{NAME}": text for student, (text, *_) in cases.items()})
    graded = grade(tmp_path, "--course", COURSE, *mode)
    for student, (_, expected, words) in cases.items():
        assert (student, statuses(graded[student])) == (student, expected)
        assert words in " ".join(mark["message"] for mark in graded[student]["exercises"])
        assert (graded[student]["score"], graded[student]["max_score"]) == (expected.count(P), 3)


def test_a_program_that_waits_meets_the_time_limit(grade, tmp_path):
    write(tmp_path, {"ana.json": hand_in("import time\ntime.sleep(600)")})
    (graded,) = grade(tmp_path, "--course", COURSE, "--timeout", 1).values()
    assert statuses(graded) == [T, T, N]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the program runs in a thread")
def test_a_program_has_no_pipe_but_its_own(grade, tmp_path):
    looks = """
import contextlib, os, stat
pipes = set()
for number in range(100):
    with contextlib.suppress(OSError):
        if stat.S_ISFIFO(os.fstat(number).st_mode):
            pipes.add(os.fstat(number).st_ino)
raise ValueError(f"{len(pipes)} open")
"""
    (graded,) = grade(write(tmp_path, {"ana.json": hand_in(looks)}), "--course", COURSE).values()
    assert "ValueError: 1 open" in graded["exercises"][0]["message"]


def test_joining_and_published_programs_are_remarked_on_and_cost_nothing(cli, tmp_path):
    joined = step(RENAMED, Kind.JOIN, "Joined the worked path at rule")
    disguised = PUBLISHED.replace("def main():", '# Mine\ndef main( ):\n\n    "All my own."')
    files = {
        "ana.json": hand_in(steps=[joined]),
        "ana/again.json": hand_in(RENAMED),
        "ben.json": hand_in(disguised),
        "cho.json": hand_in(RENAMED),
    }
    out = tmp_path / "out"
    ran = cli("grade", write(tmp_path / "in", files), "--course", COURSE, "--out", out)
    _, ana, ben, cho = (out / "gradebook.csv").read_text(encoding="utf-8").splitlines()
    assert ana.startswith("ana,,2,3,2,1,1,0,") and "Joined the worked path at rule." in ana
    assert ben.startswith("ben,,2,3,") and "refactor is a published one: step 5" in ben
    assert cho == "cho,,1,3,1,1,0,0,"
    assert "Joined the worked path at rule." in ran.out and "published" in ran.out


def test_the_page_shows_the_work_as_text(cli, tmp_path):
    text = "print('<b>\\ud800')  # <script>\n"
    write(tmp_path, {"in/ana.json": hand_in(text, steps=[step(name="<i>Rename\ud800")])})
    assert cli("grade", tmp_path / "in", "--course", COURSE, "--out", tmp_path / "out").status == 0
    page = (tmp_path / "out" / "students" / "ana.html").read_text(encoding="utf-8")
    for words in "workshop.dice.names", "&lt;script&gt;", "&lt;i&gt;Rename", ">77<", "Rubric":
        assert words in page
    assert not any(tag in page for tag in ("<script>", "<i>", "<b>"))


def test_a_workshop_is_set_like_a_chapter(cli, tmp_path):
    write(tmp_path, {f"ana/{NAME}": hand_in(), "ana/two.ipynb": tiny()})
    command = "grade", tmp_path, "--course", COURSE, "--chapter"
    ran = cli(*command, "workshop.dice", "--fail-under", 66)
    assert ran.status == 0 and "02_lists_of_numbers, which was not set" in ran.out
    assert cli(*command, "workshop.dice", "--fail-under", 67).status == 1
    assert "workshop.dice, which was not set" in cli(*command, 2).out
    ran = cli(*command, "workshop.chess")
    assert ran.status == 2 and "workshop.dice" in ran.err


def test_kept_marks_follow_the_definition(grade, tmp_path):
    definition = shutil.copytree(COURSE / "dice", tmp_path / "dice") / "workshop.py"
    write(tmp_path, {"ana.json": hand_in()})
    arguments = tmp_path, "--course", definition.parent, "--out", tmp_path / "out"
    assert [statuses(each) for each in grade(*arguments).values()] == [[P, P, N]]
    definition.write_text(definition.read_text().replace("size(90)", "size(10)"))
    assert [statuses(each) for each in grade(*arguments).values()] == [[P, F, N]]


def test_a_stage_that_asks_for_tests(grade, tmp_path):
    definition = shutil.copytree(COURSE / "dice", tmp_path / "dice") / "workshop.py"
    definition.write_text(definition.read_text().replace("[targets.poor_names()]", "coverage=20"))
    test = (
        "import io, main\ndef test_stopping(monkeypatch, capsys):\n"
        "    monkeypatch.setattr('sys.stdin', io.StringIO('y\\nn\\n'))\n    main.main()\n"
        "    assert 'Final' in capsys.readouterr().out\n"
    )
    for student, text in ("ana", test), ("ben", test.replace("Final", "Last")):
        work = HandIn("dice", {"refactor": {"main.py": STARTER, "test_main.py": text}}, [])
        write(tmp_path, {f"{student}.json": work.to_json()})
    graded = grade(tmp_path, "--course", tmp_path)
    assert (statuses(graded["ana"]), statuses(graded["ben"])) == ([P, F, N], [F, F, N])
    assert "`test_stopping` fails" in graded["ben"]["exercises"][0]["message"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('name="dice"', 'name="Reversi"', "name of a built-in workshop"),
        ('name="dice"', 'name="a/b"', "only letters"),
        ('"names",', '"triple",', "two of its goals"),
        ('Phase("triple"', 'Phase("other"', "no runs for 'other'"),
        ('HERE / "original.py"', f"Path({str(DICE.original)!r})", "must be inside"),
    ],
)
def test_a_faulty_definition_is_refused(cli, tmp_path, old, new, cause):
    definition = shutil.copytree(COURSE / "dice", tmp_path / "dice") / "workshop.py"
    definition.write_text(definition.read_text().replace(old, new))
    ran = cli("autograder", tmp_path / "a.zip", "--course", tmp_path)
    assert ran.status == 2 and cause in ran.err


def test_a_learners_module_is_never_taken_for_a_definition(cli, tmp_path):
    write(tmp_path, folder("mine") | {"mine/workshop.py": "1 / 0"})
    assert "there is no workshop" in cli("grade", tmp_path, "--course", tmp_path).err


@pytest.mark.skipif(os.name == "nt", reason="Gradescope's scripts are for Linux")
def test_the_autograder_zip_marks_a_teachers_own_workshop(cli, tmp_path):
    options = "--course", COURSE, "--chapter", "workshop.dice"
    assert cli("autograder", tmp_path / "a.zip", *options).status == 0
    zipfile.ZipFile(tmp_path / "a.zip").extractall(tmp_path / "source")
    (tmp_path / "source" / "venv").symlink_to(sys.prefix)
    write(tmp_path / "submission", {NAME: hand_in()})
    environment = os.environ | {"AUTOGRADER_ROOT": str(tmp_path), "PYTHONPATH": ""}
    subprocess.run(["bash", tmp_path / "source" / "run_autograder"], env=environment, check=True)
    results = json.loads((tmp_path / "results" / "results.json").read_text())
    assert [(test["name"], test["score"]) for test in results["tests"]] == [
        ("workshop.dice.names", 1),
        ("workshop.dice.rule", 1),
        ("workshop.dice.triple", 0),
    ]


def test_a_built_in_workshop_by_name(grade, tmp_path):
    workshop = find_workshop("2048")
    first = workshop.phases[0]
    ends = {workshop.phase_of(each.stage).id: each.program for each in workshop.path}
    clean = ends[first.id]
    programs = {
        "full": ends,
        "partial": {first.id: workshop.path_before(first.stages[1].id)},
        "red": {first.id: clean | {"main.py": f"print()\n{clean['main.py']}"}},
        "borrows": {first.id: clean | {"main.py": f"{clean['main.py']}\nimport gamelib"}},
        "recites": {first.id: {"main.py": recital(workshop)[:190_000]}},
    }
    for student, each in programs.items():
        write(
            tmp_path, {f"{student}/workshop-2048.workshop.json": HandIn("2048", each, []).to_json()}
        )
    graded = grade(tmp_path, "--chapter", "workshop.2048")
    assert {each["chapter"] for each in graded.values()} == {"workshop.2048"}
    assert set(statuses(graded["full"])) == {P} and "published" in graded["full"]["message"]
    assert statuses(graded["partial"])[:2] == [P, F]
    assert [graded[student]["score"] for student in ("red", "borrows", "recites")] == [0, 0, 0]


def test_progress_has_a_row_for_each_workshop_and_agrees_with_grade(grade, tmp_path):
    workshop = find_workshop("2048")
    workspace = Workspace(workshop, tmp_path / "my-course" / "workshop-2048")
    workspace.open()
    write_hand_in(workspace)
    workspace.join(workshop.phases[0].stages[1].id)
    (graded,) = grade(workspace.folder.parent).values()
    picture = gamelib.progress(workspace.folder.parent)
    assert graded["score"] > 0
    assert picture.description.startswith("0 of 112 exercises passed, and 0 of ")
    assert picture.description.endswith(f"workshop.2048 {graded['score']} of {graded['max_score']}")
    firsts = [sprite.shapes[0] for sprite in picture.sprites]
    titles = [shape.text for shape in firsts if isinstance(shape, Label)]
    assert titles[workshop.after_chapter + 1] == f"Workshop: {workshop.title}"
