"""Edits to a program, as an author writes them down: some old text, and the new."""

import re
from collections.abc import Iterable, Mapping

from gamelib.core import GameError
from gamelib.workshops.program import MAIN, Program

Edit = Mapping[str, str]

GAP = "\n…\n"
"""In `old`, a line of its own that stands for as few lines as will do."""


def edited(program: Program, edits: Iterable[Edit]) -> Program:
    r"""The program after each edit in turn.

    An edit has `old` and `new`, and `file` unless that is the main one. `old` must occur just once,
    and with none the file is new. Or it has `word` and `new`, to replace that word everywhere, or
    only within `old`. A file that is left empty goes.

    >>> edited({"main.py": "a = 1\nprint(a)\n"}, [{"word": "a", "new": "total"}])
    {'main.py': 'total = 1\nprint(total)\n'}
    """
    files = dict(program)
    for edit in edits:
        name = edit.get("file", MAIN)
        files[name] = _applied(edit, files.get(name, ""))
    return {name: text for name, text in files.items() if text}


def _applied(edit: Edit, text: str) -> str:
    start, end = _span(edit["old"], text) if "old" in edit else (0, len(text))
    new = edit.get("new", "")
    if "word" in edit:
        new, count = re.subn(
            rf"\b{re.escape(edit['word'])}\b", lambda _: edit["new"], text[start:end]
        )
        if not count:
            raise GameError(f"an edit replaces the word {edit['word']!r}, which is not there")
    return text[:start] + new + text[end:]


def _span(old: str, text: str) -> tuple[int, int]:
    parts = old.split(GAP)
    found = list(re.finditer(r"\n(?:.*\n)*?".join(map(re.escape, parts)), text))
    if len(found) != 1:
        raise GameError(f"an edit's old text occurs {len(found)} times: {parts[0][:80]!r}")
    return found[0].span()
