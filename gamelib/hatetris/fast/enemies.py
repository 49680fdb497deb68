"""The two searching enemies, dealing just as the readable ones do."""

from struct import Struct

import numpy as np

from gamelib.compiled.jit import compiled
from gamelib.hatetris.enemies import Enemy, Visits
from gamelib.hatetris.enemies import Hatetris as ReadableHatetris
from gamelib.hatetris.enemies import Mild as ReadableMild
from gamelib.hatetris.fast.engine import (
    MOST_LOCKS,
    ROWS,
    Array,
    digest,
    list_locks,
    new_survey,
    settle,
    survey,
)
from gamelib.hatetris.pieces import KINDS, Kind
from gamelib.hatetris.search import outcomes as readable_outcomes
from gamelib.hatetris.well import BAR, DEPTH, EMPTY, FULL_ROW, Well

PACKED = Struct(f"{DEPTH}h{2 * (ROWS - DEPTH)}x")
MARKS = 2**18
UNSURE = -1


class Mild(ReadableMild):
    """`mild`, compiled. It is equal to the readable one."""

    def deal(self, well: Well) -> tuple[Kind, Enemy]:
        if not _is_ordinary(well):
            return super().deal(well)
        return KINDS[_worst(PACKED.pack(*well))], self

    def __eq__(self, other: object) -> bool:
        return type(other) in (Mild, ReadableMild)

    __hash__ = ReadableMild.__hash__


class Hatetris(ReadableHatetris):
    """`hatetris`, compiled. It is equal to a readable one with the same memory."""

    _marks: Array | None = None
    """A Bloom filter of every well in `visits`, shared with the enemies before and after.

    A stray mark costs only a closer look, so undo never has to take one back.
    """

    def deal(self, well: Well) -> tuple[Kind, Enemy]:
        marks = self._marks
        if not _is_ordinary(well):
            marks = None
        elif marks is None and self.visits == Visits():
            marks = np.zeros(MARKS, np.bool_)
        worst = UNSURE if marks is None else _worst_unless_loop(PACKED.pack(*well), marks)
        after = Hatetris(self.visits.add(well))
        vars(after)["_marks"] = marks
        if worst == UNSURE:
            return ReadableHatetris(self.visits, search=outcomes).deal(well)[0], after
        return KINDS[worst], after

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ReadableHatetris) and self.visits == other.visits

    __hash__ = ReadableHatetris.__hash__


def compile_enemy(enemy: Enemy) -> Enemy:
    """The compiled form of an enemy, with its memory. One that has none comes back as it is."""
    if type(enemy) is ReadableHatetris:
        return Hatetris(enemy.visits)
    return Mild() if type(enemy) is ReadableMild else enemy


def outcomes(well: Well, kind: Kind) -> set[Well]:
    """Every well that a new piece of this kind can leave behind."""
    if not _is_ordinary(well):
        return readable_outcomes(well, kind)
    return set(PACKED.iter_unpack(_outcomes(PACKED.pack(*well), KINDS.index(kind)).data))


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
def _outcomes(packed: bytes, kind: int) -> Array:
    well, found, locks = _unpack(packed), new_survey(), np.empty(MOST_LOCKS, np.int64)
    survey(well, found)
    wells = np.empty((list_locks(found, kind, locks), ROWS), np.int16)
    for index in range(len(wells)):
        settle(well, kind, locks[index], wells[index])
    return wells


@compiled
def _worst_unless_loop(packed: bytes, marks: Array) -> int:
    """Mark the well. The worst piece for the stack is dealt, unless it might close a loop."""
    well, found, locks = _unpack(packed), new_survey(), np.empty(MOST_LOCKS, np.int64)
    mark = digest(well)
    marks[mark % MARKS] = marks[(mark >> 32) % MARKS] = True
    worst = survey(well, found)
    for index in range(list_locks(found, worst, locks)):
        settle(well, worst, locks[index], found.spare)
        mark = digest(found.spare)
        if marks[mark % MARKS] and marks[(mark >> 32) % MARKS]:
            return UNSURE
    return worst
