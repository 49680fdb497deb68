"""Questions about the bits of a whole number, which a processor answers in one step."""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.extending import intrinsic as _intrinsic

from gamelib.ai.compiling import compiled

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
