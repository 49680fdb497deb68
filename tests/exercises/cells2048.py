"""Answers that are a small edit away from an exercise's starter or model answer."""

import gamelib.exercises  # noqa: F401 - registers the chapters
from gamelib.checking import registry


def starter(name, *edits):
    return _edited(registry.find(f"2048.{name}")[1].starter, edits)


def model(name, *edits):
    return _edited(registry.find(f"2048.{name}")[1].model, edits)


def _edited(source, edits):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source
