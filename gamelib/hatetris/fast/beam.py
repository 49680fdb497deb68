"""Beam search for a long game, with the network to say which wells are promising."""

from functools import partial
from math import inf
from time import monotonic
from typing import NamedTuple

import numpy as np

from gamelib.ai.beam import checked_width
from gamelib.compiled.jit import across_cores
from gamelib.hatetris.fast.enemies import Hatetris
from gamelib.hatetris.fast.engine import Array
from gamelib.hatetris.fast.network import aligned, load_network
from gamelib.hatetris.fast.routes import keys_to
from gamelib.hatetris.fast.tree import MOST_NODES, Tree
from gamelib.hatetris.rules import Replay, new_game, play_keys
from gamelib.hatetris.well import DEPTH

WIDEST = 300_000
BATCH = 256
"""Tips that a thread takes at once: some milliseconds of work, whatever the machine."""
SHORTLIST = 6
"""A batch puts forward up to this many times its share of the next beam."""


def beam_search(width: int, weights: Array | None = None) -> Replay:
    """The best game that a beam of this width finds. It is the same on every machine."""
    width = checked_width(width, WIDEST)
    search = BeamSearch(load_network() if weights is None else weights)
    while search.step(width):
        pass
    return search.best.replay()


class Best(NamedTuple):
    """The best game so far."""

    lines: int
    path: Array
    """Its nodes, from the empty well on."""

    def replay(self) -> Replay:
        """The game as the rules play it, with pieces dropped straight down until it is over."""
        turns = zip(self.path["well"], self.path["kind"][1:], self.path["lock"][1:], strict=False)
        keys = "".join(keys_to(*turn) for turn in turns) + "D" * DEPTH**2
        return play_keys(new_game(Hatetris()), keys)


class BeamSearch:
    """One beam search, a piece at a time."""

    def __init__(self, weights: Array, deadline: float = inf) -> None:
        self.weights = aligned(weights)
        self.deadline = deadline
        self.tree = Tree()
        self.best = Best(0, self.tree.path(0))

    def step(self, width: int) -> bool:
        """Add a piece to each game, and keep `width` of them. Returns whether any goes on."""
        tips = self.tree.tips
        # A beam whose games share little of their past fills the tree, and has to narrow.
        width = max(1, min(width, (MOST_NODES - self.tree.kept) // 8))
        batches = [tips[start : start + BATCH] for start in range(0, len(tips), BATCH)]
        work = partial(self._shortlist, share=SHORTLIST * width // len(batches) + 1)
        found = across_cores(work, batches) if len(batches) > 1 else [work(tips)]
        self.tree.grow(_choose(np.concatenate(found), width))
        self._note_best()
        return bool(self.tree.tips)

    def _shortlist(self, tips: range, share: int) -> Array:
        is_late = monotonic() > self.deadline
        children = self.tree.children(tips[:0] if is_late else tips, self.weights)
        distinct = np.flatnonzero(children["twin"] == np.arange(len(children)))
        return children.take(distinct[_largest(_merits(children)[distinct], share)])

    def _note_best(self) -> None:
        lines = self.tree.beam["lines"]
        if len(lines) and lines.max() > self.best.lines:
            self.best = Best(int(lines.max()), self.tree.path(self.tree.tips[lines.argmax()]))


def _merits(nodes: Array) -> Array:
    merits: Array = nodes["lines"] + nodes["promise"]
    return merits


def _largest(values: Array, count: int) -> Array:
    """The indices of the `count` largest values, in order. A tie goes to the earlier."""
    if len(values) <= count:
        return np.arange(len(values))
    bar = np.partition(values, -count)[-count]
    chosen = values > bar
    chosen[np.flatnonzero(values == bar)[: count - chosen.sum()]] = True
    return np.flatnonzero(chosen)


def _choose(children: Array, width: int) -> Array:
    """The best distinct wells, still in family order, which keeps twins in the same batch."""
    merits = _merits(children)
    leaders = _largest(merits, 2 * width)
    distinct = np.sort(leaders[np.unique(children["digest"][leaders], return_index=True)[1]])
    return children.take(distinct[_largest(merits[distinct], width)])
