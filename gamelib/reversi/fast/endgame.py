"""The exact search. It answers one question: can the side to move end at least `target` ahead?

I can if some move of mine leaves my rival unable to reach `1 - target`. That is alpha-beta with
the narrowest window there is, which prunes the most. Several threads may ask the same question at
once: each marks the position that it is in, and the others leave that move until last.
"""

import numpy as np
from numpy.typing import NDArray

from gamelib.compiled.bits import count_bits, lowest_bit
from gamelib.compiled.jit import compiled_with, inlined
from gamelib.reversi.fast.bitboards import NONE, ONE, Bits, final_score, legal_moves, play
from gamelib.reversi.fast.last_moves import odd_quarters, reaches_soon
from gamelib.reversi.fast.ordering import ENDLESS, promise
from gamelib.reversi.fast.stability import stable_discs
from gamelib.reversi.fast.transpositions import MARK, Table, bucket_of, recall, remember

Scratch = NDArray[np.int64]
"""A thread's own working space. Row `n` ranks the moves of its position with `n` empty squares."""

STOP, NODES = (0, 0), (0, 1)
"""Row 0 has no moves to rank, so it holds a flag that ends the search, and a count of its work."""

FEW = 6
"""With this many empty squares or fewer, `reaches_soon` takes over."""
MANY = 12
"""With this many or more, a position is worth extra look-ups, and worth sharing out."""
PUT_OFF = 2**40
"""Taken from the rank of a move that another thread is on, which sends it to the back."""


def new_scratch() -> Scratch:
    """The working space of a thread that has not begun."""
    return np.zeros((65, 64), np.int64)


# It makes no arrays, so it can do without counting references to them, which is slow.
@compiled_with(_nrt=False)
def reaches(mine: Bits, theirs: Bits, target: int, table: Table, scratch: Scratch) -> bool:
    """Whether the side to move can end at least `target` ahead. Once stopped, it means nothing."""
    scratch[NODES] += 1
    empty = ~(mine | theirs)
    empties = count_bits(empty)
    if _is_out_of_reach(theirs, empty, target):
        return False
    if empties <= FEW:
        return reaches_soon(mine, theirs, target, odd_quarters(empty))
    bucket = bucket_of(table, mine, theirs)
    moves = legal_moves(mine, theirs)
    if not moves:
        if not legal_moves(theirs, mine):
            return final_score(mine, theirs) >= target
        return not reaches(theirs, mine, 1 - target, table, scratch)
    least, most, favourite = recall(table, bucket, mine, theirs)
    if not least < target <= most:
        return least >= target
    if empties >= MANY and _has_known_win(mine, theirs, moves, target, table):
        return True

    count = _rank(mine, theirs, moves, favourite, scratch)
    table[bucket + MARK] = theirs
    for left in range(count, 0, -1):
        # Every thread takes the first move, since if that one wins the others are wasted work.
        may_share = empties >= MANY and left < count
        place = _take_next(mine, theirs, left, may_share, table, scratch)
        rival, me = play(mine, theirs, place)
        wins = not reaches(rival, me, 1 - target, table, scratch)
        if wins or scratch[STOP]:
            break
    table[bucket + MARK] = NONE
    if not scratch[STOP]:
        proved = (target, most, place) if wins else (least, target - 1, favourite)
        remember(table, bucket, mine, theirs, *proved)
    return wins


@inlined
def _is_out_of_reach(theirs: Bits, empty: Bits, target: int) -> bool:
    """Whether they keep too many discs, whatever happens. Most positions skip the long count."""
    return (
        64 - 2 * count_bits(theirs) + count_bits(empty) < target
        and 64 - 2 * count_bits(stable_discs(theirs, empty)) < target
    )


@inlined
def _has_known_win(mine: Bits, theirs: Bits, moves: Bits, target: int, table: Table) -> bool:
    """Whether some move leads to a position that is already proved bad enough for my rival."""
    while moves:
        rival, me = play(mine, theirs, lowest_bit(moves))
        if recall(table, bucket_of(table, rival, me), rival, me)[1] <= -target:
            return True
        moves &= moves - ONE
    return False


@inlined
def _rank(mine: Bits, theirs: Bits, moves: Bits, favourite: int, scratch: Scratch) -> int:
    """Note each move as its promise and its place in one number, and say how many there are."""
    empty = ~(mine | theirs)
    empties, count, odd = count_bits(empty), count_bits(moves), odd_quarters(empty)
    for index in range(count):
        place = lowest_bit(moves)
        moves &= moves - ONE
        worth = ENDLESS
        if count > 1 and place != favourite:
            rival, me = play(mine, theirs, place)
            worth = promise(rival, me, empties) + 4 * count_bits(odd & ONE << place)
        scratch[empties, index] = worth * 64 + place
    return count


@inlined
def _take_next(
    mine: Bits, theirs: Bits, left: int, may_share: bool, table: Table, scratch: Scratch
) -> int:
    """Strike out the best of the moves `left` that no other thread is on, and give its place."""
    row = count_bits(~(mine | theirs))
    best = _best_index(scratch, row, left)
    while may_share and scratch[row, best] > -PUT_OFF // 2:
        rival, me = play(mine, theirs, scratch[row, best] & 63)
        if table[bucket_of(table, rival, me) + MARK] != me:
            break
        scratch[row, best] -= PUT_OFF
        best = _best_index(scratch, row, left)
    ranked, scratch[row, best] = scratch[row, best], scratch[row, left - 1]
    return int(ranked & 63)


@inlined
def _best_index(scratch: Scratch, row: int, count: int) -> int:
    """Sorting would be a waste, when the first move is so often enough."""
    best = 0
    for index in range(1, count):
        if scratch[row, index] > scratch[row, best]:
            best = index
    return best
