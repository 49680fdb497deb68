"""Expectimax on a packed board. With nothing counted as rare, it equals `gamelib.ai.expectimax`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelib.compiled.bits import count_bits
from gamelib.compiled.jit import across_cores, compiled, compiled_with, inlined
from gamelib.game2048.evaluation import LOST
from gamelib.game2048.fast.moves import ONE, ROW, empty_cells, flick, slide, transpose
from gamelib.game2048.fast.tables import Packed, Slid, Tables, Worth
from gamelib.game2048.rules import FOUR_CHANCE

SCRAMBLE = Packed(0x9E37_79B9_7F4A_7C15)
STUCK = -1
"""The direction of the best flick when there is none."""
LONG_SEARCH = 5
"""From this depth on, a flick takes longer to search than a thread takes to start."""


class Memo(NamedTuple):
    """Boards already searched, by depth and slot. A newcomer takes over its slot."""

    boards: NDArray[np.uint64]
    worths: NDArray[np.float64]


def best_flick(board: Packed, depth: int, rare: float, tables: Tables) -> tuple[float, int]:
    """The worth and the direction of the best flick, looking `depth` flicks ahead.

    A run of new tiles whose chance falls below `rare` is followed for just one more flick.
    """
    question = (Packed(board), depth, float(rare), tables.slid, tables.worth)
    if depth < LONG_SEARCH:
        return best_between(0, 4, *question)
    return max(across_cores(lambda each: best_between(each, each + 1, *question), range(4)))


@compiled
def best_between(
    first: int, stop: int, board: Packed, depth: int, rare: float, slid: Slid, worth: Worth
) -> tuple[float, int]:
    """`best_flick` on one core, among the directions in `range(first, stop)`."""
    shape = (depth, 1 << min(3 * depth - 1, 14))
    memo = Memo(np.zeros(shape, np.uint64), np.empty(shape))
    most, best = -np.inf, STUCK
    for direction in range(first, stop):
        after = flick(board, direction, slid)
        if after != board:
            value = _expect(after, depth - 1, rare, slid, worth, memo)
            if value >= most:
                most, best = value, direction
    return most, best


# It makes no arrays, so it can do without counting references to them, which is slow.
@compiled_with(_nrt=False)
def _expect(board: Packed, depth: int, rare: float, slid: Slid, worth: Worth, memo: Memo) -> float:
    """The average, over every new tile, of the best flick that follows it."""
    if depth == 0:
        return _rate(board, worth)
    slot = board * SCRAMBLE >> 48 & Packed(memo.boards.shape[1] - 1)
    if memo.boards[depth, slot] == board:
        return float(memo.worths[depth, slot])
    cells = empty_cells(board)
    share = 1 / count_bits(cells)
    average = 0.0
    while cells:
        two = cells & ~(cells - ONE)
        cells ^= two
        for tile, chance in ((two, share * (1 - FOUR_CHANCE)), (two << 1, share * FOUR_CHANCE)):
            best = -np.inf
            if depth == 1 or chance < rare:
                best = _best_last_flick(board | tile, slid, worth)
            else:
                for direction in range(4):
                    after = flick(board | tile, direction, slid)
                    if after != board | tile:
                        best = max(
                            best, _expect(after, depth - 1, rare / chance, slid, worth, memo)
                        )
            average += chance * (LOST if best == -np.inf else best)
    memo.boards[depth, slot], memo.worths[depth, slot] = board, average
    return average


@inlined
def _best_last_flick(board: Packed, slid: Slid, worth: Worth) -> float:
    """Nearly all the time goes here. A board is worth the same transposed, so none turns back."""
    best = -np.inf
    for lines in (board, transpose(board)):
        for side in range(2):
            after = slide(lines, slid, side)
            best = max(best, _rate(after, worth) if after != lines else -np.inf)
    return best


@inlined
def _rate(board: Packed, worth: Worth) -> float:
    return _rate_rows(board, worth) + _rate_rows(transpose(board), worth)


@inlined
def _rate_rows(board: Packed, worth: Worth) -> float:
    top = worth[board & ROW] + worth[board >> 16 & ROW]
    return float(top + (worth[board >> 32 & ROW] + worth[board >> 48]))
