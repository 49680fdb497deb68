"""Every way of importing an old path gives the very thing that now has a new one."""

import subprocess
import sys
from importlib import import_module
from pkgutil import resolve_name

import pytest

from gamelib.moved import MOVED


@pytest.mark.parametrize(("old", "new"), MOVED.items())
def test_an_old_path_is_the_new_thing(old, new):
    home, _, name = old.rpartition(".")
    assert getattr(import_module(home), name) is resolve_name(old) is resolve_name(new)


@pytest.mark.parametrize(
    "program",
    [
        "import gamelib.ui.plots; gamelib.ui.plots.bars",
        "from gamelib.ui import oldmaid; oldmaid.record_of",
        "from gamelib.ui.original import *; run_original",
        "import gamelib; gamelib.hatetris.genetic.Genetic",
        "from gamelib.hatetris.fast import *; quicken",
        "import gamelib.game2048.harness as old; assert '.exercises.' in old.__spec__.name",
        "reversi = 1; from gamelib import *; assert reversi == 1 and Match",
    ],
)
def test_a_program_of_1_0_in_a_fresh_python(program):
    subprocess.run([sys.executable, "-W", "error::ImportWarning", "-c", program], check=True)


def test_what_never_existed_is_still_an_error():
    with pytest.raises(ImportError):
        import_module("gamelib.ui.nothing")
    assert not hasattr(import_module("gamelib.ui"), "nothing")
