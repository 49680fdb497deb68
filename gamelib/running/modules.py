"""Running source text as a module of its own, so that its definitions can be read afterwards."""

import linecache
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from gamelib.core.errors import GameError
from gamelib.files import read_text
from gamelib.running.calls import run_aloud

FILE_LIMIT = 1_000_000


def new_namespace(name: str) -> dict[str, Any]:
    """The names of an empty module. Dataclasses look their module up, so it is a real one."""
    module = sys.modules[name] = ModuleType(name)
    return vars(module)


def execute(text: str, filename: str, namespace: dict[str, Any]) -> None:
    """Run `text`. Under a `<made-up file name>`, its lines are kept for tracebacks."""
    if filename.startswith("<"):
        linecache.cache[filename] = (len(text), None, text.splitlines(keepends=True), filename)
    exec(compile(text, filename, "exec", dont_inherit=True), namespace)


def load_object(path: Path, name: str) -> object:
    """Run a Python file, and return what it calls `name`."""
    source = read_text(path, FILE_LIMIT)
    namespace = new_namespace(f"_gamelib_file_{path.stem}")
    namespace["__file__"] = str(path)
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # As for any script, its neighbours can be imported.
    run_aloud(execute, source, str(path), namespace).or_refuse(f"cannot load {path}")
    if name not in namespace:
        raise GameError(f"{path} defines nothing called {name}")
    return namespace[name]
