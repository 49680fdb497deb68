"""Finding the source of a function, a class or a table, in a file or in any notebook cell."""

import ast
import inspect
import linecache
import sys
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import FunctionType
from typing import Any

Namespace = Mapping[str, Any]

CELLS = "__cells__"
"""Where a namespace that is neither a notebook nor a file keeps its (file name, text) pairs."""
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
OUR_PREFIX = "<gamelib "


@dataclass(frozen=True)
class Source:
    """A definition, and the whole cell or file that it stands in."""

    filename: str
    text: str
    node: ast.stmt | ast.expr

    @property
    def lines(self) -> range:
        """The numbers of its lines, decorators included."""
        return range(_first_line(self.node), (self.node.end_lineno or 0) + 1)

    @property
    def listing(self) -> str:
        """Its lines, as they were written."""
        return "\n".join(self.text.split("\n")[self.lines.start - 1 : self.lines.stop - 1])

    def contains(self, other: "Source") -> bool:
        """Whether `other` is a smaller part of this definition."""
        inside = self.text == other.text and other.lines.start in self.lines
        return inside and other.node is not self.node and other.node in ast.walk(self.node)


def function_source(function: FunctionType) -> Source | None:
    """The `def` or `lambda` that made `function`."""
    code = function.__code__
    text = _text_of(code.co_filename) or _timed_text(function)
    found = [
        node
        for node in _definitions(text).get(code.co_name, [])
        if _first_line(node) == code.co_firstlineno
    ]
    # Several lambdas can share a line. Ours is the tightest one around its own instructions.
    spots = [(line, column) for line, _, column, end in code.co_positions() if line and end]
    found.sort(key=lambda node: (not all(_covers(node, *spot) for spot in spots), -node.col_offset))
    return Source(code.co_filename, text, found[0]) if found else None


def class_source(cls: type) -> Source | None:
    """The `class` statement that made `cls`, which `inspect` cannot find in a notebook."""
    for method in filter(None, map(function_source, methods(cls))):
        for node in _definitions(method.text).get(cls.__name__, []):
            if (source := Source(method.filename, method.text, node)).contains(method):
                return source
    for filename, text in _texts(home_of(cls)):
        nodes = _definitions(text).get(cls.__name__, []) if cls.__name__ in text else []
        if classes := [node for node in nodes if isinstance(node, ast.ClassDef)]:
            return Source(filename, text, max(classes, key=_first_line))
    return None


def value_sources(name: str, namespace: Namespace) -> list[Source]:
    """The latest top-level assignment to `name`, and what goes on to fill it in that cell."""
    for filename, text in _texts(namespace):
        body = parse(text).body if name in text else []
        if binders := [index for index, node in enumerate(body) if _binds(node, name)]:
            first, *rest = body[binders[-1] :]
            if not isinstance(first, ast.Assign | ast.AnnAssign):
                return []
            fillers = [node for node in rest if _fills(node, name)]
            return [Source(filename, text, node) for node in (first, *fillers)]
    return []


def methods(cls: type) -> Iterator[FunctionType]:
    """The plain functions in a class's body, behind any decorator."""
    for member in vars(cls).values():
        outer: Any = (
            member.fget if isinstance(member, property) else getattr(member, "func", member)
        )
        if isinstance(inner := inspect.unwrap(outer), FunctionType):
            yield inner


def home_of(cls: type) -> Namespace:
    """The global names that a class's body saw."""
    for method in methods(cls):
        if method.__globals__.get("__name__") == cls.__module__:
            return method.__globals__
    return getattr(sys.modules.get(cls.__module__), "__dict__", {})


def _timed_text(function: FunctionType) -> str:
    """Python keeps no text for what `%%time` runs, so look for it among the cells."""
    code = function.__code__
    for _, text in _texts(function.__globals__) if code.co_filename == "<timed exec>" else ():
        if code.co_firstlineno in map(_first_line, _definitions(text).get(code.co_name, [])):
            return text
    return ""


def _texts(namespace: Namespace) -> Iterator[tuple[str, str]]:
    """Every text that may have run in `namespace`, latest first."""
    for filename, text in _cells(namespace):
        if text.startswith("get_ipython().run_cell_magic("):
            match parse(text).body:
                case [ast.Expr(value=ast.Call(args=[*_, ast.Constant(value=str(body))]))]:
                    text = body.lstrip("\n")
        yield filename, text


def _cells(namespace: Namespace) -> Iterator[tuple[str, str]]:
    if CELLS in namespace:
        yield from reversed(namespace[CELLS])
        return
    # IPython's history has the true order, but holds nothing when a tool runs the cells.
    yield from (("<cell>", text) for text in reversed(namespace.get("_ih", [])))
    if filename := namespace.get("__file__"):
        yield filename, _text_of(filename)
    for filename, entry in reversed(linecache.cache.copy().items()):
        if len(entry) == 4 and entry[1] is None and not filename.startswith(OUR_PREFIX):
            yield filename, _text_of(filename)


def _text_of(filename: str) -> str:
    # Python files `python -c` programs under "<string>", the name that generated code has too.
    return "" if filename == "<string>" else "".join(linecache.getlines(filename))


@lru_cache(maxsize=512)
def parse(text: str) -> ast.Module:
    """The syntax tree of a file or a cell, which is empty if there is none to be had."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except UNPARSABLE:
        return _parse_cell(text)


def _parse_cell(text: str) -> ast.Module:
    """A cell may hold magics, which only IPython can turn into Python."""
    from IPython.core.inputtransformer2 import TransformerManager

    blank_lines = "\n" * text[: len(text) - len(text.lstrip())].count("\n")
    try:
        return ast.parse(blank_lines + TransformerManager().transform_cell(text))  # type: ignore[no-untyped-call]
    except (*UNPARSABLE, RuntimeError):
        return ast.Module([], [])


@lru_cache(maxsize=512)
def _definitions(text: str) -> dict[str, list[ast.stmt | ast.expr]]:
    found: dict[str, list[ast.stmt | ast.expr]] = {}
    for node in ast.walk(parse(text)):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda):
            found.setdefault(getattr(node, "name", "<lambda>"), []).append(node)
    return found


def _first_line(node: ast.stmt | ast.expr) -> int:
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))


def _covers(node: ast.stmt | ast.expr, line: int, column: int | None) -> bool:
    end = (node.end_lineno or 0, node.end_col_offset or 0)
    return (node.lineno, node.col_offset) <= (line, column or 0) <= end


def _binds(node: ast.stmt, name: str) -> bool:
    match node:
        case ast.Assign(targets=targets):
            stored = [part for target in targets for part in ast.walk(target)]
            return any(_is_name(part, name, ast.Store) for part in stored)
        case ast.AnnAssign(target=target):
            return _is_name(target, name, ast.Store)
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            return name in [alias.asname or alias.name for alias in aliases]
    return getattr(node, "name", None) == name


def _fills(node: ast.stmt, name: str) -> bool:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return False
    for part in ast.walk(node):
        match part:
            case (
                ast.Subscript(value=target, ctx=ast.Store())
                | ast.AugAssign(target=target)
                | ast.Attribute(value=target, attr="append" | "extend" | "update" | "add")
            ) if _is_name(target, name, ast.expr_context):
                return True
    return False


def _is_name(node: ast.AST, name: str, context: type) -> bool:
    return isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, context)
