"""Pictures of wells, pieces, and a whole game with the enemy's reasons beside it."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from textwrap import wrap
from typing import TYPE_CHECKING

from gamelib.core import Control, Label, Line, Picture, Rect, Sprite
from gamelib.hatetris.display.prospects import Prospect, prospects
from gamelib.hatetris.enemies import Enemy
from gamelib.hatetris.pieces import BOX, KINDS, Cell, Piece, cells
from gamelib.hatetris.well import BAR, DEPTH, WIDTH, Well, dropped, filled, height

if TYPE_CHECKING:
    from gamelib.hatetris.rules import Position

TABLE, PIT, ENTRY, CARD, GRID = "#1d2030", "#0e1019", "#24141c", "#292d42", "#1b1e2d"
STACK, ALARM, INK, FAINT, GOLD = "#8792b5", "#ff5964", "#f2f3f8", "#a9b0c9", "#ffd166"
COLOURS = {
    "S": "#5fd97a",
    "Z": "#ff6b6b",
    "O": "#ffd84d",
    "I": "#4fd6ec",
    "L": "#ffa14a",
    "J": "#5c9dff",
    "T": "#c98bff",
}

CELL, SMALL_CELL, MARGIN = 21, 6, 14
PANEL = 2 * MARGIN + WIDTH * CELL
CARD_WIDTH, CARD_HEIGHT, GAP, CARDS_ACROSS, CARDS_TOP = 78, 168, 6, 4, 92
SIZE = (PANEL + CARDS_ACROSS * (CARD_WIDTH + GAP) - GAP + MARGIN, 2 * MARGIN + DEPTH * CELL)

CONTROLS = (
    Control("← Left", "L", ("ArrowLeft", "a"), "left"),
    Control("→ Right", "R", ("ArrowRight", "d"), "right"),
    Control("↻ Turn", "U", ("ArrowUp", "w"), "up"),
    Control("↓ Down", "D", ("ArrowDown", "s")),
    Control("Drop", "drop", (" ",), "down"),
)


def picture(position: Position) -> Picture:
    """The well on the left. On the right, the best that the player could do with each piece."""
    well, piece = position.well, position.piece
    table = Sprite(0, 0, (Rect(0, 0, *SIZE, TABLE, radius=12),))
    pit = Sprite(MARGIN, MARGIN, (*_pit(DEPTH, CELL), *_blocks(filled(well), STACK, CELL)))
    sprites: tuple[Sprite, ...] = (table, pit, _score(position))
    score = f"{_count(position.lines, 'line')} in {_count(position.pieces, 'piece')}"
    if piece is None:
        return Picture(*SIZE, (*sprites, _ending()), _describe(well, None), f"Game over: {score}")
    reasons = prospects(well, position.enemy)
    sprites += (
        *_in_play(well, piece, position.pieces),
        *_panel(well, piece, reasons),
        _legend(position.enemy),
    )
    heights = ", ".join(f"{each.landing.kind} {each.height}" for each in reasons)
    words = f"{_describe(well, piece)}. Lowest stack with each piece: {heights}"
    return Picture(*SIZE, sprites, words, score, CONTROLS)


def draw_well(well: Well, *pieces: Piece, rows: int = DEPTH) -> Picture:
    """The lowest `rows` of a well, with any pieces in it."""
    size, hidden = 16, DEPTH - rows
    layers = [(filled(well), STACK), *((cells(each), COLOURS[each.kind]) for each in pieces)]
    blocks = [
        block
        for shape, colour in layers
        for block in _blocks({(x, y - hidden) for x, y in shape if y >= hidden}, colour, size)
    ]
    words = _describe(well, pieces[0] if len(pieces) == 1 else None)
    return Picture(WIDTH * size, rows * size, (Sprite(0, 0, (*_pit(rows, size), *blocks)),), words)


def draw_shape(shape: Iterable[Cell], kind: str = "T") -> Picture:
    """Some cells in the box that a piece turns in, in the colour of a kind."""
    size, shape = 18, sorted(shape)
    box = _blocks([(x, y) for x in range(BOX) for y in range(BOX)], CARD, size)
    shapes = (
        Rect(0, 0, BOX * size, BOX * size, PIT, 3),
        *box,
        *_blocks(shape, COLOURS[kind], size),
    )
    return Picture(BOX * size, BOX * size, (Sprite(0, 0, shapes),), f"the cells {shape}")


def _pit(rows: int, size: int) -> list[Rect | Line]:
    width, depth, bar = WIDTH * size, rows * size, (BAR - DEPTH + rows) * size
    columns = [Line(((x, 0), (x, depth)), GRID) for x in range(size, width, size)]
    entry = [Rect(0, 0, width, bar, ENTRY), Rect(0, bar - 1, width, 2, ALARM)] if bar > 0 else []
    return [Rect(0, 0, width, depth, PIT), *columns, *entry]


def _blocks(shape: Iterable[Cell], colour: str, size: int) -> list[Rect]:
    return [
        Rect(x * size + 1, y * size + 1, size - 2, size - 2, colour, 3) for x, y in sorted(shape)
    ]


def _in_play(well: Well, piece: Piece, number: int) -> tuple[Sprite, Sprite]:
    colour = COLOURS[piece.kind]
    ghost = [
        Rect(x * CELL + 2, y * CELL + 2, CELL - 4, CELL - 4, None, 3, colour)
        for x, y in sorted(cells(dropped(well, piece)))
    ]
    blocks = _blocks(cells(piece._replace(x=0, y=0)), colour, CELL)
    corner = (MARGIN + piece.x * CELL, MARGIN + piece.y * CELL)
    return Sprite(MARGIN, MARGIN, tuple(ghost)), Sprite(*corner, tuple(blocks), f"piece {number}")


def _score(position: Position) -> Sprite:
    facts = {"LINES": position.lines, "PIECES": position.pieces, "ENEMY": position.enemy.name[:16]}
    labels = [
        Label(column * (CARD_WIDTH + GAP), y, text, size, colour, bold=True, anchor="start")
        for column, (title, fact) in enumerate(facts.items())
        for y, text, size, colour in [(6, title, 10, FAINT), (26, str(fact), 17, INK)]
    ]
    return Sprite(PANEL, MARGIN, tuple(labels))


def _ending() -> Sprite:
    words = (
        Label(0, 0, "Game over", 28, INK, bold=True),
        Label(0, 30, "A piece locked above the red bar.", 13, FAINT),
    )
    return Sprite((PANEL + SIZE[0] - MARGIN) / 2, SIZE[1] / 2, words, effect="appear")


def _panel(well: Well, piece: Piece, reasons: list[Prospect]) -> list[Sprite]:
    title = Label(0, 0, f"Why {piece.kind}? Your best with each piece:", 13, INK, anchor="start")
    stack = _silhouette(filled(well), STACK)
    cards = [_card(stack, each, each.landing.kind == piece.kind) for each in reasons]
    return [Sprite(PANEL, CARDS_TOP - 16, (title,)), *map(_placed, range(len(cards)), cards)]


def _legend(enemy: Enemy) -> Sprite:
    lines = enumerate(wrap(enemy.policy, 12))
    labels = [Label(2, 12 + 15 * row, line, 11, FAINT, anchor="start") for row, line in lines]
    return _placed(len(KINDS), tuple(labels))


def _placed(index: int, shapes: tuple[Rect | Label, ...]) -> Sprite:
    row, column = divmod(index, CARDS_ACROSS)
    return Sprite(
        PANEL + column * (CARD_WIDTH + GAP), CARDS_TOP + row * (CARD_HEIGHT + GAP), shapes
    )


def _card(stack: list[Rect], prospect: Prospect, dealt: bool) -> tuple[Rect | Label, ...]:
    kind, middle = prospect.landing.kind, CARD_WIDTH / 2
    remark = "can loop" if prospect.can_loop else f"clears {prospect.lines}" * bool(prospect.lines)
    return (
        Rect(0, 0, CARD_WIDTH, CARD_HEIGHT, CARD, 6, GOLD if dealt else None, 2),
        Label(middle, 13, f"{kind}{' · dealt' * dealt}", 13, COLOURS[kind], bold=True),
        _small(0, 0, WIDTH, DEPTH, PIT),
        *stack,
        *_silhouette(cells(prospect.landing), COLOURS[kind]),
        Label(middle, 36, remark, 11, GOLD),
        Label(middle, CARD_HEIGHT - 12, f"height {prospect.height}", 12, INK, bold=dealt),
    )


def _silhouette(shape: Iterable[Cell], colour: str) -> list[Rect]:
    """Small cells on a card. Neighbours in a column share a rectangle, to keep frames light."""
    streaks = groupby(enumerate(sorted(shape)), lambda item: (item[1][0], item[1][1] - item[0]))
    columns = [[cell for _, cell in streak] for _, streak in streaks]
    return [_small(*column[0], 1, len(column), colour) for column in columns]


def _small(x: int, y: int, across: int, down: int, colour: str) -> Rect:
    left, top = (CARD_WIDTH - WIDTH * SMALL_CELL) / 2, 25
    size = (across * SMALL_CELL, down * SMALL_CELL)
    return Rect(left + x * SMALL_CELL, top + y * SMALL_CELL, *size, colour)


def _describe(well: Well, piece: Piece | None) -> str:
    columns = [tuple(row & 1 << x for row in well) for x in range(WIDTH)]
    stack = f"A well with columns of height {' '.join(str(height(each)) for each in columns)}"
    if piece is None:
        return stack
    covered = ", ".join(f"column {x + 1} height {DEPTH - y}" for x, y in sorted(cells(piece)))
    return f"{stack}. The {piece.kind} piece covers {covered}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
