"""A fingerprint of what code tests and does, in which order, however its `if`s are laid out.

The code is read backwards. Each point in it gets a hash of all that can happen from there on, so
nested conditions, `and`, `else` and an early `return` all come out alike.
"""

from typing import NamedTuple

from gamelib.analysis.refactorings.trees import FALSE, NONE, TRUE, Node, find, header, replace

OPPOSITES = {"NotEq": "Eq", "IsNot": "Is", "NotIn": "In", "GtE": "Lt", "LtE": "Gt"}


class Exits(NamedTuple):
    """Where each jump leads. The fields are named after the kinds of node."""

    Continue: int = 0
    Break: int = 0
    Leave: int = 0


def flow(body: Node) -> int:
    """The fingerprint of a function's body or a variable's value."""
    return _step(body, _returning(NONE), Exits())


def _step(node: Node, then: int, exits: Exits) -> int:
    """The fingerprint of running `node`, and going on to `then`."""
    match node.kind, node.parts:
        case "Block", statements:
            for statement in reversed(statements):
                then = _step(statement, then, exits)
            return then
        case "If", _:
            test, body, orelse = _asked_once(node).parts
            return _branch(test, _step(body, then, exits), _step(orelse, then, exits))
        case "For" | "While", _:
            return _loop(node, then, exits)
        case "Inlined", (body,):
            return _step(body, then, exits._replace(Leave=then))
        case "Continue" | "Break" | "Leave" as jump, _:
            return int(getattr(exits, jump))
    inside = [_step(part, then, exits) for part in node.parts if part.kind == "Block"]
    return hash((header(node), *inside, then)) if inside else _simple(node, then)


def _asked_once(branch: Node) -> Node:
    """`if a and b: ... elif a: ...` as an `if b` inside an `if a`."""
    match branch.parts:
        case Node("BoolOp", "And", (a, b)), both, Node(parts=(Node("If", _, (again, one, none)),)):
            if again == a:
                return Node("If", "", (a, Node("If", "", (b, both, one)), none))
    return branch


def _loop(loop: Node, then: int, exits: Exits) -> int:
    *head, body, orelse = loop.parts
    again = hash(("again", exits.Continue))
    inside = _step(body, again, exits._replace(Continue=again, Break=then))
    after = _step(orelse, then, exits)
    if loop.kind == "While":
        return hash(("while", _branch(head[0], inside, after)))
    return hash((*head, inside, after))


def _simple(statement: Node, then: int) -> int:
    choices = find(statement, "IfExp")
    return _choose(statement, choices[0], choices[0], then) if choices else _act(statement, then)


def _choose(statement: Node, choice: Node, value: Node, then: int) -> int:
    """A statement with a conditional expression in it counts as an `if` around the statement."""
    if value.kind != "IfExp":
        return _act(replace(statement, choice, value), then)
    test, *options = value.parts
    return _branch(test, *(_choose(statement, choice, option, then) for option in options))


def _act(statement: Node, then: int) -> int:
    match statement.kind, statement.parts:
        case "Return", (value,):
            return _returning(value)
        case "Raise", _:
            return hash(statement)
        case "Expr", (Node("Constant" | "Name"),):
            return then
        case "Assign", (target, value) if _as_read(target) == value:
            return then
        case "Assign", (Node("Target", name), value) if then == _returning(Node("Name", name)):
            return _returning(value)
    return hash((statement, then))


def _as_read(target: Node) -> Node:
    if target.kind == "Tuple":
        return target._replace(parts=tuple(map(_as_read, target.parts)))
    return Node("Name", target.label) if target.kind == "Target" else target


def _returning(value: Node) -> int:
    """`return test` counts as returning `True` if the test holds, and `False` if not."""
    if value.kind in ("Compare", "BoolOp", "Call") or value.label == "Not":
        return _branch(value, _returning(TRUE), _returning(FALSE))
    return hash(("return", value))


def _branch(test: Node, yes: int, no: int) -> int:
    """The fingerprint of a test, which is taken apart into its simplest questions."""
    match test:
        case Node("BoolOp", operator, operands):
            return _series(operator, operands, yes, no)
        case Node("UnaryOp", "Not", (operand,)):
            return _branch(operand, no, yes)
        case Node("IfExp", _, (question, first, second)):
            return _branch(question, _branch(first, yes, no), _branch(second, yes, no))
        case Node("Compare"):
            return _comparison(test, yes, no)
        case Node("Constant", value):
            return no if value in ("False", "None", "0", "''") else yes
    return _ask(test, yes, no)


def _series(operator: str, operands: tuple[Node, ...], yes: int, no: int) -> int:
    for operand in reversed(operands):
        start = _branch(operand, yes, no)
        yes, no = (start, no) if operator == "And" else (yes, start)
    return yes if operator == "And" else no


def _comparison(test: Node, yes: int, no: int) -> int:
    match test.label, test.parts:
        case sign, _ if sign in OPPOSITES:
            return _comparison(test._replace(label=OPPOSITES[sign]), no, yes)
        case "In", (subject, Node("Tuple" | "List" | "Set", _, options)):
            tests = tuple(Node("Compare", "Eq", (subject, option)) for option in options)
            return _series("Or", tests, yes, no)
        case "Gt", (Node("Call", _, (Node("Name", "len"), items)), Node("Constant", "0")):
            return _ask(items, yes, no)
        case "Eq", (Node("Call", _, (Node("Name", "len"), items)), Node("Constant", "0")):
            return _ask(items, no, yes)
    return _ask(test, yes, no)


def _ask(question: Node, yes: int, no: int) -> int:
    return yes if yes == no else hash((question, yes, no))
