"""Where each piece can lock and which one the enemy deals, for all seven kinds at once.

A well is 24 rows of bits: the 20 of the rules, then a solid floor. A 64-bit *word* holds every
place of one kind's box at one height: bit `16 * turns + x + 2`. A piece never moves up, so one
sweep down the well finds all that it can reach.
"""

from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelib.compiled.bits import count_bits, lowest_bit
from gamelib.compiled.jit import compiled
from gamelib.hatetris.fast.lanes import WORDS, fold, kernel, load, store
from gamelib.hatetris.pieces import KINDS, SHAPES, turned
from gamelib.hatetris.well import BAR, DEPTH, FULL_ROW, WIDTH

Array = NDArray[Any]

ROWS = DEPTH + 4
MOST_LOCKS = 340
"""A bound on one kind's locks: 34 ways to lie across the well, each at every other height."""


class Survey(NamedTuple):
    """What each kind can do in one well. `survey` fills it in."""

    locks: Array
    """By the box's y and the kind, a word of the places where it locks."""
    heights: Array
    """By kind, the least height that it can leave."""
    filling: Array
    """Those of `locks` that fill a row."""
    spare: Array
    """Room for one well."""


class Tables(NamedTuple):
    """The shapes, worked out once. A row is looked up as two halves of five cells."""

    cells: Array
    """By kind, bit and row of the box: the cells that the piece covers."""
    spans: Array
    """By kind and turns: a bit for each row of the box that the piece is in."""
    fits: Array
    """By `64 * row of the box + half row`, and kind: a word of the places that are free."""
    fills: Array
    """Like `fits`, for the places that leave no gap in the half row."""


def _tables() -> Tables:
    cells = np.zeros((WORDS, 64, 4), np.int16)
    for (kind, name), turns, x in product(enumerate(KINDS), range(4), range(-2, WIDTH)):
        shape = turned(SHAPES[name], turns)
        if all(0 <= x + column < WIDTH for column, _ in shape):
            for column, row in shape:
                cells[kind, 16 * turns + x + 2, row] |= 1 << x + column
    covered = cells.transpose(2, 0, 1)[:, None]
    filled = np.concatenate([np.arange(32), np.arange(32) << 5])[:, None, None]
    gaps = filled ^ np.repeat([31, 31 << 5], 32)[:, None, None]
    fits = (covered & filled == 0) & cells.any(axis=2)
    fills = (covered & gaps == gaps) & (covered != 0)
    spans = (cells[:, 5::16] != 0) @ [1, 2, 4, 8]
    return Tables(cells, spans, _words(fits), _words(fills))


def _words(places: Array) -> Array:
    bits = np.uint64(1) << np.arange(64, dtype=np.uint64)
    return np.ascontiguousarray((places @ bits).reshape(-1, WORDS))


CELLS, SPANS, FITS, FILLS = _tables()


@compiled
def new_survey() -> Survey:
    """Room for `survey` to work in. Each thread needs its own."""
    words = np.empty((2, DEPTH, WORDS), np.uint64)
    return Survey(words[0], np.empty(7, np.int64), words[1], np.empty(ROWS, np.int16))


def padded(rows: Sequence[int]) -> Array:
    """The well whose lowest rows are `rows`, as this engine holds it."""
    return np.array([0] * (DEPTH - len(rows)) + [*rows] + [FULL_ROW] * 4, np.int16)


@kernel
def top_of(well: Array) -> int:
    """The index of the highest row that has a cell."""
    y = 0
    while not well[y]:
        y += 1
    return y


@kernel
def survey(well: Array, found: Survey) -> int:
    """Fill in `found` for a well that is not lost. Returns the kind that `mild` deals."""
    top = top_of(well)
    first = max(top - 4, 0)
    last = _sweep(well, first, found)
    occupied = 0
    for y in range(top, DEPTH):
        occupied |= (well[y] != 0) << y
    dealt = 0
    for kind in range(7):
        found.heights[kind] = _least_height(well, occupied, kind, first, last, found)
        if found.heights[kind] > found.heights[dealt]:
            dealt = kind
    return dealt


@kernel
def _sweep(well: Array, y: int, found: Survey) -> int:
    """Find the locks from an empty stretch at `y` downwards. Returns the y of the deepest."""
    reach = _fitting(well, y)
    for row in range(DEPTH):
        store(found.locks, row, reach ^ reach)
    while True:
        free = _fitting(well, y + 1)
        falling = reach & free
        locks = reach ^ falling
        fills = _half_rows(FILLS, well, y, 0) | _half_rows(FILLS, well, y, 1)
        fills = fills | _half_rows(FILLS, well, y, 2) | _half_rows(FILLS, well, y, 3)
        store(found.locks, y, locks)
        store(found.filling, y, locks & fills)
        if not fold(falling):
            return y
        reach = falling
        while fold(reach ^ free):
            moved = (reach | reach << 1 | reach >> 1 | reach << 16 | reach >> 48) & free
            if not fold(moved ^ reach):
                break
            reach = moved
        y += 1


@kernel
def _half_rows(table: Array, well: Array, y: int, row: int) -> Any:
    cells = well[y + row]
    return load(table, 64 * row + (cells & 31)) & load(table, 64 * row + 32 + (cells >> 5))


@kernel
def _fitting(well: Array, y: int) -> Any:
    free = _half_rows(FITS, well, y, 0) & _half_rows(FITS, well, y, 1)
    return free & _half_rows(FITS, well, y, 2) & _half_rows(FITS, well, y, 3)


@kernel
def _least_height(
    well: Array, occupied: int, kind: int, first: int, last: int, found: Survey
) -> int:
    """Only a lock that fills a row can lower the stack, so the others are judged in bulk."""
    height = DEPTH - lowest_bit(occupied | 1 << DEPTH)
    least = DEPTH
    for y in range(last, first - 1, -1):
        locks, filling = np.int64(found.locks[y, kind]), np.int64(found.filling[y, kind])
        while least > height and locks:
            turns = lowest_bit(locks) >> 4
            locks &= ~(0xFFFF << 16 * turns)
            least = min(least, max(height, DEPTH - y - lowest_bit(SPANS[kind, turns])))
        while filling:
            least = min(least, _height_after(well, occupied, kind, y, lowest_bit(filling)))
            filling &= filling - 1
    return least


@kernel
def _height_after(well: Array, occupied: int, kind: int, y: int, bit: int) -> int:
    span, full = SPANS[kind, bit >> 4] << y, 0
    for row in range(4):
        full |= (well[y + row] | CELLS[kind, bit, row] == FULL_ROW) << y + row
    full &= span if lowest_bit(span) >= BAR else 0
    top = lowest_bit((occupied | span) & ~full | 1 << DEPTH)
    return DEPTH - top - count_bits(full >> top)


@kernel
def list_locks(found: Survey, kind: int, locks: Array) -> int:
    """Write each lock of `kind`, as `64 * y + bit`, into `locks`. Returns how many."""
    count = 0
    for y in range(DEPTH):
        word = np.int64(found.locks[y, kind])
        while word:
            locks[count] = 64 * y + lowest_bit(word)
            word &= word - 1
            count += 1
    return count


@kernel
def settle(well: Array, kind: int, lock: int, after: Array) -> int:
    """Write the outcome of a lock into `after`, which may be `well`. Returns the lines cleared."""
    y, lines = lock >> 6, 0
    for row in range(ROWS):
        after[row] = well[row]
    for row in range(4):
        after[y + row] |= CELLS[kind, lock & 63, row]
    if is_lost(after):
        return 0
    for row in range(y, min(y + 4, DEPTH)):
        if after[row] == FULL_ROW:
            lines += 1
            for above in range(row, 0, -1):
                after[above] = after[above - 1]
    return lines


@kernel
def is_lost(well: Array) -> bool:
    """Whether a cell is over the bar."""
    return bool(well[0] | well[1] | well[2] | well[3])


@kernel
def digest(well: Array) -> int:
    """A 64-bit hash that stands for a well."""
    mixed = 0
    for y in range(0, DEPTH, 5):
        word = 0
        for row in range(5):
            word |= well[y + row] << WIDTH * row
        mixed = (mixed ^ word) * 0x2545F4914F6CDD1D
        mixed ^= mixed >> 29 & 0x7FFFFFFFF
    return mixed


@kernel
def deal(well: Array, past: Array, found: Survey, locks: Array) -> int:
    """The kind that `hatetris` deals, given a `digest` for each time it met an earlier well."""
    dealt = survey(well, found)
    fewest = _repeats(well, dealt, past, found, locks) if len(past) else 0
    if fewest:
        for kind in range(7):
            repeats = _repeats(well, kind, past, found, locks)
            if (repeats, -found.heights[kind], kind) < (fewest, -found.heights[dealt], dealt):
                dealt, fewest = kind, repeats
    return dealt


@kernel
def _repeats(well: Array, kind: int, past: Array, found: Survey, locks: Array) -> int:
    most = 0
    for index in range(list_locks(found, kind, locks)):
        settle(well, kind, locks[index], found.spare)
        outcome, times = digest(found.spare), 0
        for earlier in range(len(past)):
            times += past[earlier] == outcome
        most = max(most, times)
    return most
