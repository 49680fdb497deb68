"""What the network is told about a well: a list of the patterns that occur in it.

Long games keep the well a funnel, in which each row is a run of cells from the left wall, one gap,
and a run from the right wall. So most patterns are about the runs. Each kind of pattern has a
block of the network's rows. Changing any of them means a new `network.VERSION`, trained afresh.
"""

import numpy as np

from gamelib.compiled.bits import count_bits
from gamelib.hatetris.fast.engine import Array, top_of
from gamelib.hatetris.fast.lanes import kernel
from gamelib.hatetris.well import DEPTH, FULL_ROW, WIDTH

MOST_FEATURES = 128
WALLS = 1 | 1 << WIDTH - 1
RAGGED = 0.5
"""How spoilt a row with more than one gap is."""
LOPSIDED = 0.08
"""How much each cell spoils a row whose gap is against a wall."""

LEVELS = 0
"""A row's place in the well, and how many cells it has."""
EXTENTS = LEVELS + 21 * 11
"""Where the stack starts, and where it is sealed."""
WHOLE_ROWS = EXTENTS + 21 * 21
"""A whole row: the top one, an open one, one with holes, the first sealed, a later sealed."""
OVERHANGS = WHOLE_ROWS + 5 * 1024
"""The cells that overhang a row."""
PAIRS = OVERHANGS + 1024
"""The runs of a row and of the row above."""
NOTCHES = PAIRS + 56 * 56
"""A gap's width and the outline of the two rows above it, wherever it is."""
FEATURES = NOTCHES + 6 * 5**4


def _runs(row: int) -> tuple[int, int, int, int]:
    """The left run, the right run, a number for the two together, and whether that is all."""
    marks = f"{row:010b}"
    left = WIDTH - len(marks.rstrip("1"))
    right = min(WIDTH - len(marks.lstrip("1")), WIDTH - left)
    both = left + right
    return left, right, min(both * (both + 1) // 2 + left, 55), both == row.bit_count()


RUNS = np.array([_runs(row) for row in range(FULL_ROW + 1)], np.int8)


@kernel
def _flood(above: int, row: int) -> int:
    """The empty cells of `row` that join up with the open cells `above`."""
    empty = FULL_ROW ^ row
    wet: int = above & empty
    if RUNS[row, 3]:
        return empty if wet else 0
    before = 0
    while wet != before:
        wet, before = (wet | wet << 1 | wet >> 1) & empty, wet
    return wet


@kernel
def _admits_a_piece(above: int, row: int) -> bool:
    """Whether the way in from the open cells `above` is two wide. The enemy withholds the I."""
    way = above & ~row
    return way & way >> 1 != 0


@kernel
def _outline(higher: int, lower: int) -> int:
    left = min(max(RUNS[higher, 0] - RUNS[lower, 0], -2), 2)
    right = min(max(RUNS[higher, 1] - RUNS[lower, 1], -2), 2)
    return int(5 * left + right + 12)


@kernel
def list_features(well: Array, features: Array) -> int:
    """Write the features of a well that is not lost into `features`. Returns how many."""
    top = y = top_of(well)
    wet, above, outline, count, is_open = FULL_ROW, 0, 12, 0, True
    while is_open:
        row = well[y]
        is_open = _admits_a_piece(wet, row)
        wet = _flood(wet, row)
        sort = 3 if not is_open else 2 if wet | row != FULL_ROW else int(y > top)
        gap = min(WIDTH - RUNS[row, 0] - RUNS[row, 1], 5)
        outline = outline % 25 * 25 + _outline(above, row)
        features[count] = LEVELS + 11 * y + count_bits(row)
        features[count + 1] = WHOLE_ROWS + 1024 * sort + row
        features[count + 2] = OVERHANGS + (above & ~row)
        features[count + 3] = PAIRS + 56 * RUNS[above, 2] + RUNS[row, 2]
        features[count + 4] = NOTCHES + 625 * gap + outline
        above, y, count = row, y + 1, count + 5
    features[count] = EXTENTS + 21 * top + y - 1
    for sealed in range(y, min(y + 3, DEPTH)):
        count += 1
        features[count] = WHOLE_ROWS + 1024 * 4 + well[sealed]
    return count + 1


@kernel
def waste(well: Array) -> float:
    """How many rows are spoilt: sealed or holed ones in full, and awkward ones in part."""
    wet, spoilt, y = FULL_ROW, 0.0, top_of(well)
    while _admits_a_piece(wet, well[y]):
        row = well[y]
        wet = _flood(wet, row)
        if wet | row != FULL_ROW:
            spoilt += 1
        elif not RUNS[row, 3]:
            spoilt += RAGGED
        elif row & WALLS != WALLS:
            spoilt += LOPSIDED * count_bits(row)
        y += 1
    return spoilt + DEPTH - y
