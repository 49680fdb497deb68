"""Learned weights as JSON files: a person can read one, and opening one runs no code."""

import json
import sys
from collections.abc import Collection, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from gamelib.core.errors import GameError, UnreadableError
from gamelib.files import read_text, write_whole

__all__ = ["load_weights", "save_weights"]

FORMAT = "gamelib-weights"
VERSION = 1
MAX_BYTES = 8_000_000


def save_weights(
    path: str | PathLike[str], kind: str, weights: Mapping[str, float], *, note: str = ""
) -> None:
    """Write named weights for one `kind` of player. A file of any other sort is left alone."""
    path = Path(path).expanduser()
    numbers = {name: float(weight) for name, weight in weights.items()}
    _check_numbers(numbers, path)
    if path.is_file() and path.stat().st_size and not _holds(path, kind):
        raise GameError(f"{path} exists and does not hold {kind} weights; choose another name")
    if not path.parent.is_dir():
        raise GameError(f"cannot write {path}: there is no folder {path.parent}")
    content = {"format": FORMAT, "version": VERSION, "kind": kind, "note": note, "weights": numbers}
    try:
        write_whole(path, json.dumps(content, indent=1) + "\n")
    except OSError as error:
        raise GameError(f"cannot write {path}: {error.strerror}") from None


def load_weights(
    path: str | PathLike[str], kind: str, names: Collection[str] | None = None
) -> dict[str, float]:
    """Read the weights of one `kind` of player. Given `names`, exactly those, in that order."""
    content = _read(Path(path).expanduser())
    if content.get("kind") != kind:
        raise UnreadableError(f"{path} holds weights for {content.get('kind')!r}, not {kind!r}")
    weights = content.get("weights")
    if not isinstance(weights, dict):
        raise UnreadableError(f'{path} has no "weights" table of names and numbers')
    _check_numbers(weights, path)
    names = weights if names is None else names
    if strays := sorted(set(weights) ^ set(names)):
        fault = "has an unknown" if strays[0] in weights else "lacks the"
        raise UnreadableError(f"{path} {fault} weight {strays[0]!r}")
    return {name: float(weights[name]) for name in names}


def _read(path: Path) -> dict[str, Any]:
    text = read_text(path, MAX_BYTES)
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"{path} is not JSON: {error}") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise UnreadableError(f'{path} is not a weights file: it lacks "format": "{FORMAT}"')
    if (version := content.get("version")) != VERSION:
        raise UnreadableError(f"{path} has version {version!r}; this gamelib reads {VERSION}")
    return content


def _holds(path: Path, kind: str) -> bool:
    try:
        return _read(path).get("kind") == kind
    except GameError:
        return False


def _check_numbers(weights: Mapping[str, object], path: str | PathLike[str]) -> None:
    for name, weight in weights.items():
        if not _is_finite(weight):
            raise UnreadableError(f"{path}: the weight {name!r} is not a finite number")


def _is_finite(value: object) -> bool:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return False
    return abs(value) <= sys.float_info.max
