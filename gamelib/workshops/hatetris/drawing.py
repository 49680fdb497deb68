"""The well that the program printed, read back and drawn."""

import re
from collections.abc import Sequence

from gamelib.core import Picture

ROW = re.compile(r"\|((?:@@|\[\]|__| \.)+)\|")


def draw(lines: Sequence[str], index: int) -> Picture | None:
    """The well at or before a line. None if there is none, or it is not the real game's size."""
    from gamelib.hatetris import KINDS, Piece, cells, draw_well
    from gamelib.hatetris.well import DEPTH, WIDTH

    rows = _rows_at(lines, index)
    if [len(row) for row in rows] != [WIDTH] * DEPTH:
        return None
    well = tuple(sum(1 << x for x, mark in enumerate(row) if mark == "[]") for row in rows)
    falling = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "@@"}
    pieces = [piece for piece in map(Piece, KINDS) if cells(piece) == falling]
    return draw_well(well, *pieces) if pieces or not falling else None


def _rows_at(lines: Sequence[str], index: int) -> list[list[str]]:
    """The cells of the last unbroken stretch of rows that starts at or before a line."""
    wells: list[list[list[str]]] = [[]]
    for number, line in enumerate(lines):
        if row := ROW.fullmatch(line):
            wells[-1].append(re.findall("..", row[1]))
        elif wells[-1]:
            wells.append([])
        if number >= index and not row:
            break
    return next((rows for rows in reversed(wells) if rows), [])
