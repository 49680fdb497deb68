"""Who chooses the next piece.

An enemy is a value, like a state. Dealing returns the enemy that will deal next, with whatever it
now remembers, so undo and search never have to put a memory back.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import repeat
from typing import ClassVar

from rpds import HashTrieMap

from gamelib.core import GameError
from gamelib.hatetris.pieces import KINDS, Kind
from gamelib.hatetris.search import Search, outcomes
from gamelib.hatetris.well import Well, height

OPPOSITE = {"S": "Z", "Z": "S"}


class Enemy(ABC):
    """A way of choosing pieces. A subclass needs only `deal`."""

    policy: ClassVar[str] = ""
    """How it chooses, in a sentence for the board."""

    @property
    def name(self) -> str:
        """What boards call this enemy."""
        return type(self).__name__.lower()

    @abstractmethod
    def deal(self, well: Well) -> tuple[Kind, Enemy]:
        """The kind of the next piece, and the enemy as it is after dealing it."""

    def repeats(self, wells: Collection[Well]) -> int:
        """How often the player has been in the most familiar of these wells, if it keeps count."""
        return 0


@dataclass(frozen=True)
class Mild(Enemy):
    """Deals the piece whose best outcome is the highest stack. It can be led in circles."""

    policy = "The enemy deals the first piece whose best is highest."
    search: Search = field(default=outcomes, compare=False, repr=False, kw_only=True)

    def deal(self, well: Well) -> tuple[Kind, Enemy]:
        return min(KINDS, key=lambda kind: self._kindness(well, kind)), self

    def _kindness(self, well: Well, kind: Kind) -> tuple[int, int]:
        wells = self.search(well, kind)
        # Wells compare from the top row down, so the least is one with the lowest stack.
        return self.repeats(wells), -height(min(wells))


class Visits:
    """How often each well has come up. It never changes: `add` returns a new count.

    Every state of a game holds one. A dict copied for each would come to gigabytes over a record
    game, whereas a trie shares all but a few nodes with the trie that it grew from.
    """

    def __init__(self, counts: Mapping[Well, int] | None = None) -> None:
        self._counts: HashTrieMap[Well, int] = HashTrieMap.convert(counts or {})

    def add(self, well: Well) -> Visits:
        """The counts after one more visit to `well`."""
        return Visits(self._counts.insert(well, self._counts.get(well, 0) + 1))

    def most(self, wells: Iterable[Well]) -> int:
        """The largest count among `wells`."""
        return max(map(self._counts.get, wells, repeat(0)))

    def __contains__(self, well: Well) -> bool:
        return well in self._counts

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Visits) and self._counts == other._counts

    def __hash__(self) -> int:
        return len(self._counts)

    def __repr__(self) -> str:
        return f"Visits({dict(sorted(self._counts.items()))})"


@dataclass(frozen=True)
class Hatetris(Mild):
    """Like `Mild`, but first of all it avoids pieces that could bring an earlier well back."""

    policy = "Of pieces that cannot loop, the enemy deals the first whose best is highest."
    visits: Visits = field(default_factory=Visits)

    def deal(self, well: Well) -> tuple[Kind, Enemy]:
        return Mild.deal(replace(self, visits=self.visits.add(well)), well)

    def repeats(self, wells: Collection[Well]) -> int:
        return self.visits.most(wells)


@dataclass(frozen=True)
class Lovetris(Enemy):
    """Deals nothing but I."""

    policy = "This enemy always deals I."

    def deal(self, well: Well) -> tuple[Kind, Enemy]:
        return "I", self


@dataclass(frozen=True)
class Burgiel(Enemy):
    """Deals S and Z in turn."""

    policy = "This enemy deals S and Z in turn."
    kind: Kind = "S"

    def deal(self, well: Well) -> tuple[Kind, Enemy]:
        return self.kind, Burgiel(OPPOSITE[self.kind])


@dataclass(frozen=True)
class Brzustowski(Enemy):
    """Deals S until a well comes back, then Z until a well comes back, and so on."""

    policy = "This enemy swaps S and Z when a well comes back."
    kind: Kind = "S"
    visits: Visits = field(default_factory=Visits)
    will_switch: bool = False

    def deal(self, well: Well) -> tuple[Kind, Enemy]:
        if self.will_switch:
            return OPPOSITE[self.kind], Brzustowski(OPPOSITE[self.kind])
        return self.kind, Brzustowski(self.kind, self.visits.add(well), well in self.visits)


@dataclass(frozen=True)
class Custom(Enemy):
    """An enemy with no memory, made from any function from a well to a kind."""

    choose: Callable[[Well], Kind]

    @property
    def name(self) -> str:
        return getattr(self.choose, "__name__", "custom")

    def deal(self, well: Well) -> tuple[Kind, Enemy]:
        return self.choose(well), self


ENEMIES = {
    enemy.name: enemy for enemy in (Hatetris(), Mild(), Lovetris(), Burgiel(), Brzustowski())
}

AnyEnemy = str | Enemy | type[Enemy] | Callable[[Well], Kind]


def find_enemy(enemy: AnyEnemy) -> Enemy:
    """The enemy that a name, a class or a function stands for."""
    match enemy:
        case Enemy():
            return enemy
        case str() if enemy.strip().lower() in ENEMIES:
            return ENEMIES[enemy.strip().lower()]
        case type():
            return find_enemy(enemy())
        case _ if callable(enemy):
            return Custom(enemy)
    raise GameError(f"there is no enemy {enemy!r}; choose from {', '.join(ENEMIES)}")
