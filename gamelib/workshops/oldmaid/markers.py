"""Lines that overwrite an item with a marker, whether it is written out or has a name."""

import ast
from collections.abc import Iterator, Sequence

from gamelib.analysis import measures
from gamelib.analysis.code import Code
from gamelib.analysis.measures import Reading


def markings(code: Code) -> Reading:
    """How many assignments put a marker in an item's place."""
    outside = [each.tree for each in code.definitions]
    found = {node for each in code.definitions for node in _markings_in(each.nodes, outside)}
    return measures.occurrences(code, found.__contains__)


def _markings_in(nodes: Sequence[ast.AST], outside: Sequence[ast.AST]) -> Iterator[ast.AST]:
    meanings = _fixed_values(outside) | _fixed_values(nodes)
    have_parts = {
        _container(n.value) for n in nodes if isinstance(n, ast.Subscript | ast.Attribute)
    }
    for node in nodes:
        for target, written in _assigned(node):
            value = meanings.get(ast.unparse(written)) or written
            # 0 is a fair value for a count. Among things that have parts, it is a marker.
            is_odd_one = isinstance(value, ast.Constant) and _container(target) in have_parts
            if _container(target) and (_is_marker(value) or is_odd_one):
                yield node


def _container(node: ast.expr) -> str:
    """`hand` for `hand[i]`. An entry with a fixed key, such as `ranks["Joker"]`, has none."""
    if isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Constant | ast.Slice):
        return ast.unparse(node.value)
    return ""


def _fixed_values(nodes: Sequence[ast.AST]) -> dict[str, ast.expr | None]:
    """The value of each variable that is set once, and None for one that is set more often."""
    given = {target: value for node in nodes for target, value in _assigned(node)}
    stored = (n for n in nodes if isinstance(getattr(n, "ctx", None), ast.Store))
    values: dict[str, ast.expr | None] = {n.arg: None for n in nodes if isinstance(n, ast.arg)}
    for variable in [*given, *(n for n in stored if isinstance(n, ast.Name) and n not in given)]:
        name = ast.unparse(variable)
        values[name] = None if name in values else given.get(variable)
    return values


def _assigned(node: ast.AST) -> list[tuple[ast.expr, ast.expr]]:
    """Each target of an assignment, with its value."""
    match node:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
            return list(zip(targets, values, strict=False))
        case ast.Assign(targets, value):
            return [(target, value) for target in targets]
    return []


def _is_marker(value: ast.expr) -> bool:
    match value:
        case ast.Constant(str() | None) | ast.UnaryOp(ast.USub(), ast.Constant()):
            return True
        case ast.Call(ast.Name("object")):
            return True
        case ast.Name(name) | ast.Attribute(attr=name):
            return name.isupper()
        case ast.Tuple(parts) | ast.Call(ast.Name(), [_, _] as parts):  # A dummy card.
            return all(isinstance(part, ast.Constant | ast.UnaryOp) for part in parts)
    return False
