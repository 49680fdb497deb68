"""Small slips made in a learner's program on purpose, to see which of them their tests miss."""

import ast
import time
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from random import Random
from typing import NamedTuple

from gamelib.analysis.cells import parse
from gamelib.analysis.code import Spot
from gamelib.core import GameError
from gamelib.running.isolation import run_isolated
from gamelib.workshops import net
from gamelib.workshops.program import Program, modules_in_use
from gamelib.workshops.reading import function_at, syntax_fault
from gamelib.workshops.testing import CPU_SECONDS, run_own_tests, run_pytest
from gamelib.workshops.transcripts import Copy, scratch_folder

SLIPS = [
    *((ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.In, ast.NotIn)),
    *((ast.Is, ast.IsNot), (ast.Add, ast.Sub), (ast.Mult, ast.FloorDiv), (ast.And, ast.Or)),
]
OTHER = dict(SLIPS) | {second: first for first, second in SLIPS}
"""For an operator, the one that is typed in its place by mistake."""


class Mutant(NamedTuple):
    """A file with one slip in it."""

    file: str
    line: int
    text: str


@dataclass(frozen=True)
class Hunt:
    """How many mutants were tried, out of how many, and those that the tests let through."""

    tried: int
    total: int
    missed: tuple[tuple[Spot, str], ...]
    """Each one's line, and that line with the slip in it."""


def hunt(program: Program, seconds: float = 15) -> Hunt:
    """Try mutants for about so long. Tests that do not pass raise `GameError`."""
    if fault := syntax_fault(program):
        raise GameError(fault.message)
    if problem := run_own_tests(program, net.SECONDS).problem:
        raise GameError(f"mutants need tests that pass. {problem}")
    every = [m for file, text in modules_in_use(program).items() for m in mutants(file, text)]
    every = _in_turns(every, program)
    with scratch_folder() as scratch:
        passes, _ = run_isolated(lambda: _still_pass(program, every, scratch), seconds, only=[bool])
    missed = sorted(mutant for mutant, passed in zip(every, passes, strict=False) if passed)
    shown = [
        (Spot.in_file(file, program[file], line), Spot.in_file(file, text, line).text)
        for file, line, text in missed
    ]
    return Hunt(len(passes), len(every), tuple(shown))


def mutants(file: str, text: str) -> Iterator[Mutant]:
    """Each way of making one slip in a file.

    >>> [mutant.text for mutant in mutants("main.py", "wide = x > 9")]
    ['wide = x >= 9', 'wide = x > 10']
    """
    lines = text.encode().splitlines(keepends=True)
    for node in _within_a_line(parse(text)):
        for slip in _slips(node):
            line, start, end = lines[node.lineno - 1], node.col_offset, node.end_col_offset
            slipped = line[:start] + ast.unparse(slip).encode() + line[end:]
            whole = b"".join([*lines[: node.lineno - 1], slipped, *lines[node.lineno :]])
            yield Mutant(file, node.lineno, whole.decode())


def _in_turns(every: list[Mutant], program: Program) -> list[Mutant]:
    """One from each function and then round again, since there is seldom time for them all."""
    by_function = defaultdict(list)
    for mutant in Random(0).sample(every, len(every)):
        by_function[mutant.file, function_at(program[mutant.file], mutant.line)].append(mutant)
    return [mutant for turn in zip_longest(*by_function.values()) for mutant in turn if mutant]


def _still_pass(program: Program, every: list[Mutant], scratch: Path) -> Iterator[bool]:
    started = time.process_time()
    run_pytest(Copy.make(program, scratch / "unchanged"))
    patience = min(CPU_SECONDS, 1 + 2 * (time.process_time() - started))
    for number, (file, _, text) in enumerate(every):
        mutated = Copy.make({**program, file: text}, scratch / str(number))
        yield not run_pytest(mutated, patience).problem


def _within_a_line(node: ast.AST) -> Iterator[ast.expr]:
    """Expressions that can be replaced where they stand. Before 3.12, none in an f-string can."""
    match node:
        case ast.JoinedStr():
            return
        case ast.expr() if node.lineno == node.end_lineno:
            yield node
    for child in ast.iter_child_nodes(node):
        yield from _within_a_line(child)


def _slips(node: ast.expr) -> Iterator[ast.expr]:
    match node:
        case ast.Constant(bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(int(number)):
            yield ast.Constant(number + 1)
        case ast.UnaryOp(ast.Not(), operand):
            yield operand
        case ast.BinOp(op=operator) | ast.BoolOp(op=operator):
            yield from (_with(node, op=other) for other in _mistaken_for(operator))
        case ast.Compare(ops=[first, *rest]):
            yield from (_with(node, ops=[other, *rest]) for other in _mistaken_for(first))


def _mistaken_for(operator: ast.AST) -> list[ast.AST]:
    return [other()] if (other := OTHER.get(type(operator))) else []


def _with(node: ast.expr, **fields: object) -> ast.expr:
    changed = copy(node)
    vars(changed).update(fields)
    return changed
