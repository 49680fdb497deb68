"""The player of chapter 9, which the others are measured against."""

from gamelib.birdhead.actions import Action
from gamelib.birdhead.cards import Cards
from gamelib.birdhead.view import View
from gamelib.core import Player


class GreedyPlayer(Player):
    """Leads its biggest set, and follows with its strongest cards if they can be played."""

    name = "greedy"

    def select(self, view: View) -> Action:
        return max(view.actions(), key=_force)


def _force(action: Action) -> tuple[int, Cards]:
    # A Discard is the hand's weakest cards, so any Play outranks it.
    return len(action.cards), action.cards
