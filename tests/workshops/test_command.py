"""`gamelib workshop`, as a person types it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.workshops.conftest import DICE


@pytest.fixture
def command(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *options, **typed: cli("workshop", DICE, *options, **typed)


def break_it(main):
    main.write_text(main.read_text().replace("t + 8", "t + 9"))


def test_green_red_and_back(command, tmp_path):
    ran = command("--json")
    main = Path(ran.json["program"])
    assert main == tmp_path.resolve() / "my-course" / "workshop-dice" / "main.py"
    assert (ran.status, ran.json["phase"], ran.json["same_as_before"]) == (0, "refactor", True)
    assert ran.json["stages"] == [{"id": "names", "passed": False}, {"id": "rule", "passed": False}]
    break_it(main)
    ran = command()
    assert ran.status == 1
    assert "> 57  Total: 141         │  Total: 142" in ran.out
    assert "Total: 142" in command("--run", ran.out.split("--run ")[1].split()[0]).out
    assert command("--back").status == 0
    assert command("--restore", 1).status == 1
    assert command("--restore", 0).status == 0
    assert len(command("--history").out.splitlines()) == 5


@pytest.mark.parametrize("start", ["my-course", "my-course/workshop-dice"])
def test_the_same_folder_is_found_from_wherever_a_terminal_opens(command, monkeypatch, start):
    program = command("--json").json["program"]
    monkeypatch.chdir(start)
    assert command("--json").json["program"] == program


def test_hints_open_one_at_a_time(command):
    assert "main.py:7: t = 0" in command("--hint").out
    assert command("--hint").out.endswith("For the next hint, write --hint --hint\n")
    assert ["Hint 1" in command(*["--hint"] * n).out for n in (1, 2)] == [False, True]


def test_playing_and_the_worked_path(command):
    assert "You threw" in command("--play", typed="y\nn\n").out
    assert "+    total = 0" in command("--path", 1).out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--back", "--next"], "only one"),
        (["--hint", "--json"], "--json goes with"),
        (["--run", 99], "runs 1 to"),
        (["--path", 0], "steps 1 to"),
        (["--restore", -1], "no step -1"),
        (["--previous"], "first phase"),
        ([__file__], "is a file"),
    ],
)
def test_bad_input_is_one_line(command, options, cause):
    ran = command(*options)
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert cause in ran.err


def test_an_unknown_game(cli):
    assert "there is no workshop 'chess'" in cli("workshop", "chess").err


def test_a_breakpoint_in_a_repeated_run_reaches_the_person(command, tmp_path):
    main = Path(command("--json").json["program"])
    main.write_text(
        main.read_text().replace('    print("Final', '    breakpoint()\n    print("Final')
    )
    words = [sys.executable, "-m", "gamelib", "workshop", DICE, main.parent, "--run", "1"]
    ran = subprocess.run(words, input="p t + 4000\nc\n", capture_output=True, text=True)
    assert "4000" in ran.stdout
    assert ran.stdout.endswith("Final score: 0\n")


def test_watching_answers_each_save(tmp_path):
    words = [sys.executable, "-m", "gamelib", "workshop", DICE, tmp_path, "--watch", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as watcher:
        try:
            assert json.loads(watcher.stdout.readline())["same_as_before"]
            break_it(tmp_path / "main.py")
            assert not json.loads(watcher.stdout.readline())["same_as_before"]
        finally:
            watcher.kill()
