"""A program as a table of definitions, whichever files they are in."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from gamelib.analysis.refactorings.parsing import Parser
from gamelib.analysis.refactorings.trees import Node, block, bound, find, names

SCRIPT = "<script>"
"""The name for a module's loose statements, which are read as one more function."""


@dataclass(frozen=True)
class Definition:
    """A function, a method, a class without its methods, or a module's variable."""

    name: str
    tree: Node
    module: str
    owner: str = ""

    @property
    def is_function(self) -> bool:
        """Whether this is a function or a method."""
        return self.tree.kind == "FunctionDef"

    @property
    def is_class(self) -> bool:
        """Whether this is a class."""
        return self.tree.kind == "ClassDef"

    @property
    def is_variable(self) -> bool:
        """Whether this is a module's constant or variable."""
        return self.tree.kind == "Assign"

    @property
    def is_variadic(self) -> bool:
        """Whether this is a function that takes `*args` or `**kwargs`."""
        return self.is_function and "*" in self.tree.parts[0].label

    @property
    def called_as(self) -> str:
        """The name that a call uses, which for a constructor is its class's."""
        return self.owner if self.name == "__init__" else self.name

    @property
    def body(self) -> Node:
        """The statements of a function or class, or the value of a variable."""
        return self.tree.parts[1]

    @property
    def parameters(self) -> list[str]:
        """The names of a function's parameters."""
        return [each.label for each in self.tree.parts[0].parts] if self.is_function else []

    @cached_property
    def variables(self) -> set[str]:
        """A function's local variables and parameters."""
        return bound(self.tree) if self.is_function else set()

    @cached_property
    def names(self) -> set[str]:
        """Every name that the body mentions."""
        return names(self.body)

    @cached_property
    def fields(self) -> set[str]:
        """The attributes that a class declares, or that a function assigns."""
        if self.is_class:
            return bound(self.body)
        targets = block(each.parts[0] for each in find(self.tree, "Assign"))
        return {node.label for node in find(targets, "Attribute")}


Program = dict[str, Definition]


def read_programs(*versions: Mapping[str, str]) -> list[Program]:
    """The definitions in each version's files, under keys such as `"Game.deal"`."""
    paths = [PurePath(path) for files in versions for path in files]
    parser = Parser({name for path in paths for name in path.with_suffix("").parts})
    return [_read_program(files, parser) for files in versions]


def _read_program(files: Mapping[str, str], parser: Parser) -> Program:
    program: Program = {}
    for path in sorted(files):
        for definition in _definitions(path, parser.parse(files[path])):
            key = f"{definition.owner}.{definition.name}".lstrip(".")
            program[f"{key}#{len(program)}" if key in program else key] = definition
    return program


def _definitions(module: str, statements: Iterable[Node]) -> Iterator[Definition]:
    loose = []
    for statement in statements:
        match statement:
            case Node("FunctionDef", name):
                yield Definition(name, statement, module)
            case Node("ClassDef"):
                yield from _class_and_methods(module, statement)
            case Node("Assign", _, (Node("Target", name), value)):
                yield from _variable(module, name, value)
            case Node("Assign", _, (Node("Tuple", _, targets), Node("Tuple", _, values))):
                for target, value in zip(targets, values, strict=False):
                    yield from _variable(module, target.label, value)
            case _:
                loose.append(statement)
    if loose:
        script = Node("FunctionDef", SCRIPT, (Node("arguments"), block(loose)))
        yield Definition(SCRIPT, script, module)


def _class_and_methods(module: str, tree: Node) -> Iterator[Definition]:
    bases, body = tree.parts
    fields = block(member for member in body.parts if member.kind != "FunctionDef")
    yield Definition(tree.label, tree._replace(parts=(bases, fields)), module)
    for member in body.parts:
        if member.kind == "FunctionDef":
            yield Definition(member.label, member, module, owner=tree.label)


def _variable(module: str, name: str, value: Node) -> Iterator[Definition]:
    """Nothing for a type alias, which is only an annotation, or for a list of exports."""
    is_like_a_class = name[:1].isupper() and not name.isupper()
    is_alias = is_like_a_class and value.kind in ("Subscript", "BinOp", "Name")
    if not is_alias and name != "__all__":
        yield Definition(name, Node("Assign", "", (Node("Name", name), value)), module)
