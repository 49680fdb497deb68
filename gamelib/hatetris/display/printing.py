"""A position as text, for the terminal."""

from __future__ import annotations

from itertools import zip_longest
from typing import TYPE_CHECKING

from gamelib.hatetris.display.prospects import Prospect, prospects
from gamelib.hatetris.pieces import Piece, Shape, cells
from gamelib.hatetris.well import BAR, DEPTH, WIDTH, Well, dropped, filled

if TYPE_CHECKING:
    from gamelib.hatetris.rules import Position


def text(position: Position) -> str:
    """The well, with the score and the enemy's reasons beside it."""
    rows = zip_longest(_well(position.well, position.piece), _notes(position), fillvalue="")
    return "\n".join(f"{row}   {note}".rstrip() for row, note in rows)


def _well(well: Well, piece: Piece | None) -> list[str]:
    layers: dict[str, Shape] = {"#": filled(well)}
    if piece:
        layers |= {"+": cells(dropped(well, piece)), "@": cells(piece)}
    marks = {cell: mark for mark, shape in layers.items() for cell in shape}
    rows = [
        " ".join(marks.get((x, y), "_" if y == BAR - 1 else ".") for x in range(WIDTH))
        for y in range(DEPTH)
    ]
    return [*(f"| {row} |" for row in rows), f"+{'-' * (2 * WIDTH + 1)}+"]


def _notes(position: Position) -> list[str]:
    score = [f"Lines: {position.lines}", f"Pieces: {position.pieces}", ""]
    if position.piece is None:
        return [*score, "Game over"]
    dealt = position.piece.kind
    reasons = [_reason(each, dealt) for each in prospects(position.well, position.enemy)]
    return [*score, f"Enemy: {position.enemy.name}", "Lowest stack with each piece:", *reasons]


def _reason(prospect: Prospect, dealt: str) -> str:
    kind = prospect.landing.kind
    remarks = [" (can loop)" * prospect.can_loop, " <- dealt" * (kind == dealt)]
    return f"  {kind} {prospect.height:2}{''.join(remarks)}"
