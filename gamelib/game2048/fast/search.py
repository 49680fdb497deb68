"""Expectimax on a packed board. With nothing counted as rare, it equals `gamelib.ai.expectimax`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelib.ai.bits import count_bits
from gamelib.ai.compiling import across_cores, compiled, compiled_with
from gamelib.game2048.evaluation import LOST
from gamelib.game2048.fast.moves import ONE, ROW, empty_cells, flick, inlined, slide, transpose
from gamelib.game2048.fast.tables import Packed, Tables
from gamelib.game2048.rules import FOUR_CHANCE

SCRAMBLE = Packed(0x9E37_79B9_7F4A_7C15)
LONG_SEARCH = 5
"""From this depth on, a flick takes longer to search than a thread takes to start."""


class Memo(NamedTuple):
    """Boards already searched, by depth and slot. A newcomer takes over its slot."""

    boards: NDArray[np.uint64]
    worths: NDArray[np.float64]


def flick_worths(board: Packed, depth: int, rare: float, tables: Tables) -> list[float]:
    """What each direction is worth, or minus infinity if it moves nothing."""

    def search(direction: int) -> float:
        return flick_worth(Packed(board), direction, depth, rare, *tables)

    return across_cores(search, range(4)) if depth >= LONG_SEARCH else [*map(search, range(4))]


@compiled
def flick_worth(
    board: Packed,
    direction: int,
    depth: int,
    rare: float,
    slid: NDArray[np.uint16],
    _: NDArray[np.int32],
    worth: NDArray[np.float32],
) -> float:
    """What a flick is worth, looking `depth` flicks ahead except where the odds fall to `rare`."""
    after = flick(board, direction, slid)
    if after == board:
        return -np.inf
    if depth == 1:
        return _rate_rows(after, worth) + _rate_rows(transpose(after), worth)
    shape = (depth, 1 << min(3 * depth - 2, 15))
    memo = Memo(np.zeros(shape, np.uint64), np.empty(shape))
    return _expect(after, depth - 1, rare, slid, worth, memo)


# It makes no arrays, so it can do without counting references to them, which is slow.
@compiled_with(_nrt=False)
def _expect(
    board: Packed,
    depth: int,
    rare: float,
    slid: NDArray[np.uint16],
    worth: NDArray[np.float32],
    memo: Memo,
) -> float:
    """The average, over every new tile, of the best flick that follows it."""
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
def _best_last_flick(board: Packed, slid: NDArray[np.uint16], worth: NDArray[np.float32]) -> float:
    """Nearly all the time goes here. A board is worth the same transposed, so none turns back."""
    best = -np.inf
    for lines in (board, transpose(board)):
        for side in range(2):
            after = slide(lines, slid, side)
            rating = _rate_rows(after, worth) + _rate_rows(transpose(after), worth)
            best = max(best, rating if after != lines else -np.inf)
    return best


@inlined
def _rate_rows(board: Packed, worth: NDArray[np.float32]) -> float:
    top = worth[board & ROW] + worth[board >> 16 & ROW]
    return float(top + (worth[board >> 32 & ROW] + worth[board >> 48]))
