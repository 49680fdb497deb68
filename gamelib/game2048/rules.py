"""The game of 2048: the player flicks, and luck answers with a new tile."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self, cast

from gamelib.core import CHANCE, GameError, IllegalActionError, Outcome, Picture, Step
from gamelib.core import State as AnyState
from gamelib.core.errors import UnreadableError
from gamelib.core.state import is_whole_number
from gamelib.game2048.boards import (
    SIZE,
    Flick,
    Grid,
    as_text,
    checked_copy,
    empty_board,
    empty_cells,
    flick,
    is_empty,
    merges,
    rotate,
    with_tile,
)

PLAYER = 0
FIRST_TILES = 2
FOUR_CHANCE = 0.1
WINNING_TILE = 2048
LARGEST_SIZE = 32

KEYS = {key: direction for direction in Flick for key in (str(direction), str(direction)[0])}


class NewTile(NamedTuple):
    """Luck's action. Rows and columns count from 0 here, and from 1 in text: `2@r1c4`."""

    row: int
    column: int
    value: int

    def __str__(self) -> str:
        return f"{self.value}@r{self.row + 1}c{self.column + 1}"


Action = Flick | NewTile


def is_action(value: object) -> bool:
    """Whether this is a flick, or a new tile of whole numbers, which `True` and 1.0 are not."""
    if isinstance(value, NewTile):
        return all(map(is_whole_number, value))
    return isinstance(value, Flick)


def check_four_chance(four_chance: float) -> None:
    """Raise `GameError` unless this could be the chance that a new tile is a 4."""
    if not 0 <= four_chance <= 1:
        raise GameError(f"four_chance is a probability from 0 to 1, not {four_chance}")


def tile_chances(board: Grid, four_chance: float) -> list[tuple[NewTile, float]]:
    """Each new tile that could land on `board`, with its probability."""
    cells = empty_cells(board)
    odds = {2: 1 - four_chance, 4: four_chance}
    return [
        (NewTile(row, column, value), chance / len(cells))
        for row, column in cells
        for value, chance in odds.items()
    ]


@dataclass(frozen=True)
class State(AnyState[Action]):
    """A board, the score, and how many tiles luck must place before the next flick.

    An empty board is a game that has not begun, so its first tiles are due.

    >>> print(State([[2, 2], [0, 4]]).apply(Flick.LEFT))
       4    .
       4    .
    Score 4
    """

    board: Grid
    score: int = 0
    tiles_due: int = 0
    four_chance: float = FOUR_CHANCE

    def __post_init__(self) -> None:
        check_four_chance(self.four_chance)
        if self.tiles_due < 0:
            raise GameError(f"tiles_due is 0 or more, not {self.tiles_due}")
        rows = checked_copy(self.board)
        if is_empty(rows):
            object.__setattr__(self, "tiles_due", self.tiles_due or FIRST_TILES)
        if self.tiles_due and self.tiles_due > len(empty_cells(rows)):
            raise GameError("the board has no room for the tiles that are due")
        object.__setattr__(self, "board", tuple(map(tuple, rows)))

    @classmethod
    def start(cls, size: int = SIZE) -> Self:
        """An empty board, waiting for its first two tiles."""
        if not isinstance(size, int) or not 2 <= size <= LARGEST_SIZE:
            raise GameError(f"a board's size is from 2 to {LARGEST_SIZE}, not {size!r}")
        return cls(empty_board(size))

    @property
    def turn(self) -> int:
        return CHANCE if self.tiles_due else PLAYER

    @property
    def best_tile(self) -> int:
        """The largest tile on the board."""
        return max(map(max, self.board))

    @cached_property
    def _flicked(self) -> dict[Flick, Grid]:
        """The board after each flick that moves something."""
        unmoved = rotate(self.board, 0)
        results = {direction: flick(self.board, direction) for direction in Flick}
        return {direction: board for direction, board in results.items() if board != unmoved}

    def actions(self) -> Sequence[Action]:
        return [tile for tile, _ in self.chances()] if self.tiles_due else list(self._flicked)

    def chances(self) -> Sequence[tuple[Action, float]]:
        return tile_chances(self.board, self.four_chance) if self.tiles_due else []

    def apply(self, action: Action) -> Self:
        self.validate(action)
        if isinstance(action, NewTile):
            return self._after_tile(action)
        return self._after_flick(action)

    def _after_tile(self, tile: NewTile) -> Self:
        board = with_tile(self.board, (tile.row, tile.column), tile.value)
        return replace(self, board=board, tiles_due=self.tiles_due - 1)

    def _after_flick(self, direction: Flick) -> Self:
        points = sum(merges(self.board, direction))
        return replace(self, board=self._flicked[direction], score=self.score + points, tiles_due=1)

    def validate(self, action: Action) -> None:
        if not is_action(action) or action not in self.actions():
            raise IllegalActionError(self._objection(action))

    def _objection(self, action: Action) -> str:
        if self.is_over:
            return "the game is over"
        if not is_action(action):
            return f"cannot play {action!r}: it is not a Flick, or a NewTile of whole numbers"
        if self.tiles_due:
            return f"cannot play {action}: a 2 or a 4 must land on an empty cell now"
        if isinstance(action, Flick):
            return f"nothing can move {action}"
        return f"cannot play {action}: it is time for a flick"

    def parse(self, text: str) -> Action:
        word = text.strip().casefold()
        if word in KEYS:
            return KEYS[word]
        if found := re.fullmatch(r"([24])@r(\d{1,4})c(\d{1,4})", word):
            value, row, column = map(int, found.groups())
            return NewTile(row - 1, column - 1, value)
        raise UnreadableError(f"{text!r} is not a flick: type l, r, u or d")

    def scores(self) -> Sequence[float]:
        return (self.score,)

    def outcome(self, seat: int) -> Outcome:
        return Outcome.WIN if self.best_tile >= WINNING_TILE else Outcome.LOSS

    def seat_name(self, seat: int) -> str:
        return "Player"

    def summary(self) -> dict[str, Any]:
        return super().summary() | {"score": self.score, "best_tile": self.best_tile}

    def picture(self) -> Picture:
        return self.motion([])

    def motion(self, steps: Sequence[Step]) -> Picture:
        from gamelib.game2048.display.drawing import draw_game

        history = [(cast(State, before).board, action) for before, action in steps]
        return draw_game(self.board, self.score, history, is_over=self.is_over)

    def __str__(self) -> str:
        return f"{as_text(self.board)}\nScore {self.score}"
