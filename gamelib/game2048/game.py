"""The class that chapter 4 arrives at: a thin shell that remembers the board and the score."""

from collections.abc import Iterable
from random import Random

from gamelib.core import GameError
from gamelib.game2048.boards import (
    Flick,
    as_text,
    checked_copy,
    empty_board,
    empty_cells,
    is_empty,
    merges,
    move_left,
    rotate,
    with_tile,
)
from gamelib.game2048.rules import FOUR_CHANCE, check_four_chance


class Game:
    """A game of 2048 that changes as you play it. It works on its own copy of `board`.

    >>> game = Game([[2, 2], [0, 4]])
    >>> game.flick_right()
    2+2=4
    True
    >>> game.board, game.score
    ([[0, 4], [0, 4]], 4)
    """

    def __init__(
        self,
        board: Iterable[Iterable[int]] | None = None,
        verbose: bool = True,
        *,
        rng: Random | None = None,
        four_chance: float = FOUR_CHANCE,
    ) -> None:
        check_four_chance(four_chance)
        self.board = empty_board() if board is None else checked_copy(board)
        self.score = 0
        self.verbose = verbose
        self.rng = rng or Random()
        self.four_chance = four_chance

    def __repr__(self) -> str:
        return f"<Game: score {self.score}, board {self.board}>"

    def show(self) -> None:
        """Print the board and the score."""
        print(as_text(self.board))
        print(f"Score {self.score}")

    def move_left(self) -> bool:
        """Slide every row left and score the merges. Say whether anything moved."""
        for tile in merges(self.board):
            self._score(tile)
        before, self.board = self.board, move_left(self.board)
        return self.board != before

    def rotate_right(self) -> None:
        """Turn the board a quarter turn clockwise."""
        self._rotate(1)

    def rotate_left(self) -> None:
        """Turn the board a quarter turn anticlockwise."""
        self._rotate(-1)

    def rotate_turn(self) -> None:
        """Turn the board half way round."""
        self._rotate(2)

    def flick_left(self) -> bool:
        """Flick left, and say whether anything moved. No flick adds a tile."""
        return self._flick(Flick.LEFT)

    def flick_right(self) -> bool:
        """Flick right, and say whether anything moved."""
        return self._flick(Flick.RIGHT)

    def flick_up(self) -> bool:
        """Flick up, and say whether anything moved."""
        return self._flick(Flick.UP)

    def flick_down(self) -> bool:
        """Flick down, and say whether anything moved."""
        return self._flick(Flick.DOWN)

    def playable(self) -> bool:
        """Whether any flick would move something. An empty board has its game ahead of it."""
        flicks = Game.flick_left, Game.flick_right, Game.flick_up, Game.flick_down
        can_move = any(flick(Game(self.board, verbose=False)) for flick in flicks)
        return can_move or is_empty(self.board)

    def put_tile(self) -> None:
        """Put a 2, or now and then a 4, on an empty cell."""
        cells = empty_cells(self.board)
        if not cells:
            raise GameError("cannot put a tile: the board is full")
        tile = 4 if self.rng.random() < self.four_chance else 2
        self.board = with_tile(self.board, self.rng.choice(cells), tile)

    def _flick(self, direction: Flick) -> bool:
        self._rotate(direction.value)
        moved = self.move_left()
        self._rotate(-direction.value)
        return moved

    def _rotate(self, turns: int) -> None:
        self.board = rotate(self.board, turns)

    def _score(self, tile: int) -> None:
        self.score += tile
        if self.verbose:
            print(f"{tile // 2}+{tile // 2}={tile}")
