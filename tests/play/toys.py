"""Small games and awkward players for the tests of lineups, records and the arena."""

from dataclasses import dataclass, replace

from gamelib.core import Human, Player, RandomPlayer, State
from gamelib.core.kit import Kit


@dataclass(frozen=True)
class Nim(State):
    """Take one or two sticks. Whoever takes the last one wins."""

    sticks: int = 7
    mover: int = 0

    @property
    def turn(self):
        return self.mover

    def actions(self):
        return [take for take in (1, 2) if take <= self.sticks]

    def apply(self, action):
        return replace(self, sticks=self.sticks - action, mover=1 - self.mover)

    def scores(self):
        return [int(self.sticks == 0 and seat != self.mover) for seat in (0, 1)]


class Endless(Nim):
    def apply(self, action):
        return replace(self, mover=1 - self.mover)


class Perfect(Player):
    def select(self, view):
        return view.sticks % 3 or 1


def kit(**players):
    registry = {"human": Human, "random": RandomPlayer, "perfect": Perfect, **players}
    return Kit("nim", "Nim", lambda _: Nim(), range(2, 3), registry, ("human", "perfect"))
