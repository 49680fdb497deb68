"""The smells that the course teaches, and how each is told from the code."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from gamelib.analysis import measures
from gamelib.analysis.code import Code, Spot
from gamelib.analysis.measures import Measure, Reading

CHANGING_METHODS = {"append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort"}


@dataclass(frozen=True)
class Smell:
    """A sign that code could be simpler. It is there when `measure` is above `tolerated`."""

    name: str
    measure: Measure
    tolerated: int
    cure: str
    chapter: str


class Occurrence(NamedTuple):
    """A smell, found at a line."""

    smell: Smell
    spot: Spot | None


def find_smells(code: Code) -> list[Occurrence]:
    """Each smell of the catalogue that `code` has."""
    readings = [(smell, smell.measure(code)) for smell in CATALOGUE]
    return [Occurrence(smell, spot) for smell, (value, spot) in readings if value > smell.tolerated]


def _worst_function(measure: Measure) -> Measure:
    """A large program may be fine; one large function is not."""

    def worst(code: Code) -> Reading:
        readings = (measure(Code((function,))) for function in code.functions())
        return max(readings, key=lambda reading: reading.value, default=Reading(0))

    return worst


def _first_function(measure: Measure, above: int) -> Measure:
    """One here and one there is no smell, however large the program. Many in one function is."""

    def first(code: Code) -> Reading:
        functions = sorted(code.functions(), key=lambda function: function.source.lines.start)
        readings = (measure(Code((function,))) for function in functions)
        return next((reading for reading in readings if reading.value > above), Reading(0))

    return first


def _counting(where: Callable[[ast.AST], bool]) -> Measure:
    return lambda code: measures.occurrences(code, where)


def _bare_numbers(code: Code) -> Reading:
    """Magic numbers, but for those that a keyword names, as in `radius=10`."""
    keywords = [node.value for _, node in code.nodes() if isinstance(node, ast.keyword)]
    named = [getattr(value, "operand", value) for value in keywords]
    return measures.magic_numbers(code, plain=(0, 1, 2), named=named)


def _type_switches(code: Code) -> Reading:
    """Two branches on a type, or three tests of any kind. To refuse a wrong type is no branch."""
    tests = measures.occurrences(code, _asks_for_type)
    branches = measures.occurrences(code, _branches_on_type)
    return tests if branches.value > 1 or tests.value > 2 else Reading(0)


def _branches_on_type(node: ast.AST) -> bool:
    match node:
        case ast.If(test=test, body=[*_, last]) if not isinstance(last, ast.Raise):
            return any(map(_asks_for_type, ast.walk(test)))
    return False


def _asks_for_type(node: ast.AST) -> bool:
    """A `case` asks too, but it is the cure."""
    return measures.is_type_test(node) and not isinstance(node, ast.MatchClass)


def _is_ladder(node: ast.AST) -> bool:
    """Four or more `if`s in a row, or as `elif`s, that ask the same kind of question."""
    body = getattr(node, "body", []) if isinstance(node, ast.stmt) else []
    tests = [rung.test for each in body for rung in _rungs(each)]
    shapes = [measures.shape(test) for test in tests if not isinstance(test, ast.Name)]
    return any(shapes.count(shape) >= 4 for shape in shapes)


def _rungs(node: ast.AST) -> Iterator[ast.If]:
    while isinstance(node, ast.If):
        yield node
        node = node.orelse[0] if len(node.orelse) == 1 else ast.Pass()


def _is_flag_argument(node: ast.AST) -> bool:
    if not isinstance(node, ast.FunctionDef):
        return False
    tests = [ast.unparse(part.test) for part in ast.walk(node) if isinstance(part, ast.If)]
    pairs = zip(reversed(node.args.args), reversed(node.args.defaults), strict=False)
    switches = [argument.arg for argument, default in pairs if _is_true_or_false(default)]
    forms = ("{}", "not {}", "{} == True", "{} == False")
    return any(form.format(switch) in tests for switch in switches for form in forms)


def _is_true_or_false(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, bool)


def _changes_and_answers(node: ast.AST) -> bool:
    if not isinstance(node, ast.FunctionDef):
        return False
    arguments = {argument.arg for argument in node.args.args} - {"self"}
    rebound = {_assigned_name(part) for part in ast.walk(node)}
    changed = {_changed_name(part) for part in ast.walk(node)}
    return _returns_a_value(node) and not changed.isdisjoint(arguments - rebound)


def _returns_a_value(function: ast.FunctionDef) -> bool:
    return any(isinstance(part, ast.Return) and part.value for part in ast.walk(function))


def _assigned_name(node: ast.AST) -> str:
    match node:
        case ast.Name(id=name, ctx=ast.Store()):
            return name
    return ""


def _changed_name(node: ast.AST) -> str:
    match node:
        case ast.Subscript(value=target, ctx=ast.Store() | ast.Del()):
            return ast.unparse(target).partition("[")[0]
        case ast.Attribute(value=ast.Name(id=name), attr=method) if method in CHANGING_METHODS:
            return name
    return ""


def _prints_and_decides(node: ast.AST) -> bool:
    if not isinstance(node, ast.FunctionDef):
        return False
    calls = {ast.unparse(part.func) for part in ast.walk(node) if isinstance(part, ast.Call)}
    return "print" in calls and _returns_a_value(node)


def _is_or_chain(node: ast.AST) -> bool:
    """`x == 1 or x == 2 or x == 3`, or the shortcut `x == 1 or 2`, which is always true."""
    match node:
        case ast.BoolOp(op=ast.Or(), values=[ast.Compare(ops=[ast.Eq()]), ast.Constant(), *_]):
            return True
        case ast.BoolOp(op=ast.Or(), values=[_, _, _, *_] as tests):
            subjects = {ast.unparse(test).partition(" == ")[0] for test in tests}
            return len(subjects) == 1
    return False


def _shares_rows(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(
            op=ast.Mult(), left=ast.List(elts=[ast.List() | ast.BinOp(left=ast.List())])
        ):
            return True
    return False


def _has_long_parameter_list(node: ast.AST) -> bool:
    return isinstance(node, ast.FunctionDef) and len(node.args.args) > 6


CATALOGUE = (
    Smell("Ladder of cases", _counting(_is_ladder), 0, "Find the rule that covers them.", "02"),
    Smell("Duplicated code", measures.repeats, 1, "Keep one copy; pass in what differs.", "06"),
    Smell("Long function", _worst_function(measures.size), 200, "Split it into phases.", "11"),
    Smell("High complexity", _worst_function(measures.complexity), 15, "Extract functions.", "01"),
    Smell("Deep nesting", measures.nesting, 3, "Leave early, with guard clauses.", "01"),
    Smell("Magic number", _first_function(_bare_numbers, above=2), 0, "Give it a name.", "02"),
    Smell("Mysterious name", _counting(measures.is_vague_name), 0, "Say what it holds.", "02"),
    Smell("Aliased rows", _counting(_shares_rows), 0, "Make each row anew.", "02"),
    Smell("Flag argument", _counting(_is_flag_argument), 0, "Split the function in two.", "04"),
    Smell(
        "Global data",
        _counting(lambda node: isinstance(node, ast.Global)),
        0,
        "Pass it in, or keep it in a class.",
        "04",
    ),
    Smell(
        "Primitive obsession",
        _counting(_has_long_parameter_list),
        0,
        "Seven arguments or more: gather those that belong together in a dataclass.",
        "05",
    ),
    Smell(
        "Printing inside the rules",
        _counting(_prints_and_decides),
        0,
        "Return the result, and print elsewhere.",
        "05",
    ),
    Smell(
        "Question that changes its arguments",
        _counting(_changes_and_answers),
        0,
        "Separate the query from the modifier.",
        "08",
    ),
    Smell(
        "Tests of type",
        _first_function(_type_switches, above=0),
        0,
        "Use `match`, or give each a method.",
        "08",
    ),
    Smell("Chain of `==` and `or`", _counting(_is_or_chain), 0, "Write `x in (1, 2, 3)`.", "10"),
)
