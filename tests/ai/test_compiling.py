"""Compiling, caching and the notice, tried on a tiny engine in a folder of its own."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from gamelib.compiled import jit as compiling
from gamelib.compiled.jit import NOTICE, across_cores

HELPER = """
from gamelib.compiled.jit import compiled

@compiled
def total(count):
    return 0 if count == 0 else {each} + total(count - 1)
"""
ENGINE = """
from gamelib.compiled.jit import compiled
from gamelib.helper import total

@compiled
def answer():
    return total(3)
"""
PROGRAM = """
import sys, gamelib
gamelib.__path__.append(sys.argv[1])
from gamelib.engine import answer
print(answer())
"""


@pytest.fixture
def folder(tmp_path):
    """As good as read-only: a file in the cache's way stops even the superuser."""
    (tmp_path / "__pycache__").touch()
    (tmp_path / "helper.py").write_text(HELPER.format(each=1), encoding="utf-8")
    (tmp_path / "engine.py").write_text(ENGINE, encoding="utf-8")
    return tmp_path


def run(folder, **settings):
    """The engine's answer, and how often it said that it was compiling."""
    ran = subprocess.run(
        [sys.executable, "-c", PROGRAM, str(folder)],
        env=os.environ | {"NUMBA_CACHE_DIR": ""} | settings,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    return int(ran.stdout), ran.stderr.count(NOTICE)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems name the user's cache otherwise")
def test_it_compiles_aloud_once_and_again_when_a_helper_changes(folder):
    home = str(folder / "home")
    assert run(folder, XDG_CACHE_HOME=home) == (3, 1)
    assert run(folder, XDG_CACHE_HOME=home) == (3, 0)
    (folder / "helper.py").write_text(HELPER.format(each=10), encoding="utf-8")
    assert run(folder, XDG_CACHE_HOME=home) == (30, 1)


def test_it_runs_with_nowhere_to_keep_a_cache(folder):
    assert run(folder, XDG_CACHE_HOME=str(folder / "__pycache__")) == (3, 1)


@pytest.mark.parametrize(("person_watches", "said"), [(True, f"{NOTICE}\n"), (False, "")])
def test_only_a_notebook_that_someone_watches_gets_the_notice(
    monkeypatch, capsys, person_watches, said
):
    kernel = SimpleNamespace(get_parent=lambda: {"content": {"allow_stdin": person_watches}})
    ipython = SimpleNamespace(get_ipython=lambda: SimpleNamespace(kernel=kernel))
    monkeypatch.setitem(sys.modules, "IPython", ipython)
    started = SimpleNamespace(data={"dispatcher": SimpleNamespace(py_func=across_cores)})
    compiling._Announcer().on_start(started)
    assert capsys.readouterr().err == said


def test_a_failure_in_a_thread_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        across_cores(lambda number: 1 / number, [1, 0, 2])
