"""An enemy's memory of the wells that it has seen."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import repeat

from rpds import HashTrieMap

from gamelib.hatetris.well import Well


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
