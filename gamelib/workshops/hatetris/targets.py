"""Measures of what HATETRIS writes out by hand, and could work out."""

import ast

from gamelib.workshops.targets import Target, count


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
