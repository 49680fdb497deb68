"""Pictures that explain: how a board's cells travel when it is turned, mirrored or sliced."""

from collections.abc import Mapping, Sequence

from gamelib.core import Picture, beside
from gamelib.game2048.display.drawing import DARK, PLAIN, Layout, in_words

Rows = Sequence[Sequence[object]]

ROW_COLOURS = ("#f9c58d", "#a9d3f0", "#b9e2b0", "#e3c4ee", "#f6e89a")
PITCH = 40


def draw_steps(steps: Mapping[str, Rows]) -> Picture:
    """Boards side by side under their captions. A number keeps the colour of its first row."""
    first = next(iter(steps.values()))
    colours = {
        value: (ROW_COLOURS[index % len(ROW_COLOURS)], DARK)
        for index, row in enumerate(first)
        for value in row
    }
    return beside(*(_painted(rows, colours) for rows in steps.values()), captions=list(steps))


def _painted(rows: Rows, colours: Mapping[object, tuple[str, str]]) -> Picture:
    layout, height, width = Layout(PITCH), len(rows), max(map(len, rows), default=0)
    tiles = [
        layout.tile((r, c), value, colours.get(value, PLAIN))
        for r, row in enumerate(rows)
        for c, value in enumerate(row)
    ]
    sprites = (layout.frame(height, width), *tiles)
    return Picture(layout.length(width), layout.length(height), sprites, in_words(rows))
