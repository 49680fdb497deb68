"""Design goals: a measure of the code, and a target for it."""

import ast
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from gamelib.checking import measures
from gamelib.checking.code import Code
from gamelib.checking.exercise import Criterion, Trial
from gamelib.checking.findings import Finding
from gamelib.checking.measures import Reading

VAGUE_NAMES = ("flag", "tmp", "temp", "data", "val", "var", "thing", "stuff", "foo", "lst", "res")


@dataclass(frozen=True)
class Goal(Criterion):
    """A measure that must come down to `at_most`."""

    title: str
    measure: Callable[[Code], Reading]
    at_most: int
    advice: str = ""
    runs_the_answer: ClassVar[bool] = False

    @property
    def target(self) -> str:
        return f"{self.at_most} or less" if self.at_most else "0"

    def judge(self, trial: Trial) -> Iterator[Finding]:
        if trial.code.unreadable or not trial.code.pieces:
            names = ", ".join(trial.code.unreadable) or trial.name
            yield Finding(False, f"There is no source of {names} to measure. Define it in a cell.")
            return
        value, spot = self.measure(trial.code)
        if value <= self.at_most:
            yield Finding(True, value=value)
        else:
            yield Finding(False, self.advice, spot=spot, value=value)


def complexity(at_most: int, advice: str = "") -> Goal:
    """Cognitive complexity, summed over the answer and its helpers."""
    return Goal("complexity", measures.complexity, at_most, advice)


def size(at_most: int, advice: str = "") -> Goal:
    """Names, values, operations and statements, in the answer, its helpers and its tables."""
    return Goal("size", measures.size, at_most, advice)


def nesting(at_most: int, advice: str = "") -> Goal:
    """The depth of branches and loops inside each other."""
    return Goal("nesting", measures.nesting, at_most, advice)


def repeats(at_most: int = 0, advice: str = "", *, smallest: int = 14) -> Goal:
    """Statements of at least size `smallest` that have the shape of an earlier one."""
    return Goal("repeated blocks", partial(measures.repeats, smallest=smallest), at_most, advice)


def table_entries(at_most: int, advice: str = "A table of every case is still a ladder.") -> Goal:
    """Values held in tables, typed out or computed beforehand."""
    return Goal("table entries", measures.table_entries, at_most, advice)


def count(title: str, where: Callable[[ast.AST], bool], at_most: int = 0, advice: str = "") -> Goal:
    """The syntax nodes that `where` picks out."""
    return Goal(title, partial(measures.occurrences, where=where), at_most, advice)


def branches(at_most: int, advice: str = "") -> Goal:
    """Each `if`, `elif`, conditional expression and `case`."""
    kinds = ast.If | ast.IfExp | ast.match_case
    return count("branches", lambda node: isinstance(node, kinds), at_most, advice)


def type_tests(at_most: int = 0, advice: str = "") -> Goal:
    """Each place that asks what kind of thing an object is."""
    return count("tests of type", _tests_type, at_most, advice)


def magic_numbers(at_most: int = 0, advice: str = "", *, plain: Collection[float] = (0, 1)) -> Goal:
    """Numbers inside functions, other than the `plain` ones and arguments' defaults."""

    def measure(code: Code) -> Reading:
        named = {id(part) for _, node in code.nodes() for part in _named_values(node)}
        functions = Code(tuple(p for p in code.pieces if not isinstance(p.tree, ast.Assign)))
        return measures.occurrences(functions, lambda n: _is_magic(n, plain) and id(n) not in named)

    return Goal("magic numbers", measure, at_most, advice)


def vague_names(*also: str, at_most: int = 0, advice: str = "") -> Goal:
    """Variables and arguments called `flag`, `tmp2` and the like, or any of `also`."""

    def is_vague(node: ast.AST) -> bool:
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                return name in also or name.lower().strip("_0123456789") in (*VAGUE_NAMES, *also)
        return False

    return count("vague names", is_vague, at_most, advice)


def _tests_type(node: ast.AST) -> bool:
    match node:
        case ast.Call(func=ast.Name(id="isinstance" | "issubclass" | "type" | "hasattr")):
            return True
        case ast.Attribute(attr="__class__") | ast.MatchClass():
            return True
    return False


def _is_magic(node: ast.AST, plain: Collection[float]) -> bool:
    is_number = isinstance(node, ast.Constant) and isinstance(node.value, int | float)
    return is_number and getattr(node, "value", None) not in plain


def _named_values(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.arguments():
            yield from ast.walk(node)
        case ast.Assign(targets=[ast.Name(id=name)], value=value):
            yield from ast.walk(value) if name.isupper() else ()
