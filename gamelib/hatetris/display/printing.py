"""A position as text, for the terminal."""

from itertools import zip_longest

from gamelib.hatetris.display.prospects import Prospect, prospects
from gamelib.hatetris.enemies import Enemy
from gamelib.hatetris.pieces import Kind, Piece, Shape, cells
from gamelib.hatetris.well import BAR, DEPTH, WIDTH, Well, dropped, filled


def text(well: Well, piece: Piece | None, enemy: Enemy, lines: int, pieces: int) -> str:
    """The well, with the score and the enemy's reasons beside it."""
    reasons = _reasons(well, piece.kind, enemy) if piece else ["Game over"]
    notes = [f"Lines: {lines}", f"Pieces: {pieces}", "", *reasons]
    rows = zip_longest(_well(well, piece), notes, fillvalue="")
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


def _reasons(well: Well, dealt: Kind, enemy: Enemy) -> list[str]:
    reasons = [_reason(each, dealt) for each in prospects(well, enemy)]
    return [f"Enemy: {enemy.name}", "Lowest stack with each piece:", *reasons]


def _reason(prospect: Prospect, dealt: Kind) -> str:
    kind = prospect.landing.kind
    remarks = [" (can loop)" * prospect.can_loop, " <- dealt" * (kind == dealt)]
    return f"  {kind} {prospect.height:2}{''.join(remarks)}"
