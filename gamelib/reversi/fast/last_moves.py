"""The last few moves of an exact search, where thinking about a move costs more than trying it."""

import numpy as np

from gamelib.compiled.bits import count_bits, highest_bit, lowest_bit
from gamelib.compiled.jit import compiled, inlined
from gamelib.reversi.board import SQUARES, Square
from gamelib.reversi.fast.bitboards import (
    CORNERS,
    NONE,
    ONE,
    Bits,
    as_bits,
    final_score,
    flips,
    legal_moves,
    play,
)


def _quarter(square: Square) -> tuple[int, int]:
    return square.row // 4, square.column // 4


QUARTER_OF = np.array([as_bits(s for s in SQUARES if _quarter(s) == _quarter(t)) for t in SQUARES])


@inlined
def odd_quarters(empty: Bits) -> Bits:
    """The quarters with an odd number of empty squares, where the first to play is also last."""
    odd = NONE
    for corner in (0, 7, 56, 63):
        odd |= QUARTER_OF[corner] * Bits(count_bits(empty & QUARTER_OF[corner]) & 1)
    return odd


@compiled
def reaches_soon(mine: Bits, theirs: Bits, target: int, odd: Bits) -> bool:
    """Whether the side to move can end at least `target` ahead. `odd` is the odd quarters."""
    moves = legal_moves(mine, theirs)
    if not moves:
        if not legal_moves(theirs, mine):
            return final_score(mine, theirs) >= target
        return not reaches_soon(theirs, mine, 1 - target, odd)
    leaves_two = count_bits(mine | theirs) == 61
    while moves:
        choices = moves & odd or moves
        place = lowest_bit(choices & CORNERS or choices)
        moves ^= ONE << place
        rival, me = play(mine, theirs, place)
        if leaves_two:
            if not _reaches_in_two(rival, me, 1 - target):
                return True
        elif not reaches_soon(rival, me, 1 - target, odd ^ QUARTER_OF[Bits(place)]):
            return True
    return False


@inlined
def _reaches_in_two(mine: Bits, theirs: Bits, target: int) -> bool:
    empty = ~(mine | theirs)
    first, second = lowest_bit(empty), highest_bit(empty)
    is_my_turn = True
    for _ in range(2):
        has_moved = False
        for place, last in ((first, second), (second, first)):
            flipped = flips(mine, theirs, place)
            if flipped:
                has_moved = True
                if -_last_score(theirs ^ flipped, mine | flipped | ONE << place, last) >= target:
                    return is_my_turn
        if has_moved:
            return not is_my_turn
        mine, theirs, target, is_my_turn = theirs, mine, 1 - target, False
    return final_score(mine, theirs) >= target


@inlined
def _last_score(mine: Bits, theirs: Bits, place: int) -> int:
    """The final score, with only `place` left to play on."""
    lead = 2 * count_bits(mine) - 63
    won = count_bits(flips(mine, theirs, place))
    if won:
        return lead + 1 + 2 * won
    lost = count_bits(flips(theirs, mine, place))
    if lost:
        return lead - 1 - 2 * lost
    return lead + (1 if lead > 0 else -1)
