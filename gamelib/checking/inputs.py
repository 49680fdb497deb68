"""Hypothesis strategies from what a learner can easily give: an example, or a type."""

from collections.abc import Callable, Iterable
from typing import Any, get_args, get_origin

from hypothesis import strategies as st

Strategy = st.SearchStrategy[Any]

SMALL = st.integers(-3, 10) | st.integers(-100, 100)
"""Numbers stay small, so that `range(n)` ends and equal values are common."""
LARGEST_BOUNDARY = 10_000
PLAIN: dict[object, Strategy] = {
    int: SMALL,
    float: st.integers(-400, 400).map(lambda quarters: quarters / 4),
    str: st.text("abAB 01,", max_size=8),
}


def strategy_for(hint: Any) -> Strategy:
    """Values of a type, or like an example. A strategy is taken as it is."""
    if isinstance(hint, st.SearchStrategy):
        return hint
    return _of_type(hint) if isinstance(hint, type) or get_origin(hint) else _like([hint])


def boundaries(hint: Any, *functions: Callable[..., Any]) -> list[int]:
    """Where rules change: the whole numbers written in `functions`, and their neighbours.

    There are none unless `hint` asks for a whole number. The smallest comes first.
    """
    match hint:
        case int(example) if not isinstance(example, bool):
            lowest = -LARGEST_BOUNDARY if example < 0 else 0
        case _ if hint is int:
            lowest = -LARGEST_BOUNDARY
        case _:
            return []
    codes = filter(None, (getattr(function, "__code__", None) for function in functions))
    written = [n for code in codes for n in code.co_consts if type(n) is int]
    near = {n + step for n in written for step in (-1, 0, 1)}
    return sorted((n for n in sorted(near) if lowest <= n <= LARGEST_BOUNDARY), key=abs)


def _of_type(kind: Any) -> Strategy:
    if kind is list or get_origin(kind) is list:
        return st.lists(_of_type((*get_args(kind), int)[0]), max_size=8)
    return PLAIN[kind] if kind in PLAIN else st.from_type(kind)


def _like(examples: list[Any]) -> Strategy:
    """Values that could stand where any of `examples` stands."""
    match examples[0]:
        case _ if len({type(example) for example in examples}) > 1:
            return st.sampled_from(examples)
        case bool():
            return st.booleans()
        case int() | float():
            return _numbers_like(examples)
        case str():
            letters = sorted(set("".join(examples)) or "ab")
            made = st.text(letters, max_size=len(max(examples, key=len)) + 2)
            return st.sampled_from(examples) | made
        case dict() as first:
            return st.fixed_dictionaries({key: _like(_kin(key, first)) for key in first})
        case tuple() as first if type(first) is tuple:
            return st.tuples(*(_like([part]) for part in first))
        case list() | set():
            return _collections_like(examples)
    return st.sampled_from(examples)


def _numbers_like(examples: list[Any]) -> Strategy:
    kind, reach = type(examples[0]), 2 * int(max(map(abs, examples))) + 3
    lowest = -reach if min(examples) < 0 else 0
    return st.integers(lowest, reach).map(kind) | st.sampled_from(sorted(examples, key=abs))


def _collections_like(examples: list[Any]) -> Strategy:
    kind, length = type(examples[0]), len(examples[0])
    items = _like(_flattened(examples) or [0])
    # A grid keeps its shape, and so do its rows. A flat list comes in any length.
    is_grid = len(examples) > 1 or any(isinstance(item, list) for item in examples[0])
    if is_grid and all(len(example) == length for example in examples):
        return st.lists(items, min_size=length, max_size=length).map(kind)
    return st.lists(items, max_size=length + 2).map(kind)


def _kin(key: Any, example: dict[Any, Any]) -> list[Any]:
    return [value for value in example.values() if type(value) is type(example[key])]


def _flattened(collections: Iterable[Iterable[Any]]) -> list[Any]:
    return [item for collection in collections for item in collection]
