"""Error codes: `None`, or any other value that is returned to say that a person has left."""

import ast
from collections.abc import Sequence

from gamelib.analysis.code import Code, Definition
from gamelib.analysis.measures import Reading


def error_codes(code: Code) -> Reading:
    """It points at a way of leaving that returns, or else at a test that passes a code on."""
    carriers = _carriers(code.definitions)
    functions = [
        each
        for each in code.definitions
        if each in carriers or _may_return_none(each.tree) or _tests_for_a_code(each)
    ]
    spots = [
        each.spot(node)
        for is_to_blame in (_leaves_by_returning, _passes_a_code_on, _has_several_results)
        for each in functions
        for node in each.nodes
        if is_to_blame(node)
    ]
    return Reading(len(functions), spots[0] if spots else None)


def _carriers(definitions: Sequence[Definition]) -> list[Definition]:
    """The functions that return a code for leaving. There are none if it is raised at once."""
    sources = [each for each in definitions if any(map(_leaves_by_returning, each.nodes))]
    reached = list(sources)
    callers: list[Definition] = []
    for callee in reached:
        found = [each for each in definitions if each not in callers and _relays(each, callee)]
        callers += found
        reached += found
    relays = [each for each in callers if _has_several_results(each.tree)]
    return sources + relays if relays else []


def _relays(caller: Definition, callee: Definition) -> bool:
    """Whether one calls the other, and has no `raise` to turn its result into an exception."""
    calls = [ast.unparse(node.func) for node in caller.nodes if isinstance(node, ast.Call)]
    raises = any(isinstance(node, ast.Raise) for node in caller.nodes)
    return not raises and any(call.rpartition(".")[2] == callee.name for call in calls)


def _leaves_by_returning(node: ast.AST) -> bool:
    match node:
        case ast.If(test, [*_, ast.Return()]):
            return "quit" in ast.unparse(test).lower()
        case ast.ExceptHandler(ast.Name("EOFError"), body=[*_, ast.Return()]):
            return True
    return False


def _tests_for_a_code(function: Definition) -> bool:
    """Such a test stays behind, as dead code, when leaving has become an exception."""
    works_out_a_result = any(
        not isinstance(each, ast.Constant | None) for each in _results(function.tree)
    )
    return works_out_a_result and any(map(_passes_a_code_on, function.nodes))


def _passes_a_code_on(node: ast.AST) -> bool:
    match node:
        case ast.If(
            ast.Compare(
                ast.Name(), [ast.Is() | ast.Eq()], [ast.Constant(None | bool() | str())]
            ) as test,
            [ast.Return(result)],
        ):
            return _written(result) == _written(test.comparators[0])
    return False


def _may_return_none(node: ast.AST) -> bool:
    return _has_several_results(node) and "None" in map(_written, _results(node))


def _has_several_results(node: ast.AST) -> bool:
    return isinstance(node, ast.FunctionDef) and len(set(map(_written, _results(node)))) > 1


def _results(node: ast.AST) -> list[ast.expr | None]:
    return [each.value for each in ast.walk(node) if isinstance(each, ast.Return)]


def _written(result: ast.expr | None) -> str:
    return ast.unparse(result) if result else "None"
