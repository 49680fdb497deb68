"""A program written against a release keeps working. `public_names.txt` is what was released.

`python -m tests.test_public_names` prints today's names, for adding new ones to that file.
"""

import inspect
import re
from importlib import import_module
from pathlib import Path

import typer.main

import gamelib
from gamelib.cli import _app

ROOT = Path(__file__).parents[1]


def exported():
    for path in sorted(Path(gamelib.__file__).parent.rglob("*.py")):
        if re.search(r"(?m)^__all__", path.read_text(encoding="utf-8")):
            dotted = ".".join(path.relative_to(ROOT).with_suffix("").parts)
            module = import_module(dotted.removesuffix(".__init__"))
            yield from ((f"{module.__name__}.{n}", getattr(module, n)) for n in module.__all__)


def documented():
    """Public means exported and named in the docs."""
    docs = " ".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/**/*.md"))
    return set(re.findall(r"\w+", docs))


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


def today():
    words = documented()
    names = dict(commands(typer.main.get_command(_app("")), "gamelib"))
    for name, thing in exported():
        if name.rpartition(".")[2] not in words:
            continue
        is_ours = getattr(thing, "__module__", "").startswith("gamelib")
        names[name] = parameters(thing) if is_ours else []
        for base in thing.__mro__[::-1] if isinstance(thing, type) and is_ours else ():
            members = vars(base) if base.__module__.startswith("gamelib") else {}
            for member in (m for m in members if m in words and not m.startswith("_")):
                names[f"{name}.{member}"] = parameters(getattr(thing, member))
    return names


def released():
    lines = (ROOT / "tests" / "public_names.txt").read_text(encoding="utf-8").splitlines()
    return {name: rest for name, *rest in map(str.split, lines)}


def accepts(new, old):
    """Whether every call that fitted the `old` parameters fits the `new` ones."""
    positional = [p for p in old if not p.startswith("*")]
    added = set(new) - set(old)
    keeps_all = new[: len(positional)] == positional and set(old) <= set(new)
    return keeps_all and all(p.endswith("=") or p.startswith(("**", "...")) for p in added)


def test_every_released_name_still_takes_the_same_arguments():
    now = today()
    assert [n for n, old in released().items() if n not in now or not accepts(now[n], old)] == []


def test_every_public_name_is_pinned():
    assert sorted(today().keys() - released().keys()) == []


def test_what_counts_as_a_break():
    assert accepts(["a", "b=", "*c="], ["a"])
    assert not any(accepts(new, ["a", "b="]) for new in (["a"], ["b=", "a"], ["a", "b=", "*c"]))


if __name__ == "__main__":
    for public, signature in sorted(today().items()):
        print(public, *signature)
