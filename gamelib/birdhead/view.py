"""What one seat knows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import cast

from gamelib import core
from gamelib.birdhead.actions import Action
from gamelib.birdhead.cards import DECK, Cards, without
from gamelib.birdhead.notation import read_action
from gamelib.birdhead.round import Showdown
from gamelib.birdhead.tableau import Tableau
from gamelib.birdhead.trick import Trick, legal_actions


@dataclass(frozen=True)
class View(core.View[Action]):
    """One hand, and what lies face up. Nothing here leads to another hand or the leftovers."""

    seat: int
    hand: Cards
    hand_sizes: tuple[int, ...]
    trick: Trick
    taken: tuple[Trick, ...]
    """This round's finished tricks."""
    penalties: tuple[Cards, ...]
    showdown: Showdown | None
    """How the latest round ended."""

    @property
    def to_beat(self) -> Cards:
        """The cards of the trick's latest Play. A leader has none to beat."""
        return self.trick.to_beat

    @property
    def shown(self) -> Cards:
        """Every card played or discarded in this round."""
        actions = chain.from_iterable(trick.actions for trick in (*self.taken, self.trick))
        return tuple(sorted(card for action in actions for card in action.cards))

    @property
    def unseen(self) -> Cards:
        """The cards that are in other hands or among the leftovers, with no telling which."""
        return without(DECK, chain(self.hand, self.shown, *self.penalties))

    def actions(self) -> tuple[Action, ...]:
        return legal_actions(self.hand, self.to_beat) if self.seat == self.trick.turn else ()

    def parse(self, text: str) -> Action:
        return read_action(text, self.hand, self.to_beat)

    def picture(self) -> core.Picture:
        return self.motion(())

    def motion(self, steps: Sequence[core.Step]) -> core.Picture:
        from gamelib.birdhead.display import drawing

        return drawing.table(self._tableau(), movers={step.before.turn for step in steps})

    def narrate(self, step: core.Step) -> str:
        from gamelib.birdhead.display import words

        after = cast(View, step.before.apply(step.action).view(self.seat))
        return words.narrate(step.before.turn, step.action, after._tableau())

    def __str__(self) -> str:
        from gamelib.birdhead.display import words

        return words.table(self._tableau())

    def _tableau(self) -> Tableau:
        public = self.trick, self.taken, self.penalties, self.showdown
        return Tableau(self.seat, {self.seat: self.hand}, self.hand_sizes, *public)
