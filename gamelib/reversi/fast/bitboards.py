"""The rules on bitboards: a set of squares is one number, with a1 as bit 0 and h8 as bit 63.

A position is `mine`, the discs of the side to move, and `theirs`. Shifting a set by 1 moves all of
it a column, by 8 a row, and by 7 or 9 along a diagonal.
"""

from collections.abc import Iterable

import numpy as np

from gamelib.compiled.bits import count_bits, highest_bit
from gamelib.compiled.jit import inlined
from gamelib.reversi.board import DIRECTIONS, SIZE, SQUARES, Colour, Square, ray
from gamelib.reversi.rules import State

Bits = np.uint64


def as_bits(squares: Iterable[Square]) -> Bits:
    """The set of these squares.

    >>> bin(as_bits([Square.parse("a1"), Square.parse("b2")]))
    '0b1000000001'
    """
    return Bits(sum(1 << SIZE * row + column for row, column in squares))


def as_squares(bits: Bits) -> list[Square]:
    """The squares in a set, in the order of `State.actions`."""
    return [square for place, square in enumerate(SQUARES) if int(bits) >> place & 1]


def sides(state: State) -> tuple[Bits, Bits]:
    """The discs of the side that places the next one, and of the other side."""
    return _discs(state, state.colour), _discs(state, -state.colour)


def _discs(state: State, colour: Colour) -> Bits:
    return Bits(int.from_bytes(np.packbits(state.board == colour, bitorder="little"), "little"))


# Numba keeps a sum unsigned only if both of its parts are, so constants are `Bits` too.
NONE = Bits(0)
ONE = Bits(1)
CORNERS = Bits(0x8100_0000_0000_0081)
COLUMN_A = Bits(0x0101_0101_0101_0101)
COLUMN_H = Bits(0x8080_8080_8080_8080)
INNER_COLUMNS = ~(COLUMN_A | COLUMN_H)
RAYS = np.array([[as_bits(ray(square, way)) for way in DIRECTIONS] for square in SQUARES])
"""The eight lines from each square: four towards lower bits, then four towards higher."""


@inlined
def legal_moves(mine: Bits, theirs: Bits) -> Bits:
    """Every square that I may play on, found for all of my discs at once."""
    mine, theirs = Bits(mine), Bits(theirs)
    # A run with a disc in column a or h would wrap round to the far edge.
    inner = theirs & INNER_COLUMNS
    straight = _past_runs(mine, inner, 1) | _past_runs(mine, theirs, 8)
    slanted = _past_runs(mine, inner, 7) | _past_runs(mine, inner, 9)
    return (straight | slanted) & ~(mine | theirs)


@inlined
def _past_runs(mine: Bits, theirs: Bits, step: int) -> Bits:
    """The squares just past the runs of theirs that start beside a disc of mine, both ways."""
    up, down = theirs & mine << step, theirs & mine >> step
    up, down = up | theirs & up << step, down | theirs & down >> step
    # Those are the runs of one or two. Growing by two discs at a time reaches six.
    pairs = theirs & theirs << step
    for _ in range(2):
        up, down = up | pairs & up << 2 * step, down | pairs >> step & down >> 2 * step
    return up << step | down >> step


@inlined
def flips(mine: Bits, theirs: Bits, place: int) -> Bits:
    """The discs that I would flip by playing on the empty square at bit `place`."""
    mine, theirs = Bits(mine), Bits(theirs)
    flipped = NONE
    # On each line, the nearest square that is not theirs ends the run, and closes it if it is mine.
    for way in range(4):
        line = RAYS[Bits(place), way]
        closer = ONE << highest_bit(line & ~theirs | ONE) & line & mine
        flipped |= line & NONE - (closer << 1)
    for way in range(4, 8):
        line = RAYS[Bits(place), way]
        ends = line & ~theirs
        closer = ends & NONE - ends & mine
        flipped |= line & closer - Bits(closer != NONE)
    return flipped


@inlined
def play(mine: Bits, theirs: Bits, place: int) -> tuple[Bits, Bits]:
    """The position after my move, as the other side sees it."""
    flipped = flips(mine, theirs, place)
    return Bits(theirs) ^ flipped, Bits(mine) | flipped | ONE << place


@inlined
def around(squares: Bits) -> Bits:
    """The squares, and all that touch them."""
    wide = squares | squares << 1 & ~COLUMN_A | squares >> 1 & ~COLUMN_H
    return wide | wide << 8 | wide >> 8


@inlined
def final_score(mine: Bits, theirs: Bits) -> int:
    """My lead in a finished game, with the empty squares given to the winner."""
    lead = count_bits(mine) - count_bits(theirs)
    return lead + ((lead > 0) - (lead < 0)) * count_bits(~(mine | theirs))
