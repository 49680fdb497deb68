"""What a seat gets to know about a draw."""

from typing import Any, NamedTuple

from gamelib.core import Step
from gamelib.oldmaid.actions import Reveal
from gamelib.oldmaid.cards import Card, Hand


class Draw(NamedTuple):
    """One card changing hands. `card` is `None` for those who did not see its face."""

    drawer: int
    giver: int
    place: int
    card: Card | None
    pair: Hand
    gone: tuple[int, ...]
    """The seats that this draw put out of the game."""


def draw_in(step: Step, seat: int | None) -> Draw | None:
    """The draw that `step` completed, if any, as `seat` saw it."""
    if not isinstance(step.action, Reveal):
        return None
    before: Any = step.before
    after, card = before.apply(step.action), step.action.card
    pair = after.last_pair if card in after.last_pair else ()
    is_seen = pair or seat in (before.drawer, before.giver, None)
    gone = after.out[len(before.out) :]
    return Draw(before.drawer, before.giver, before.picked, card if is_seen else None, pair, gone)
