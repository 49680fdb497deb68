"""A player that looks one move ahead, with weights that were bred rather than chosen."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from gamelib.ai.weights import load_weights
from gamelib.core import Player
from gamelib.hatetris.players.traits import Traits, as_weights, traits, weigh
from gamelib.hatetris.rules import Placement, Position
from gamelib.hatetris.well import Well, is_lost, lock

KIND = "hatetris.genetic"
SHIPPED = Path(__file__).with_name("genetic.json")


class Genetic(Player):
    """Takes the move whose traits weigh most. `weights` is six numbers, or a weights file."""

    name = "genetic"

    def __init__(self, weights: Sequence[float] | str | PathLike[str] = SHIPPED) -> None:
        if isinstance(weights, str | PathLike):
            weights = list(load_weights(weights, KIND, Traits._fields).values())
        self.weights = as_weights(weights)

    def select(self, view: Position) -> Placement:
        return min(view.actions(), key=lambda move: self._dislike(*lock(view.well, move.piece)))

    def _dislike(self, well: Well, lines: int) -> tuple[bool, float, Well]:
        # Wells compare from the top row down, so a tie goes to the lower stack.
        return is_lost(well), -weigh(traits(well, lines), self.weights), well
