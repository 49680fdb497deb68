"""Search and learning that know no particular game."""

from gamelib.ai.evaluation import Evaluation, lead
from gamelib.ai.players import AlphaBeta, Expectimax, Minimax
from gamelib.ai.search import alphabeta, expectimax, minimax

__all__ = [
    "AlphaBeta",
    "Evaluation",
    "Expectimax",
    "Minimax",
    "alphabeta",
    "expectimax",
    "lead",
    "minimax",
]
