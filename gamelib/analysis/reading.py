"""Following an answer to every helper, class and table that it uses."""

import ast
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from enum import Enum
from functools import reduce
from importlib import import_module
from itertools import islice
from types import FunctionType, MappingProxyType, ModuleType

from gamelib.analysis import objects
from gamelib.analysis.code import Code, Definition
from gamelib.analysis.objects import MOST_ENTRIES, Namespace
from gamelib.analysis.scopes import names_in
from gamelib.analysis.sources import Origin, assignments_to, definition_of

HIDING_PLACES = {"eval", "exec", "__import__", "globals", "importlib", "import_module"}
"""Ways to run code that reading cannot follow."""


def read(
    answer: object,
    name: str = "",
    namespace: Namespace = MappingProxyType({}),
    *,
    given: Collection[object] = (),
    is_off_limits: Callable[[str], bool] = lambda filename: False,
) -> Code:
    """The code of `answer`, known as `name` in `namespace`, stopping at what is `given`."""
    reader = _Reader(given, is_off_limits)
    reader.follow(answer, name, namespace if namespace.get(name) is answer else {})
    found = reader.definitions.values()
    whole = [each for each in found if not any(o.source.contains(each.source) for o in found)]
    borrowed, unreadable = dict.fromkeys(reader.borrowed), dict.fromkeys(reader.unreadable)
    return Code(tuple(whole), reader.entries, tuple(borrowed), tuple(unreadable))


class _Reader:
    def __init__(self, given: Collection[object], is_off_limits: Callable[[str], bool]) -> None:
        self.given = given
        self.is_off_limits = is_off_limits
        self.seen: dict[int, object] = {}
        self.definitions: dict[tuple[str, int, int], Definition] = {}
        self.entries = 0
        self.borrowed: list[str] = []
        self.unreadable: list[str] = []

    def follow(self, value: object, name: str, namespace: Namespace) -> None:
        """Read a named value, and the assignment that made it."""
        if self._is_given(value):
            return
        self._visit(value)
        if namespace and not isinstance(value, ModuleType):
            for origin in assignments_to(name, namespace):
                self._add(origin)

    def _visit(self, value: object) -> None:
        if id(value) in self.seen:
            return
        self.seen[id(value)] = value
        match value:
            case int() | float() | str() | None | ModuleType():
                pass
            case _ if self._is_given(value):
                pass
            case FunctionType():
                self._function(value)
            case type():
                self._class(value)
            case _:
                self.entries += objects.entries(value)
                self._visit_all(objects.parts(value))

    def _visit_all(self, values: Iterable[object]) -> None:
        for value in islice(values, MOST_ENTRIES):
            self._visit(value)

    def _is_given(self, value: object) -> bool:
        # Giving a module or a class gives what is in it.
        home = getattr(value, "__module__", None) if callable(value) else None
        owner = str(getattr(value, "__qualname__", "")).rpartition(".")[0] if home else ""
        module = sys.modules.get(home or "")
        holders = [value, *filter(None, [module, getattr(module, owner, None)])]
        return any(holder is given for holder in holders for given in self.given)

    def _function(self, function: FunctionType) -> None:
        if self._is_own(function.__qualname__, function.__code__.co_filename):
            self._add(definition_of(function))
        elif hasattr(function, "__wrapped__"):
            self._visit_all([function.__wrapped__, *getattr(function, "registry", {}).values()])

    def _class(self, cls: type) -> None:
        built_in = cls.__module__.partition(".")[0] in sys.stdlib_module_names
        if built_in or not self._is_own(cls.__qualname__, objects.file_of(cls)):
            return
        origin = definition_of(cls)
        if origin.source is None and issubclass(cls, tuple | Enum):
            return  # Calling `namedtuple` or `Enum` makes a class without a class statement.
        if origin.source is None or self._is_own(cls.__qualname__, origin.source.filename):
            self._add(origin)

    def _is_own(self, name: str, filename: str) -> bool:
        if self.is_off_limits(filename):
            self.borrowed.append(name)
            return False
        return not (objects.is_third_party(filename) or objects.is_shared(filename))

    def _add(self, origin: Origin) -> None:
        if (source := origin.source) is None:
            self.unreadable.append(origin.name)
        elif (place := source.place) not in self.definitions:
            definition = self.definitions[place] = Definition(origin.name, source)
            self._follow_names(definition.tree, origin)
        self._visit_all(origin.members)

    def _follow_names(self, tree: ast.AST, origin: Origin) -> None:
        names = [name for name in names_in(tree).needed if name not in origin.enclosed]
        imported = dict(_imports(tree))
        self.borrowed += sorted(HIDING_PLACES.intersection([*names, *imported]))
        visible = {name: origin.namespace[name] for name in names if name in origin.namespace}
        for name, value in (visible | imported).items():
            self.follow(value, name, origin.namespace if name in visible else {})
            if isinstance(value, ModuleType):
                self._visit_all(_attributes_used(tree, name, value))


def _imports(tree: ast.AST) -> Iterator[tuple[str, object]]:
    """The names that import statements inside a definition would bind."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                with suppress(ImportError, AttributeError, ValueError):
                    yield _imported(node, alias)


def _imported(node: ast.Import | ast.ImportFrom, alias: ast.alias) -> tuple[str, object]:
    if isinstance(node, ast.ImportFrom):
        module = __import__(node.module or "", fromlist=[alias.name])
        return alias.asname or alias.name, getattr(module, alias.name)
    if alias.asname:
        return alias.asname, import_module(alias.name)
    return alias.name.partition(".")[0], __import__(alias.name)


def _attributes_used(tree: ast.AST, name: str, module: ModuleType) -> Iterator[object]:
    """What `name.a.b` and `getattr(name, ...)` lead to."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("getattr" | "vars"), [path, *_]):
                found = _look_up(path, name, module)
                is_ours = str(getattr(found, "__package__", "")).startswith("gamelib")
                yield from list(vars(found).values()) if is_ours else [found]
            case ast.Attribute():
                yield _look_up(node, name, module)


def _look_up(path: ast.expr, name: str, module: ModuleType) -> object:
    first, *rest = ast.unparse(path).split(".")
    with suppress(AttributeError, ImportError):
        return reduce(getattr, rest, module) if first == name else None
    return None
