"""A position as one line of text: 64 marks from a1 to h8, a space, and the side to move."""

import unicodedata

import numpy as np

from gamelib.core import UnreadableError
from gamelib.reversi.board import EMPTY, MARKS, SIZE, Colour, Grid

DISCS = {mark: colour for colour, mark in MARKS.items()}

# What word processors and web pages put in place of plain marks.
LOOKALIKES = str.maketrans(
    {"—": "--", "–": "-", "−": "-", "‐": "-", "“": '"', "”": '"'}
    | dict.fromkeys("\u200b\u200e\u200f\ufeff\x1a", "")
)


def plain(text: str) -> str:
    """The text as it was meant, without curly quotes, long dashes or wide letters."""
    return unicodedata.normalize("NFKC", text).translate(LOOKALIKES)


def read_position(text: str) -> tuple[Grid, Colour]:
    """The board and the side to move. Letter case, spacing and a `; comment` do not matter."""
    marks = "".join(plain(text).partition(";")[0].upper().split())
    if strays := [mark for mark in marks if mark not in DISCS]:
        raise UnreadableError(f"a position is written with X, O and -, not {strays[0]!r}")
    if len(marks) != SIZE * SIZE + 1:
        raise UnreadableError(
            f"a position is 64 squares and the side to move, 65 marks in all, not {len(marks)}"
        )
    *discs, due = (DISCS[mark] for mark in marks)
    if due == EMPTY:
        raise UnreadableError("a position ends with the side to move, X or O")
    return np.array(discs, dtype=np.int8).reshape(SIZE, SIZE), due


def write_position(board: Grid, due: Colour) -> str:
    """The text that `read_position` reads."""
    return "".join(MARKS[disc] for disc in board.flatten().tolist()) + f" {MARKS[due]}"
