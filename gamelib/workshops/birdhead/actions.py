"""Finds the actions that are still made as a list or a tuple, however they are read later."""

import ast
from collections.abc import Collection, Iterator

from gamelib.analysis.code import Code, Definition
from gamelib.analysis.measures import Reading
from gamelib.workshops.birdhead import modes

KINDS = ("play", "discard")
SHOWING = ("print", "repr", "str", "__repr__", "__str__")


def bare_actions(code: Code) -> Reading:
    """How many places make a pair such as `["play", cards]`, other than to show it."""
    functions = {each.name for each in code.functions()}
    spots = [
        each.spot(node)
        for each in code.definitions
        for node, kind, cards in _pairs(each.tree)
        if _may_be_cards(cards, functions) and _is_kind(kind, _names_of_kinds(code, each))
    ]
    return Reading(len(spots), spots[0] if spots else None)


def _pairs(node: ast.AST) -> Iterator[tuple[ast.AST, ast.expr, ast.expr]]:
    match node:
        case ast.Call(ast.Name(name)) | ast.FunctionDef(name=name) if name in SHOWING:
            return
        case ast.JoinedStr():
            return
        case ast.List([kind, cards], ast.Load()) | ast.Tuple([kind, cards], ast.Load()):
            yield node, kind, cards
    for child in ast.iter_child_nodes(node):
        yield from _pairs(child)


def _may_be_cards(node: ast.expr, functions: Collection[str]) -> bool:
    """A constant, a class or a function is not, and an object's field already has a name."""
    match node:
        case ast.Name(name):
            return name.islower() and name not in functions
        case ast.Call(ast.Name("list"), [inner]):
            return _may_be_cards(inner, ())
    return not isinstance(node, ast.Constant | ast.Attribute)


def _is_kind(node: ast.expr, names: Collection[str] = ()) -> bool:
    match node:
        case ast.Constant(str(word)) | ast.Attribute(attr=word):
            return word.lower() in KINDS
        case ast.Name(name):
            return name in names or name in map(str.upper, KINDS)
        case ast.IfExp(body=body):
            return _is_kind(body, names)
    return False


def _names_of_kinds(code: Code, function: Definition) -> set[str]:
    """The constants, and the function's own variables and arguments, that are given a kind."""
    given = [
        (p.name, value) for _, p, value in modes.arguments(code) if p.function == function.name
    ]
    for node in [*function.nodes, *(each.tree for each in code.definitions)]:
        match node:
            case ast.Assign([ast.Name(name)], value):
                given.append((name, value))
    return {name for name, value in given if _is_kind(value)}
