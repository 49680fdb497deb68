"""The library is the model answer, so it is held to the course's own measures."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import gamelib
from gamelib.analysis import measures
from gamelib.analysis.code import Code, Definition
from gamelib.analysis.sources import Source
from gamelib.games import FOLDERS

PACKAGE = Path(gamelib.__file__).parent


def functions():
    """All but the originals, which are ugly on purpose, and the fast engines, which are dense."""
    for path in sorted(PACKAGE.rglob("*.py")):
        if {"originals", "fast", "fast.py"}.isdisjoint(path.relative_to(PACKAGE).parts):
            text = path.read_text(encoding="utf-8")
            for node in ast.walk(ast.parse(text)):
                if isinstance(node, ast.FunctionDef):
                    name = f"{path.relative_to(PACKAGE).as_posix()}:{node.name}"
                    yield name, Code((Definition(name, Source(name, text, node)),))


def test_no_function_is_tangled_or_deep():
    found = {n: (measures.complexity(c).value, measures.nesting(c).value) for n, c in functions()}
    assert len(found) > 500
    assert {name: both for name, both in found.items() if both[0] > 15 or both[1] > 3} == {}


@pytest.mark.parametrize("folder", FOLDERS.values())
def test_importing_a_game_loads_no_widget_plotting_or_compiler_library(folder):
    program = f"import sys, gamelib.{folder}.kit; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"ipywidgets", "anywidget", "matplotlib", "numba", "IPython"}.isdisjoint(loaded)
