"""The facts about an action that the Sarsa player learns weights for."""

from gamelib.birdhead.actions import Action, Play
from gamelib.birdhead.cards import without
from gamelib.birdhead.view import View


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
