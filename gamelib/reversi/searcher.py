"""The player that looks ahead, on the fast engine."""

from gamelib.ai.players import checked_depth
from gamelib.core import GameError, Player
from gamelib.reversi.board import EMPTY, Square
from gamelib.reversi.rules import State

DEEPEST = 12
MOST_EXACT = 24


class FastAlphaBeta(Player):
    """Looks `depth` moves ahead, and plays perfectly once only `exact` squares are empty."""

    name = "alphabeta"

    def __init__(self, depth: int = 4, exact: int = 0) -> None:
        if exact not in range(MOST_EXACT + 1):
            raise GameError(f"exact must be a whole number from 0 to {MOST_EXACT}, not {exact!r}")
        self.depth = checked_depth(depth, DEEPEST)
        self.exact = exact

    def select(self, view: State) -> Square:
        # Imported here, so that only those who play against it wait for the compiler.
        from gamelib.reversi.fast import bitboards, search, solver

        moves = self.rng.sample(view.actions(), len(view.actions()))
        if view.count(EMPTY) <= self.exact:
            return solver.solve(State(view.board, view.colour)).move or moves[0]
        return search.best_move(*bitboards.sides(view), moves, self.depth)
