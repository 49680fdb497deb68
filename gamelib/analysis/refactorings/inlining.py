"""Put functions' bodies and variables' values back where they are used."""

from collections.abc import Collection, Iterable, Iterator

from gamelib.analysis.refactorings import trees
from gamelib.analysis.refactorings.programs import Definition
from gamelib.analysis.refactorings.trees import NONE, Node, block, callee, find, rewrite, substitute

ROUNDS = 4
"""How often to look again, since a line may hold several calls and a body may bring in more."""


def inline_functions(body: Node, functions: Iterable[Definition]) -> Node:
    """The code with the calls of `functions` replaced, also where one of them calls another."""
    waiting = {function.name: function for function in functions}
    for _ in range(ROUNDS):
        used = sorted(waiting.keys() & trees.names(body))
        if not used:
            break
        for name in used:
            body = trees.limited(_inline(body, waiting[name]))
    return body


def inline_variables(body: Node, variables: Collection[str]) -> Node:
    """The code with the values of `variables` where they are read, and no longer assigned."""
    return rewrite(body, lambda node: _forward(node, variables) if node.kind == "Block" else node)


def _forward(body: Node, variables: Collection[str]) -> Node:
    values: dict[str, Node] = {}
    kept = []
    for statement in body.parts:
        assigned = dict(_assignments(statement))
        if assigned and all(name in variables for name in assigned):
            values |= {name: substitute(value, values) for name, value in assigned.items()}
        else:
            kept.append(substitute(statement, values))
    return block(kept)


def _assignments(statement: Node) -> Iterator[tuple[str, Node]]:
    match statement.kind, statement.parts:
        case "Assign", (Node("Target", name), value):
            yield name, value
        case "Assign", (Node("Tuple", _, targets), Node("Tuple", _, values)):
            yield from zip((target.label for target in targets), values, strict=False)
        case "Assign", (Node("Tuple", _, targets), value):
            for index, target in enumerate(targets):
                yield target.label, Node("Subscript", "", (value, Node("Constant", str(index))))


def _inline(body: Node, function: Definition) -> Node:
    if formula := _as_expression(function.body.parts):
        return rewrite(body, lambda node: _evaluate(node, function, formula))
    return _inline_statements(body, function)


def _as_expression(statements: tuple[Node, ...]) -> Node | None:
    """The value of a body that only chooses what to return."""
    match statements:
        case [Node("Return", _, (value,)), *_]:
            return value
        case [Node("If", _, (test, body, orelse)), *rest]:
            first = _as_expression(body.parts)
            second = first and _as_expression((*orelse.parts, *rest))
            return Node("IfExp", "", (test, first, second)) if first and second else None
    return None


def _is_use(node: Node, function: Definition) -> bool:
    if Node("Name", "property") in function.tree.parts:
        return (node.kind, node.label) == ("Attribute", function.name)
    return callee(node) == function.name


def _evaluate(node: Node, function: Definition, formula: Node) -> Node:
    return substitute(formula, _arguments(node, function)) if _is_use(node, function) else node


def _arguments(use: Node, function: Definition) -> dict[str, Node]:
    """The value of each parameter, at a call or where a property is read."""
    target, *given = use.parts if use.kind == "Call" else (use,)
    takes_self = function.owner and Node("Name", "staticmethod") not in function.tree.parts
    receiver = target.parts if takes_self else ()
    positional = [*receiver, *(each for each in given if each.kind != "keyword")]
    defaults = {each.label: each.parts[0] for each in function.tree.parts[0].parts if each.parts}
    keywords = {each.label: each.parts[0] for each in given if each.kind == "keyword"}
    return defaults | dict(zip(function.parameters, positional, strict=False)) | keywords


def _inline_statements(node: Node, function: Definition) -> Node:
    if node.kind != "Block":
        return node
    expanded = []
    for statement in node.parts:
        parts = tuple(_inline_statements(part, function) for part in statement.parts)
        expanded.append(_expand(statement._replace(parts=parts), function))
    return block(expanded)


def _expand(statement: Node, function: Definition) -> Node:
    """The function's body, in which each `return` runs `statement` with its value and leaves."""
    uses = [node for node in trees.walk(trees.header(statement)) if _is_use(node, function)]
    if not uses:
        return statement

    def finish(node: Node) -> Node:
        if node.kind != "Return":
            return node
        return block([trees.replace(statement, uses[0], node.parts[0]), Node("Leave")])

    body = _bound_body(function, _arguments(uses[0], function), _results(statement, function))
    return trees.limited(Node("Inlined", "", (rewrite(body, finish),)))


def _bound_body(function: Definition, arguments: dict[str, Node], results: dict[str, Node]) -> Node:
    """The body in the caller's terms. A parameter that it assigns starts as its argument."""
    assigned = trees.bound(function.body)
    copied = [name for name in arguments if name in assigned and arguments[name].kind != "Name"]
    values = {name: value for name, value in arguments.items() if name not in copied}
    values = results | values
    start = [
        Node("Assign", "", (substitute(Node("Target", name), results), arguments[name]))
        for name in copied
    ]
    body = substitute(function.body, values).parts
    ending = [] if body and body[-1].kind == "Return" else [Node("Return", "", (NONE,))]
    return block([*start, *body, *ending])


def _results(statement: Node, function: Definition) -> dict[str, Node]:
    """The caller's names for the variables that the function returns."""
    if statement.kind != "Assign" or callee(statement.parts[-1]) != function.name:
        return {}
    return {
        value.label: Node("Name", target.label) if target.kind == "Target" else target
        for ending in find(function.body, "Return")
        for target, value in zip(_items(statement.parts[0]), _items(ending.parts[0]), strict=False)
        if value.kind == "Name" and value.label in function.variables
    }


def _items(node: Node) -> tuple[Node, ...]:
    return node.parts if node.kind == "Tuple" else (node,)
