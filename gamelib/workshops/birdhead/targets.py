"""The targets that only this workshop has."""

import ast
from collections import defaultdict

from gamelib.analysis.code import Code
from gamelib.analysis.measures import Reading, shape, size_of
from gamelib.workshops.birdhead import actions, leaving, modes
from gamelib.workshops.targets import Target

SMALLEST_LOOP = 10
"""Smaller loops than this are often alike by chance."""


def _repeated_loops(code: Code) -> Reading:
    """It points first at a loop that two functions have, since the sitting starts with those."""
    loops = [
        (shape(node), each.spot(node))
        for each, node in code.nodes()
        if isinstance(node, ast.For) and size_of(node) >= SMALLEST_LOOP
    ]
    forms = [form for form, _ in loops]
    copies = [spot for at, (form, spot) in enumerate(loops) if form in forms[:at]]
    homes = {form: spot.definition for form, spot in reversed(loops)}
    shared = [spot for form, spot in loops if spot.definition != homes[form]]
    return Reading(len(copies), next(iter(shared + copies), None))


MODE_ARGUMENTS = Target(
    title="mode and flag arguments",
    measure=modes.mode_arguments,
    at_most=0,
    smell="Wrong abstraction",
    refactoring="Inline",
    chapter=None,
    advice="Callers use arguments to tell this function which of its jobs to do. Copy its body into"
    " one caller, below a line for each such argument, as in `flag = True`. Save, and do the next"
    " caller. When nobody calls the function, delete it.",
)
SETTLED_TESTS = Target(
    title="tests whose answer is fixed",
    measure=modes.settled_tests,
    at_most=0,
    smell="Dead code",
    refactoring="Remove Dead Code",
    chapter=None,
    advice="In this function, this test always comes out the same way. Keep the branch that runs,"
    " and delete the test and the other branch. Delete the variable when nothing reads it.",
)
REPEATED_TESTS = Target(
    title="questions asked twice in a function",
    measure=modes.repeated_tests,
    at_most=0,
    smell="Repeated switches",
    refactoring="a function for each case",
    chapter=None,
    advice="This function has asked the same question before, so it does two jobs at once. Give"
    " each answer a copy of the code, and delete from each copy what belongs to the other."
    " If nothing calls it any more, just delete it.",
)
REPEATED_LOOPS = Target(
    title="repeated loops",
    measure=_repeated_loops,
    at_most=0,
    smell="Duplicated code",
    refactoring="Extract Function, or Slide Statements",
    chapter=None,
    advice="Another loop has the same shape as this one. If they are in two branches of one `if`,"
    " write the loop once, outside it. If they are in two functions, name the job that both do.",
)
BARE_ACTIONS = Target(
    title="actions made as a list or tuple",
    measure=actions.bare_actions,
    at_most=0,
    smell="Primitive obsession",
    refactoring="Replace Primitive with Object",
    chapter=8,
    advice="The kind and the cards have only positions here. Make each action as a frozen"
    " dataclass, and read its fields by name.",
)


def picks_by_position(at_most: int) -> Target:
    """Places such as `action[1]`, where an item is picked by a number that is written out."""
    advice = (
        "If this picks the kind or the cards out of an action, read that part by name, as in"
        " `action.cards`. Picking a card out of a hand is fine."
    )
    cure = "Primitive obsession", "Replace Primitive with Object", 8
    return Target("items picked by position", _picks_by_position, at_most, *cure, advice)


def error_codes(at_most: int) -> Target:
    """Functions that return a result on one line, and on another `None` or a code for leaving."""
    advice = (
        "If you already raise and catch an exception when someone leaves, a test that only passes"
        " `None` on is dead code: delete it. Wherever leaving still returns `None`, or another code"
        " such as `False`, raise an exception of your own, and catch it once, where the game is"
        " started."
    )
    cure = "Error code", "Replace Error Code with Exception", 9
    title = "functions that return a result or a code"
    return Target(title, leaving.error_codes, at_most, *cure, advice)


def _picks_by_position(code: Code) -> Reading:
    """It points at what is picked from most often, which is the likeliest to be an action."""
    spots = defaultdict(list)
    for each, node in code.nodes():
        match node:
            case ast.Subscript(whole, ast.Constant(int())):
                spots[ast.unparse(whole)].append(each.spot(node))
    commonest = max(spots.values(), key=len, default=[])
    return Reading(sum(map(len, spots.values())), commonest[0] if commonest else None)
