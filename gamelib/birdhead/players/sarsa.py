"""The player that learns, and the facts about an action that it learns weights for."""

from collections.abc import Mapping
from pathlib import Path

from gamelib.ai.sarsa import Sarsa, Study
from gamelib.ai.weights import load_weights, save_weights
from gamelib.birdhead.actions import Action, Play
from gamelib.birdhead.cards import without
from gamelib.birdhead.view import View

WEIGHTS_KIND = "birdhead.sarsa"
SHIPPED_WEIGHTS = Path(__file__).with_name("sarsa.json")


def features(view: View, action: Action) -> list[str]:
    """What `action` leaves in the hand, and its chance of taking the trick."""
    kept = without(view.hand, action.cards)
    left = len(kept)
    strength = action.cards[0] if isinstance(action, Play) else 0
    return [
        f"{left} left",
        f"weakest {kept[0]}",
        *(f"{left} left, card {place} is {card}" for place, card in enumerate(kept)),
        f"{left} left, set of {max(map(kept.count, kept))}",
        f"{left} left, plays {strength}",
        f"plays {len(action.cards)} from {strength} after {len(view.trick.actions)}",
    ]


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
