"""A program written against a release keeps working. `public_names.txt` is what was released.

`python -m tests.test_public_names` adds today's new names to that file.
"""

import ast
import inspect
import json
import re
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest
import typer.main
from IPython.core.inputtransformer2 import TransformerManager

import gamelib
from gamelib.cli import _app

ROOT = Path(__file__).parents[1]
PINNED = ROOT / "tests" / "public_names.txt"


def exported():
    for path in sorted(Path(gamelib.__file__).parent.rglob("*.py")):
        if re.search(r"(?m)^__all__", path.read_text(encoding="utf-8")):
            dotted = ".".join(path.relative_to(ROOT).with_suffix("").parts)
            module = import_module(dotted.removesuffix(".__init__"))
            yield from (f"{module.__name__}.{name}" for name in module.__all__)


def docs():
    return " ".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/**/*.md"))


def syntax_of(notebook):
    cells = json.loads(notebook.read_bytes())["cells"]
    for source in ("".join(cell["source"]) for cell in cells if cell["cell_type"] != "markdown"):
        yield from ast.walk(ast.parse(TransformerManager().transform_cell(source)))


def used_by(notebook):
    """What a notebook imports, and what it takes from the modules among that."""
    nodes = list(syntax_of(notebook))
    imported = {"gamelib": "gamelib"} | {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module.startswith("gamelib")
        for alias in node.names
    }
    yield from imported.values()
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(name), member) if name in imported:
                module = resolve_name(imported[name])
                if inspect.ismodule(module) and hasattr(module, member):
                    yield f"{imported[name]}.{member}"


def parameters(thing):
    """Each parameter's name, with * before keyword-only ones and = after optional ones."""
    try:
        found = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return []
    signs = {"KEYWORD_ONLY": "*", "VAR_POSITIONAL": "...", "VAR_KEYWORD": "**"}
    return [signs.get(p.kind.name, "") + p.name + "=" * (p.default is not p.empty) for p in found]


def commands(command, name):
    options = sorted(f"*{o}=" for p in command.params for o in p.opts if o.startswith("--"))
    yield name, options
    for word, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{name}/{word}")


COMMANDS = dict(commands(typer.main.get_command(_app("")), "gamelib"))


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("gamelib")


def members(thing):
    for base in filter(is_ours, thing.__mro__) if isinstance(thing, type) else ():
        yield from (member for member in vars(base) if not member.startswith("_"))


def today():
    """Public means exported and named in the docs, or used by a chapter."""
    notebooks = sorted(ROOT.glob("solutions/*.ipynb"))
    words = set(re.findall(r"\w+", docs()))
    names = {name for name in exported() if name.rpartition(".")[2] in words}
    names.update(*map(used_by, notebooks))
    words |= {n.attr for each in notebooks for n in syntax_of(each) if type(n) is ast.Attribute}
    inner = {f"{name}.{m}" for name in names for m in members(resolve_name(name)) if m in words}
    return names | inner | COMMANDS.keys()


def signature(name):
    if name in COMMANDS:
        return COMMANDS[name]
    thing = resolve_name(name)
    return parameters(thing) if is_ours(thing) else []


def released():
    lines = PINNED.read_text(encoding="utf-8").splitlines()
    return {name: rest for name, *rest in map(str.split, lines)}


def accepts(new, old):
    """Whether every call that fitted the `old` parameters fits the `new` ones."""
    positional = [p for p in old if not p.startswith("*")]
    added = set(new) - set(old)
    keeps_all = new[: len(positional)] == positional and set(old) <= set(new)
    return keeps_all and all(p.endswith("=") or p.startswith(("**", "...")) for p in added)


def test_every_released_name_still_takes_the_same_arguments():
    assert [name for name, old in released().items() if not accepts(signature(name), old)] == []


def test_every_public_name_is_pinned():
    assert sorted(today() - released().keys()) == []


@pytest.mark.parametrize(
    "notebook", sorted(ROOT.glob("tests/stored/*/solved/*.ipynb")), ids=lambda p: p.stem
)
def test_what_a_released_notebook_uses_is_pinned(notebook):
    assert set(used_by(notebook)) <= released().keys()


def test_what_counts_as_a_break():
    assert accepts(["a", "b=", "*c="], ["a"])
    assert not any(accepts(new, ["a", "b="]) for new in (["a"], ["b=", "a"], ["a", "b=", "*c"]))


if __name__ == "__main__":
    pins = {name: signature(name) for name in today()} | released()
    text = "".join(" ".join([name, *pins[name]]) + "\n" for name in sorted(pins))
    PINNED.write_text(text, encoding="utf-8")
