import io
import json
import os
from contextlib import redirect_stdout

import pytest

from gamelib.cli import main
from gamelib.grading.sandbox import bubblewrap_problem


@pytest.fixture
def bubblewrap():
    if reason := bubblewrap_problem():
        (pytest.fail if os.environ.get("REQUIRE_SANDBOX") else pytest.skip)(reason)


@pytest.fixture(params=["bubblewrap", "plain Linux", "Windows and macOS"])
def mode(request, monkeypatch):
    if request.param == "bubblewrap":
        request.getfixturevalue("bubblewrap")
        return []
    if request.param == "Windows and macOS":
        monkeypatch.setattr("gamelib.grading.supervisor.can_fork", lambda: False)
    return ["--no-sandbox"]


@pytest.fixture(scope="session")
def grade():
    """Runs `gamelib grade --json`, and returns the submissions by student."""

    def run(*arguments):
        with redirect_stdout(io.StringIO()) as printed, pytest.raises(SystemExit) as stopped:
            main(["grade", "--json", *map(str, arguments)])
        assert not stopped.value.code
        return {each["student"]: each for each in json.loads(printed.getvalue())["submissions"]}

    return run
