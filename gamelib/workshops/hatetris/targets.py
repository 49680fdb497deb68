"""Measures of what HATETRIS writes out by hand, and could work out."""

import ast
from collections.abc import Iterator

from gamelib.analysis import measures
from gamelib.analysis.code import Code
from gamelib.workshops.targets import Target, count

FROM_THE_WIDTH = (10, 9, 1023)
"""The well's width, its last column and a full row."""
FROM_THE_DEPTH = (20, 19)
"""The well's depth and its last row."""


def typed_cells(at_most: int) -> Target:
    """Pairs of plain whole numbers, such as `(1, 2)`, in a function or in a table."""
    advice = (
        "Most of these cells follow from others. Keep one shape for each kind of piece, and work"
        " out its turns with a formula."
    )
    cure = "Derived data typed by hand", "Substitute Algorithm", 10
    return count("cells typed by hand", _is_cell, at_most, cure, advice)


def fixed_comparisons(at_most: int) -> Target:
    """Tests for being one particular letter or number, with `==` or with `case`."""
    advice = (
        "This is one of many tests for a particular value. Where they lead to the same code, ask"
        " once with `in`. Where each picks another value, put the values in a dict."
    )
    cure = "Cases written out one by one", "Replace Conditional with Lookup", 3
    return count("comparisons with a fixed value", _is_fixed_comparison, at_most, cure, advice)


def well_numbers(at_most: int) -> Target:
    """Numbers that depend on the well's size, except one constant for each of width and depth."""
    advice = (
        "If this number would be different in a well of another size, work it out from the width"
        " or the depth, even if it has a name. Write each of those two only once. A new piece's"
        " column follows from the width too: its box is in the middle."
    )
    cure = "Magic number", "Replace Magic Number", 2
    return Target("numbers that hide the well's size", _well_numbers, at_most, *cure, advice)


def _well_numbers(code: Code) -> measures.Reading:
    nodes = [node for _, node in code.nodes()]
    suspects = {part for node in nodes for part in _from_the_size(node)}
    constants = [number for each in code.definitions for number in _assigned_numbers(each.tree)]
    named = [*constants, *(node for node in nodes if node not in suspects)]
    bare = measures.magic_numbers(code, (), named)
    again = {*_restated(constants, FROM_THE_WIDTH), *_restated(constants, FROM_THE_DEPTH)}
    restated = measures.occurrences(code, lambda node: node in again)
    return measures.Reading(bare.value + restated.value, bare.spot or restated.spot)


def _assigned_numbers(statement: ast.AST) -> Iterator[ast.Constant]:
    match statement:
        case ast.Assign([ast.Tuple()], ast.Tuple(values)):
            yield from _numbers_in(*values)
        case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value):
            yield from _numbers_in(value)


def _numbers_in(*expressions: ast.expr) -> Iterator[ast.Constant]:
    """Tables are left out: a 9 among the shapes or the alphabet's counts is no column."""
    for expression in expressions:
        match expression:
            case ast.Constant():
                yield expression
            case ast.BinOp(left, _, right):
                yield from _numbers_in(left, right)
            case ast.Call(ast.Name("range"), limits):
                yield from _numbers_in(*limits)


def _restated(constants: list[ast.Constant], forms: tuple[int, ...]) -> list[ast.Constant]:
    """All that state one fact, except the first to do so in its plainest form."""
    return [each for form in forms for each in constants if each.value == form][1:]


def _from_the_size(node: ast.AST) -> Iterator[ast.AST]:
    """A 3 has many meanings, and counts only where it is written as a new piece's column."""
    match node:
        case ast.Constant(number) if number in FROM_THE_WIDTH + FROM_THE_DEPTH:
            yield node
        case ast.Call(args=[_, ast.Constant(3) as column, ast.Constant(0), *_]):
            yield column
        case ast.keyword("x", ast.Constant(3) as column):
            yield column


def _is_cell(node: ast.AST) -> bool:
    match node:
        case ast.Tuple(parts) | ast.List(parts) if len(parts) == 2:
            return all(isinstance(getattr(part, "value", None), int) for part in parts)
    return False


def _is_fixed_comparison(node: ast.AST) -> bool:
    match node:
        case ast.Compare(ast.Constant(), [ast.Eq()]) | ast.Compare(_, [ast.Eq()], [ast.Constant()]):
            return True
    return isinstance(node, ast.MatchValue)
