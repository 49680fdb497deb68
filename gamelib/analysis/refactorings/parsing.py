"""From `ast` to `Node`s, without what no refactoring is about: imports, annotations and prose."""

import ast
import sys
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from gamelib.analysis.refactorings.trees import NONE, Node, block

SILENT = ast.Import | ast.ImportFrom | ast.Pass | ast.Global | ast.Nonlocal
BLOCKS = {"body", "orelse", "finalbody", "handlers"}
UNREAD = {"ctx", "type_comment"}


@dataclass(frozen=True)
class Reader:
    """Reads one module, so that a name comes out the same however it was imported."""

    modules: Collection[str]
    """The program's own modules. `rules.flips` is read as `flips`, as `math.pi` is as `pi`."""
    imported: dict[str, str] = field(default_factory=dict)
    shared: Collection[str] = ()
    """The names that the function being read declares `global`."""

    def read(self, node: ast.AST) -> Node:
        """The tree for a statement or an expression."""
        special = SPECIAL.get(type(node))
        return special(self, node) if special else self._plain(node)

    def read_block(self, statements: Iterable[ast.AST]) -> Node:
        """The statements that do something."""
        return block([self.read(each) for each in statements if not _is_silent(each)])

    def _read_all(self, nodes: Iterable[object]) -> tuple[Node, ...]:
        return tuple([self.read(node) for node in nodes if isinstance(node, ast.AST)])

    def _plain(self, node: ast.AST) -> Node:
        labels: list[str] = []
        parts: list[Node] = []
        for name, value in _contents(node):
            match value:
                case str():
                    labels.append(value)
                case list() if name in BLOCKS:
                    parts.append(self.read_block(value))
                case list():
                    parts += self._read_all(value)
                case ast.AST():
                    parts.append(self.read(value))
        return Node(type(node).__name__, " ".join(labels), tuple(parts))

    def _name(self, node: ast.Name) -> Node:
        if isinstance(node.ctx, ast.Store) and node.id not in self.shared:
            return Node("Target", node.id)
        return Node("Name", self.imported.get(node.id, node.id))

    def _attribute(self, node: ast.Attribute) -> Node:
        owner = self.read(node.value)
        is_imported = isinstance(node.value, ast.Name) and node.value.id in self.imported
        if is_imported and (owner.label in self.modules or owner.label in sys.stdlib_module_names):
            return Node("Name", node.attr)
        return Node("Attribute", node.attr, (owner,))

    def _constant(self, node: ast.Constant | ast.MatchSingleton) -> Node:
        return Node("Constant", repr(node.value))

    def _subscript(self, node: ast.Subscript) -> Node:
        return Node("Subscript", "", (self.read(node.value), self.read(node.slice)))

    def _binary(self, node: ast.BinOp) -> Node:
        return Node("BinOp", type(node.op).__name__, (self.read(node.left), self.read(node.right)))

    def _compare(self, node: ast.Compare) -> Node:
        signs = " ".join([type(sign).__name__ for sign in node.ops])
        return Node("Compare", signs, self._read_all([node.left, *node.comparators]))

    def _unary(self, node: ast.UnaryOp) -> Node:
        match node:
            case ast.UnaryOp(ast.USub(), ast.Constant(int(number) | float(number))):
                return Node("Constant", repr(-number))
        return self._plain(node)

    def _slice(self, node: ast.Slice) -> Node:
        limits = (node.lower, node.upper, node.step)
        return Node("Slice", "", tuple(self.read(each) if each else NONE for each in limits))

    def _return(self, node: ast.Return) -> Node:
        return Node("Return", "", self._read_all([node.value]) or (NONE,))

    def _annotated(self, node: ast.AnnAssign) -> Node:
        return Node("Assign", "", self._read_all([node.target, node.value]))

    def _augmented(self, node: ast.AugAssign) -> Node:
        target = self.read(node.target)
        current = Node("Name", target.label) if target.kind == "Target" else target
        value = Node("BinOp", type(node.op).__name__, (current, self.read(node.value)))
        return Node("Assign", "", (target, value))

    def _arguments(self, node: ast.arguments) -> Node:
        positional = node.posonlyargs + node.args
        missing = [None] * (len(positional) - len(node.defaults))
        defaults = [*missing, *node.defaults, *node.kw_defaults]
        pairs = zip(positional + node.kwonlyargs, defaults, strict=True)
        named = [Node("arg", each.arg, self._read_all([default])) for each, default in pairs]
        starred = [Node("arg", each.arg) for each in (node.vararg, node.kwarg) if each]
        return Node("arguments", "*" * len(starred), (*named, *starred))

    def _function(self, node: ast.FunctionDef) -> Node:
        body = replace(self, shared=set(_declared(node.body))).read_block(node.body)
        decorators = self._read_all(node.decorator_list)
        return Node("FunctionDef", node.name, (self.read(node.args), body, *decorators))

    def _class(self, node: ast.ClassDef) -> Node:
        bases = Node("bases", "", self._read_all([*node.decorator_list, *node.bases]))
        members = [each for each in node.body if _is_declaration(each) or not _is_silent(each)]
        return Node("ClassDef", node.name, (bases, block(self._read_all(members))))


SPECIAL: dict[type[ast.AST], Callable[[Reader, Any], Node]] = {
    ast.Name: Reader._name,
    ast.Attribute: Reader._attribute,
    ast.Constant: Reader._constant,
    ast.MatchSingleton: Reader._constant,
    ast.Subscript: Reader._subscript,
    ast.BinOp: Reader._binary,
    ast.Compare: Reader._compare,
    ast.UnaryOp: Reader._unary,
    ast.Slice: Reader._slice,
    ast.Return: Reader._return,
    ast.AnnAssign: Reader._annotated,
    ast.AugAssign: Reader._augmented,
    ast.arguments: Reader._arguments,
    ast.FunctionDef: Reader._function,
    ast.ClassDef: Reader._class,
}


@dataclass(frozen=True)
class Parser:
    """Parses versions of a program. A statement that they share is read only once."""

    modules: Collection[str]
    known: dict[Hashable, tuple[Node, ...]] = field(default_factory=dict)

    def parse(self, text: str) -> Iterator[Node]:
        """The statements of one module."""
        text = text.removeprefix("\ufeff")
        body, lines = ast.parse(text).body, text.encode().splitlines()
        reader = Reader(self.modules, dict(_imports(body)))
        imports = frozenset(reader.imported.items())
        for statement in body:
            first = min([statement.lineno, *(each.lineno for each in _decorators(statement))])
            key = (imports, statement.col_offset, *lines[first - 1 : statement.end_lineno])
            if key not in self.known:
                self.known[key] = reader.read_block([statement]).parts
            yield from self.known[key]


def _decorators(statement: ast.stmt) -> list[ast.expr]:
    return getattr(statement, "decorator_list", [])


def _imports(body: list[ast.stmt]) -> Iterator[tuple[str, str]]:
    """Each imported name, and what it is called where it comes from."""
    for statement in _statements(body):
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for alias in statement.names:
                yield alias.asname or alias.name, alias.name.rpartition(".")[-1]


def _contents(node: ast.AST) -> Iterator[tuple[str, object]]:
    """The node's fields, with an operator given by its name."""
    for name in node._fields:
        if name not in UNREAD:
            value = getattr(node, name, None)
            yield name, type(value).__name__ if name == "op" else value


def _statements(body: Iterable[ast.AST]) -> Iterator[ast.AST]:
    for statement in body:
        yield statement
        yield from _statements(getattr(statement, "body", []) + getattr(statement, "orelse", []))


def _declared(body: list[ast.stmt]) -> Iterator[str]:
    for statement in _statements(body):
        if isinstance(statement, ast.Global | ast.Nonlocal):
            yield from statement.names


def _is_declaration(statement: ast.AST) -> bool:
    return isinstance(statement, ast.AnnAssign) and statement.value is None


def _is_silent(statement: ast.AST) -> bool:
    match statement:
        case ast.Expr(ast.Constant()) | ast.If(ast.Name("TYPE_CHECKING")):
            return True
    is_alias = type(statement).__name__ == "TypeAlias"  # `ast` has no such class before 3.12.
    return is_alias or isinstance(statement, SILENT) or _is_declaration(statement)
