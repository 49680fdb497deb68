"""Hand-ins of the dice workshop, good and bad."""

import json
from dataclasses import asdict
from pathlib import Path

from gamelib.workshops.handin import HandIn
from gamelib.workshops.history import FOLDER, FORMAT, Kind, SavedStep
from gamelib.workshops.registry import find_workshop

COURSE = Path(__file__).parents[2] / "examples" / "own-workshop"
DICE = find_workshop(str(COURSE / "dice"))
NAME = "workshop-dice.workshop.json"
STARTER = DICE.starter["main.py"]
RENAMED, *_, PUBLISHED, _ = (step.program["main.py"] for step in DICE.path)
CLEAN = PUBLISHED.replace("total", "score")
CHANGED = CLEAN.replace("2 * (", "3 * (")
NOTEBOOK = {
    "cells": [
        {"cell_type": "code", "source": "from gamelib import stepper, workshop"},
        {"cell_type": "code", "source": 'workshop("2048")'},
    ]
}


def step(text=STARTER, kind=Kind.START, name="The starter", phase="refactor"):
    """Every step claims to be green and to pass everything."""
    passed = ("names", "rule", "triple")
    return SavedStep("dice", phase, kind, True, name, {"main.py": text}, {"size": 77}, passed)


def hand_in(refactor=CLEAN, triple=None, steps=()):
    texts = {"refactor": refactor, "triple": triple}
    programs = {phase: {"main.py": text} for phase, text in texts.items() if text is not None}
    return HandIn("dice", programs, [step(), *steps]).to_json()


def folder(name, text=CLEAN):
    """The files of a learner's folder in which `text` has been saved since the last step."""
    first = json.dumps({"format": FORMAT} | asdict(step()))
    return {f"{name}/main.py": text, f"{name}/{FOLDER}/000000-0a.json": first}


def statuses(submission):
    return [mark["status"] for mark in submission["exercises"]]
