"""Following an answer to every helper, class and table that it uses."""

import ast
import inspect
import symtable
import sys
import sysconfig
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from enum import Enum
from functools import partial, reduce
from importlib import import_module
from itertools import islice
from pathlib import Path
from types import FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any, get_args

from gamelib.analysis import sources
from gamelib.analysis.code import Code, Definition
from gamelib.analysis.sources import Namespace, Source

GAMELIB = str(Path(__file__).parents[1])
LIBRARIES = (*(sysconfig.get_path(key) for key in ("stdlib", "purelib", "platlib")), "<frozen")
SHARED = tuple(str(Path(GAMELIB, part)) for part in ("core", "rendering", "running", "tournament"))
"""What solves no exercise, so that any answer may use it."""
HIDING_PLACES = {"eval", "exec", "__import__", "globals", "importlib", "import_module"}
"""Ways to run code that reading cannot follow."""
MOST_ENTRIES = 5000


def is_gamelib(filename: str) -> bool:
    """Whether a file holds one of the library's own solutions."""
    return filename.startswith(str(Path(GAMELIB, "_"))[:-1]) and not filename.startswith(SHARED)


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
    definitions = reader.definitions.values()
    whole = [
        p for p in definitions if not any(other.source.contains(p.source) for other in definitions)
    ]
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
        self.visit(value)
        if namespace and not isinstance(value, ModuleType):
            for source in sources.value_sources(name, namespace):
                self._add(name, source, namespace)

    def visit(self, value: object) -> None:
        if isinstance(value, int | float | str | None) or id(value) in self.seen:
            return
        self.seen[id(value)] = value
        if self._is_given(value):
            return
        if isinstance(value, FunctionType):
            self._function(value)
        elif isinstance(value, type):
            self._class(value)
        elif not isinstance(value, ModuleType):
            self.entries += _entries(value)
            self._visit_all(_parts(value))

    def _visit_all(self, values: Iterable[object]) -> None:
        for value in islice(values, MOST_ENTRIES):
            self.visit(value)

    def _is_given(self, value: object) -> bool:
        # Giving a module or a class gives what is in it.
        home = getattr(value, "__module__", None) if callable(value) else None
        owner = str(getattr(value, "__qualname__", "")).rpartition(".")[0] if home else ""
        module = sys.modules.get(home or "")
        holders = [value, *filter(None, [module, getattr(module, owner, None)])]
        return any(holder is given for holder in holders for given in self.given)

    def _function(self, function: FunctionType) -> None:
        captured = _captured(function)
        if self._is_own(function.__qualname__, function.__code__.co_filename):
            source = sources.function_source(function)
            self._add(function.__name__, source, function.__globals__, hidden=captured)
            self._visit_all(captured.values())
        elif hasattr(function, "__wrapped__"):
            self._visit_all([function.__wrapped__, *getattr(function, "registry", {}).values()])

    def _class(self, cls: type) -> None:
        home = sources.home_of(cls)
        built_in = cls.__module__.partition(".")[0] in sys.stdlib_module_names
        if built_in or not self._is_own(cls.__qualname__, home.get("__file__") or ""):
            return
        source = sources.class_source(cls)
        if source is None and issubclass(cls, tuple | Enum):
            return  # Calling `namedtuple` or `Enum` makes a class without a class statement.
        if source is None or self._is_own(cls.__qualname__, source.filename):
            self._add(cls.__name__, source, home)
            self._visit_all(m for m in sources.methods(cls) if sources.function_source(m))
            self._visit_all(cls.__bases__)

    def _is_own(self, name: str, filename: str) -> bool:
        if self.is_off_limits(filename):
            self.borrowed.append(name)
            return False
        return is_gamelib(filename) or not filename.startswith(LIBRARIES + SHARED)

    def _add(
        self, name: str, source: Source | None, namespace: Namespace, hidden: Collection[str] = ()
    ) -> None:
        if source is None:
            self.unreadable.append(name)
            return
        place = (source.text.strip(), source.node.lineno, source.node.col_offset)
        if place in self.definitions:
            return
        definition = self.definitions[place] = Definition(name, source)
        names = [name for name in _global_names(definition.tree) if name not in hidden]
        imported = dict(_imports(definition.tree))
        self.borrowed += sorted(HIDING_PLACES.intersection([*names, *imported]))
        visible = {name: namespace[name] for name in names if name in namespace}
        for used, value in (visible | imported).items():
            self.follow(value, used, namespace if used in visible else {})
            self._visit_all(_attributes_used(definition.tree, used, value))


def _captured(function: FunctionType) -> dict[str, object]:
    captured = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # The enclosing function has not set it yet.
            captured[name] = cell.cell_contents
    return captured


def _parts(value: Any) -> Iterable[object]:
    """Whatever `value` holds or wraps."""
    match value:
        case dict():
            return (part for item in value.items() for part in item)
        case list() | tuple() | set() | frozenset():
            return (type(value), *islice(value, MOST_ENTRIES))
        case partial():
            return (value.func, *value.args, *value.keywords.values())
        case MethodType():
            return (value.__func__, value.__self__)
    if (wrapped := inspect.getattr_static(value, "__wrapped__", None)) is not None:
        return (value.__wrapped__,) if callable(wrapped) else ()
    if _is_library(type(value)):
        return (*get_args(value), getattr(value, "pyfunc", None))
    return (type(value), *getattr(value, "__dict__", {}).values())


def _is_library(cls: type) -> bool:
    filename = sources.home_of(cls).get("__file__") or ""
    built_in = cls.__module__ == "builtins"
    return built_in or (filename.startswith(LIBRARIES) and not is_gamelib(filename))


def _entries(value: Any) -> int:
    if isinstance(value, dict | list | tuple | set | frozenset):
        return len(value)
    return int(value.size) if type(value).__name__ == "ndarray" else 0


def _global_names(tree: ast.AST) -> list[str]:
    try:
        tables = [symtable.symtable(ast.unparse(tree), "<answer>", "exec")]
    except SyntaxError:  # An inner function that says `nonlocal` cannot stand alone.
        return [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]
    names = []
    for table in tables:
        tables += table.get_children()
        names += [s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()]
    return list(dict.fromkeys(names))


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


def _attributes_used(tree: ast.AST, name: str, value: object) -> Iterator[object]:
    """What `name.a.b` and `getattr(name, ...)` lead to, when `name` is a module."""
    for node in ast.walk(tree) if isinstance(value, ModuleType) else ():
        looked_up = isinstance(node, ast.Call) and ast.unparse(node.func) in ("getattr", "vars")
        path = node.args[0] if isinstance(node, ast.Call) and looked_up and node.args else node
        if isinstance(path, ast.Attribute | ast.Name):
            first, *rest = ast.unparse(path).split(".")
            with suppress(AttributeError, ImportError):
                if first == name:
                    found = reduce(getattr, rest, value)
                    is_ours = getattr(found, "__package__", "").startswith("gamelib")
                    yield from list(vars(found).values()) if looked_up and is_ours else [found]
