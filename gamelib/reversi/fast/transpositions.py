"""The transposition table: what an exact search has proved, shared by threads without a lock.

An entry is three words: a fact, and each side's discs mixed with that fact. If two threads write at
once, the words no longer unmix to a position that anyone asks for.
"""

import numpy as np
from numpy.typing import NDArray

from gamelib.compiled.bits import count_bits
from gamelib.compiled.jit import inlined
from gamelib.reversi.fast.bitboards import Bits
from gamelib.reversi.fast.bounds import MOST

Table = NDArray[np.uint64]

NO_PLACE = 64
BUCKET = 8
"""The words that a processor fetches together: room for two entries and a mark."""
KEPT, LATEST, MARK = 0, 3, 6


def new_table(empties: int) -> Table:
    """An empty table to suit a search of this size: at most 128 MB."""
    words = BUCKET << min(max(empties - 1, 1), 21)
    spare = np.zeros(words + BUCKET, np.uint64)
    start = -spare.ctypes.data // spare.itemsize % BUCKET
    return spare[start : start + words]


@inlined
def bucket_of(table: Table, mine: Bits, theirs: Bits) -> int:
    """Where the position's bucket starts."""
    mixed = mine * Bits(0x9E37_79B9_7F4A_7C15) + (theirs ^ theirs >> 29) * Bits(
        0xBF58_476D_1CE4_E5B9
    )
    mixed = (mixed ^ mixed >> 32) * Bits(0x94D0_49BB_1331_11EB)
    return int(np.int64(mixed >> 36) & len(table) - BUCKET)


@inlined
def recall(table: Table, bucket: int, mine: Bits, theirs: Bits) -> tuple[int, int, int]:
    """The least and the most that the position can score, and the best move found in it."""
    for entry in (bucket + KEPT, bucket + LATEST):
        fact = table[entry]
        if table[entry + 1] ^ fact == mine and table[entry + 2] ^ fact == theirs:
            known = int(np.int64(fact))
            return (known & 255) - MOST, (known >> 8 & 255) - MOST, known >> 16 & 255
    return -MOST, MOST, NO_PLACE


@inlined
def remember(
    table: Table, bucket: int, mine: Bits, theirs: Bits, least: int, most: int, place: int
) -> None:
    """Store a fact. A bucket keeps its costliest position, and its latest."""
    empties = count_bits(~(mine | theirs))
    entry = bucket + (KEPT if empties >= np.int64(table[bucket + KEPT] >> 24) else LATEST)
    fact = Bits(least + MOST | most + MOST << 8 | place << 16 | empties << 24)
    table[entry], table[entry + 1], table[entry + 2] = fact, mine ^ fact, theirs ^ fact
