"""The games that a beam search is following, and the step from one piece to the next."""

from typing import NamedTuple

import numpy as np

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
)
from gamelib.hatetris.fast.features import MOST_FEATURES, list_features
from gamelib.hatetris.fast.lanes import FLOATS, kernel
from gamelib.hatetris.fast.network import guess
from gamelib.hatetris.well import EMPTY, Well

NODE = np.dtype(
    [
        ("well", np.int16, ROWS),
        ("digest", np.int64),
        ("parent", np.int32),
        ("lines", np.int32),
        ("promise", np.float32),  # the network's guess, in lines
        ("twin", np.int32),  # the first child in its batch that has this well
        ("kind", np.int32),  # the piece that led here, and where it locked
        ("lock", np.int32),
    ],
    align=True,
)
MOST_NODES = 12_000_000
"""About a gigabyte."""


class Workspace(NamedTuple):
    """Room for one thread to work in."""

    locks: Array
    features: Array
    layers: Array


def new_workspace() -> Workspace:
    """An empty workspace. Each thread needs its own."""
    features = np.zeros(MOST_FEATURES, np.int64)
    return Workspace(np.zeros(MOST_LOCKS, np.int64), features, np.zeros((4, FLOATS), np.float32))


class Tree:
    """Wells, each with the index of the one before. The newest, `tips`, are the beam."""

    def __init__(self, well: Well = EMPTY) -> None:
        self.nodes = np.zeros(1024, NODE)
        self.nodes["well"][0] = padded(well)
        self.nodes["digest"][0] = digest(padded(well))
        self.tips = range(1)
        self.pieces = 0
        self.kept = 0
        """How many nodes the last pruning spared."""

    @property
    def beam(self) -> Array:
        """The nodes of `tips`."""
        return self.nodes[self.tips.start : self.tips.stop]

    def children(self, tips: range, weights: Array) -> Array:
        """Every well, not lost, that the next piece can make from those of `tips`."""
        children = np.empty(len(tips) * MOST_LOCKS, NODE)
        twins = np.full(128 << len(tips).bit_length(), -1, np.int32)
        past = np.empty(self.pieces, np.int64)
        room = past, twins, new_survey(), new_workspace()
        return children[: _expand(self.nodes, tips.start, tips.stop, weights, children, *room)]

    def grow(self, children: Array) -> None:
        """Make `children` the tips."""
        if self.tips.stop + len(children) > len(self.nodes):
            self._prune(children)
        self.tips = range(self.tips.stop, self.tips.stop + len(children))
        self.beam[:] = children
        self.pieces += 1

    def path(self, index: int) -> Array:
        """The nodes from the first well to this one."""
        indices = [index]
        while indices[-1]:
            indices.append(self.nodes["parent"][indices[-1]])
        return self.nodes.take(indices[::-1])

    def _prune(self, children: Array) -> None:
        """Forget the games that lead to none of `children`, and make room for more."""
        places = np.zeros(self.tips.stop, np.int32)
        kept = self.kept = _compact(self.nodes, children, places)
        self.tips = range(kept, kept)
        wanted = max(min(2 * (kept + len(children)), MOST_NODES), kept + len(children))
        if wanted > len(self.nodes):
            roomier = np.empty(wanted, NODE)
            roomier[:kept] = self.nodes[:kept]
            self.nodes = roomier


@kernel
def _compact(nodes: Array, children: Array, places: Array) -> int:
    for index in range(len(children)):
        places[children[index].parent] = 1
    for index in range(len(places) - 1, 0, -1):
        places[nodes[index].parent] |= places[index]
    places[0], kept = 0, 1
    for index in range(1, len(places)):
        if places[index]:
            nodes[kept] = nodes[index]
            nodes[kept].parent = places[nodes[kept].parent]
            places[index] = kept
            kept += 1
    for index in range(len(children)):
        children[index].parent = places[children[index].parent]
    return kept


@kernel
def _expand(
    nodes: Array,
    start: int,
    stop: int,
    weights: Array,
    children: Array,
    past: Array,
    twins: Array,
    found: Survey,
    workspace: Workspace,
) -> int:
    count = 0
    for index in range(start, stop):
        parent, eldest = nodes[index], count
        before = parent.well[:]
        kind = deal(before, past[: _recall(nodes, index, past)], found, workspace.locks)
        for place in range(list_locks(found, kind, workspace.locks)):
            child, lock = children[count], workspace.locks[place]
            after = child.well[:]
            child.lines = parent.lines + settle(before, kind, lock, after)
            child.digest = digest(after)
            child.parent, child.kind, child.lock = index, kind, lock
            if not is_lost(after):
                count += _judge(children, count, eldest, twins, weights, workspace)
    return count


@kernel
def _judge(
    children: Array, index: int, eldest: int, twins: Array, weights: Array, workspace: Workspace
) -> bool:
    """Give a child its promise. Returns whether it differs from its siblings, `eldest` on."""
    child = children[index]
    slot = child.digest & len(twins) - 1
    twin = twins[slot]
    if twin < 0 or children[twin].digest != child.digest:
        count = list_features(child.well[:], workspace.features)
        child.promise = guess(weights, workspace.features, count, workspace.layers)
        child.twin = index
    elif twin < eldest:
        child.promise, child.twin = children[twin].promise, children[twin].twin
    else:
        return False
    twins[slot] = index
    return True


@kernel
def _recall(nodes: Array, index: int, past: Array) -> int:
    """List the earlier wells of a game that have as many cells as its next well could."""
    lines, cells, count = nodes[index].lines, 4, 0
    while index:
        index = nodes[index].parent
        cells += 4
        surplus = cells - 10 * (lines - nodes[index].lines)
        if 0 <= surplus <= 40 and surplus % 10 == 0:
            past[count] = nodes[index].digest
            count += 1
    return count
