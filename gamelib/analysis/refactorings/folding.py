"""Work out what is constant in an expression, as in `8 - 1` or `row + 0`."""

import operator

from gamelib.analysis.refactorings.trees import FALSE, TRUE, Node, limited, rewrite

ARITHMETIC = {
    "Add": operator.add,
    "Sub": operator.sub,
    "Mult": operator.mul,
    "FloorDiv": operator.floordiv,
    "Pow": operator.pow,
}
SMALL = range(1, 65)
"""The divisors, powers and numbers of repeats that are worked out."""
NOTHING = (Node("Constant", "0"), Node("Constant", "''"), Node("Tuple"))
LONGEST_NUMBER = 20


def fold(root: Node) -> Node:
    """The code with its constant parts worked out. Lists and sets become tuples."""
    return rewrite(root, lambda node: RULES[node.kind](node) if node.kind in RULES else node)


def _integer(node: Node) -> int | None:
    digits = node.label.removeprefix("-")
    fits = node.kind == "Constant" and digits.isdecimal() and len(digits) < LONGEST_NUMBER
    return int(node.label) if fits else None


def _arithmetic(node: Node) -> Node:
    left, right = node.parts
    first, second = _integer(left), _integer(right)
    if first is not None and second is not None:
        return _calculation(node, first, second)
    if (node.label, left.kind) == ("Mult", "Tuple") and second and second in SMALL:
        return limited(Node("Tuple", "", left.parts * second))
    if node.label in ("Add", "Sub") and right in NOTHING:
        return left
    if node.label == "Sub" and second is not None:
        return Node("BinOp", "Add", (left, Node("Constant", repr(-second))))
    return node


def _calculation(node: Node, first: int, second: int) -> Node:
    is_unsafe = node.label in ("Pow", "FloorDiv") and second not in SMALL
    if node.label not in ARITHMETIC or is_unsafe:
        return node
    return Node("Constant", repr(ARITHMETIC[node.label](first, second)))


def _negation(node: Node) -> Node:
    number = _integer(node.parts[0])
    return Node("Constant", repr(-number)) if node.label == "USub" and number else node


def _comparison(node: Node) -> Node:
    match node:
        case Node(_, "Eq" | "NotEq" as sign, (Node("Constant", left), Node("Constant", right))):
            return TRUE if (left == right) == (sign == "Eq") else FALSE
    return node


def _tuple(node: Node) -> Node:
    return Node("Tuple", "", node.parts)


RULES = {
    "BinOp": _arithmetic,
    "Compare": _comparison,
    "List": _tuple,
    "Set": _tuple,
    "UnaryOp": _negation,
}
