"""2048, by Gabriele Cirulli: slide the tiles, and merge equal ones."""

from gamelib.game2048.boards import (
    Flick,
    empty_board,
    flick,
    merges,
    move_left,
    rotate,
    rotate_right,
    slide_row,
)
from gamelib.game2048.display.diagrams import draw_steps
from gamelib.game2048.display.drawing import draw_board, draw_row
from gamelib.game2048.game import Game
from gamelib.game2048.rules import NewTile, State

__all__ = [
    "Flick",
    "Game",
    "NewTile",
    "State",
    "draw_board",
    "draw_row",
    "draw_steps",
    "empty_board",
    "flick",
    "merges",
    "move_left",
    "rotate",
    "rotate_right",
    "slide_row",
]
