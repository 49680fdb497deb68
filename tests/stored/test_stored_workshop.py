"""A workshop's files as version 1.1 saved them. Every later version must open them whole."""

from pathlib import Path

import pytest

from gamelib.workshops.handin import HandIn
from gamelib.workshops.history import History
from gamelib.workshops.registry import find_workshop

STORED = Path(__file__).with_name("1.1")
FOLDER, FILE = STORED / "learners-folder", STORED / "workshop-dice.workshop.json"


def test_a_history():
    steps = History(FOLDER).steps()
    kinds = ["start", "save", "save", "back", "save", "save", "phase", "save"]
    assert [step.kind for step in steps] == kinds
    assert [number for number, step in enumerate(steps) if not step.is_green] == [2, 6]
    assert (steps[1].name, steps[1].passed) == ("Rename", ("names",))


def test_a_hand_in_holds_what_its_folder_does():
    assert HandIn.from_json(FILE.read_text(encoding="utf-8")) == HandIn.of(FOLDER)


def test_a_definition():
    dice = find_workshop(str(STORED / "dice"))
    assert [step.stage for step in dice.path] == ["names", *["rule"] * 4, "triple"]
    assert dice.path[-1].program == History(FOLDER).steps()[-1].files
    assert len(dice.net(dice.phases[0]).rule_changes) == 1


@pytest.mark.parametrize("work", [FOLDER, FILE])
def test_the_marks_are_kept(cli, work):
    (submission,) = cli("grade", work, "--course", STORED, "--json").json["submissions"]
    assert {mark["id"]: mark["score"] for mark in submission["exercises"]} == {
        "workshop.dice.names": 1,
        "workshop.dice.rule": 1,
        "workshop.dice.triple": 1,
    }
