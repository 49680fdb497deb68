"""Old Maid as one seat sees it: its own cards, and only the backs of everyone else's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gamelib.core import Picture, Step
from gamelib.core import View as AnyView
from gamelib.oldmaid.actions import Action, Pick, Reveal, parse
from gamelib.oldmaid.tableau import Draw, Tableau


@dataclass(frozen=True)
class View(Tableau, AnyView[Action]):
    """What a player is handed: the table from its seat, and the cards that it may pick."""

    def actions(self) -> Sequence[Action]:
        return [Pick(place) for place in self.pickable]

    def parse(self, text: str) -> Action:
        return parse(text)

    def picture(self) -> Picture:
        return self.motion([])

    def motion(self, steps: Sequence[Step]) -> Picture:
        from gamelib.oldmaid.display import drawing

        return drawing.draw_table(self, _draw_in(steps[-1], self.seat) if steps else None)

    def narrate(self, step: Step) -> str:
        from gamelib.oldmaid.display import words

        draw = _draw_in(step, self.seat)
        return words.report(draw, self.seat) if draw else ""

    def __str__(self) -> str:
        from gamelib.oldmaid.display import words

        return words.table(self)


def _draw_in(step: Step, seat: int | None) -> Draw | None:
    """The draw that `step` completed, if any, as `seat` saw it."""
    if not isinstance(step.action, Reveal):
        return None
    before: Any = step.before
    after, card = before.apply(step.action), step.action.card
    pair = after.last_pair if card in after.last_pair else ()
    is_seen = pair or seat in (before.drawer, before.giver, None)
    gone = after.out[len(before.out) :]
    return Draw(before.drawer, before.giver, before.picked, card if is_seen else None, pair, gone)
