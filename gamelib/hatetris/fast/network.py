"""A small neural network that guesses how promising a well is, in lines.

The weights are one array, 16 floats a row. The first layer adds up one row for each feature of
the well; the rows after the features hold the second layer and the output.
"""

import zlib
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from gamelib.core import GameError, UnreadableError
from gamelib.files import write_new
from gamelib.hatetris.fast.engine import Array
from gamelib.hatetris.fast.features import FEATURES, WHOLE_ROWS
from gamelib.hatetris.fast.lanes import FLOATS, fold, gate, kernel, load, store

SECOND = FEATURES
BIAS = SECOND + FLOATS
OUTPUT = BIAS + 1
SHORTCUT = OUTPUT + 1
SHAPE = (SHORTCUT + 1, FLOATS)
LINES_PER_UNIT = 8.0

FORMAT = "gamelib-hatetris-network"
VERSION = 1
SHIPPED = Path(__file__).with_name("network.npz")


def save_network(path: Path, weights: Array, note: str) -> None:
    """Write the weights, at half precision, to a new file."""
    if path.exists():
        raise GameError(f"{path} exists; choose another name")
    halves = weights.astype(np.float16)
    file = BytesIO()
    np.savez_compressed(file, format=FORMAT, version=VERSION, note=note, weights=halves)
    write_new(path, file.getvalue())


def load_network(path: Path = SHIPPED) -> Array:
    """Read what `save_network` wrote. Opening a file runs no code."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as content:
            form, version = content["format"].item(), content["version"].item()
            weights = content["weights"].astype(np.float32)
    except (ValueError, KeyError, TypeError, EOFError, BadZipFile, zlib.error):
        raise UnreadableError(f"{path} is not a HATETRIS network") from None
    if (form, version) != (FORMAT, VERSION):
        raise UnreadableError(f"{path} is {form} {version}; this gamelib reads {FORMAT} {VERSION}")
    if weights.shape != SHAPE or not np.isfinite(weights).all():
        raise UnreadableError(f"{path} does not hold {SHAPE[0]} by {SHAPE[1]} finite weights")
    return aligned(weights)


def aligned(weights: Array) -> Array:
    """A copy that compiled code can trust, with each row on a cache line."""
    if np.shape(weights) != SHAPE:
        raise GameError(f"the network's weights have the shape {SHAPE}, not {np.shape(weights)}")
    room = np.empty(weights.size + 16, np.float32)
    start = -room.ctypes.data % 64 // 4
    copy = room[start : start + weights.size].reshape(weights.shape)
    copy[:] = weights
    return copy


def untrained(rng: np.random.Generator) -> Array:
    """Weights to start learning from. A pattern that is never met stays at 0 and says nothing."""
    weights = rng.random(SHAPE) - 0.5
    weights[:WHOLE_ROWS] *= 0.17
    weights[WHOLE_ROWS:SECOND] = 0
    weights[SECOND:] *= 0.7
    weights[BIAS] = 0.1
    weights[SHORTCUT] *= 0.3
    return aligned(weights)


@kernel
def guess(weights: Array, features: Array, count: int, layers: Array) -> float:
    """The promise of a well. It leaves both hidden layers in `layers`."""
    first = load(weights, features[0])
    for index in range(1, count):
        first = first + load(weights, features[index])
    store(layers, 0, gate(first, first))
    second = load(weights, BIAS)
    for unit in range(FLOATS):
        second = second + load(weights, SECOND + unit) * layers[0, unit]
    second = gate(second, second)
    store(layers, 1, second)
    store(layers, 2, first)
    total: float = fold(second * load(weights, OUTPUT) + first * load(weights, SHORTCUT))
    return total * LINES_PER_UNIT


@kernel
def nudge(weights: Array, features: Array, count: int, layers: Array, step: float) -> None:
    """Move the last `guess` by gradient descent: up for a positive `step`."""
    second, first = load(layers, 1), load(layers, 2)
    to_second = gate(second, load(weights, OUTPUT) * step)
    for unit in range(FLOATS):
        row = load(weights, SECOND + unit)
        layers[3, unit] = fold(row * to_second)
        store(weights, SECOND + unit, row + to_second * layers[0, unit])
    to_first = gate(first, load(layers, 3)) + load(weights, SHORTCUT) * step
    store(weights, BIAS, load(weights, BIAS) + to_second)
    store(weights, OUTPUT, load(weights, OUTPUT) + second * step)
    store(weights, SHORTCUT, load(weights, SHORTCUT) + first * step)
    for index in range(count):
        store(weights, features[index], load(weights, features[index]) + to_first)
