"""Reversi as a picture, and as text for the terminal."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from gamelib.core import Circle, Label, Picture, Rect, Sprite, Step
from gamelib.reversi.board import BLACK, COLUMNS, EMPTY, MARKS, NAMES, WHITE, Colour, Grid, Square

if TYPE_CHECKING:
    from gamelib.reversi.rules import State

CELL = 44
RIM = 24
BAR = 34
FRAME, FELT, GROOVE = "#16382a", "#23804f", "#175c38"
CHALK, AMBER, RED = "#e3f1e7", "#ffb020", "#e8492e"
FACES = {BLACK: ("#17191c", "#000000"), WHITE: ("#f7f5ee", "#c9c5b8")}


def diagram(
    board: ArrayLike,
    hints: Mapping[tuple[int, int], object] | None = None,
    marked: Collection[tuple[int, int]] = (),
    *,
    cell: float = 30,
) -> Picture:
    """A board of any size up to 8×8, with a label on each of `hints` and a ring on `marked`."""
    discs = np.asarray(board)
    labels = {Square(*place): label for place, label in (hints or {}).items()}
    rings = [Square(*place) for place in marked]
    sprites = (
        _felt(discs, cell),
        *(_disc(square, discs[square], cell) for square in _occupied(discs)),
        *(_hint(square, label, cell) for square, label in labels.items()),
        *(_ring(square, cell) for square in rings),
    )
    height, width = (2 * RIM + cell * count for count in discs.shape)
    return Picture(width, height, sprites, _in_words(discs, labels, rings))


def table(state: State, steps: Sequence[Step] = ()) -> Picture:
    """The game as its players see it, with the last of `steps` marked and its discs flipping."""
    side = 2 * RIM + CELL * len(state.board)
    sprites = (
        Sprite(0, 0, (Rect(0, 0, side, side + BAR, FRAME, radius=10),)),
        _felt(state.board, CELL),
        *(_landing(square, state, steps) for square in _occupied(state.board)),
        *(_choice(square, count) for square, count in state.hints.items()),
        *(_dot(Square(*step.action)) for step in steps[-1:]),
        _tally(state, BLACK, RIM, side - 6),
        _tally(state, WHITE, side - RIM - 140, side - 6),
    )
    last = "".join(f"Last move {Square(*step.action)}. " for step in steps[-1:])
    words = f"{last}{_in_words(state.board, state.hints, ())} {state.status}."
    return Picture(side, side + BAR, sprites, words, state.status)


def text(state: State) -> str:
    """The board in letters. A number is a legal square, and says how many discs it flips."""
    cells = np.array([[MARKS[disc] for disc in row] for row in state.board], dtype=object)
    for square, count in state.hints.items():
        cells[square] = count
    rows = [(" ", COLUMNS), *enumerate(cells, start=1)]
    lines = [f"{name}{''.join(f'{cell:>3}' for cell in row)}" for name, row in rows]
    black, white = state.scores()
    choices = [f"{square} flips {count}" for square, count in state.hints.items()]
    menu = [", ".join(choices[first : first + 6]) for first in range(0, len(choices), 6)]
    return "\n".join([*lines, f"Black (X) {black}, White (O) {white}", state.status, *menu])


def _occupied(board: Grid) -> list[Square]:
    return [Square(*place) for place in np.argwhere(board != EMPTY).tolist()]


def _centre(square: Square, cell: float) -> tuple[float, float]:
    return RIM + cell * (square.column + 0.5), RIM + cell * (square.row + 0.5)


def _felt(board: Grid, cell: float) -> Sprite:
    rows, columns = board.shape
    width, height = cell * columns, cell * rows
    shapes: tuple[Rect | Label, ...] = (
        Rect(-RIM, -RIM, width + 2 * RIM, height + 2 * RIM, FRAME, radius=10),
        Rect(0, 0, width, height, FELT),
        *(Rect(0, cell * row - 0.5, width, 1, GROOVE) for row in range(1, rows)),
        *(Rect(cell * column - 0.5, 0, 1, height, GROOVE) for column in range(1, columns)),
        *(Label(-RIM / 2, cell * (row + 0.5), str(row + 1), 13, CHALK) for row in range(rows)),
        *(Label(cell * (at + 0.5), -RIM / 2, COLUMNS[at], 13, CHALK) for at in range(columns)),
    )
    return Sprite(RIM, RIM, shapes)


def _disc(square: Square, colour: Colour, cell: float) -> Sprite:
    shadow = Circle(0.5, 1.5, cell * 0.41, GROOVE)
    return Sprite(*_centre(square, cell), (shadow, Circle(0, 0, cell * 0.4, *FACES[colour])))


def _landing(square: Square, state: State, steps: Sequence[Step]) -> Sprite:
    """A disc, which drops in or turns over if the last step changed its square."""
    disc = replace(_disc(square, state.board[square], CELL), key=f"disc {square}")
    before = steps[-1].before if steps else state
    was = getattr(before, "board", state.board)[square]
    if was == state.board[square]:
        return disc
    return replace(disc, effect="appear" if was == EMPTY else "flip")


def _hint(square: Square, label: object, cell: float) -> Sprite:
    shapes = (
        # The felt under the number makes the whole square a target for a click.
        Rect(1 - cell / 2, 1 - cell / 2, cell - 2, cell - 2, FELT),
        Circle(0, 0, cell * 0.3, GROOVE),
        Label(0, 0, str(label), cell * 0.4, CHALK, bold=True),
    )
    return Sprite(*_centre(square, cell), shapes)


def _choice(square: Square, count: int) -> Sprite:
    hint = _hint(square, count, CELL)
    return replace(hint, command=str(square), label=f"{square}, flips {count}")


def _ring(square: Square, cell: float) -> Sprite:
    return Sprite(*_centre(square, cell), (Circle(0, 0, cell * 0.42, None, AMBER, 3),))


def _dot(square: Square) -> Sprite:
    return Sprite(*_centre(square, CELL), (Circle(0, 0, 5, RED),), key=f"last {square}")


def _tally(state: State, colour: Colour, x: float, y: float) -> Sprite:
    to_move = colour == state.colour and not state.is_over
    shapes = (
        Rect(0, 0, 140, 30, GROOVE, 15, AMBER if to_move else None, 2),
        Circle(17, 15, 9, *FACES[colour]),
        Label(34, 15, NAMES[colour], 15, CHALK, bold=to_move, anchor="start"),
        Label(126, 15, str(state.count(colour)), 17, CHALK, bold=True, anchor="end"),
    )
    return Sprite(x, y, shapes)


def _in_words(board: Grid, hints: Mapping[Square, object], marked: Sequence[Square]) -> str:
    occupied = _occupied(board)
    groups: dict[str, Sequence[object]] = {
        "Black": [square for square in occupied if board[square] == BLACK],
        "White": [square for square in occupied if board[square] == WHITE],
        "Hints": [f"{square} ({label})" for square, label in hints.items()],
        "Marked": marked,
    }
    parts = [f"{name}: {' '.join(map(str, items))}." for name, items in groups.items() if items]
    return " ".join(parts) or "An empty board."
