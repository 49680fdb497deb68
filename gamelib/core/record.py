"""A game that has been played."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from gamelib.core.state import State


@dataclass(frozen=True)
class Record:
    """A first state and every action since, luck's included, so it replays without a seed."""

    start: State[Any]
    actions: tuple[Any, ...]
    notes: tuple[str, ...] = ()
    """Anything that the reader of the record should be told, such as moves left unused."""

    def states(self) -> Iterator[State[Any]]:
        """The first state, then the state after each action."""
        return accumulate(self.actions, lambda state, act: state.apply(act), initial=self.start)
