"""What a player who looks one move ahead can see in a well, and what it makes of that."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate, pairwise
from numbers import Real
from operator import add, mul, or_
from typing import NamedTuple

from gamelib.core import GameError
from gamelib.hatetris.well import DEPTH, WIDTH, Well, height

HEAVIEST = 1e100


class Traits(NamedTuple):
    """Six measures of a move, or a weight for each."""

    lines: float
    """Lines that the move cleared."""
    height: float
    holes: float
    """Empty cells with a filled one somewhere above."""
    bumps: float
    """The steps in height from each column to the next, added up."""
    breaks: float
    """Changes between filled and empty along the rows of the stack. Walls count as filled."""
    edges: float
    """Filled cells that touch a wall."""


def traits(well: Well, lines: int = 0) -> Traits:
    """The measures of a move that left `well` and cleared so many `lines`.

    >>> from gamelib.hatetris.well import parse_well
    >>> traits(parse_well("##........ #........#"))
    Traits(lines=0, height=2, holes=1, bumps=3, breaks=4, edges=3)
    """
    stack = well[DEPTH - height(well) :]
    roofs = list(accumulate(stack, or_))
    columns = [sum(roof >> x & 1 for roof in roofs) for x in range(WIDTH)]
    drawn = [f"{row:0{WIDTH}b}" for row in stack]
    return Traits(
        lines=lines,
        height=len(stack),
        holes=sum(columns) - sum(row.bit_count() for row in stack),
        bumps=sum(abs(left - right) for left, right in pairwise(columns)),
        breaks=sum(left != right for row in drawn for left, right in pairwise(f"1{row}1")),
        edges=sum((row[0] + row[-1]).count("1") for row in drawn),
    )


def weigh(measures: Traits, weights: Traits) -> float:
    """Each measure times its weight, added up."""
    # `sum` rounds differently from Python 3.12 on, and the last digit can decide a move.
    total: float = reduce(add, map(mul, weights, measures))
    return total


def as_weights(numbers: Sequence[float]) -> Traits:
    """`numbers` as one weight for each trait, if that is what they are."""
    weights = list(numbers) if hasattr(numbers, "__iter__") else []
    are_numbers = all(isinstance(each, Real) and abs(each) <= HEAVIEST for each in weights)
    if len(weights) != len(Traits._fields) or not are_numbers:
        names = ", ".join(Traits._fields)
        raise GameError(f"the weights are one finite number for each of {names}; not {numbers!r}")
    return Traits(*map(float, weights))
