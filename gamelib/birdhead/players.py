"""BirdHead's computer players, and the registry that names them."""

from collections.abc import Callable, Mapping
from pathlib import Path

from gamelib.ai.montecarlo import MonteCarlo
from gamelib.ai.sarsa import Sarsa, Study
from gamelib.ai.weights import load_weights, save_weights
from gamelib.birdhead.actions import Action, Play
from gamelib.birdhead.cards import Cards
from gamelib.birdhead.facts import features
from gamelib.birdhead.guessing import guess
from gamelib.birdhead.view import View
from gamelib.core import Human, Player, RandomPlayer

WEIGHTS_KIND = "birdhead.sarsa"
SHIPPED_WEIGHTS = Path(__file__).with_name("sarsa.json")


class GreedyPlayer(Player):
    """Leads its biggest set, and follows with its strongest cards if they can be played."""

    name = "greedy"

    def select(self, view: View) -> Action:
        return max(view.actions(), key=_force)


def _force(action: Action) -> tuple[bool, int, Cards]:
    return isinstance(action, Play), len(action.cards), action.cards


class MonteCarloPlayer(MonteCarlo):
    """Guesses the other hands, and plays each action out as if everyone were greedy."""

    def __init__(self, guesses: int = 400) -> None:
        super().__init__(guesses, guess, GreedyPlayer())

    def worths(self, view: View) -> list[float]:  # type: ignore[override]  # BirdHead's only
        from gamelib.birdhead import fast

        deals = fast.guess_hands(view, self.guesses, self.rng.getrandbits(64))
        paid = sum(view.penalties[view.seat])
        return [-(paid + points) for points in fast.mean_minus_points(view, deals)]


class SarsaPlayer(Sarsa):
    """Values each action by the hand that it leaves. Given a `study`, it learns as it plays."""

    def __init__(
        self, weights: Mapping[str, float] | None = None, study: Study | None = None
    ) -> None:
        super().__init__(features, weights, study)

    @classmethod
    def load(cls, weights: str | Path = SHIPPED_WEIGHTS) -> "SarsaPlayer":
        """A player that has finished learning, from a file that `save` wrote."""
        return cls(load_weights(weights, WEIGHTS_KIND))

    def save(self, path: str | Path, note: str = "") -> None:
        """Write the weights to a file."""
        save_weights(path, WEIGHTS_KIND, dict(sorted(self.weights.items())), note=note)

    def reward(self, minus_points: float) -> float:
        return -minus_points


PLAYERS: dict[str, Callable[..., Player]] = {
    "human": Human,
    "random": RandomPlayer,
    "greedy": GreedyPlayer,
    "montecarlo": MonteCarloPlayer,
    "sarsa": SarsaPlayer.load,
}
