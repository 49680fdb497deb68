"""Reversi's players. A level is not a class: it is one player holding a way to rate squares."""

from collections.abc import Callable
from typing import Final

from gamelib.ai.players import FOR_ANY_GAME
from gamelib.core import Player
from gamelib.reversi.board import Square
from gamelib.reversi.rules import State
from gamelib.reversi.searcher import FastAlphaBeta

Priority = Callable[[State, Square], float]

CORNERS: Final = frozenset({(0, 0), (0, 7), (7, 0), (7, 7)})
WORTH: Final = (
    (9, 4, 5, 5, 5, 5, 4, 9),
    (4, 0, 3, 3, 3, 3, 0, 4),
    (5, 3, 4, 4, 4, 4, 3, 5),
    (5, 3, 4, 4, 4, 4, 3, 5),
    (5, 3, 4, 4, 4, 4, 3, 5),
    (5, 3, 4, 4, 4, 4, 3, 5),
    (4, 0, 3, 3, 3, 3, 0, 4),
    (9, 4, 5, 5, 5, 5, 4, 9),
)


class PriorityPlayer(Player):
    """Takes the legal square that `priority(state, square)` rates highest. Luck breaks ties."""

    def __init__(self, name: str, priority: Priority) -> None:
        self.name = name
        self.priority = priority

    def select(self, view: State) -> Square:
        ratings = {square: self.priority(view, square) for square in view.actions()}
        best = max(ratings.values())
        return self.rng.choice([square for square, rating in ratings.items() if rating == best])


def shun_corners(state: State, square: Square) -> int:
    """Anything but a corner, which is the best square there is."""
    return 0 if square in CORNERS else 1


def prize_corners(state: State, square: Square) -> int:
    """Corners first, then edges, and last the squares that open the way to a corner."""
    return WORTH[square.row][square.column]


PLAYERS: dict[str, Callable[..., Player]] = {
    "human": FOR_ANY_GAME["human"],
    "random": FOR_ANY_GAME["random"],
    "easy": lambda: PriorityPlayer("easy", shun_corners),
    "hard": lambda: PriorityPlayer("hard", prize_corners),
    "alphabeta": FastAlphaBeta,
}
