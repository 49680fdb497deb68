"""Discs that can never be flipped again. They put a ceiling on the other side's score."""

from gamelib.compiled.jit import inlined
from gamelib.reversi.fast.bitboards import COLUMN_A, COLUMN_H, INNER_COLUMNS, NONE, Bits

SIDES = ~INNER_COLUMNS
ENDS = Bits(0xFF00_0000_0000_00FF)
RIM = SIDES | ENDS


@inlined
def stable_discs(discs: Bits, empty: Bits) -> Bits:
    """Those of `discs` that each of their four lines shelters.

    A line shelters a disc if it is full, or ends there, or has a stable friend beside the disc.
    """
    across = SIDES | ~_spread(empty, 1, ~COLUMN_A, ~COLUMN_H)
    down = ENDS | ~_spread(empty, 8, ~NONE, ~NONE)
    rising = RIM | ~_spread(empty, 7, ~COLUMN_H, ~COLUMN_A)
    falling = RIM | ~_spread(empty, 9, ~COLUMN_A, ~COLUMN_H)
    stable, grown = NONE, discs & across & down & rising & falling
    while grown != stable:
        stable = grown
        grown = discs & (across | stable << 1 | stable >> 1) & (down | stable << 8 | stable >> 8)
        grown &= (rising | stable << 7 | stable >> 7) & (falling | stable << 9 | stable >> 9)
    return stable


@inlined
def _spread(squares: Bits, step: int, open_up: Bits, open_down: Bits) -> Bits:
    """The whole lines through `squares`. The two masks keep a shift from wrapping round."""
    up, down = squares, squares
    for doubling in range(3):
        jump = step << doubling
        up, open_up = up | open_up & up << jump, open_up & open_up << jump
        down, open_down = down | open_down & down >> jump, open_down & open_down >> jump
    return up | down
