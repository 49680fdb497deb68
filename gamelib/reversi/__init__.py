"""Reversi, by Lewis Waterman and John Mollett, with the opening of Goro Hasegawa's Othello."""

from gamelib.reversi.board import BLACK, EMPTY, WHITE, Square
from gamelib.reversi.display.drawing import diagram
from gamelib.reversi.notation import read_games, write_game
from gamelib.reversi.players import PLAYERS, PriorityPlayer
from gamelib.reversi.rules import State

__all__ = [
    "BLACK",
    "EMPTY",
    "PLAYERS",
    "WHITE",
    "PriorityPlayer",
    "Square",
    "State",
    "diagram",
    "read_games",
    "write_game",
]
