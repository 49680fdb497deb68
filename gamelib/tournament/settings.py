"""A player's settings: from `depth=4,fast=no` to keyword arguments of the right types."""

import inspect
import math
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

from gamelib.core.errors import GameError

TRUTH = {"true": True, "yes": True, "on": True, "1": True}
TRUTH |= {"false": False, "no": False, "off": False, "0": False}

Reader = tuple[str, Callable[[str], Any]]
"""What to call a type in a message, and how to read it."""


def read_settings(factory: Callable[..., Any], name: str, text: str) -> dict[str, Any]:
    """The keyword arguments for `factory` that `text` stands for.

    >>> def searcher(depth: int = 2, noise: float = 0.0): ...
    >>> read_settings(searcher, "searcher", "depth=4, noise=1")
    {'depth': 4, 'noise': 1.0}
    """
    settings: dict[str, Any] = {}
    for item in filter(str.strip, text.split(",")):
        key, equals, value = (part.strip() for part in item.partition("="))
        parameter = _find(factory, name, key)
        if not equals:
            raise GameError(f"{name}'s {key} needs a value: write {name}:{key}=VALUE")
        if parameter.name in settings:
            raise GameError(f"{name}'s {key} is set twice")
        settings[parameter.name] = _convert(value, parameter, name)
    return settings


def _find(factory: Callable[..., Any], name: str, key: str) -> inspect.Parameter:
    known = {
        each.name.casefold(): each
        for each in _signature(factory).parameters.values()
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)
    }
    if parameter := known.get(key.casefold().replace("-", "_")):
        return parameter
    offer = f"its settings are {', '.join(known)}" if known else "it has none"
    raise GameError(f"{name} has no setting {key!r}; {offer}")


def _signature(factory: Callable[..., Any]) -> inspect.Signature:
    try:
        return inspect.signature(factory, eval_str=True)
    except NameError:  # An annotation names something that only a type checker imports.
        return inspect.signature(factory)


def _convert(value: str, parameter: inspect.Parameter, name: str) -> Any:
    readers = _readers(parameter.annotation) or _readers_like(parameter.default)
    if not readers:
        raise GameError(f"{name}'s {parameter.name} can only be set from Python")
    # Any text is a string, so the choosier readers go first.
    for _, read in sorted(readers, key=lambda reader: reader[1] in (str, Path)):
        with suppress(ValueError, KeyError):
            return read(value)
    wanted = " or ".join(words for words, _ in readers)
    raise GameError(f"{name}'s {parameter.name} must be {wanted}, not {value!r}")


def _readers(kind: Any) -> list[Reader]:
    if get_origin(kind) is Literal:
        return [(str(choice), {str(choice): choice}.__getitem__) for choice in get_args(kind)]
    if get_origin(kind) in (Union, UnionType):
        return [reader for member in get_args(kind) for reader in _readers(member)]
    return [READERS[kind]] if kind in READERS else []


def _readers_like(default: object) -> list[Reader]:
    if default is None or default is inspect.Parameter.empty:
        return [READERS[int], READERS[float], READERS[str]]
    return _readers(type(default))


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(text)
    return number


READERS: dict[Any, Reader] = {
    int: ("a whole number", int),
    float: ("a number", _finite),
    bool: ("yes or no", lambda text: TRUTH[text.casefold()]),
    str: ("text", str),
    Path: ("a path", Path),
    type(None): ("none", lambda text: {"none": None}[text.casefold()]),
}
