"""Old Maid as one seat sees it: its own cards, and only the backs of everyone else's."""

from collections.abc import Sequence
from dataclasses import dataclass

from gamelib.core import Picture, Step
from gamelib.core import View as AnyView
from gamelib.oldmaid.actions import Action, Pick, parse
from gamelib.oldmaid.cards import Card, Hand
from gamelib.oldmaid.display import drawing, words
from gamelib.oldmaid.display.news import draw_in


@dataclass(frozen=True)
class View(AnyView[Action]):
    """The table from `seat`, or from above if that is `None`. A face-down card is `None`."""

    seat: int | None
    hands: tuple[tuple[Card | None, ...], ...]
    drawer: int
    giver: int
    ranking: tuple[int, ...]
    picked: int | None
    last_pair: Hand

    @property
    def is_over(self) -> bool:
        """Whether everyone has a place in the ranking."""
        return len(self.ranking) == len(self.hands)

    def actions(self) -> Sequence[Action]:
        if self.is_over or self.seat != self.drawer or self.picked is not None:
            return []
        return [Pick(place + 1) for place in range(len(self.hands[self.giver]))]

    def parse(self, text: str) -> Action:
        return parse(text)

    def picture(self) -> Picture:
        return self.motion([])

    def motion(self, steps: Sequence[Step]) -> Picture:
        return drawing.draw_table(self, draw_in(steps[-1], self.seat) if steps else None)

    def narrate(self, step: Step) -> str:
        draw = draw_in(step, self.seat)
        return words.report(draw, self.seat) if draw else ""

    def __str__(self) -> str:
        return words.table(self)
