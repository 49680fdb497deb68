"""Steps that move code across a call. With the calls inlined, both sides must be the same."""

from collections.abc import Iterator, Sequence

from gamelib.analysis.refactorings import trees
from gamelib.analysis.refactorings.changes import Change, Revision, named
from gamelib.analysis.refactorings.edits import Edit
from gamelib.analysis.refactorings.flow import flow
from gamelib.analysis.refactorings.folding import fold
from gamelib.analysis.refactorings.inlining import inline_functions, inline_variables
from gamelib.analysis.refactorings.programs import Definition
from gamelib.analysis.refactorings.trees import Node, anonymous, callee, find, names

Functions = Sequence[Definition]
MOSTLY = 0.75
HALF = 0.5


def extract_function(change: Change) -> bool:
    """New functions hold code that their callers had."""
    if change.removed or change.redeclared:
        return False
    if not change.added:
        return change.every(_extracts_inner_function)
    return _are_called(change.added, change) and (
        _same_when_inlined(change, [], change.added) or _replaces_comparisons(change)
    )


def extract_from_near_copies(change: Change) -> bool:
    """Passages that were nearly alike are calls of one new function, told what differs."""
    new = _added_without_tables(change)
    if change.removed or change.redeclared or len(new) != 1:
        return False
    return new[0].is_function and _replaces_near_copies(change, new[0])


def inline_function(change: Change) -> bool:
    """Functions are gone, or called less, and their callers have their code."""
    return extract_function(change.reversed) or call_existing_function(change.reversed)


def call_existing_function(change: Change) -> bool:
    """A function that was already there is called in place of a copy of its code."""
    if not change.only_in_bodies or change.every(lambda each: each.keeps_flow):
        return False
    unchanged = [each.new for each in change.kept if each.old.tree == each.new.tree]
    called = [each for each in unchanged if each.is_function and each.name in change.called_more]
    replaced = sum(len(trees.walk(part.old)) for each in change.revised for part in each.passages)
    called = [each for each in called if len(trees.walk(each.body)) * HALF <= replaced]
    if change.every(lambda each: all(_negates_call(edit, called) for edit in each.edits)):
        return bool(called)
    return bool(called) and _same_when_inlined(change, called, called)


def move_statements(change: Change) -> bool:
    """Statements went into a function from its callers, or out to them."""
    if not change.keeps_definitions:
        return False
    return any(
        _same_when_inlined(change, [each.old], [each.new], near_calls=False)
        for each in change.revised
        if _trades_statements(each, change) or _trades_conversion(each, change)
    )


def parameterize_function(change: Change) -> bool:
    """Functions that were nearly alike are one function, told what differs."""
    old = [*change.removed, *(each.old for each in change.redeclared)]
    new = [*_added_without_tables(change), *(each.new for each in change.redeclared)]
    if len(old) <= 1 or len(new) != 1 or not all(each.is_function for each in old + new):
        return False
    takes_more = len(new[0].parameters) > min(len(each.parameters) for each in old)
    return takes_more and _merges_copies(change, old, new[0])


def remove_flag_argument(change: Change) -> bool:
    """A function that tested an argument to choose its job is now a function for each job."""
    old = [*change.removed, *(each.old for each in change.redeclared)]
    new = [*change.added, *(each.new for each in change.redeclared)]
    if not old or not all(each.is_function for each in old + new):
        return False
    remaining = {name for each in new for name in each.parameters}
    all_flagged = all(set(_flags(each, change)) - remaining for each in old)
    return all_flagged and _same_when_inlined(change, old, new, near_calls=False)


def _negates_call(edit: Edit, functions: Functions) -> bool:
    """Whether a comparison is now `not` a call that compares the same two things."""
    if edit.old.kind != "Compare" or edit.new.label != "Not" or not callee(edit.new.parts[0]):
        return False
    test = inline_functions(edit.new.parts[0], functions)
    return test.kind == "Compare" and test.parts == edit.old.parts


def _replaces_comparisons(change: Change) -> bool:
    """Whether each edit calls a new function in place of its comparison, or of the opposite."""
    edits = [edit for each in change.revised for edit in each.edits]
    others = [edit for edit in edits if not _negates_call(edit, change.added)]
    return bool(others) and all(
        edit.old.kind == "Compare" and inline_functions(edit.new, change.added) == edit.old
        for edit in others
    )


def _added_without_tables(change: Change) -> list[Definition]:
    used = {name for each in change.revised for name in each.new.names}
    return [each for each in change.added if not (each.is_variable and each.name in used)]


def _flags(function: Definition, change: Change) -> Iterator[str]:
    """The parameters that an `if` tests, provided that callers pass constants."""
    tests = trees.block(each.parts[0] for each in find(function.body, "If", "IfExp"))
    callers = trees.block(each.old.body for each in change.revised)
    sites = [call for call in find(callers, "Call") if callee(call) == function.name]
    if any(find(site, "Constant") for site in sites):
        yield from names(tests).intersection(function.parameters)


def _are_called(functions: Functions, change: Change) -> bool:
    users = [*functions, *(each.new for each in change.revised)]
    mentioned = {name for user in users for name in user.names}
    return all(each.is_function and each.name in mentioned for each in functions)


def _same_when_inlined(
    change: Change, old: Functions, new: Functions, near_calls: bool = True
) -> bool:
    """Whether the other revised definitions are the same with `old` and `new` inlined."""
    callers = [each for each in change.revised if each.new not in new]
    helpers = named([*old, *new])
    strays = near_calls and not all(_only_edits_calls(each, helpers) for each in callers)
    return bool(callers) and not strays and all(_is_same(each, old, new) for each in callers)


def _only_edits_calls(caller: Revision, helpers: set[str]) -> bool:
    """Whether each edit deletes code or is on a line that uses one of the `helpers`."""
    return all(edit.new == Node("Block") or names(edit.line) & helpers for edit in caller.edits)


def _is_same(caller: Revision, old: Functions, new: Functions) -> bool:
    if named([*old, *new]).isdisjoint(caller.old.names | caller.new.names):
        return False
    before = inline_functions(caller.old.body, old)
    after = inline_functions(caller.new.body, new)
    if flow(before) == flow(after):
        return True
    # A function may have its own names for the variables that only it uses.
    private = {name for each in [*old, *new] for name in trees.bound(each.body)}
    private |= caller.vanished | trees.bound(trees.block(edit.old for edit in caller.edits))
    if flow(fold(anonymous(before, private))) == flow(fold(anonymous(after, private))):
        return True
    # A variable that only held a value on its way into the call, or out of it, may be gone.
    spare = (trees.bound(before) ^ trees.bound(after)) - caller.fresh
    return bool(spare) and flow(inline_variables(before, spare)) == flow(
        inline_variables(after, spare)
    )


def _extracts_inner_function(revision: Revision) -> bool:
    statements = revision.new.body.parts
    inner = [s for s in statements if s.kind == "FunctionDef" and s.label not in revision.old.names]
    if not inner:
        return False
    rest = trees.block(each for each in statements if each not in inner)
    helpers = [Definition(each.label, each, revision.new.module) for each in inner]
    is_used = named(helpers) <= names(rest)
    return is_used and flow(inline_functions(rest, helpers)) == flow(revision.old.body)


def _trades_statements(function: Revision, change: Change) -> bool:
    """Whether a function has more statements and a caller fewer, or the other way round."""
    callers = [each for each in change.revised if function.old.name in each.old.names]
    return function.old.is_function and any(
        _extra_statements(function) * _extra_statements(caller) < 0 for caller in callers
    )


def _trades_conversion(function: Revision, change: Change) -> bool:
    """Whether an argument goes through another function before the call, and no longer in it."""
    old, new = function.old, function.new
    own = named(each for each in change.new.values() if each.is_function)
    dropped = own & (old.names - new.names)
    return len(old.parameters) == len(new.parameters) > 0 and bool(dropped & change.called_more)


def _extra_statements(revision: Revision) -> int:
    return revision.whole.gain("Assign", "Expr", *trees.CONTROL)


def _merges_copies(change: Change, copies: Functions, function: Definition) -> bool:
    """Whether `function` has the shape of each copy, and their callers call it instead."""
    callers = [each for each in change.revised if each.new is not function]
    were_used = named(copies) <= {name for each in callers for name in each.old.names}
    if not were_used or not all(_only_edits_calls(each, {function.name}) for each in callers):
        return False
    same_shape = all(Edit(each.body, function.body).keeps_control for each in copies)
    shared = set.intersection(*(each.names - each.variables for each in copies))
    return same_shape and trees.overlap(shared, function.names) >= MOSTLY


def _constants(call: Node) -> tuple[Node, ...]:
    return tuple(n for n in trees.walk(call) if n.kind == "Constant" or n.label.isupper())


def _replaces_near_copies(change: Change, function: Definition) -> bool:
    """Passages that were much like `function` are calls of it, with different constants."""
    passages = [passage for each in change.revised for passage in each.passages]
    new = trees.block(passage.new for passage in passages)
    sites = [call for call in find(new, "Call") if callee(call) == function.name]
    if len({_constants(site) for site in sites}) <= 1:
        return False
    only_calls = all(function.name in names(line) for each in new.parts for line in each.parts)
    return only_calls and all(_is_like(each.old, each.new, function) for each in passages)


def _is_like(old: Node, new: Node, function: Definition) -> bool:
    before, after = trees.kinds(old), trees.kinds(function.body) + trees.kinds(new)
    same_control = all(bool(before[kind]) == bool(after[kind]) for kind in trees.CONTROL)
    kept = trees.overlap(names(old) - trees.bound(old), function.names | names(new))
    return same_control and kept >= MOSTLY
