"""Taking a student's cell apart: at its checks, or down to its definitions."""

import ast
import re
from collections.abc import Iterator

from gamelib.analysis.cells import parse


def split_at_checks(source: str) -> Iterator[tuple[str, str]]:
    """A cell as pairs: some code, then the exercise that is checked after it, or "".

    >>> list(split_at_checks('x = 1\\ncheck("a.x", x)\\ny = 2'))
    [('x = 1', 'a.x'), ('y = 2', '')]
    """
    lines, start = source.split("\n"), 0
    for statement in _statements(source) if "check" in source else ():
        if exercise_id := _checked_by(statement):
            yield "\n".join(lines[start : statement.lineno - 1]), exercise_id
            start = statement.end_lineno or start
    yield "\n".join(lines[start:]), ""


def definitions_of(source: str) -> str:
    """A cell's imports, functions and `use` lines: what can be saved when the rest never ends."""
    kept = (ast.Import, ast.ImportFrom, ast.FunctionDef)
    statements = [(each, ast.unparse(each)) for each in parse(source).body]
    return "\n".join(
        text for each, text in statements if isinstance(each, kept) or "= use(" in text
    )


def _statements(source: str) -> list[ast.stmt]:
    """The top-level statements that have their lines to themselves."""
    if re.search(
        r"(?m)^\s*(\w+ *= *)?[%!].*\\$", source
    ):  # IPython joins a magic's lines, so numbers shift.
        return []
    body = parse(source).body
    shared = {statement.lineno for statement in body if statement.col_offset}
    return [each for each in body if not {each.lineno, each.end_lineno} & shared]


def _checked_by(statement: ast.stmt) -> str:
    if isinstance(statement, ast.Expr | ast.Assert):
        for node in ast.walk(statement):
            match node:
                case ast.Call(
                    func=ast.Name(id="check") | ast.Attribute(attr="check"),
                    args=[ast.Constant(value=str(exercise_id)), *_],
                ):
                    return exercise_id
    return ""
