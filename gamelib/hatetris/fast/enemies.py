"""The two searching enemies, dealing just as the readable ones do."""

from struct import Struct

import numpy as np

from gamelib.ai.compiling import compiled
from gamelib.hatetris import enemies, search
from gamelib.hatetris.enemies import Enemy
from gamelib.hatetris.fast.engine import (
    MOST_LOCKS,
    ROWS,
    Array,
    list_locks,
    new_survey,
    settle,
    survey,
)
from gamelib.hatetris.pieces import KINDS, Kind
from gamelib.hatetris.well import BAR, DEPTH, EMPTY, FULL_ROW, Well

PACKED = Struct(f"{DEPTH}h{2 * (ROWS - DEPTH)}x")
WORST = len(KINDS)
"""In place of a kind: whichever `mild` deals."""


class Mild(enemies.Mild):
    """`mild`, compiled. It is equal to the readable one."""

    def deal(self, well: Well) -> tuple[Kind, Enemy]:
        if not _is_ordinary(well):
            return super().deal(well)
        return KINDS[_worst(PACKED.pack(*well))], self

    def __eq__(self, other: object) -> bool:
        return type(other) in (Mild, enemies.Mild)

    __hash__ = enemies.Mild.__hash__


class Hatetris(enemies.Hatetris):
    """`hatetris`, compiled. It is equal to a readable one with the same memory."""

    def deal(self, well: Well) -> tuple[Kind, Enemy]:
        if _is_ordinary(well):
            worst, wells = _outcomes(PACKED.pack(*well), WORST)
            # The worst piece for the stack is the worst of all, unless it could close a loop.
            if not self.repeats(list(PACKED.iter_unpack(wells.data))):
                return KINDS[worst], Hatetris(self.visits.add(well))
        kind, _ = enemies.Hatetris(self.visits, search=outcomes).deal(well)
        return kind, Hatetris(self.visits.add(well))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, enemies.Hatetris) and self.visits == other.visits

    __hash__ = enemies.Hatetris.__hash__


def quicken(enemy: Enemy) -> Enemy:
    """The compiled twin of an enemy, with its memory. One that has no twin comes back as it is."""
    if type(enemy) is enemies.Hatetris:
        return Hatetris(enemy.visits)
    return Mild() if type(enemy) is enemies.Mild else enemy


def outcomes(well: Well, kind: Kind) -> set[Well]:
    """Every well that a new piece of this kind can leave behind."""
    if not _is_ordinary(well):
        return search.outcomes(well, kind)
    return set(PACKED.iter_unpack(_outcomes(PACKED.pack(*well), KINDS.index(kind))[1].data))


def _is_ordinary(well: Well) -> bool:
    """Whether a game could be going on in this well, which the compiled code takes on trust."""
    return (
        len(well) == DEPTH and well[:BAR] == EMPTY[:BAR] and 0 <= min(well) <= max(well) < FULL_ROW
    )


@compiled
def _unpack(packed: bytes) -> Array:
    well = np.frombuffer(packed, np.int16).copy()
    for y in range(DEPTH, ROWS):
        well[y] = FULL_ROW
    return well


@compiled
def _worst(packed: bytes) -> int:
    return survey(_unpack(packed), new_survey())


@compiled
def _outcomes(packed: bytes, kind: int) -> tuple[int, Array]:
    well, found, locks = _unpack(packed), new_survey(), np.empty(MOST_LOCKS, np.int64)
    worst = survey(well, found)
    kind = worst if kind == WORST else kind
    wells = np.empty((list_locks(found, kind, locks), ROWS), np.int16)
    for index in range(len(wells)):
        settle(well, kind, locks[index], wells[index])
    return kind, wells
