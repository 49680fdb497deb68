"""Measures of design. Each covers every piece of an answer, and points at a line."""

import ast
from collections.abc import Callable, Iterator
from typing import NamedTuple

from complexipy import code_complexity

from gamelib.checking.code import Code, Piece
from gamelib.checking.findings import Spot

BLOCKS = ast.If | ast.For | ast.While | ast.Match | ast.Try
DECISIONS = ast.If | ast.IfExp | ast.For | ast.While | ast.comprehension | ast.BoolOp


class Reading(NamedTuple):
    """A measure's value, and the line that is most to blame for it."""

    value: int
    spot: Spot | None = None


def complexity(code: Code) -> Reading:
    """Cognitive complexity: a point for each branch and loop, and more the deeper it is."""
    if not code.pieces:
        return Reading(0)
    scores = [_complexity(piece) for piece in code.pieces]
    worst = code.pieces[scores.index(max(scores))]
    return Reading(sum(scores), _deepest(worst).spot)


def size(code: Code) -> Reading:
    """How many names, values, operations and statements there are. Layout does not matter."""
    largest = max(code.pieces, key=lambda piece: _size(piece.tree), default=None)
    return Reading(sum(_size(p.tree) for p in code.pieces), largest.spot() if largest else None)


def nesting(code: Code) -> Reading:
    """How many branches and loops the deepest line is inside."""
    return max(map(_deepest, code.pieces), key=lambda found: found.value, default=Reading(0))


def repeats(code: Code, smallest: int = 14) -> Reading:
    """How many blocks have the shape of an earlier one, whatever their names and numbers."""
    seen: set[str] = set()
    spots = [p.spot(node) for p in code.pieces for node in _copies(p.tree, seen, smallest)]
    return Reading(len(spots), spots[0] if spots else None)


def table_entries(code: Code) -> Reading:
    """How many values the answer keeps in lists, dicts and sets that were filled beforehand."""
    written = [(_written_entries(node), piece.spot(node)) for piece, node in code.nodes()]
    most, spot = max(written, key=lambda pair: pair[0], default=(0, None))
    return Reading(max(most, code.entries), spot)


def occurrences(code: Code, where: Callable[[ast.AST], bool]) -> Reading:
    """How many nodes `where` picks out."""
    spots = [piece.spot(node) for piece, node in code.nodes() if where(node)]
    return Reading(len(spots), min(spots, key=lambda spot: spot.line, default=None))


def _complexity(piece: Piece) -> int:
    text = ast.unparse(piece.tree)
    found = code_complexity(text, check_script=True, no_ignore=True, with_plans=False)
    # complexipy does not look inside every kind of expression; each decision is worth one.
    return max(found.complexity, sum(isinstance(n, DECISIONS) for n in ast.walk(piece.tree)))


def _size(tree: ast.AST) -> int:
    parts = (node for node in ast.walk(tree) if isinstance(node, ast.stmt | ast.expr | ast.pattern))
    return sum(not isinstance(node, ast.Expr | ast.Pass) for node in parts)


def _deepest(piece: Piece) -> Reading:
    depth, node = max(_depths(piece.tree, 0), key=lambda pair: pair[0])
    return Reading(depth, piece.spot(node))


def _depths(node: ast.AST, depth: int) -> Iterator[tuple[int, ast.AST]]:
    depth += isinstance(node, BLOCKS)
    yield depth, node
    for child in ast.iter_child_nodes(node):
        yield from _depths(child, depth - _is_elif(node, child))


def _is_elif(node: ast.AST, child: ast.AST) -> bool:
    if not (isinstance(node, ast.If) and isinstance(child, ast.If)):
        return False
    return node.orelse == [child] and child.col_offset == node.col_offset


def _copies(node: ast.AST, seen: set[str], smallest: int) -> Iterator[ast.AST]:
    # An `if` is compared without its `else`, so that the rungs of a ladder match each other.
    block = ast.If(node.test, node.body, []) if isinstance(node, ast.If) else node
    children = ast.iter_child_nodes(node)
    if isinstance(block, ast.stmt) and _size(block) >= smallest:
        if (form := shape(block)) in seen:
            yield node
            children = iter(node.orelse if isinstance(node, ast.If) else ())
        seen.add(form)
    for child in children:
        yield from _copies(child, seen, smallest)


def shape(node: ast.AST) -> str:
    """What is left of some code without its names, numbers and signs."""
    if isinstance(node, ast.Name | ast.Constant):
        return "_"
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return shape(node.operand)
    signs = ast.operator | ast.cmpop | ast.expr_context | ast.Pass
    inside = [shape(child) for child in ast.iter_child_nodes(node) if not isinstance(child, signs)]
    return f"{type(node).__name__}({','.join(inside)})"


def _written_entries(node: ast.AST) -> int:
    match node:
        case ast.Dict(values=parts) | ast.List(elts=parts) | ast.Tuple(elts=parts):
            return len(parts) + sum(map(_written_entries, parts))
        case ast.Set(elts=parts):
            return len(parts)
    return 0
