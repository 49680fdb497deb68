"""Syntax trees made of tuples, so that they compare, hash and share their parts cheaply."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

VARIABLES = {"Name", "Target", "arg"}
"""A variable where it is read, where a function binds it, and where it is a parameter."""
NAMED = VARIABLES | {"Attribute", "keyword", "FunctionDef", "ClassDef"}
LOOPS = {"For", "While"}
BRANCHES = {"If", "IfExp", "match_case"}
JUMPS = {"Return", "Continue", "Break", "Raise"}
CONTROL = LOOPS | {"If", "Match", "Try"}
MOST_NODES = 100_000


class Node(NamedTuple):
    """A piece of code. `kind` follows `ast`, and `label` is its name, operator or value."""

    kind: str
    label: str = ""
    parts: tuple["Node", ...] = ()


NONE = Node("Constant", "None")
TRUE = Node("Constant", "True")
FALSE = Node("Constant", "False")
BLANK = Node("Name", "_")


def block(statements: Iterable[Node]) -> Node:
    """Statements, one after another."""
    return Node("Block", "", tuple(statements))


def walk(*roots: Node) -> list[Node]:
    """The roots and all that is in them, outermost first."""
    nodes = list(roots)
    for node in nodes:
        nodes += node.parts
    return nodes


def find(root: Node, *wanted: str) -> list[Node]:
    """The nodes of the `wanted` kinds."""
    return [node for node in walk(root) if node.kind in wanted]


def kinds(root: Node) -> Counter[str]:
    """How many nodes there are of each kind."""
    return Counter([node.kind for node in walk(root)])


def names(root: Node) -> set[str]:
    """Every variable, function and attribute that the code mentions."""
    return {node.label for node in walk(root) if node.kind in NAMED}


def words(root: Node) -> set[str]:
    """Every name and constant that the code mentions."""
    return {node.label for node in walk(root) if node.kind in NAMED or node.kind == "Constant"}


def bound(root: Node) -> set[str]:
    """The local variables and parameters."""
    return {node.label for node in find(root, "Target", "arg")}


def callee(node: Node) -> str:
    """The name of the function or method that `node` calls, if it is a call."""
    return node.parts[0].label if node.kind == "Call" else ""


def calls(root: Node) -> Counter[str]:
    """How often each function or method is called."""
    return Counter(map(callee, find(root, "Call")))


def header(statement: Node) -> Node:
    """A statement without the statements inside it."""
    own = tuple(part for part in statement.parts if part.kind != "Block")
    return Node(statement.kind, statement.label, own)


def is_compound(statement: Node) -> bool:
    """Whether there are statements inside this one."""
    return any(part.kind == "Block" for part in statement.parts)


def statements_in(root: Node) -> list[Node]:
    """The statements at every depth."""
    return [statement for each in find(root, "Block") for statement in each.parts]


def rewrite(node: Node, rule: Callable[[Node], Node]) -> Node:
    """Apply `rule` to every node, innermost first."""
    if not node.parts:
        return rule(node)
    return rule(Node(node.kind, node.label, tuple([rewrite(part, rule) for part in node.parts])))


def replace(root: Node, old: Node, new: Node) -> Node:
    """Put `new` wherever `old` is."""
    return rewrite(root, lambda node: new if node == old else node)


def substitute(root: Node, values: Mapping[str, Node]) -> Node:
    """Put values in place of variables. A variable that is assigned can only become another."""

    def fill(node: Node) -> Node:
        if node.kind not in VARIABLES or node.label not in values:
            return node
        value = values[node.label]
        return node._replace(label=value.label) if value.kind == "Name" else value

    return limited(rewrite(root, fill)) if values else root


def anonymous(root: Node, variables: Iterable[str]) -> Node:
    """The code with one blank name for all of `variables`."""
    return substitute(root, dict.fromkeys(variables, BLANK))


def limited(root: Node) -> Node:
    """The same tree, unless it is huge: each substitution of a series can double it."""
    level, size = [root], 0
    while level:
        size += sum([len(node.parts) for node in level])
        if size > MOST_NODES:
            raise OverflowError("The code is too large to compare.")
        level = [part for node in level for part in node.parts]
    return root


def overlap(first: set[str], second: set[str]) -> float:
    """The share of `first` that is also in `second`."""
    return len(first & second) / len(first) if first else 1.0
