"""Steps that change nothing but names."""

from collections import Counter

from gamelib.analysis.refactorings.changes import Change, Revision
from gamelib.analysis.refactorings.programs import Definition
from gamelib.analysis.refactorings.trees import NAMED, VARIABLES, Node, block, bound, find, walk

Pairs = set[tuple[str, str]]


def rename(change: Change) -> bool:
    """The code is the same but for names, and each old name has one new name."""
    revisions = _relabelled(change)
    if revisions is None or any(map(_splits, revisions)):
        return False
    return _only_renames_modules(change) and bool(revisions or change.relocated)


def split_variable(change: Change) -> bool:
    """The code is the same, but a variable that had several jobs has a name for each."""
    return (
        change.keeps_definitions
        and _relabelled(change) is not None
        and change.every(lambda each: _splits(each) and each.vanished <= _splits(each))
    )


def _only_renames_modules(change: Change) -> bool:
    moves = {(each.old.module, each.new.module) for each in change.kept}
    before = {definition.module for definition in change.old.values()}
    return _is_one_to_one(moves) and all(old == new or new not in before for old, new in moves)


def _relabelled(change: Change) -> list[Revision] | None:
    """The definitions that differ, if they differ only in names that the program itself gives."""
    renamed = _pair_off(change.removed, change.added)
    if renamed is None:
        return None
    revisions = change.revised + renamed
    if any(_skeleton(each.old) != _skeleton(each.new) for each in revisions):
        return None
    allowed = {(each.old.name, each.new.name) for each in renamed}
    allowed |= _renamed_fields(revisions)
    allowed |= {
        pair
        for each in revisions
        for pair in zip(each.old.parameters, each.new.parameters, strict=True)
    }
    return revisions if all(_is_consistent(each, allowed) for each in revisions) else None


def _pair_off(removed: list[Definition], added: list[Definition]) -> list[Revision] | None:
    """Match what went with what came, by its shape, within its module."""
    if len(removed) != len(added):
        return None
    pairs = zip(sorted(removed, key=_place), sorted(added, key=_place), strict=True)
    revisions = [Revision(old, new) for old, new in pairs]
    owners = {(each.old.name, each.new.name) for each in revisions if each.old.is_class}
    stay = all(
        each.old.module == each.new.module
        and (each.old.owner == each.new.owner or (each.old.owner, each.new.owner) in owners)
        for each in revisions
    )
    return revisions if stay else None


def _place(definition: Definition) -> tuple[str, list[tuple[str, str, int]]]:
    return definition.module, _skeleton(definition)


def _skeleton(definition: Definition) -> list[tuple[str, str, int]]:
    nodes = walk(definition.tree)
    return [(kind, "" if kind in NAMED else label, len(parts)) for kind, label, parts in nodes]


def _labels(revision: Revision) -> list[tuple[Node, Node]]:
    pairs = zip(walk(revision.old.tree), walk(revision.new.tree), strict=True)
    return [(old, new) for old, new in pairs if old.kind in NAMED]


def _renamed_fields(revisions: list[Revision]) -> Pairs:
    return {
        (old.label, new.label)
        for each in revisions
        if (gone := each.old.fields - each.new.fields)
        for old, new in _labels(each)
        if old.label in gone and new.label not in each.old.fields
    }


def _locals(revision: Revision) -> Pairs:
    variables = bound(revision.old.tree)
    pairs = _labels(revision)
    return {(a.label, b.label) for a, b in pairs if a.kind in VARIABLES and a.label in variables}


def _is_consistent(revision: Revision, allowed: Pairs) -> bool:
    """No two variables became one, and every other name changed as its definition did."""
    variables = _locals(revision)
    differing = {(a.label, b.label) for a, b in _labels(revision) if a.label != b.label}
    inner = {(a.label, b.label) for a, b in _labels(revision) if a.kind == "FunctionDef"}
    targets = [new for _, new in variables]
    return (
        differing <= variables | allowed | inner
        and len(targets) == len(set(targets))
        and set(targets) <= bound(revision.new.tree)
    )


def _splits(revision: Revision) -> set[str]:
    """The variables that became several. Two loops that share a name do not share a variable."""
    successors = Counter(old for old, _ in _locals(revision))
    assignments = block(each.parts[0] for each in find(revision.old.tree, "Assign"))
    assigned = bound(assignments)
    return {name for name in assigned if successors[name] > 1}


def _is_one_to_one(pairs: Pairs) -> bool:
    return len(pairs) == len(dict(pairs)) == len({new for _, new in pairs})
