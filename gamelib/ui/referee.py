"""How a board runs a learner's code beside the rules."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gamelib.core import State

__all__ = ["Dispute", "Referee"]


@dataclass(frozen=True)
class Dispute:
    """A result that differs from the rules'. Pictures and states are drawn, the rest is text."""

    message: str
    before: object
    yours: object
    expected: object


Referee = Callable[[State[Any], Any, State[Any]], Dispute | None]
"""From the state before a seat's action, the action and the state after, to any objection."""
