"""What a cell defines, needs and checks, found without running it."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from gamelib.analysis.sources import parse

DEFINITION = re.compile(r"(?m)^(?:def +|class +|(?=\w+ *[=:]))(\w+)")
SCOPES = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


@dataclass(frozen=True)
class Names:
    """The global names of a cell."""

    bound: frozenset[str]
    """Those that it defines or changes."""
    needed: frozenset[str]


@lru_cache(maxsize=512)
def names_in(source: str) -> Names:
    """The names of a cell. For one that does not parse, the names it was meant to define."""
    # The body of `%%time` and the like runs as any other cell does.
    tree = parse(re.sub(r"\A\s*%%(time|capture|prun)\b.*", "", source))
    try:
        bound = frozenset(_bound(tree) if tree.body else DEFINITION.findall(source))
        return Names(bound, frozenset(_needed(tree)))
    except RecursionError:
        return Names(frozenset(DEFINITION.findall(source)), frozenset())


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
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(re.sub(r"(?m)^(?:%(?!%)|!).*", "", source)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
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


def _bound(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            yield name
        case ast.alias(name=name, asname=alias):
            yield alias or name.partition(".")[0]
        case (
            ast.Name(id=name, ctx=ast.Store() | ast.Del())
            | ast.Subscript(value=ast.Name(id=name), ctx=ast.Store())
            | ast.Attribute(value=ast.Name(id=name), ctx=ast.Store())
        ):
            yield name
        case _ if not isinstance(node, SCOPES | COMPREHENSIONS):
            for child in ast.iter_child_nodes(node):
                yield from _bound(child)


def _needed(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    needed: set[str] = set().union(*map(_needed, ast.iter_child_nodes(node)))
    return needed - _locals(node) if isinstance(node, SCOPES | COMPREHENSIONS) else needed


def _locals(scope: ast.AST) -> set[str]:
    parts = list(ast.walk(scope))
    stored = {n.id for n in parts if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    declared = {name for n in parts if isinstance(n, ast.Global) for name in n.names}
    defaults = {name for n in parts if isinstance(n, ast.arguments) for name in _needed(n)}
    return (stored | {n.arg for n in parts if isinstance(n, ast.arg)}) - declared - defaults
