"""Search and learning that know no particular game."""

from gamelib.ai.beam import beam_search
from gamelib.ai.evaluation import Evaluation, lead
from gamelib.ai.genetic import evolve
from gamelib.ai.players import AlphaBeta, Expectimax, Minimax
from gamelib.ai.search import alphabeta, expectimax, minimax

__all__ = [
    "AlphaBeta",
    "Evaluation",
    "Expectimax",
    "Minimax",
    "alphabeta",
    "beam_search",
    "evolve",
    "expectimax",
    "lead",
    "minimax",
]
