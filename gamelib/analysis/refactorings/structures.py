"""Steps that keep the logic, and change where data lives or how it gets there.

Each has a topic: the names of the classes, fields, parameters and functions that it concerns.
Every edit must be about that topic, and leave the branches and loops alone.
"""

from collections import Counter
from collections.abc import Iterable

from gamelib.analysis.refactorings import trees
from gamelib.analysis.refactorings.changes import Change, Revision, named
from gamelib.analysis.refactorings.edits import Edit
from gamelib.analysis.refactorings.programs import Definition
from gamelib.analysis.refactorings.trees import Node, callee, find, names

RECORDS = {"NamedTuple", "dataclass", "Enum", "IntEnum", "StrEnum", "namedtuple"}
CONTAINERS = {"Dict", "List", "Set", "Tuple", "DictComp", "ListComp", "SetComp"}
CONVERSIONS = {"int", "str", "list", "tuple", "set", "dict", "frozenset"}


def move_to_module(change: Change) -> bool:
    """Definitions are in another module, and no code changed."""
    moves_code = any(not each.new.is_variable for each in change.relocated)
    return moves_code and change.keeps_definitions and not change.revised


def move_to_class(change: Change) -> bool:
    """Functions went into a class that was there, out of one, or from one to another."""
    moved = _moved(change)
    if not moved or not len(moved) == len(change.added) == len(change.removed):
        return False
    topic = _plumbing(moved) | {each.new.owner for each in moved}
    revisions = change.revised + moved
    return not change.redeclared and _keep_locals(revisions) and _all_about(revisions, topic)


def extract_class(change: Change) -> bool:
    """A new class has functions or fields that were elsewhere."""
    classes = _new_classes(change)
    holders = _holders(change, classes)
    others = [each for each in change.added if not each.is_class and each.owner not in classes]
    if len(classes) != 1 or not named(others) <= holders:
        return False
    moved = _moved(change)
    if not _only_gathers(change, moved):
        return False
    fields = _fields(change.added)
    before = _fields(each.old for each in change.revised)
    taken = fields & (before | named(change.removed)) or _takes_over_setup(change)
    topic = (
        classes | fields | holders | named(change.removed) | _plumbing(moved + change.redeclared)
    )
    return bool(moved or taken) and _all_about(change.revised + moved, topic)


def parameter_object(change: Change) -> bool:
    """Functions take one object in place of several arguments."""
    gathered = [each for each in change.redeclared if each.lost_parameters]
    if change.removed or not gathered or not _only_adds_records(change):
        return False
    topic = named(change.added) | _fields(change.added) | _plumbing(change.redeclared)
    return all(map(_gathers, gathered)) and _all_about(change.revised, topic)


def primitive_to_object(change: Change) -> bool:
    """Values that were tuples, lists or strings are of a class, and read by name."""
    if not _only_adds_records(change) or not all(each.is_variable for each in change.removed):
        return False
    records = change.added or [each for each in change.new.values() if _is_record(each)]
    topic = named(records) | _fields(records)
    if not change.added:
        return change.every(lambda each: all(_reads_by_name(edit, topic) for edit in each.edits))
    used = any(named(records) & each.new.names for each in change.revised)
    return used and not change.redeclared and _all_about(change.revised, topic)


def global_to_parameter(change: Change) -> bool:
    """Functions are handed what they took from the module."""
    freed = _freed_globals(change)
    if change.added or not freed or not named(change.removed) <= freed:
        return False
    topic = freed | _plumbing(change.redeclared)
    all_gain = all(_passes_globals(each, freed, change) for each in change.redeclared)
    return all_gain and _all_about(change.revised, topic)


def change_declaration(change: Change) -> bool:
    """Parameters were added, removed or reordered, and the calls follow."""
    if not change.keeps_definitions or not change.redeclared or _freed_globals(change):
        return False
    return (
        _keep_locals(change.revised)
        and all(
            each.old.is_function and not each.renames_a_variable and not _only_relabels(each)
            for each in change.redeclared
        )
        and _all_about(change.revised, _plumbing(change.redeclared))
    )


def change_representation(change: Change) -> bool:
    """The code that makes some data and the code that reads it agree on another form for it."""
    if not change.only_in_bodies or len(change.revised) <= 1:
        return False
    edits = [edit for each in change.revised for edit in each.edits]
    return (
        any(map(_changes_type, edits))
        and all(map(_touches_form, edits))
        and not any(each.renames_a_variable for each in change.revised)
        and not any(each.whole.gain(*trees.BRANCHES) < 0 for each in change.revised)
        and not any(each.whole.gain(*trees.LOOPS) for each in change.revised)
    )


def _keep_locals(revisions: list[Revision]) -> bool:
    """Whether the only variables that came or went are parameters."""
    return all(
        each.fresh | each.vanished <= each.gained_parameters | each.lost_parameters
        for each in revisions
    )


def _all_about(revisions: list[Revision], topic: set[str]) -> bool:
    return all(_is_about(edit, topic) for each in revisions for edit in each.edits)


def _is_about(edit: Edit, topic: set[str]) -> bool:
    enclosing = {callee(node) for node in edit.around} - {""}
    differing = names(edit.old) ^ names(edit.new)
    mentioned = (differing or names(edit.both)) | enclosing | {callee(edit.new)} - {""}
    keeps_logic = edit.keeps_control and not edit.gain("BoolOp", "Compare")
    return keeps_logic and not topic.isdisjoint(mentioned)


def _plumbing(revisions: list[Revision]) -> set[str]:
    """The names of the functions, and of the parameters that they gained or lost."""
    return {
        name
        for each in revisions
        for name in (
            each.old.name,
            each.new.called_as,
            *each.gained_parameters,
            *each.lost_parameters,
        )
    }


def _moved(change: Change) -> list[Revision]:
    """The functions that have the same name and another class."""
    gone = {each.name: each for each in change.removed if each.is_function}
    return [Revision(gone[each.name], each) for each in change.added if each.name in gone]


def _new_classes(change: Change) -> set[str]:
    return named(each for each in change.added if each.is_class)


def _fields(definitions: Iterable[Definition]) -> set[str]:
    return {name for each in definitions for name in each.fields}


def _holders(change: Change, classes: set[str]) -> set[str]:
    """The variables and fields that are given an object of one of the `classes`."""
    code = trees.block(
        [*(each.tree for each in change.added), *(r.new.body for r in change.revised)]
    )
    assignments = [each.parts for each in find(code, "Assign")]
    return {parts[0].label for parts in assignments if callee(parts[-1]) in classes}


def _takes_over_setup(change: Change) -> bool:
    """Whether a new constructor only assigns values that other functions no longer assign."""
    constructors = trees.block(each.body for each in change.added if each.name == "__init__")
    old = trees.block(each.old.body for each in change.revised)
    new = trees.block(each.new.body for each in change.revised)
    return bool(_assigned(constructors)) and _assigned(constructors) <= _assigned(old) - _assigned(
        new
    )


def _assigned(root: Node) -> Counter[Node]:
    return Counter(each.parts[-1] for each in find(root, "Assign"))


def _is_special(method: Definition) -> bool:
    return method.name.startswith("__")


def _only_gathers(change: Change, moved: list[Revision]) -> bool:
    """Whether each new method came from somewhere, and each deleted definition went somewhere."""
    methods = named(each for each in change.added if each.owner and not _is_special(each))
    arrived = named(each.new for each in moved)
    missing = [each for each in change.removed if each.name not in arrived]
    return methods <= arrived and all(_is_absorbed(each, change) for each in missing)


def _is_absorbed(definition: Definition, change: Change) -> bool:
    """Whether a variable became a field, or a function became a constructor or the like."""
    if definition.is_variable:
        return definition.name.lower() in {name.lower() for name in _fields(change.added)}
    outside = trees.words(definition.body) - definition.variables
    return any(outside <= trees.words(each.body) for each in change.added if _is_special(each))


def _is_record(definition: Definition) -> bool:
    head = definition.tree.parts[0] if definition.is_class else definition.body
    return not definition.is_function and not RECORDS.isdisjoint(names(head))


def _only_adds_records(change: Change) -> bool:
    classes = _new_classes(change)
    return all(
        each.is_class or _is_record(each) or (each.owner in classes and _is_special(each))
        for each in change.added
    )


def _gathers(revision: Revision) -> bool:
    """Whether fewer parameters bring in the same values, as parts of one."""
    gained = revision.gained_parameters
    if len(revision.lost_parameters) <= len(gained) or not gained or revision.new.is_variadic:
        return False
    pieces = find(revision.new.body, "Attribute", "Subscript", "Starred")
    unpacked = [each for each in find(revision.new.body, "Assign") if each.parts[0].kind == "Tuple"]
    wholes = [each.parts[0] for each in pieces] + [each.parts[-1] for each in unpacked]
    only_passes_on = all(edit.old.kind == edit.new.kind == "Call" for edit in revision.edits)
    return only_passes_on or any(whole.label in gained for whole in wholes)


def _reads_by_name(edit: Edit, topic: set[str]) -> bool:
    was_primitive = edit.old.kind in ("Subscript", "Constant", "Tuple", "List")
    is_named = (
        edit.new.kind in ("Attribute", "Call") and (callee(edit.new) or edit.new.label) in topic
    )
    return was_primitive and is_named


def _freed_globals(change: Change) -> set[str]:
    """The module's variables that a function with a new signature no longer reads."""
    variables = named(each for each in change.old.values() if each.is_variable)
    return {name for each in change.redeclared for name in _globals_dropped(each) & variables}


def _globals_dropped(revision: Revision) -> set[str]:
    before = revision.old.names - revision.old.variables
    return before - (revision.new.names - revision.new.variables)


def _passes_globals(revision: Revision, freed: set[str], change: Change) -> bool:
    """Whether a function's new parameters are for globals that it read, or that it hands on."""
    hands_on = not revision.new.names.isdisjoint(each.new.called_as for each in change.redeclared)
    return not revision.lost_parameters and (hands_on or bool(_globals_dropped(revision) & freed))


def _only_relabels(revision: Revision) -> bool:
    """Whether parameters came and went, as renamed ones do, with at most aliases in the body."""
    gained, lost = revision.gained_parameters, revision.lost_parameters
    edited = [code for edit in revision.edits for code in (edit.old, edit.new)]
    return bool(gained and lost) and all(_only_aliases(code, gained | lost) for code in edited)


def _only_aliases(code: Node, variables: set[str]) -> bool:
    """Whether the code at most assigns some of the `variables` to others."""
    is_plain = trees.kinds(code).keys() <= {"Block", "Assign", "Target", "Name"}
    return code.kind == "Block" and is_plain and names(code) <= variables


def _form(node: Node) -> str:
    """The type of a literal, or nothing."""
    if node.kind == "Constant":
        return "str" if node.label.endswith(("'", '"')) else "other"
    return node.kind.removesuffix("Comp") if node.kind in CONTAINERS else ""


def _changes_type(edit: Edit) -> bool:
    """Whether a value that is stored or returned is of another type."""
    old, new = _form(edit.old), _form(edit.new)
    return bool(old and new) and old != new and edit.line.kind in ("Assign", "Return")


def _touches_form(edit: Edit) -> bool:
    converts = not CONVERSIONS.isdisjoint(trees.calls(edit.both))
    indexes = any(node.kind == "Subscript" for node in (*edit.around, *trees.walk(edit.both)))
    return converts or indexes or _form(edit.old) != _form(edit.new)
