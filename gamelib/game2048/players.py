"""Computer players for 2048."""

from collections.abc import Callable

from gamelib.ai.players import FOR_ANY_GAME
from gamelib.core import Player
from gamelib.game2048.boards import Flick
from gamelib.game2048.rules import Action, State
from gamelib.game2048.searcher import FastExpectimax


class CornerPlayer(Player):
    """Keeps its large tiles in the bottom left corner, by flicking away only when it must."""

    name = "corner"
    PREFERENCE = (Flick.DOWN, Flick.LEFT, Flick.RIGHT, Flick.UP)

    def select(self, view: State) -> Action:
        return min(view.actions(), key=self.PREFERENCE.index)


class GreedyPlayer(Player):
    """Takes the flick that scores most right now."""

    name = "greedy"

    def select(self, view: State) -> Action:
        return max(view.actions(), key=lambda flick: view.apply(flick).score)


PLAYERS: dict[str, Callable[..., Player]] = {
    "human": FOR_ANY_GAME["human"],
    "random": FOR_ANY_GAME["random"],
    "corner": CornerPlayer,
    "greedy": GreedyPlayer,
    "expectimax": FastExpectimax,
}
