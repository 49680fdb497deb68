from pathlib import Path

import pytest

from gamelib.workshops.registry import find_workshop
from gamelib.workshops.workspace import Workspace

DICE = Path(__file__).parents[2] / "examples" / "own-workshop" / "dice"

collect_ignore = ["programs"]  # They are learners' programs, and their tests are theirs.


@pytest.fixture(scope="session")
def dice():
    """The small workshop that docs/authoring.md shows."""
    return find_workshop(str(DICE))


@pytest.fixture
def workspace(dice, tmp_path):
    opened = Workspace(dice, tmp_path / "workshop-dice")
    opened.open()
    return opened


@pytest.fixture(params=["as on this system", "as on Windows"])
def any_back_end(request, monkeypatch):
    if request.param == "as on Windows":
        monkeypatch.delattr("os.fork", raising=False)
