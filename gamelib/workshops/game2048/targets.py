"""The targets that only this workshop has."""

import ast
import re
from collections.abc import Iterator

from gamelib.analysis import measures
from gamelib.analysis.code import Code, Spot
from gamelib.analysis.measures import Reading
from gamelib.workshops.targets import Target, count

SMALLEST_COPY = 20
"""Two `if`s that are smaller than this may well have one shape by chance."""
CELL_NAME = re.compile(r"[abc]|[a-d]?[1-4]|abcd|dcba|1234|4321")
"""All or part of one. A lone "d" is left out, since it is also the key for down."""


def copied_branches(at_most: int) -> Target:
    """`if`s and `elif`s that have the shape of one in an earlier function."""
    advice = (
        "An earlier function has this block too. If that one holds nothing but the block, call it"
        " here. If not, first move the block into a function of its own."
    )
    cure = "Duplicated code", "Extract Function", 1
    return Target("branches copied from another function", _copies, at_most, *cure, advice)


def longest_ladder(at_most: int) -> Target:
    """The conditions of one `if` with its `elif`s."""
    advice = (
        "Look at what the branches do, not at their conditions. If one sentence covers them all,"
        " write that sentence. If each only picks a function to call, a dict can pick it instead."
    )
    cure = "A ladder of cases", "Substitute Algorithm, or a lookup", 2
    return Target("conditions in the longest ladder", _longest_ladder, at_most, *cure, advice)


def conversions() -> Target:
    """Calls of `int`, which a program that keeps its tiles as numbers never needs."""
    advice = (
        "A tile is still text when it gets here. Let this function take numbers, and have its"
        " callers convert. Once only the board is left holding text, let it hold numbers too."
    )
    cure = "Primitive obsession", "Change Representation", 2
    return count("calls of int", _converts_to_number, 0, cure, advice)


def cell_names() -> Target:
    """Strings such as "a", "1" and "abcd", from which the starter's keys are made."""
    advice = (
        "This line needs the board to be a dict. Move one function at a time over to rows, and"
        " convert at its edges. The converters, and the code that makes the dict, go last."
    )
    cure = "Primitive obsession", "Change Representation", 2
    return Target("parts of cell names in quotes", _cell_names, 0, *cure, advice)


def switches() -> Target:
    """Arguments that a function uses for nothing but an `if`, however they reach it."""
    advice = (
        "This argument only switches part of the function off. Let the function return what it"
        " found, and leave the scoring and the printing to the caller that wants them."
    )
    cure = "Flag argument", "Remove Flag Argument", 4
    return Target("flag arguments", _switches, 0, *cure, advice)


def _copies(code: Code) -> Reading:
    seen: set[str] = set()
    spots: list[Spot] = []
    for definition in code.definitions:
        branches = dict(_large_branches(definition.tree))
        spots += [definition.spot(node) for node, shape in branches.items() if shape in seen]
        seen.update(branches.values())
    return _counted(spots)


def _large_branches(tree: ast.AST) -> Iterator[tuple[ast.If, str]]:
    """Each is taken without its `else`, which in a ladder holds all the later ones."""
    for node in _ifs(tree):
        branch = ast.If(node.test, node.body, [])
        if measures.size_of(branch) >= SMALLEST_COPY:
            yield node, measures.shape(branch)


def _longest_ladder(code: Code) -> Reading:
    ladders = [
        Reading(_conditions(node), definition.spot(node))
        for definition in code.definitions
        for node in _ifs(definition.tree)
    ]
    return max(ladders, key=lambda ladder: ladder.value, default=Reading(0))


def _conditions(ladder: ast.If) -> int:
    match ladder.orelse:
        case [ast.If() as rest]:
            return 1 + _conditions(rest)
    return 1


def _converts_to_number(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name("int")) | ast.Call(ast.Name("map"), [ast.Name("int"), *_]):
            return True
    return False


def _cell_names(code: Code) -> Reading:
    """It points into the largest function with any. The first in the file is the last to go."""
    largest_first = sorted(code.definitions, key=lambda each: -measures.size_of(each.tree))
    nodes = Code(tuple(largest_first)).nodes()
    return _counted([definition.spot(node) for definition, node in nodes if _is_cell_name(node)])


def _is_cell_name(node: ast.AST) -> bool:
    match node:
        case ast.Constant(str(text)):
            return bool(CELL_NAME.fullmatch(text))
    return False


def _switches(code: Code) -> Reading:
    spots = [
        definition.spot(node)
        for definition, node in code.nodes()
        if isinstance(node, ast.arg) and _is_only_tested(node.arg, definition.tree)
    ]
    return _counted(spots)


def _is_only_tested(name: str, function: ast.AST) -> bool:
    switch = re.compile(rf"(not )?{name}( (==|!=|is) (0|1|True|False))?")
    parts = (part for node in _ifs(function) for part in getattr(node.test, "values", [node.test]))
    tests = [part for part in parts if switch.fullmatch(ast.unparse(part))]
    uses = [node for node in ast.walk(function) if isinstance(node, ast.Name) and node.id == name]
    return bool(tests) and len(tests) == len(uses)


def _ifs(tree: ast.AST) -> list[ast.If]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.If)]


def _counted(spots: list[Spot]) -> Reading:
    return Reading(len(spots), spots[0] if spots else None)
