"""Measures of where code lives: in which function, which class and which file."""

import ast
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter

from gamelib.analysis import measures
from gamelib.analysis.cells import parse
from gamelib.analysis.code import Code, Definition, Spot
from gamelib.analysis.measures import Reading
from gamelib.workshops.program import imports

MOST_REACHES = 3
"""How many dots and brackets a function may put after another object before that is envy."""


def envious_functions(code: Code) -> Reading:
    """How many functions use the data of one other object often, and more than they use `self`."""
    methods = {each.name for each in code.functions()}
    spots = [
        each.spot()
        for each in code.definitions
        if isinstance(each.tree, ast.FunctionDef) and _is_envious(each.tree, methods)
    ]
    return Reading(len(spots), next(iter(spots), None))


def functions_given_fields(code: Code) -> Reading:
    """How many plain functions are called with all of one object's fields, and nothing else."""
    classes = {_class_of(each) for each in code.definitions}
    records = {_fields(each) for each in classes if each}
    called = {
        ast.unparse(node.func)
        for _, node in code.nodes()
        if isinstance(node, ast.Call) and len(node.args) > 1 and _fields_passed(node) in records
    }
    spots = [each.spot() for each in code.functions() if each.name in called]
    return Reading(len(spots), next(iter(spots), None))


def grid_users(code: Code) -> Reading:
    """How many functions are handed a grid, and index it by row and column."""
    spots = {
        each: each.spot(node)
        for each, node in code.nodes()
        if (grid := _grid_indexed(node)) and grid in _handed(each.tree)
    }
    return Reading(len(spots), next(iter(spots.values()), None))


def largest_class(code: Code) -> Reading:
    """The size of the largest class, and the line that starts it."""
    members = defaultdict(list)
    for each in code.definitions:
        members[_class_of(each)].append(each)
    sizes = [_size_of_class(owner, parts) for owner, parts in members.items() if owner]
    return max(sizes, key=lambda reading: reading.value, default=Reading(0))


def code_beside_printing(code: Code) -> Reading:
    """The size of all the files that use `print` or `input`, and the first function to move."""
    talkers = {each for each, node in code.nodes() if _is_print_or_input(node)}
    files = {each.source.filename for each in talkers}
    beside = [each for each in code.definitions if each.source.filename in files]
    silent = (each.spot() for each in Code((*beside,)).functions() if each not in talkers)
    return Reading(measures.size(Code((*beside,))).value, next(silent, None))


def circular_imports(code: Code) -> Reading:
    """1 if some files import each other, directly or by way of others."""
    texts = {each.source.filename: each.source.text for each in code.definitions}
    needs = {name: _files_among(imports(name, text), texts) for name, text in texts.items()}
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        needed, name, *_ = error.args[1]
        return Reading(1, _import_of(needed, name, texts[name]))
    return Reading(0)


def _size_of_class(owner: ast.ClassDef, parts: list[Definition]) -> Reading:
    source = parts[0].source
    spot = Spot.in_file(source.filename, source.text, owner.lineno)
    return Reading(measures.size(Code((*parts,))).value, spot)


def _fields(record: ast.ClassDef) -> frozenset[str]:
    """The fields that a dataclass or a `NamedTuple` declares."""
    declared = (node for node in record.body if isinstance(node, ast.AnnAssign))
    return frozenset(ast.unparse(node.target) for node in declared)


def _fields_passed(call: ast.Call) -> frozenset[str] | None:
    """The `row` and `column` of `f(square.row, square.column)`, or None for any other call."""
    fields = [node for node in call.args if isinstance(node, ast.Attribute)]
    owners = {ast.unparse(node.value) for node in fields}
    if fields != call.args or call.keywords or len(owners) != 1:
        return None
    return frozenset(node.attr for node in fields)


def _is_envious(function: ast.FunctionDef, methods: Collection[str]) -> bool:
    reaches = Counter(_objects_reached(function, methods))
    own = sum(_is_name(node, "self") for node in ast.walk(function))
    own -= sum(count for name, count in reaches.items() if name.startswith("self."))
    return max(reaches.values(), default=0) > max(MOST_REACHES, own)


def _objects_reached(function: ast.FunctionDef, methods: Collection[str]) -> Iterator[str]:
    """The object behind each dot and bracket, but for calls of methods and keys of lookups."""
    nodes = list(ast.walk(function))
    excused = {part for node in nodes for part in _called_or_keys(node)}
    handed = _handed(function)
    variables = handed | {_name_assigned(node) for node in nodes}
    for node in nodes:
        if node not in excused and getattr(node, "attr", None) not in methods:
            yield from _object_reached(_chain(node), handed, variables)


def _called_or_keys(node: ast.AST) -> list[ast.expr]:
    """To call `move.name()` is to ask, and `TABLE[move.row]` is about the table."""
    match node:
        case ast.Subscript(slice=ast.Tuple(keys)):
            return keys
        case ast.Call(func=part) | ast.Subscript(slice=part):
            return [part]
    return []


def _object_reached(
    chain: list[str], handed: Collection[str], variables: Collection[str]
) -> Iterator[str]:
    """A list that `self` holds, or that the function has made, is its own to index."""
    match chain:
        case ["self", field, part, *_] if part != "[]":
            yield f"self.{field}"
        case [name, part, *_] if name in (handed if part == "[]" else variables):
            yield name


def _chain(node: ast.AST) -> list[str]:
    """The parts of an expression such as `game.board[0]`, or none for any other kind.

    >>> _chain(ast.parse("game.board[0]", mode="eval").body)
    ['game', 'board', '[]']
    """
    match node:
        case ast.Name(name):
            return [name]
        case ast.Attribute(value) | ast.Subscript(value) if start := _chain(value):
            return [*start, getattr(node, "attr", "[]")]
    return []


def _name_assigned(node: ast.AST) -> str:
    match node:
        case ast.Name(name, ast.Store()):
            return name
    return ""


def _is_name(node: ast.AST, *names: str) -> bool:
    return isinstance(node, ast.Name) and node.id in names


def _is_print_or_input(node: ast.AST) -> bool:
    return _is_name(node, "print", "input")


@lru_cache(maxsize=64)
def _handed(function: ast.AST) -> set[str]:
    """A function's arguments, and the other names that it gives to them or to their fields."""
    nodes = list(ast.walk(function))
    names = {node.arg for node in nodes if isinstance(node, ast.arg)} - {"self"}
    aliases = [alias for node in nodes for alias in _aliases_made(node)]
    while more := {new for new, old in aliases if old in names} - names:
        names |= more
    return names


def _aliases_made(node: ast.AST) -> list[tuple[str, str]]:
    match node:
        case ast.Assign(targets, value):
            return [alias for target in targets for alias in _aliases(target, value)]
        case ast.AnnAssign(target, value=ast.expr() as value) | ast.NamedExpr(target, value):
            return _aliases(target, value)
    return []


def _aliases(target: ast.expr, value: ast.expr) -> list[tuple[str, str]]:
    """The `board` and `turn` of `board = turn`, `board = turn.board` or `board, colour = turn`."""
    match target, value:
        case ast.Tuple(targets), ast.Tuple(values):
            pairs = zip(targets, values, strict=False)
            return [alias for pair in pairs for alias in _aliases(*pair)]
        case ast.Tuple(targets), _:
            return [alias for part in targets for alias in _aliases(part, value)]
        case ast.Name(name), ast.Name() | ast.Attribute():
            return [(name, start) for start in _chain(value)[:1]]
    return []


def _grid_indexed(node: ast.AST) -> str | None:
    """The `board` of `board[row][column]`, `board[row, column]` or `board.rows[row][column]`."""
    match node:
        case ast.Subscript(ast.Subscript()) | ast.Subscript(slice=ast.Tuple()):
            return next(iter(_chain(node)), None)
    return None


def _class_of(part: Definition) -> ast.ClassDef | None:
    classes = (node for node in parse(part.source.text).body if isinstance(node, ast.ClassDef))
    line = part.source.node.lineno
    return next((node for node in classes if node.lineno <= line <= (node.end_lineno or 0)), None)


def _files_among(imported: Iterable[str], files: Collection[str]) -> list[str]:
    """A dotted name is a module, or something inside one."""
    modules = (module for dotted in imported for module in (dotted, dotted.rpartition(".")[0]))
    return [file for module in modules if (file := f"{module.replace('.', '/')}.py") in files]


def _import_of(needed: str, name: str, text: str) -> Spot:
    line = next(
        node.lineno
        for node in ast.walk(parse(text))
        if isinstance(node, ast.Import | ast.ImportFrom)
        and _files_among(imports(name, ast.unparse(node)), [needed])
    )
    return Spot.in_file(name, text, line)
