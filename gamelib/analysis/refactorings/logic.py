"""Steps that say the same thing with another construct.

These cannot be undone mechanically. Instead, every passage that changed must show the marks of
the refactoring, or only tend a variable that came or went with it.
"""

from collections import Counter
from collections.abc import Callable

from gamelib.analysis.refactorings import trees
from gamelib.analysis.refactorings.changes import Change, Revision, named
from gamelib.analysis.refactorings.edits import Edit
from gamelib.analysis.refactorings.programs import Definition
from gamelib.analysis.refactorings.trees import BRANCHES, LOOPS, Node, calls, find, names, words

SUMMARIES = {"any", "all", "max", "min", "sum", "next", "sorted", "abs", "divmod", "count", "index"}
SHORTCUTS = {"enumerate", "zip", "product", "Counter", "extend", "ljust", "rjust", "zfill", "join"}
COUNTING = {"enumerate", "zip"}
COLLECTING = {"append", "add", "extend", "join", "list", "set", "dict", "tuple", "''"}
LOOPING = {"range", "len", "enumerate", "zip", "items", "values", "append", "pop"}
TABLES = ("Dict", "Tuple", "List")
HALF = 0.5
SMALLEST_ALGORITHM = 3
LARGE_ALGORITHM = 20
"""Sizes, counted in tests, calls and calculations."""


def call_builtin(change: Change) -> bool:
    """A function that comes with Python does what loops or branches did."""
    return change.only_in_bodies and _everywhere(change, _calls_builtin)


def loop_to_comprehension(change: Change) -> bool:
    """A comprehension builds what a loop built, from the same things."""
    return change.only_in_bodies and _everywhere(change, _is_comprehension)


def conditional_to_lookup(change: Change) -> bool:
    """A table holds what the branches chose between."""
    tables = [each for each in change.new.values() if each.is_variable]
    return _only_adds_tables(change) and _everywhere(change, lambda p: _looks_up(p, tables))


def copies_to_loop(change: Change) -> bool:
    """A loop does what was written out several times."""
    return _only_adds_tables(change) and _everywhere(change, _rolls_up)


def conditional_to_loop(change: Change) -> bool:
    """A loop repeats a step that each branch wrote out a different number of times."""
    return _only_adds_tables(change) and _everywhere(change, _loops_over_branches)


def remove_control_flag(change: Change) -> bool:
    """Jumps do what a variable that was set to `True` or `False` did."""
    return change.only_in_bodies and change.every(_drops_flag)


def error_code_to_exception(change: Change) -> bool:
    """Functions raise where they returned a constant, and callers catch where they tested."""
    if change.removed or change.redeclared or not all(each.is_class for each in change.added):
        return False
    wholes = [each.whole for each in change.revised]
    raises = any(whole.gain("Raise") > 0 > whole.gain("Return") for whole in wholes)
    catches = any(whole.gain("ExceptHandler") > 0 for whole in wholes)
    return raises and catches and _everywhere(change, _handles_errors)


def conditional_to_polymorphism(change: Change) -> bool:
    """Callers that chose by kind call a method that several classes have."""
    methods = Counter(each.name for each in change.new.values() if each.owner)
    shared = {name for name in named(change.added) - {"__init__"} if methods[name] > 1}
    if not shared or not all(
        each.is_class or each.owner or _is_table(each) for each in change.added
    ):
        return False
    old = [*change.removed, *(each.old for each in change.revised)]
    new = [*change.added, *(each.new for each in change.revised)]
    topic = named(change.added + change.removed) | {each.new.name for each in change.redeclared}
    return (
        _branches(new) < _branches(old)
        and bool(shared & change.called_more)
        and change.every(lambda each: all(names(p.both) & topic for p in each.passages))
    )


def substitute_algorithm(change: Change) -> bool:
    """One function, or each copy of it, has the same signature and mostly other logic."""
    if change.added or change.redeclared:
        return False
    helpers = {name for each in change.revised for name in each.old.names}
    rewrites = {tuple(each.passages) for each in change.revised}
    if not named(change.removed) <= helpers or len(rewrites) != 1:
        return False
    own = named(each for each in change.new.values() if each.is_function)
    return change.every(lambda each: _is_rewritten(each) and _has_new_logic(each, own))


def _everywhere(change: Change, fits: Callable[[Edit], bool]) -> bool:
    return change.every(lambda revision: _accounts_for(revision, fits))


def _accounts_for(revision: Revision, fits: Callable[[Edit], bool]) -> bool:
    main = [passage for passage in revision.passages if fits(passage)]
    if not main or revision.renames_a_variable:
        return False
    tended = (revision.fresh | revision.vanished) & {n for each in main for n in names(each.both)}
    return all(
        passage.keeps_control and names(passage.both) & tended
        for passage in revision.passages
        if passage not in main
    )


def _is_table(definition: Definition) -> bool:
    return definition.is_variable and definition.body.kind in (*TABLES, "Call", "ListComp")


def _only_adds_tables(change: Change) -> bool:
    used = {name for each in change.revised for name in each.new.names - each.old.names}
    tables_only = all(_is_table(each) and each.name in used for each in change.added)
    return tables_only and not change.removed and not change.redeclared


def _branches(definitions: list[Definition]) -> int:
    return sum(len(find(each.body, *BRANCHES)) for each in definitions)


def _new_names(passage: Edit) -> set[str]:
    return names(passage.new) - names(passage.old) - trees.bound(passage.new)


def _calls_builtin(passage: Edit) -> bool:
    builtins = set(calls(passage.new) - calls(passage.old))
    if not passage.gain("comprehension") and passage.gain(*LOOPS) <= 0:
        builtins &= SUMMARIES | SHORTCUTS
    else:
        builtins &= SUMMARIES
    is_shorter = _saves_steps(passage, builtins)
    adds_nothing_else = _new_names(passage) <= builtins | {"key", "default", "start", "strict"}
    inputs = names(passage.old) - trees.bound(passage.old) - COLLECTING - {"len", "range"}
    is_alike = trees.overlap(inputs, names(passage.new)) >= HALF
    does_more = passage.gain("Assign") > 0 or _collects(passage.new) > _collects(passage.old)
    return bool(builtins) and is_shorter and adds_nothing_else and is_alike and not does_more


def _saves_steps(passage: Edit, builtins: set[str]) -> bool:
    """Whether the `builtins` explain what is gone. Those that only count take over no branch."""
    if builtins <= COUNTING:
        return not passage.gain(*BRANCHES)
    return passage.gain(*LOOPS, *BRANCHES) < 0 or bool(builtins & COUNTING)


def _collects(root: Node) -> int:
    """How many comprehensions there are, besides those that are summed up at once."""
    summaries = [call for call in find(root, "Call") if trees.callee(call) in SUMMARIES]
    arguments = {part for call in summaries for part in call.parts}
    return sum(each not in arguments for each in find(root, "ListComp", "SetComp", "DictComp"))


def _is_comprehension(passage: Edit) -> bool:
    local = trees.bound(passage.both)
    differing = (words(passage.old) ^ words(passage.new)) - local
    filters = sum(len(each.parts[2:]) for each in find(passage.new, "comprehension"))
    return (
        0 < passage.gain("comprehension") == -passage.gain("For")
        and differing <= COLLECTING
        and -passage.gain(*BRANCHES) <= filters + 1
    )


def _looks_up(passage: Edit, variables: list[Definition]) -> bool:
    if passage.gain(*BRANCHES) >= 0 or _loop_heads(passage.new) - _loop_heads(passage.old):
        return False
    used = _new_names(passage)
    tables = [each.body for each in variables if each.name in used] + find(passage.new, "Dict")
    entries = words(trees.block(tables))
    indexes = bool(find(passage.new, "Subscript")) or "get" in calls(passage.new)
    return bool(entries) and indexes and trees.overlap(entries, words(passage.old)) >= HALF


def _outline(node: Node) -> tuple[str, frozenset[str]]:
    return node.kind, frozenset(names(node))


def _rolls_up(passage: Edit) -> bool:
    if not find(passage.new, "For", "comprehension") or passage.gain(*BRANCHES) > 0:
        return False
    pieces = list(passage.old.parts)
    if not find(passage.old, *trees.CONTROL):
        pieces += find(passage.old, "Call", "Subscript")
    copies = [outline for outline, count in Counter(map(_outline, pieces)).items() if count > 1]
    repeated = {name for _, mentioned in copies for name in mentioned}
    kept = trees.overlap(repeated - trees.bound(passage.old), names(passage.new))
    adds_loop = bool(_loop_heads(passage.new) - _loop_heads(passage.old))
    return bool(copies) and adds_loop and kept >= HALF and not _is_comprehension(passage)


def _loop_heads(root: Node) -> set[Node]:
    return {loop.parts[1] for loop in find(root, "For", "comprehension")}


def _loops_over_branches(passage: Edit) -> bool:
    kept = trees.overlap(names(passage.old), names(passage.new))
    new_calls = _new_names(passage) & set(calls(passage.new))
    is_alike = kept > HALF and new_calls <= LOOPING
    return passage.gain(*LOOPS) == 1 and passage.gain("If") < -1 and is_alike


def _drops_flag(revision: Revision) -> bool:
    assigned = [each.parts for each in find(revision.old.body, "Assign")]
    settings = [(each[0].label, each[-1] in (trees.TRUE, trees.FALSE)) for each in assigned]
    flags = {name for name in revision.vanished if (name, True) in settings}
    flags -= {name for name, is_boolean in settings if not is_boolean}
    if not flags or revision.fresh or revision.vanished != flags:
        return False
    whole = revision.whole
    jumps_instead = whole.gain(*trees.JUMPS) > 0 or whole.gain("If") < 0
    return (
        jumps_instead
        and not whole.gain(*LOOPS)
        and not _new_names(whole)
        and all(names(each.old) & flags or not each.old.parts for each in revision.passages)
    )


def _handles_errors(passage: Edit) -> bool:
    """It raises, catches, or no longer passes a code on."""
    is_marked = passage.gain("Raise", "Try") > 0 or passage.gain("Return") < 0
    return is_marked and not passage.gain(*LOOPS, "comprehension")


def _logic(function: Definition) -> Counter[Node]:
    """The tests, calls and calculations, whatever the variables are called."""
    body = trees.anonymous(function.body, function.variables)
    found = find(body, "Compare", "BoolOp", "Call", "BinOp", "Subscript")
    return Counter(node for node in found if trees.callee(node) not in COLLECTING)


def _has_new_logic(revision: Revision, own: set[str]) -> bool:
    """Whether it does more than hand its work to the program's `own` functions."""
    fresh = _logic(revision.new) - _logic(revision.old)
    return any(node.kind != "BinOp" and trees.callee(node) not in own for node in fresh)


def _is_reshaped(whole: Edit) -> bool:
    """Whether branches went or loops changed, other than by becoming comprehensions."""
    fewer_branches = -whole.gain(*BRANCHES)
    if whole.gain("comprehension") > 0 and not fewer_branches and not _new_names(whole):
        return False
    return any(map(whole.gain, [*LOOPS, "comprehension"])) or fewer_branches >= SMALLEST_ALGORITHM


def _is_rewritten(revision: Revision) -> bool:
    if not revision.old.is_function or not _is_reshaped(revision.whole):
        return False
    old, new = _logic(revision.old), _logic(revision.new)
    gone = (old - new).total()
    is_one_large_part = len(revision.passages) == 1 and gone >= LARGE_ALGORITHM
    is_mostly_gone = gone > old.total() * HALF or is_one_large_part
    is_different = len(old.keys() - new.keys()) > 1
    return old.total() >= SMALLEST_ALGORITHM and is_mostly_gone and is_different
