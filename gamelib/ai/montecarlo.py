"""Monte Carlo: when you cannot work out what an action is worth, try it many times."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from gamelib.core import CHANCE, GameError, Player, RandomPlayer, State, View

__all__ = ["MonteCarlo", "play_out"]

Guess = Callable[[Any, Random], State[Any]]
"""From a view, to one of the states that could lie behind it."""

MOST_GUESSES = 100_000


def play_out(state: State[Any], policy: Player) -> State[Any]:
    """Let `policy` act for every seat until there is a result: the end of a round or a game."""
    while state.feedback() is None:
        if state.turn == CHANCE:
            state = state.apply(state.roll(policy.rng))
        else:
            state = state.apply(policy.select(state.view(state.turn)))
    return state


def no_secrets(view: View[Any], rng: Random) -> State[Any]:
    """Where nothing is hidden, the view is the state, and there is nothing to guess."""
    if not isinstance(view, State):
        raise GameError("this game has secrets, so MonteCarlo needs a way to guess them")
    return view


class MonteCarlo(Player):
    """Guesses what it cannot see, plays each action out, and takes the one that scored most."""

    name = "montecarlo"

    def __init__(
        self, guesses: int = 30, guess: Guess = no_secrets, policy: Player | None = None
    ) -> None:
        if not 1 <= guesses <= MOST_GUESSES:
            raise GameError(f"guesses must be from 1 to {MOST_GUESSES:,}, not {guesses}")
        self.guesses, self.guess, self.policy = guesses, guess, policy or RandomPlayer()

    def select(self, view: View[Any]) -> Any:
        actions = view.actions()
        if len(actions) == 1:
            return actions[0]
        worths = self.worths(view)
        return actions[worths.index(max(worths))]

    def worths(self, view: View[Any]) -> list[float]:
        """The mean score that each of `view.actions()` leads to."""
        self.policy.rng.seed(self.rng.getrandbits(64))
        # Every action meets the same guesses, so a lucky guess favours none of them.
        states = [self.guess(view, self.rng) for _ in range(self.guesses)]
        return [self._mean_score(action, states) for action in view.actions()]

    def _mean_score(self, action: Any, states: Sequence[State[Any]]) -> float:
        seat = states[0].turn
        ends = (play_out(state.apply(action), self.policy) for state in states)
        return sum(end.scores()[seat] for end in ends) / len(states)
