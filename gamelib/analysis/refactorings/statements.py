"""Steps that keep the statements, and only reorder, regroup or delete them."""

from collections import Counter

from gamelib.analysis.refactorings import trees
from gamelib.analysis.refactorings.changes import Change, Revision, named
from gamelib.analysis.refactorings.edits import Edit
from gamelib.analysis.refactorings.trees import Node, block, callee, find, header, is_compound


def guard_clauses(change: Change) -> bool:
    """The same tests lead to the same actions, and more of them leave early."""
    return change.only_in_bodies and change.every(lambda each: _guards(each) and each.keeps_flow)


def consolidate_conditional(change: Change) -> bool:
    """The same actions are chosen by fewer conditions."""
    has_fewer = any(
        each.whole.gain(kind) < 0 for each in change.revised for kind in ("If", "BoolOp")
    )
    return change.only_in_bodies and has_fewer and change.every(_consolidates)


def slide_statements(change: Change) -> bool:
    """The same statements are in another order, or moved out of the branches that shared them."""
    return change.only_in_bodies and change.every(_slides)


def split_loop(change: Change) -> bool:
    """A loop is there more often, and its statements are shared out among the copies."""
    return change.only_in_bodies and change.every(_splits_loop)


def remove_dead_code(change: Change) -> bool:
    """Code was only deleted. The program behaves the same, so that code did nothing."""
    if change.added or any(not _drops_unused_parameters(each) for each in change.redeclared):
        return False
    if _hides_a_copy(change) or any(map(_empties_a_loop, change.revised)):
        return False
    shortened = {each.new.called_as for each in change.redeclared}
    deleted_only = all(_is_pruned(r.old.body, r.new.body, shortened) for r in change.revised)
    return deleted_only and (bool(change.removed) or any(map(_loses_statements, change.revised)))


def _hides_a_copy(change: Change) -> bool:
    """Whether a deleted function is still called, as when it is inherited or imported instead."""
    gone = named(change.removed)
    return bool(gone) and any(gone & set(trees.calls(each.body)) for each in change.new.values())


def _loses_statements(revision: Revision) -> bool:
    """Whether more went than parameters and arguments, which only change a declaration."""
    return len(trees.statements_in(revision.new.body)) < len(trees.statements_in(revision.old.body))


def _empties_a_loop(revision: Revision) -> bool:
    """Whether a loop stays with nothing to do, as when its work is only switched off."""
    return _empty_loops(revision.new.body) > _empty_loops(revision.old.body)


def _empty_loops(root: Node) -> int:
    bodies = (loop.parts[-2] for loop in find(root, *trees.LOOPS))
    return sum(not body.parts for body in bodies)


def _guard_count(body: Node) -> int:
    branches = (node.parts for node in find(body, "If"))
    endings = [then.parts[-1] for _, then, orelse in branches if then.parts and not orelse.parts]
    return sum(ending.kind in trees.JUMPS for ending in endings)


def _indentation(body: Node) -> int:
    return sum(len(trees.statements_in(each)) for each in find(body, "If"))


def _guards(revision: Revision) -> bool:
    old, new = revision.old.body, revision.new.body
    leaves_more = revision.whole.gain(*trees.JUMPS) > 0 or _indentation(new) < _indentation(old)
    return _guard_count(new) > _guard_count(old) and leaves_more


def _consolidates(revision: Revision) -> bool:
    whole = revision.whole
    if whole.gain("IfExp") or whole.gain(*trees.JUMPS) > 0 or whole.gain(*trees.BRANCHES) > 0:
        return False
    if whole.gain("If") < 0 and revision.keeps_flow:
        return True
    return all(map(_simplifies_test, revision.edits)) or all(map(_merges, revision.passages))


def _simplifies_test(edit: Edit) -> bool:
    """A condition is shorter, and mentions nothing new."""
    is_test = edit.line.kind in ("If", "While") or edit.old.kind in ("Compare", "BoolOp")
    if not is_test or edit.old.kind not in ("Compare", "BoolOp", "UnaryOp"):
        return False
    is_shorter = edit.growth.total() < 0 or edit.gain("Compare") < 0
    return is_shorter and trees.names(edit.new) <= trees.names(edit.old)


def _merges(passage: Edit) -> bool:
    """Branches that did the same are one."""
    old, new = _actions(passage.old), _actions(passage.new)
    return (
        passage.gain("If") < 0
        and old.keys() == new.keys()
        and old.total() > new.total()
        and trees.names(passage.new) <= trees.names(passage.old)
    )


def _actions(body: Node) -> Counter[Node]:
    return Counter(each for each in trees.statements_in(body) if not is_compound(each))


def _headers(body: Node) -> Counter[Node]:
    return Counter(header(each) for each in trees.statements_in(body) if is_compound(each))


def _slides(revision: Revision) -> bool:
    old, new = revision.old.body, revision.new.body
    if not revision.old.is_function or not _headers(new) <= _headers(old):
        return False
    before, after = _actions(old), _actions(new)
    if before == after:
        is_hoisted = _headers(old) == _headers(new) and _looped(new) < _looped(old)
        return is_hoisted or _unordered(old) == _unordered(new)
    return before.keys() == after.keys() and not _is_pruned(old, new, set()) and after < before


def _unordered(body: Node) -> Node:
    return trees.rewrite(body, lambda n: block(sorted(n.parts)) if n.kind == "Block" else n)


def _looped(body: Node) -> Counter[Node]:
    """The actions, counted once for every loop that they are in."""
    return _actions(block(find(body, *trees.LOOPS)))


def _splits_loop(revision: Revision) -> bool:
    if revision.whole.gain("For") <= 0:
        return False
    old, new = revision.old.body, revision.new.body
    before, after = _actions(old), _actions(new)
    repeated = after - before
    return (
        _headers(old).keys() == _headers(new).keys()
        and before.keys() == after.keys()
        and before <= after
        and _setup(old) == _setup(new)
        and all(statement.kind == "Assign" for statement in repeated)
    )


def _setup(body: Node) -> list[Node]:
    """A function's own statements, in order, without its loops."""
    return [header(statement) for statement in body.parts if statement.kind != "For"]


def _drops_unused_parameters(revision: Revision) -> bool:
    remaining = [name for name in revision.old.parameters if name in revision.new.parameters]
    lost = revision.lost_parameters
    return bool(lost) and remaining == revision.new.parameters and not lost & revision.new.names


def _is_pruned(old: Node, new: Node, shortened: set[str]) -> bool:
    """Whether `new` is `old` without some statements, branches or arguments to `shortened`."""
    if old == new:
        return True
    if (old.kind, old.label) != (new.kind, new.label) or _turns_elif_into_else(old, new):
        return False
    if old.kind == "Block":
        return _is_subsequence(_without_dead_tests(old, new), new.parts, shortened)
    if callee(old) in shortened or len(old.parts) == len(new.parts):
        return _is_subsequence(old.parts, new.parts, shortened)
    return False


def _turns_elif_into_else(old: Node, new: Node) -> bool:
    """Whether the last branch lost only its test. That test ran, so it was not dead."""
    match old.kind, old.parts, new.parts:
        case "If", (_, _, Node(parts=(Node("If", _, (_, last, Node(parts=()))),))), (_, _, orelse):
            return last == orelse
    return False


def _is_subsequence(old: tuple[Node, ...], new: tuple[Node, ...], shortened: set[str]) -> bool:
    rest = iter(old)
    return all(any(_is_pruned(before, after, shortened) for before in rest) for after in new)


def _without_dead_tests(old: Node, new: Node) -> tuple[Node, ...]:
    """The old statements, with each `if` that the new ones lack replaced by its branches."""
    tests = {statement.parts[0] for statement in new.parts if statement.kind == "If"}
    statements: list[Node] = []
    for statement in old.parts:
        if statement.kind == "If" and statement.parts[0] not in tests:
            _, then, orelse = statement.parts
            statements += _without_dead_tests(block(then.parts + orelse.parts), new)
        else:
            statements.append(statement)
    return tuple(statements)
