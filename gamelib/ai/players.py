"""Players that can sit at any game."""

from abc import abstractmethod
from collections.abc import Callable
from math import inf
from typing import Any

from gamelib.ai.evaluation import Evaluation, lead
from gamelib.ai.search import alphabeta, expectimax, minimax
from gamelib.core import GameError, Human, Player, RandomPlayer, State, View

DEEPEST = 100
"""Far past what any search finishes, and short of Python's limit on recursion."""


def checked_depth(depth: int, deepest: int = DEEPEST) -> int:
    """`depth`, if it is a number of moves that a search can look ahead."""
    if type(depth) is not int or not 1 <= depth <= deepest:
        raise GameError(f"depth must be a whole number from 1 to {deepest}, not {depth!r}")
    return depth


class Searcher(Player):
    """Takes the action that is worth most `depth` moves on. Luck settles a tie."""

    def __init__(self, depth: int = 4, evaluate: Evaluation = lead) -> None:
        if not callable(evaluate):
            raise GameError(f"evaluate must be a function of a state and a seat, not {evaluate!r}")
        self.depth = checked_depth(depth)
        self.evaluate = evaluate

    def select(self, view: View[Any]) -> Any:
        if not isinstance(view, State):
            raise GameError(f"{self.name} needs to see the whole game, and this one has secrets")
        actions = self.rng.sample(view.actions(), len(view.actions()))
        best, most = actions[0], -inf
        for action in actions:
            value = self.worth(view.apply(action), view.turn, most)
            if value > most:
                best, most = action, value
        return best

    @abstractmethod
    def worth(self, after: State[Any], seat: int, to_beat: float) -> float:
        """What the state after a move is worth. At `to_beat` or below, it need not be exact."""


class Minimax(Searcher):
    """Looks at every line of play."""

    name = "minimax"

    def worth(self, after: State[Any], seat: int, to_beat: float) -> float:
        return minimax(after, seat, self.depth - 1, self.evaluate)


class AlphaBeta(Searcher):
    """Plays as `Minimax` does, in a fraction of the time."""

    name = "alphabeta"

    def worth(self, after: State[Any], seat: int, to_beat: float) -> float:
        return alphabeta(after, seat, self.depth - 1, self.evaluate, alpha=to_beat)


class Expectimax(Searcher):
    """Weighs what luck may do. Luck has many moves, so it looks less far by default."""

    name = "expectimax"

    def __init__(self, depth: int = 2, evaluate: Evaluation = lead) -> None:
        super().__init__(depth, evaluate)

    def worth(self, after: State[Any], seat: int, to_beat: float) -> float:
        return expectimax(after, seat, self.depth - 1, self.evaluate)


FOR_ANY_GAME: dict[str, Callable[..., Player]] = {
    "human": Human,
    "random": RandomPlayer,
    "minimax": Minimax,
    "alphabeta": AlphaBeta,
    "expectimax": Expectimax,
}
