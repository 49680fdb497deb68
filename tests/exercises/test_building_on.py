"""Answers that rely on the learner's own earlier answers."""

import pytest

from gamelib.checking import registry, session
from gamelib.checking.judging import judge
from gamelib.exercises import use
from tests.exercises.chapter14 import CORRECTED, WORTH
from tests.exercises.chapter15 import GRID


@pytest.fixture(autouse=True)
def fresh_session(monkeypatch):
    monkeypatch.setattr(session, "passed", {})
    monkeypatch.setattr(session, "lent", {})
    monkeypatch.setattr("gamelib.checking.judging.latest_code", {})


def notebook(exercise_id, source):
    return session.run_in_fresh_notebook(registry.find(exercise_id)[1], source)


def test_one_function_can_answer_two_exercises():
    names = notebook("connect4.play", GRID)
    assert judge("connect4.play", names["play"], names).passed
    assert judge("connect4.any_size", names["play"], names).passed


def test_what_use_gave_still_counts_after_another_answer_is_checked():
    first, second = (notebook("learning.worth", WORTH) for _ in range(2))
    assert judge("learning.worth", first["worth"], first).passed
    names = notebook("learning.corrected", CORRECTED)
    names["worth_of"] = use("learning.worth")
    assert judge("learning.worth", second["worth"], second).passed
    assert judge("learning.corrected", names["corrected"], names).passed
