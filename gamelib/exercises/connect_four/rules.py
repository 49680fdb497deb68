"""Connect Four as it should be, with both requests met, and games to try an answer on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from gamelib.originals import connect_four as original

ROWS, COLUMNS, TO_WIN = 6, 7, 4
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))

Shown = tuple[list[str], str]
"""The rows from the top down, and the result."""


@dataclass(frozen=True)
class Rack:
    """A game so far. Each stack is one column's discs, from the bottom up."""

    stacks: tuple[str, ...]
    rows: int
    marks: str = "XO"
    """Whoever is to move, then the other."""
    result: str = "playing"

    def after(self, move: int) -> "Rack":
        """The game after a drop, or a pop if `move` is negative. An illegal move is skipped."""
        if self.result != "playing" or not 1 <= abs(move) <= len(self.stacks):
            return self
        column, mark = abs(move) - 1, self.marks[0]
        old = self.stacks[column]
        new = (old + mark)[: self.rows] if move > 0 else old.removeprefix(mark)
        if new == old:
            return self
        rack = replace(self, stacks=(*self.stacks[:column], new, *self.stacks[column + 1 :]))
        return replace(rack, marks=self.marks[::-1], result=rack._verdict())

    def _verdict(self) -> str:
        is_full = all(len(stack) == self.rows for stack in self.stacks)
        return next(filter(self._has_four, self.marks), "draw" if is_full else "playing")

    def _has_four(self, mark: str) -> bool:
        # With the stacks end to end and a gap between them, every line is a slice.
        stride = self.rows + 1
        cells = "".join(stack.ljust(stride) for stack in self.stacks)
        steps = (across * stride + up for across, up in DIRECTIONS)
        return any(mark * TO_WIN in cells[start::step] for step in steps for start in range(step))

    @property
    def shown(self) -> Shown:
        """What `play` returns."""
        upwards = zip(*(stack.ljust(self.rows, ".") for stack in self.stacks), strict=True)
        return ["".join(row) for row in upwards][::-1], self.result


def play_popout(moves: Sequence[int], rows: int = ROWS, columns: int = COLUMNS) -> Shown:
    """The board and the result after `moves`."""
    rack = Rack(("",) * columns, rows)
    for move in moves:
        rack = rack.after(move)
    return rack.shown


def play(moves: Sequence[int], rows: int = ROWS, columns: int = COLUMNS) -> Shown:
    """The same, where nobody may pop."""
    return play_popout([move for move in moves if move > 0], rows, columns)


def shows_the_fault(moves: list[int]) -> bool:
    """Whether the original gets this game wrong."""
    return original.play(moves) != play(moves)


def some_moves(rng: Random, columns: int = COLUMNS, longest: int = 45) -> list[int]:
    """Columns drawn by lot."""
    return [rng.randint(1, columns) for _ in range(rng.randint(0, longest))]
