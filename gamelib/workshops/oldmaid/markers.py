"""Lines that overwrite an item with a marker, whether it is written out or has a name."""

import ast
from collections.abc import Iterator, Sequence

from gamelib.analysis import measures
from gamelib.analysis.code import Code
from gamelib.analysis.measures import Reading
from gamelib.workshops.oldmaid.variables import Meanings, assigned, scopes


def markings(code: Code) -> Reading:
    """How many assignments put a marker in an item's place."""
    found = {node for scope in scopes(code) for node in _markings_in(*scope)}
    return measures.occurrences(code, found.__contains__)


def _markings_in(nodes: Sequence[ast.AST], meanings: Meanings) -> Iterator[ast.AST]:
    have_parts = set(map(_owner, nodes))
    searched = set(map(_searched_for_pairs, nodes))
    writes = [(node, _container(to), value) for node in nodes for to, value in assigned(node)]
    for node, container, written in writes:
        value = meanings.get(ast.unparse(written)) or written
        # 0 is a fair value for a count. Among things that have parts, it is a marker.
        is_odd_one = isinstance(value, ast.Constant) and container in have_parts
        # In a search for pairs, so is anything but another card of the same hand.
        hides_card = container in searched and _container(value) != container
        if container and (_is_marker(value) or is_odd_one or hides_card):
            yield node


def _container(node: ast.expr) -> str:
    """`hand` for `hand[i]`. An entry with a fixed key, such as `ranks["Joker"]`, has none."""
    if isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Constant | ast.Slice):
        return ast.unparse(node.value)
    return ""


def _searched_for_pairs(node: ast.AST) -> str:
    """`hand` for `hand[a][1] == hand[b][1]`, which compares a part of two of its items."""
    match node:
        case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
            return _owner(left) if _owner(left) == _owner(right) else ""
    return ""


def _owner(part: ast.AST) -> str:
    """`hand` for `hand[i][1]` and `hand[i].rank`."""
    return _container(part.value) if isinstance(part, ast.Subscript | ast.Attribute) else ""


def _is_marker(value: ast.expr) -> bool:
    match value:
        case ast.Constant(str() | None) | ast.UnaryOp(ast.USub(), ast.Constant()):
            return True
        case ast.Call(ast.Name("object" | "tuple" | "str"), []):
            return True
        case ast.Subscript(slice=ast.Slice(upper=ast.Constant(0))):  # An empty slice.
            return True
        case ast.Name(name) | ast.Attribute(attr=name):
            return name.isupper()
        case ast.Tuple(parts) | ast.Call(ast.Name(), [_, _] as parts):  # A dummy card.
            return all(isinstance(part, ast.Constant | ast.UnaryOp) for part in parts)
    return False
