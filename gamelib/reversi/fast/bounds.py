"""The bounds that an exact search has put on an endgame's score."""

from dataclasses import dataclass
from typing import Final

from gamelib.reversi.board import SQUARES, Square

MOST: Final = len(SQUARES)
"""The widest lead there is."""


@dataclass(frozen=True)
class Bounds:
    """What is proved so far about the final lead of the side that is due to move."""

    least: int = -MOST
    most: int = MOST
    move: Square | None = None
    """A move that makes sure of `least`. There is none for a side that must pass."""
    nodes: int = 0

    @property
    def is_exact(self) -> bool:
        """Whether the search has finished, so that `least` is the score."""
        return self.least == self.most
