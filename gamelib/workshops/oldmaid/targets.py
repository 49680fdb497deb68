"""Targets for the home-made tricks of Old Maid's original."""

import ast
from collections.abc import Iterator

from gamelib.analysis import measures
from gamelib.analysis.code import Code
from gamelib.analysis.measures import Reading
from gamelib.workshops.oldmaid.markers import markings
from gamelib.workshops.oldmaid.variables import Meanings, scopes
from gamelib.workshops.targets import Target


def sentinels() -> Target:
    """Places that overwrite an item with a marker, such as a string or `None`, named or not."""
    advice = (
        "This line marks an item, so that other lines can skip it. Build up the cards that stay"
        " in a new list or dict, and nothing needs marking."
    )
    return Target("sentinels", markings, 0, "Sentinel", "Substitute Algorithm", 5, advice)


def patched_indexes() -> Target:
    """Places where an `if` resets an index, or steps it by hand."""
    advice = (
        "This line puts an index right after it has gone wrong. Going round and round needs no"
        " `if`: `%`, a slice with a step, and a `deque` can each do it."
    )
    cure = "An index that has to be patched", "Substitute Algorithm", 5
    return Target("patches to an index", _patches, 0, *cure, advice)


def typed_values(at_most: int) -> Target:
    """The values in the longest list, tuple, set or dict that is written out."""
    advice = "These values follow a rule. Write down what they are made from, and loop over that."
    cure = "A table typed out by hand", "Replace Copies with Loop", None
    return Target("values in the longest table", measures.table_entries, at_most, *cure, advice)


def numbered_parts(at_most: int) -> Target:
    """Subscripts such as `card[1]` and `player[1:]`, whether or not the number has a name."""
    advice = (
        "These brackets pick a part by a fixed number, written out or kept in a variable. Is that"
        " part a name, a hand, a label or a rank? Then make a dataclass with a field for it."
    )
    cure = "Primitive Obsession", "Replace Primitive with Object", None
    return Target("parts picked by number", _numbered_parts, at_most, *cure, advice)


def _numbered_parts(code: Code) -> Reading:
    found = {n for nodes, meanings in scopes(code) for n in nodes if _picks_by_number(n, meanings)}
    return measures.occurrences(code, found.__contains__)


def _picks_by_number(node: ast.AST, meanings: Meanings) -> bool:
    match node:
        case ast.Subscript(slice=ast.Slice(ast.expr() as index, None, None) | index):
            value = meanings.get(index.id) if isinstance(index, ast.Name) else index
            return _is_whole_number(value)
    return False


def _is_whole_number(value: ast.expr | None) -> bool:
    return isinstance(value, ast.Constant) and isinstance(value.value, int)


def _patches(code: Code) -> Reading:
    indexes = {name for _, node in code.nodes() for name in _indexes_in(node)}
    branches = [node for _, node in code.nodes() if isinstance(node, ast.If)]
    guarded = {statement for branch in branches for statement in branch.body + branch.orelse}
    return measures.occurrences(code, lambda node: node in guarded and _patched(node) in indexes)


def _indexes_in(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Subscript):
        parts = ast.walk(node.slice)
        yield from (ast.unparse(p) for p in parts if isinstance(p, ast.Name | ast.Attribute))


def _patched(node: ast.AST) -> str:
    """The variable that a statement sets to a number, or moves by adding or subtracting."""
    match node:
        case ast.Assign([target], ast.Constant(int()) | ast.UnaryOp(ast.USub(), ast.Constant())):
            return ast.unparse(target)
        case ast.AugAssign(target, ast.Add() | ast.Sub()):
            return ast.unparse(target)
        case ast.Assign([target], ast.BinOp(left, ast.Add() | ast.Sub())):
            return ast.unparse(target) if ast.unparse(target) == ast.unparse(left) else ""
    return ""
