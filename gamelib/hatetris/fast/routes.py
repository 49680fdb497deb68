"""From a lock that the engine found, back to the keys that a player would press."""

import numpy as np

from gamelib.hatetris.fast.engine import CELLS, Array
from gamelib.hatetris.fast.lanes import kernel
from gamelib.hatetris.pieces import KEYS, Piece
from gamelib.hatetris.well import DEPTH

ENTRY = Piece("S").x + 2
PLACES = 64 * DEPTH


def keys_to(well: Array, kind: int, lock: int) -> str:
    """The fewest keys that take a new piece to `lock`, and lock it."""
    trail = np.full(PLACES, -1, np.int64)
    _explore(well, int(kind), trail, np.empty(PLACES, np.int64))
    keys = "D"
    while lock != ENTRY:
        lock, key = divmod(trail[lock], 4)
        keys = KEYS[key] + keys
    return keys


@kernel
def _explore(well: Array, kind: int, trail: Array, queue: Array) -> None:
    """Mark each place that can be reached with `4 * the place before + the key`."""
    queue[0], trail[ENTRY], head, tail = ENTRY, 0, 0, 1
    while head < tail:
        place = queue[head]
        head += 1
        steps = place - 1, place + 1, place + 64, place & ~63 | place + 16 & 63
        for key in range(4):
            if _fits(well, kind, steps[key]) and trail[steps[key]] < 0:
                trail[steps[key]], queue[tail] = 4 * place + key, steps[key]
                tail += 1


@kernel
def _fits(well: Array, kind: int, place: int) -> bool:
    covered = blocked = 0
    for row in range(4):
        covered |= CELLS[kind, place & 63, row]
        blocked |= CELLS[kind, place & 63, row] & well[(place >> 6) + row]
    return covered != 0 and blocked == 0
