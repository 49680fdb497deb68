"""Counting the work that an answer does, which unlike its time is the same on every computer."""

import operator
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

BINARY = "and", "or", "xor", "lshift", "rshift", "add", "sub", "mul", "floordiv", "mod"


def calls_of(function: Callable[..., Any], job: Callable[[], object]) -> int:
    """How often `job` calls `function`, by whatever name."""
    calls = 0

    def watch(frame: FrameType, event: str, _: object) -> None:
        nonlocal calls
        calls += event == "call" and frame.f_code is function.__code__

    earlier = sys.getprofile()
    sys.setprofile(watch)
    try:
        job()
    finally:
        sys.setprofile(earlier)
    return calls


def operations(function: Callable[..., Any], *numbers: int) -> int:
    """How many operations `function` does on these numbers, and on what it makes of them.

    >>> operations(lambda x: (x << 1) & ~x, 6)
    3
    """
    done = 0

    def counting(operation: Callable[..., int], order: int = 1) -> Callable[..., Any]:
        def method(*operands: int) -> Any:
            nonlocal done
            done += 1
            return counted(operation(*map(int, operands[::order])))

        return method

    methods = {"__invert__": counting(operator.invert), "__neg__": counting(operator.neg)}
    for name in BINARY:
        operation = getattr(operator, f"__{name}__")
        methods |= {f"__{name}__": counting(operation), f"__r{name}__": counting(operation, -1)}
    counted = type("Counted", (int,), methods)
    function(*map(counted, numbers))
    return done
