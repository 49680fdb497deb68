"""Whole games of the `genetic` player, quickly enough to breed it."""

from collections.abc import Sequence

import numpy as np

from gamelib.compiled.bits import count_bits, lowest_bit
from gamelib.hatetris.fast.engine import (
    MOST_LOCKS,
    ROWS,
    Array,
    Survey,
    deal,
    digest,
    is_lost,
    list_locks,
    new_survey,
    padded,
    settle,
    top_of,
)
from gamelib.hatetris.fast.lanes import kernel
from gamelib.hatetris.players.traits import as_weights
from gamelib.hatetris.well import DEPTH, FULL_ROW, WIDTH

LONGEST = 2000
"""A game is cut off after this many pieces."""


def greedy_game(weights: Sequence[float]) -> tuple[int, int]:
    """The lines and the pieces of the one game that `Genetic(weights)` plays against `hatetris`."""
    wells = np.stack([padded([])] * 3)
    room = np.empty(LONGEST, np.int64), np.empty(MOST_LOCKS, np.int64), np.empty(WIDTH, np.int64)
    return _play(np.array(as_weights(weights)), wells, new_survey(), *room)


def fitness(weights: Sequence[float]) -> float:
    """The lines that these weights clear, and a thousandth for each piece, to settle ties."""
    lines, pieces = greedy_game(weights)
    return lines + pieces / 1000


@kernel
def _play(
    weights: Array, wells: Array, found: Survey, past: Array, locks: Array, heights: Array
) -> tuple[int, int]:
    well, after, best = wells[0], wells[1], wells[2]
    total = 0
    for pieces in range(LONGEST):
        kind = deal(well, past[:pieces], found, locks)
        past[pieces] = digest(well)
        most, choice = -np.inf, -1
        for index in range(list_locks(found, kind, locks)):
            lines = settle(well, kind, locks[index], after)
            if is_lost(after):
                continue
            worth = _worth(after, lines, weights, heights)
            if choice < 0 or worth > most or (worth == most and _is_lower(after, best)):
                most, choice = worth, locks[index]
                settle(well, kind, choice, best)
        if choice < 0:
            return total, pieces + 1
        total += settle(well, kind, choice, well)
    return total, LONGEST


@kernel
def _is_lower(well: Array, other: Array) -> bool:
    y = 0
    while y < ROWS - 1 and well[y] == other[y]:
        y += 1
    return bool(well[y] < other[y])


@kernel
def _worth(well: Array, lines: int, weights: Array, heights: Array) -> float:
    top = top_of(well)
    roofed = holes = breaks = edges = bumps = 0
    for y in range(top, DEPTH + 1):
        row = well[y]
        peaks = row & ~roofed
        while peaks:
            heights[lowest_bit(peaks)] = DEPTH - y
            peaks &= peaks - 1
        holes += count_bits(roofed & ~row)
        breaks += count_bits((row << 1 | 1) ^ (row | FULL_ROW + 1))
        edges += count_bits(row & (1 | 1 << WIDTH - 1)) if y < DEPTH else 0
        roofed |= row
    for x in range(WIDTH - 1):
        bumps += abs(heights[x] - heights[x + 1])
    traits = lines, DEPTH - top, holes, bumps, breaks, edges
    worth = 0.0
    for index in range(len(traits)):
        worth += weights[index] * traits[index]
    return worth
