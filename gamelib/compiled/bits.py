"""Counting, finding and choosing among the bits of a 64-bit number, in compiled code."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba import types
from numba.extending import intrinsic as _intrinsic

from gamelib.compiled.jit import compiled, inlined

# Numba supplies the first argument of an intrinsic, which its type hints do not say.
intrinsic: Callable[[Any], Callable[[Any], int]] = cast(Any, _intrinsic)


@intrinsic
def _ones(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.uint64), emit


@intrinsic
def _trailing_zeros(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.uint64), emit


@intrinsic
def _leading_zeros(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctlz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.uint64), emit


@compiled
def count_bits(bits: Any) -> int:
    """How many of the 64 bits are set.

    >>> count_bits(0b10110)
    3
    """
    return _ones(bits)


@compiled
def lowest_bit(bits: Any) -> int:
    """The place of the lowest set bit, or 64 if there is none.

    >>> lowest_bit(0b10110)
    1
    """
    return _trailing_zeros(bits)


@compiled
def highest_bit(bits: Any) -> int:
    """The place of the highest set bit, or -1 if there is none.

    >>> highest_bit(0b10110)
    4
    """
    return 63 - _leading_zeros(bits)


@inlined
def pick_bit(bits: np.uint64, luck: float) -> np.uint64:
    """One of the set bits, chosen by a `luck` that is at least 0 and less than 1.

    >>> bin(pick_bit(np.uint64(0b10110), 0.5))
    '0b100'
    """
    for _ in range(int(luck * count_bits(bits))):
        bits &= bits - np.uint64(1)
    return bits & ~(bits - np.uint64(1))


@inlined
def draw(state: np.uint64) -> tuple[np.uint64, float]:
    """A generator's next state, and a luck from 0 up to 1. It is Knuth's linear congruence."""
    state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return state, np.int64(state >> 11) * 2.0**-53
