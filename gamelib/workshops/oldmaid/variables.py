"""What the variables of a program stand for, where that never changes."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence

from gamelib.analysis.code import Code

Meanings = dict[str, ast.expr | None]


def scopes(code: Code) -> Iterator[tuple[Sequence[ast.AST], Meanings]]:
    """The nodes of each definition, with the values of the variables that it can see."""
    outside = [n for each, n in code.nodes() if isinstance(each.tree, ast.Assign | ast.AnnAssign)]
    changed = [name for _, n in code.nodes() if isinstance(n, ast.Global) for name in n.names]
    constants = _fixed_values(outside) | dict.fromkeys(changed)
    for each in code.definitions:
        yield each.nodes, constants | _fixed_values(each.nodes)


def _fixed_values(nodes: Sequence[ast.AST]) -> Meanings:
    """The value of each variable that is assigned just once, and None for every other."""
    given = {target: value for node in nodes for target, value in assigned(node)}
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


def assigned(node: ast.AST) -> list[tuple[ast.expr, ast.expr]]:
    """Each target of an assignment, with its value."""
    match node:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
            return list(zip(targets, values, strict=False))
        case ast.Assign(targets, value):
            return [(target, value) for target in targets]
        case ast.AnnAssign(target, _, ast.expr() as value):
            return [(target, value)]
    return []
