"""Cognitive complexity, rule by rule and against the complexipy package."""

import ast
import sysconfig
from importlib import import_module
from pathlib import Path
from textwrap import dedent

import pytest

import gamelib
from gamelib.analysis.code import Definition
from gamelib.analysis.complexity import cognitive_complexity
from gamelib.analysis.sources import Source, parse

PACKAGE = Path(gamelib.__file__).parent
STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
SAMPLE = ("argparse", "asyncio/tasks", "contextlib", "dataclasses", "difflib", "functools", "os")

RULES = {
    "straight code": (0, "x = f(a) + 1"),
    "if": (1, "if a: pass"),
    "elif and else": (3, "if a: pass\nelif b: pass\nelse: pass"),
    "nested if": (3, "if a:\n if b: pass"),
    "elif and else pay nothing for depth": (5, "if a:\n if b: pass\n elif c: pass\n else: pass"),
    "an if alone in an else is an elif": (2, "if a: pass\nelse:\n if b: pass"),
    "the body of an else is nested": (4, "if a: pass\nelse:\n f()\n if b: pass"),
    "loops": (6, "for x in a:\n while b:\n  if c: break"),
    "the else of a loop is free and flat": (2, "for x in a: pass\nelse:\n if b: pass"),
    "async": (3, "async def f():\n async with a:\n  async for x in b:\n   if x: pass"),
    "match costs once": (3, "match a:\n case 1: pass\n case _:\n  if b: pass"),
    "a guard is free": (1, "match a:\n case 1 if b or c: pass"),
    "each except": (4, "try: pass\nexcept A: pass\nexcept B:\n if a: pass"),
    "except*": (1, "try: pass\nexcept* A: pass"),
    "the rest of a try is flat": (3, "try: a if b else c\nexcept A: pass\nfinally:\n if d: pass"),
    "with is flat": (2, "with a or b:\n if c: pass"),
    "one run": (1, "a and b and c"),
    "mixed runs": (3, "a and b or c and d"),
    "a run pays nothing for depth": (2, "if a: b or c"),
    "brackets do not end a run": (4, "if a:\n if b and (c and d): pass"),
    "not ends a run": (5, "if a:\n if b and not (c and d): pass"),
    "conditional expressions": (3, "a if b else c if d else e"),
    "comprehension": (4, "[x for row in a for x in row if x if b]"),
    "the element of a comprehension is nested": (3, "{x: a if x else b for x in c}"),
    "the source of a comprehension is not": (2, "{x for x in (y for y in a)}"),
    "lambda": (2, "f = lambda: a if b else c"),
    "inner function": (2, "def f():\n def g():\n  if a: pass\n g()"),
    "decorator": (1, "def f():\n def g():\n  if a: pass\n return g"),
    "a top-level function starts at depth 0": (2, "for x in a:\n def f():\n  if x: pass"),
    "methods": (4, "class C:\n def f(self):\n  if a:\n   if b: pass\n def g(self): a or b"),
    "recursion costs once": (1, "def f(n): return f(n - 1) + f(n - 2)"),
    "a call from an inner scope is no recursion": (0, "def f(): return lambda: f()"),
    "nor is a call of a method": (0, "def f(self): self.f()"),
    "arguments and collections count": (3, "if a: f([{1: b if c else d}])"),
    "keyword arguments do not": (3, "if a:\n if b: f(key=c if d else e)"),
    "nor do arithmetic and f-strings": (6, "if a:\n if b:\n  if c: 1 + (d or e), f'{d or e}'"),
    "but each decision is worth a point": (2, "f(key=a if b else c) + (d or e)"),
}


def bare(node):
    """The tree that the measures are given."""
    return Definition("", Source("", "", node)).tree


@pytest.mark.parametrize(("points", "text"), RULES.values(), ids=RULES)
def test_rule(points, text):
    [statement] = ast.parse(text).body
    assert cognitive_complexity(bare(statement)) == points


def test_a_long_ladder_does_not_overflow_the_stack():
    [function] = ast.parse("def f(x):\n if x: pass" + "\n elif x: pass" * 499).body
    assert cognitive_complexity(function) == 500


def rule_texts():
    return [text for _, text in RULES.values()]


def gamelib_with_the_originals():
    return [path.read_text(encoding="utf-8") for path in sorted(PACKAGE.rglob("*.py"))]


def known_answers():
    for path in sorted(Path(__file__).parents[1].glob("exercises/chapter*.py")):
        for answers in import_module(f"tests.exercises.{path.stem}").ANSWERS.values():
            yield from map(dedent, answers.good)
            yield from (dedent(text) for text, _ in answers.wrong)


def standard_library():
    return [(STANDARD_LIBRARY / f"{name}.py").read_text(encoding="utf-8") for name in SAMPLE]


@pytest.mark.parametrize(
    "texts", [rule_texts, gamelib_with_the_originals, known_answers, standard_library]
)
def test_it_is_what_complexipy_says_or_else_the_count_of_decisions(texts):
    complexipy = pytest.importorskip("complexipy", reason="it has no build for Windows on ARM")
    kinds = ast.If | ast.IfExp | ast.For | ast.While | ast.comprehension | ast.BoolOp
    trees = [bare(statement) for text in texts() for statement in parse(text).body]
    assert trees
    for tree in trees:
        text = ast.unparse(tree)
        found = complexipy.code_complexity(text, check_script=True, no_ignore=True)
        decisions = sum(isinstance(node, kinds) for node in ast.walk(tree))
        assert cognitive_complexity(tree) == max(found.complexity, decisions), text
