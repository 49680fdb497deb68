"""Lines that overwrite an item with a marker, whether it is written out or has a name."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence

from gamelib.analysis import measures
from gamelib.analysis.code import Code
from gamelib.analysis.measures import Reading


def markings(code: Code) -> Reading:
    """How many assignments put a marker in an item's place."""
    outside = [node for each, node in code.nodes() if isinstance(each.tree, ast.Assign)]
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
    """The value of each variable that is assigned just once, and None for every other."""
    given = {target: value for node in nodes for target, value in _assigned(node)}
    times_set = Counter(map(_variable_set_by, nodes))
    values = {_variable_set_by(target): value for target, value in given.items()}
    return {name: values.get(name) if n == 1 else None for name, n in times_set.items() if name}


def _variable_set_by(node: ast.AST) -> str:
    match node:
        case ast.arg(name):
            return name
        case ast.Name(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            return ast.unparse(node)
    return ""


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
