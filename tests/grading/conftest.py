import io
import json
from contextlib import redirect_stdout

import pytest

from gamelib.cli import main


@pytest.fixture(scope="session")
def grade():
    """Runs `gamelib grade --json`, and returns the submissions by student."""

    def run(*arguments):
        with redirect_stdout(io.StringIO()) as printed, pytest.raises(SystemExit) as stopped:
            main(["grade", "--json", *map(str, arguments)])
        assert not stopped.value.code
        return {each["student"]: each for each in json.loads(printed.getvalue())["submissions"]}

    return run
