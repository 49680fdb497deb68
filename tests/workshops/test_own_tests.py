"""A learner's own tests: how they are run, measured, and tried against mutants."""

import pytest

from gamelib import GameError
from gamelib.workshops.mutants import hunt
from gamelib.workshops.testing import run_own_tests

MAIN = """\
def sign(number):
    if number > 0:
        return "plus"
    return "not"


def main():
    print(sign(int(input("? "))))


if __name__ == "__main__":
    main()
"""
HALF = "import main\n\ndef test_plus():\n    assert main.sign(5) == 'plus'\n"
WHOLE = f"""{HALF}
def test_main(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", __import__("io").StringIO("0\\n"))
    main.main()
    assert capsys.readouterr().out == "? not\\n"
"""


def with_tests(tests):
    return {"main.py": MAIN, "test_main.py": tests}


def test_missed_branches_and_functions_are_named(any_back_end):
    tests = run_own_tests(with_tests(HALF), 60)
    assert (tests.passed, tests.problem, tests.coverage) == (1, "", 50)
    assert [spot.place for spot in tests.missed] == ["main.py:2", "main.py:7"]
    assert run_own_tests(with_tests(WHOLE), 60).reach(100)


@pytest.mark.parametrize(
    ("tests", "problem", "place"),
    [
        (
            HALF.replace("'plus'", "'x'"),
            "`test_plus` fails: assert 'plus' == 'x'",
            "test_main.py:4",
        ),
        (HALF.replace("5", "None"), "`test_plus` raised TypeError", "main.py:2"),
        ("from main import gone", "`test_main.py` raised ImportError", "test_main.py:1"),
        ("import main\ndef test_it():\n    main.sign(1)", "asserts nothing", "test_main.py:2"),
        ("def test_it():\n    assert True", "asserts nothing", "test_main.py:1"),
        ("def check_it():\n    assert 1 < 2", "None was run", None),
        ("import os\ndef test_it():\n    assert input()", "reading from stdin", "test_main.py:3"),
    ],
)
def test_tests_that_are_no_net_say_why(tests, problem, place):
    result = run_own_tests(with_tests(tests), 60)
    assert problem in result.problem
    assert (result.spot and result.spot.place, result.reach(0)) == (place, False)


def test_no_tests_and_endless_ones(monkeypatch):
    assert "none yet" in run_own_tests({"main.py": MAIN}, 60).problem
    assert "still running" in run_own_tests(with_tests("while True: pass"), 1).problem


def test_the_mutants_that_tests_miss_are_shown():
    found = hunt(with_tests(HALF), 60)
    assert found.tried == found.total == 3
    assert [(spot.line, slip) for spot, slip in found.missed] == [
        (2, "if number > 1:"),
        (2, "if number >= 0:"),
    ]
    assert [slip for _, slip in hunt(with_tests(WHOLE), 60).missed] == ["if number > 1:"]


def test_mutants_need_passing_tests():
    with pytest.raises(GameError, match="need tests that pass"):
        hunt(with_tests(HALF.replace("5", "0")))
