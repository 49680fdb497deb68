"""What chapter 15 hands out: a drawing of Connect Four, and the original on a board."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from gamelib.core import Circle, Control, Label, Picture, Rect, Sprite, State
from gamelib.originals import connect_four as original

if TYPE_CHECKING:
    from gamelib.ui.board import Board

CELL, RIM = 46, 10
FRAME, CLEAR, WHITE = "#2456b3", "#00000000", "#ffffff"
FACES = {
    ".": (Circle(0, 0, 18, "#13306b"),),
    "X": (Circle(0, 0, 19, "#e0453a"), Label(0, 0, "X", 18, WHITE, bold=True)),
    "O": (Circle(0, 0, 19, "#f6c633"), Label(0, 0, "O", 18, "#5c4400", bold=True)),
}


def draw_discs(rows: Sequence[str], open_columns: Sequence[int] = ()) -> Picture:
    """A board of any size, top row first. Each of `open_columns` takes a click or its number."""
    columns = range(1, len(rows[0]) + 1)
    width, height = CELL * len(columns) + 2 * RIM, CELL * len(rows) + 4 * RIM
    frame = Sprite(0, 0, (Rect(0, 0, width, height, FRAME, radius=12),))
    numbers = [Sprite(_middle(c), 16, (Label(0, 0, str(c), 14, WHITE),)) for c in columns]
    discs = [
        Sprite(_middle(column), _middle(row) + 2 * RIM, FACES[mark])
        for row, marks in enumerate(rows, start=1)
        for column, mark in enumerate(marks, start=1)
    ]
    slot = (Rect(-CELL / 2, 0, CELL, height, CLEAR, radius=12),)
    slots = [Sprite(_middle(c), 0, slot, label=f"column {c}", command=str(c)) for c in open_columns]
    keys = tuple(Control(str(c), str(c), keys=(str(c),)) for c in open_columns)
    sprites = (frame, *numbers, *discs, *slots)
    return Picture(width, height, sprites, " / ".join(rows), controls=keys)


def _middle(place: int) -> float:
    return RIM + CELL * (place - 0.5)


@dataclass(frozen=True)
class Original(State[int]):
    """The original's `play`, as a board wants to see it."""

    moves: tuple[int, ...] = ()

    @cached_property
    def _played(self) -> tuple[list[str], str]:
        return original.play(list(self.moves))

    @property
    def turn(self) -> int:
        return len(self.moves) % 2

    def actions(self) -> list[int]:
        rows, result = self._played
        gaps = [column for column, mark in enumerate(rows[0], start=1) if mark == "."]
        return gaps if result == "playing" else []

    def apply(self, action: int) -> "Original":
        self.validate(action)
        return Original((*self.moves, action))

    def scores(self) -> list[int]:
        _, result = self._played
        return [int(result == mark) for mark in "XO"]

    def seat_name(self, seat: int) -> str:
        return "XO"[seat]

    def picture(self) -> Picture:
        rows, _ = self._played
        return draw_discs(rows, self.actions())


def original_board(seed: int | None = None) -> "Board":
    """The original, against a computer that looks two moves ahead."""
    from gamelib.ui.board import Board

    return Board(Original(), "human", "alphabeta:depth=2", seed=seed)
