"""Who can play HATETRIS."""

from collections.abc import Callable

from gamelib.core import Human, Player, RandomPlayer
from gamelib.hatetris.players.genetic import Genetic
from gamelib.hatetris.rules import Placement, Position
from gamelib.hatetris.well import lock


class Lowest(Player):
    """Puts each piece where it leaves the stack lowest, and thinks of nothing else."""

    name = "lowest"

    def select(self, view: Position) -> Placement:
        # Wells compare from the top row down, so the least is one with the lowest stack.
        return min(view.actions(), key=lambda placement: lock(view.well, placement.piece))


PLAYERS: dict[str, Callable[..., Player]] = {
    "human": Human,
    "random": RandomPlayer,
    "lowest": Lowest,
    "genetic": Genetic,
}
