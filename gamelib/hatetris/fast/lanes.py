"""Short vectors for compiled code, so that one instruction works on a whole row of an array.

Numba has no vector type, and its loops cannot keep a running row in registers. A row here is
8 `uint64` or 16 `float32`. LLVM fits them to any processor, with the same results on each.
Nothing checks bounds, and the arrays must be C-contiguous.
"""

import operator
from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba import extending, types

from gamelib.compiled.jit import compiled_with

WORDS = 8
FLOATS = 16

# Counting references to arrays would cost more than the work. A kernel cannot allocate.
kernel = compiled_with(_nrt=False, error_model="numpy", forceinline=True)

_numba: Any = extending
intrinsic: Callable[[Callable[..., Any]], Any] = _numba.intrinsic


class Lanes(types.Type):
    """The type of one row."""

    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        self.count = FLOATS if dtype == numba.float32 else WORDS
        super().__init__(name=f"Lanes({dtype})")


def _model(manager: Any, lanes: Lanes) -> Any:
    vector = ir.VectorType(manager.lookup(lanes.dtype).get_value_type(), lanes.count)
    return _numba.models.PrimitiveModel(manager, lanes, vector)


_numba.register_model(Lanes)(_model)


def _address(context: Any, builder: Any, array_type: Any, array: Any, row: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    vector = context.get_value_type(Lanes(array_type.dtype))
    return builder.gep(builder.bitcast(data, vector.as_pointer()), [row])


def _shuffle(builder: Any, vector: Any, picks: Any) -> Any:
    picks = list(picks)
    mask = ir.Constant(ir.VectorType(ir.IntType(32), len(picks)), picks)
    return builder.shuffle_vector(vector, vector, mask)


@intrinsic
def load(_: Any, array: Any, row: Any) -> Any:
    """`array[row]`."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, array, *values), align=4)

    return Lanes(array.dtype)(array, types.intp), build


@intrinsic
def store(_: Any, array: Any, row: Any, lanes: Any) -> Any:
    """`array[row] = lanes`."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, array, *values[:2]), align=4)
        return context.get_dummy_value()

    return types.none(array, types.intp, lanes), build


@intrinsic
def fold(_: Any, lanes: Any) -> Any:
    """The sum of a row of floats, or the union of a row of bits."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        join = builder.fadd if lanes.dtype == numba.float32 else builder.or_
        vector = values[0]
        while half := vector.type.count // 2:
            low, high = range(half), range(half, 2 * half)
            vector = join(_shuffle(builder, vector, low), _shuffle(builder, vector, high))
        return builder.extract_element(vector, ir.IntType(32)(0))

    return lanes.dtype(lanes), build


@intrinsic
def gate(_: Any, switches: Any, lanes: Any) -> Any:
    """`lanes` where `switches` is positive, and 0 elsewhere."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        zero = ir.Constant(values[0].type, None)
        return builder.select(builder.fcmp_ordered(">", values[0], zero), values[1], zero)

    return lanes(switches, lanes), build


def _teach(operation: Any, instruction: str) -> None:
    """Make `lanes OP lanes` and `lanes OP number` compile to one instruction."""

    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            first, second = values
            if not isinstance(right, Lanes):
                number = context.cast(builder, second, right, left.dtype)
                second = builder.insert_element(first, number, ir.IntType(32)(0))
                second = _shuffle(builder, second, [0] * left.count)
            return getattr(builder, instruction)(first, second)

        return left(left, right), build

    def choose(left, right):  # type: ignore[no-untyped-def]  # numba compares the two signatures
        return (lambda left, right: apply(left, right)) if isinstance(left, Lanes) else None

    _numba.overload(operation)(choose)


_teach(operator.and_, "and_")
_teach(operator.or_, "or_")
_teach(operator.xor, "xor")
_teach(operator.lshift, "shl")
_teach(operator.rshift, "lshr")
_teach(operator.add, "fadd")
_teach(operator.mul, "fmul")
