"""Reversi's turns: who moves, who has to pass, and who has won."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import MappingProxyType
from typing import Any, Final, Self, cast

import numpy as np

from gamelib import core
from gamelib.core import GameError, IllegalActionError, Picture, Step
from gamelib.reversi.board import (
    BLACK,
    EMPTY,
    NAMES,
    SIZE,
    SQUARES,
    WHITE,
    Colour,
    Grid,
    Square,
    flips,
    is_square,
    opening,
)
from gamelib.reversi.position import read_position, write_position

SEATS: Final = (BLACK, WHITE)


@dataclass(frozen=True, eq=False, repr=False)
class State(core.State[Square]):
    """A board, and whose go it is. A pass is not an action: the other side simply moves again.

    >>> state = State.from_position("---XOX--" + "-" * 56 + " X")
    >>> state.status
    'Black has no move and passes. White to move'
    >>> [str(square) for square in state.actions()]
    ['c1', 'g1']
    """

    board: Grid = field(default_factory=opening)
    due: Colour = BLACK
    """The side whose go it is, even if all that it can do is pass."""
    after_pass: bool = field(default=False, compare=False, kw_only=True)
    """Whether a pass came before the last move. Only `status` cares."""

    def __post_init__(self) -> None:
        if self.due not in SEATS:
            raise GameError(f"the side to move is 1 (Black) or -1 (White), not {self.due!r}")
        object.__setattr__(self, "board", _frozen_copy(self.board))

    @classmethod
    def from_position(cls, text: str) -> Self:
        """The state for 64 marks of `X`, `O` and `-`, a space, and the side to move."""
        return cls(*read_position(text))

    @property
    def position(self) -> str:
        """The text that `from_position` reads."""
        return write_position(self.board, self.due)

    def flips(self, square: Square, colour: Colour) -> Sequence[Square]:
        """The discs that `colour` would flip there. Every other rule follows from this one."""
        return flips(self.board, square, colour)

    def can_move(self, colour: Colour) -> bool:
        """Whether `colour` has a legal square."""
        return any(self.flips(square, colour) for square in SQUARES)

    @cached_property
    def passed(self) -> bool:
        """Whether the side that is due has to pass, while the game goes on."""
        return not self.can_move(self.due) and self.can_move(-self.due)

    @property
    def colour(self) -> Colour:
        """The side that places the next disc."""
        return -self.due if self.passed else self.due

    @property
    def turn(self) -> int:
        return SEATS.index(self.colour)

    @cached_property
    def hints(self) -> Mapping[Square, int]:
        """Each legal square, with the number of discs that it flips."""
        colour = self.colour
        counts = {square: len(run) for square in SQUARES if (run := self.flips(square, colour))}
        return MappingProxyType(counts)

    def actions(self) -> tuple[Square, ...]:
        return tuple(self.hints)

    def validate(self, action: Square) -> None:
        if not is_square(action):
            raise IllegalActionError(f"cannot play {action!r}: it is not a square of the board")
        square = Square(*map(int, action))
        if not self.flips(square, self.colour):
            raise IllegalActionError(f"cannot play {square}: {self._objection(square)}")

    def _objection(self, square: Square) -> str:
        if self.is_over:
            return "the game is over"
        if self.board[square] != EMPTY:
            return "the square is occupied"
        return f"{NAMES[self.colour]} would flip no discs there"

    def apply(self, action: Square) -> Self:
        self.validate(action)
        board, colour = self.board.copy(), self.colour
        for square in (action, *self.flips(Square(*action), colour)):
            board[square] = colour
        return replace(self, board=board, due=-colour, after_pass=self.passed)

    def scores(self) -> tuple[int, int]:
        """Black's discs and White's."""
        return self.count(BLACK), self.count(WHITE)

    def count(self, colour: Colour) -> int:
        """How many squares hold `colour`."""
        return int(np.count_nonzero(self.board == colour))

    def tournament_scores(self) -> tuple[int, int]:
        """The scores with the empty squares given to the winner, or shared in a draw."""
        black, white = self.scores()
        share = self.count(EMPTY) * (1 + int(np.sign(black - white))) // 2
        return black + share, SIZE * SIZE - black - share

    @property
    def status(self) -> str:
        """Who is to move and why, or how the game ended."""
        if self.is_over:
            return _result(*self.scores())
        due, other = NAMES[self.due], NAMES[-self.due]
        if self.passed:
            return f"{due} has no move and passes. {other} to move"
        if self.after_pass:
            return f"{due} had to pass, so {other} played again. {due} to move"
        return f"{due} to move"

    def seat_name(self, seat: int) -> str:
        return NAMES[SEATS[seat]]

    def summary(self) -> dict[str, Any]:
        black, white = self.scores()
        return super().summary() | {"black": black, "white": white, "position": self.position}

    def parse(self, text: str) -> Square:
        return Square.parse(text)

    def narrate(self, step: Step) -> str:
        before = step.before
        passed = isinstance(before, State) and before.passed
        notice = f"{before.seat_name(1 - before.turn)} passes, having no move. " if passed else ""
        return notice + super().narrate(step)

    def picture(self) -> Picture:
        return self.motion([])

    def motion(self, steps: Sequence[Step]) -> Picture:
        from gamelib.reversi.display.drawing import Move, draw_game

        last = None
        if steps:
            before, action = steps[-1]
            last = Move(cast(State, before).board, Square(*action))
        to_move = None if self.is_over else self.colour
        return draw_game(self.board, self.hints, to_move, self.status, last)

    def __str__(self) -> str:
        from gamelib.reversi.display.drawing import as_text

        return as_text(self.board, self.hints, self.scores(), self.status)

    def __repr__(self) -> str:
        return f"{type(self).__name__}.from_position({self.position!r})"

    # Arrays compare square by square and have no hash, so the dataclass cannot write these two.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    def _key(self) -> tuple[type, bytes, Colour]:
        return type(self), self.board.tobytes(), self.due

    def __reduce__(self) -> tuple[type, tuple[Grid, Colour]]:
        # A copy is built afresh, so that its board is read-only too.
        return type(self), (self.board, self.due)


def _frozen_copy(board: Grid) -> Grid:
    discs = np.array(board, dtype=object)
    if discs.shape != (SIZE, SIZE) or not {BLACK, WHITE, EMPTY}.issuperset(discs.flat):
        raise GameError("a board is 8 rows of 8 squares, each 1 (black), -1 (white) or 0 (empty)")
    frozen = discs.astype(np.int8)
    frozen.flags.writeable = False
    return frozen


def _result(black: int, white: int) -> str:
    if black == white:
        return f"A draw, {black} discs each"
    winner = NAMES[BLACK if black > white else WHITE]
    return f"{winner} wins, {max(black, white)} to {min(black, white)}"
