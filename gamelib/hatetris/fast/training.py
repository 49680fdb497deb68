"""Train the network on its own searches: `python -m gamelib.hatetris.fast.training FILE`.

It starts from random weights and sees no game but its own. Each lesson is one short, noisy beam
search from a random well. Working back from its end, every well in the beam gets the worth of its
best child, and the network is nudged towards that. Lines alone would teach it to spoil rows for
quick gains, so each step also pays a little for every row that is still unspoilt.
The last terms teach it to hope: a wide beam needs only one of many like wells to turn out well.
"""

from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import typer
from tqdm import trange

from gamelib.hatetris.fast.engine import ROWS, Array
from gamelib.hatetris.fast.features import list_features, waste
from gamelib.hatetris.fast.lanes import kernel
from gamelib.hatetris.fast.network import LINES_PER_UNIT, guess, nudge, save_network, untrained
from gamelib.hatetris.fast.tree import Tree, Workspace, new_workspace
from gamelib.hatetris.well import EMPTY, FULL_ROW, WIDTH, Well

COMMAND = "python -m gamelib.hatetris.fast.training FILE"
MEMORY = 300_000
"""How many of the latest wells it revises from."""
REVISIONS = 3
"""How often it studies a well, on average."""
TRUST = 0.8
"""How far a searched child's worth replaces the network's guess at it."""
HALF_WELL = 8
"""A well with this many spoilt rows is paid nothing, which keeps the worths near 0."""
FROM_EMPTY = 0.1
"""The share of lessons that start in the empty well."""
FLARES = (-2, -1, -1, -1, 0, 0, 0, 0, 1)
"""How a funnel's run of cells may change from one row to the next one up."""


class Term(NamedTuple):
    """A run of lessons that share their settings."""

    lessons: int
    width: int
    pieces: int
    """Where a lesson is cut off."""
    noise: float
    """How many lines of luck decide which wells stay in the beam."""
    discount: float
    """What a line one piece later is worth."""
    row_price: float
    """What an unspoilt row is worth, in lines."""
    rate: float
    caution: float = 1
    """How much a let-down counts, against a good surprise. A wide beam can afford to hope."""


TERMS = (
    Term(700, 16, 20, 1, 0.8, 3, 0.004),
    Term(500, 32, 24, 1, 0.87, 3, 0.004),
    Term(400, 48, 30, 1, 0.9, 3, 0.003),
    Term(600, 64, 30, 1, 0.9, 3, 0.002),
    Term(400, 128, 40, 1, 0.92, 3, 0.0015),
    Term(600, 128, 40, 1, 0.93, 3, 0.001),
    Term(600, 128, 50, 1, 0.94, 3, 0.0006),
    Term(400, 128, 50, 1, 0.94, 3, 0.0002),
    Term(600, 64, 40, 1, 0.93, 3, 0.003, caution=0.15),
    Term(600, 96, 60, 1.5, 0.96, 4, 0.003, caution=0.06),
)


class Layer(NamedTuple):
    """One piece of a search."""

    tips: Array
    first: int
    """The index in the tree of the first tip."""
    children: Array
    kept: Array
    """Which of the children became the next tips."""


def random_funnel(rng: np.random.Generator) -> Well:
    """A well to start from: some spoilt rows, then rows whose one gap tends to widen upwards."""
    if rng.random() < FROM_EMPTY:
        return EMPTY
    spoilt = int(rng.integers(1, 12))
    rows = [int(rng.integers(1, FULL_ROW)) for _ in range(spoilt - 1)]
    rows.append(FULL_ROW ^ 1 << int(rng.choice([0, WIDTH - 1])))
    left = int(rng.integers(2, 7))
    right = WIDTH - 2 - left + int(rng.integers(2))
    for _ in range(rng.integers(1, min(10, 15 - spoilt))):
        rows.append((1 << left) - 1 | FULL_ROW >> WIDTH - right << WIDTH - right)
        left = min(max(left + int(rng.choice(FLARES)), 1), WIDTH - 2)
        right = min(max(right + int(rng.choice(FLARES)), 1), WIDTH - 1 - left)
    return EMPTY[len(rows) :] + tuple(reversed(rows))


def search(weights: Array, start: Well, term: Term, rng: np.random.Generator) -> list[Layer]:
    """A beam search that remembers every child that it looked at."""
    tree = Tree(start)
    layers: list[Layer] = []
    while tree.tips and tree.pieces < term.pieces:
        children = tree.children(tree.tips, weights).copy()
        distinct = np.flatnonzero(children["twin"] == np.arange(len(children)))
        merits = (children["lines"] + children["promise"])[distinct]
        merits += term.noise * rng.random(len(distinct))
        kept = np.sort(distinct[np.argsort(-merits, kind="stable")[: term.width]])
        layers.append(Layer(tree.beam.copy(), tree.tips.start, children, kept))
        tree.grow(children.take(kept))
    return layers


def worths(layers: list[Layer], term: Term) -> Array:
    """What the search found each of its tips to be worth, first layer first."""
    found: list[Array] = []
    for tips, first, children, kept in reversed(layers):
        if found:
            children["promise"][kept] += TRUST * (found[-1] - children["promise"][kept])
        found.append(np.full(len(tips), -HALF_WELL * term.row_price, np.float32))
        _back_up(tips, first, children, term.discount, float(term.row_price), found[-1])
    return np.concatenate(found[::-1])


@kernel
def _back_up(
    tips: Array, first: int, children: Array, discount: float, row_price: float, best: Array
) -> None:
    for index in range(len(children)):
        child = children[index]
        tip = child.parent - first
        worth = child.lines - tips[tip].lines + discount * children[child.twin].promise
        worth += (1 - discount) * row_price * (HALF_WELL - waste(child.well[:]))
        best[tip] = max(best[tip], worth)


@kernel
def _fit(
    weights: Array, wells: Array, targets: Array, rate: float, caution: float, workspace: Workspace
) -> None:
    for index in range(len(wells)):
        count = list_features(wells[index], workspace.features)
        error = targets[index] - guess(weights, workspace.features, count, workspace.layers)
        step = rate * min(max(error / LINES_PER_UNIT, -0.5), 0.5) * (caution if error < 0 else 1)
        nudge(weights, workspace.features, count, workspace.layers, step)


def train(weights: Array, term: Term, seed: int) -> list[int]:
    """Change the weights in place, and return the lines that each lesson's search cleared."""
    rng = np.random.default_rng(seed)
    wells, targets = np.zeros((MEMORY, ROWS), np.int16), np.zeros(MEMORY, np.float32)
    seen, scores = 0, []
    for _ in trange(term.lessons, unit=" lessons", leave=False, disable=None):
        layers = search(weights, random_funnel(rng), term, rng)
        found = worths(layers, term)
        places = (seen + np.arange(len(found))) % MEMORY
        wells[places] = np.concatenate([layer.tips["well"] for layer in layers])
        targets[places] = found
        seen += len(found)
        picks = rng.integers(min(seen, MEMORY), size=REVISIONS * len(found))
        _fit(weights, wells[picks], targets[picks], term.rate, float(term.caution), new_workspace())
        scores.append(int(layers[-1].tips["lines"].max()))
    return scores


def main(file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Train the network that ships, and write it to FILE, which must be new."""
    if file.exists() or not file.parent.is_dir():
        raise typer.BadParameter(f"{file} must be a new file in a folder that exists")
    weights = untrained(np.random.default_rng(0))
    for number, term in enumerate(TERMS, 1):
        scores = train(weights, term, seed=number)
        print(f"Term {number} of {len(TERMS)}: {np.mean(scores):.1f} lines a lesson", flush=True)
    save_network(file, weights, COMMAND)


if __name__ == "__main__":
    typer.run(main)
