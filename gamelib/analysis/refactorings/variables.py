"""Steps that give a value a name, or take its name away. Each is checked by undoing it."""

from gamelib.analysis.refactorings.changes import Change, Revision, named
from gamelib.analysis.refactorings.folding import fold
from gamelib.analysis.refactorings.inlining import inline_variables
from gamelib.analysis.refactorings.programs import Definition, Program
from gamelib.analysis.refactorings.trees import Node, block, callee, find, names, substitute, walk

LITERAL = {"Constant", "Name", "Tuple", "List", "Set", "BinOp", "UnaryOp"}


def replace_magic_number(change: Change) -> bool:
    """Constants, new or not, stand where their values were."""
    if change.removed or not all(map(_is_literal, change.added)):
        return False
    if {each.body.kind for each in change.added} == {"Call"}:
        return False  # A `range` that is named by itself is an extracted variable.
    if not change.added and change.every(_names_local_constants):
        return True
    return _all_used(change) and change.every(lambda each: _uses_constants(each, change))


def extract_variable(change: Change) -> bool:
    """New variables, in functions or in the module, stand where their values were."""
    if change.removed or not all(each.is_variable for each in change.added):
        return False
    if change.added:
        values = {each.name: each.body for each in change.added}
        is_mixed = len(set(map(_is_literal, change.added))) > 1
        is_undone = change.every(lambda each: _is_undone(each, values))
        return is_undone and _all_used(change) and not is_mixed
    return change.every(_extracts_locals) or change.every(_uses_unread_locals)


def inline_variable(change: Change) -> bool:
    """Variables are gone, and their values stand where they were read."""
    return extract_variable(change.reversed)


def _is_literal(definition: Definition) -> bool:
    nodes = walk(definition.body) if definition.is_variable else []
    return bool(nodes) and all(each.kind in LITERAL or callee(each) == "range" for each in nodes)


def _all_used(change: Change) -> bool:
    users = [*change.added, *(each.new for each in change.revised)]
    return named(change.added) <= {name for user in users for name in _mentions(user)}


def _mentions(definition: Definition) -> set[str]:
    """The names in the body, and in a function's defaults."""
    return definition.names | (names(definition.tree.parts[0]) if definition.is_function else set())


def _constants(program: Program) -> dict[str, Node]:
    values: dict[str, Node] = {}
    for definition in filter(_is_literal, program.values()):
        if definition.name.isupper():
            values[definition.name] = substitute(definition.body, values)
    return values


def _uses_constants(revision: Revision, change: Change) -> bool:
    values = _constants(change.new) | {each.name: each.body for each in change.added}
    if values.keys().isdisjoint(_mentions(revision.new)):
        return False
    old, new = revision.old.tree, revision.new.tree
    if _uses(new, values) <= _uses(old, values):
        return False
    values = {name: substitute(value, values) for name, value in values.items()}
    return fold(substitute(old, values)) == fold(substitute(new, values))


def _uses(root: Node, values: dict[str, Node]) -> int:
    return sum(node.label in values for node in find(root, "Name"))


def _names_local_constants(revision: Revision) -> bool:
    assignments = find(revision.new.body, "Assign") if revision.fresh else []
    values = block(each.parts[-1] for each in assignments if each.parts[0].label in revision.fresh)
    is_literal = all(value.kind == "Constant" for value in values.parts)
    return is_literal and all(map(str.isupper, revision.fresh)) and _extracts_locals(revision)


def _is_undone(revision: Revision, values: dict[str, Node]) -> bool:
    return substitute(revision.new.tree, values) == revision.old.tree


def _extracts_locals(revision: Revision) -> bool:
    if not revision.fresh or revision.vanished or not revision.keeps_signature:
        return False
    all_read = revision.fresh <= _read(revision.new)
    return all_read and inline_variables(revision.new.body, revision.fresh) == revision.old.body


def _uses_unread_locals(revision: Revision) -> bool:
    """Whether variables that an earlier step only assigned now stand where their values were."""
    old, new = revision.old, revision.new
    used = (old.variables - _read(old)) & _read(new)
    if not used or any(map(str.isupper, used)) or not revision.keeps_signature:
        return False
    return inline_variables(old.body, used) == inline_variables(new.body, used)


def _read(function: Definition) -> set[str]:
    return {node.label for node in find(function.body, "Name")}
