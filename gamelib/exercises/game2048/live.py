"""2048 boards on which your own code, or the original, makes the moves and the rules check them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from gamelib.core import GameError
from gamelib.exercises.game2048.harness import original_flick
from gamelib.game2048 import Flick, State, boards, draw_board, draw_row
from gamelib.game2048.display.drawing import is_drawable
from gamelib.ui.board import Board
from gamelib.ui.referee import Dispute

__all__ = ["board_on", "original_board"]

EVEN_ODDS = 0.5

Code = Callable[..., Any]


class Call(NamedTuple):
    """One use of somebody's code, with what the rules say it should have given."""

    text: str
    before: object
    yours: object
    expected: object


Calls = Callable[[boards.Grid, Flick], Iterator[Call]]


def board_on(*, size: int = boards.SIZE, seed: int | None = None, **code: Code) -> Board:
    """A board that runs on any of `slide_row`, `move_left`, `rotate_right`, `flick` and `game`.

    Each flick calls what you gave. If that raises or breaks the rules, the board shows the move.
    """
    for name, function in code.items():
        if name not in PARTS:
            raise GameError(f"a board cannot run on {name!r}; choose from {', '.join(PARTS)}")
        if not callable(function):
            raise GameError(f"{name} must be a function or a class: pass it without brackets")
    parts: list[Calls] = [partial(PARTS[name], function) for name, function in code.items()]
    return Board(State.start(size), seed=seed, referee=partial(_judge, parts))


def original_board(*, seed: int | None = None) -> Board:
    """A board on which the original makes the moves, with its even odds for new tiles."""
    start = replace(State.start(), four_chance=EVEN_ODDS)
    return Board(start, seed=seed, referee=partial(_judge, [_original]))


def _judge(parts: list[Calls], before: State, direction: Flick, _: State) -> Dispute | None:
    for call in (call for part in parts for call in part(before.board, direction)):
        if type(call.yours) is not type(call.expected) or call.yours != call.expected:
            return Dispute(f"{call.text} disagrees with the rules.", *map(_shown, call[1:]))
    return None


def _shown(value: Any) -> object:
    if is_drawable(value):
        return draw_board(value)
    return draw_row(value) if is_drawable([value]) else value


def _slide_row(code: Code, board: boards.Grid, direction: Flick) -> Iterator[Call]:
    for row in boards.rotate(board, direction.value):
        yield Call(f"slide_row({row})", row, code(list(row)), boards.slide_row(row))


def _move_left(code: Code, board: boards.Grid, direction: Flick) -> Iterator[Call]:
    turned = boards.rotate(board, direction.value)
    yield Call("move_left(board)", turned, code(_copy(turned)), boards.move_left(turned))


def _rotate_right(code: Code, board: boards.Grid, direction: Flick) -> Iterator[Call]:
    # Every flick makes a full circle, with the move to the left somewhere on the way.
    for turn in range(4):
        board = boards.move_left(board) if turn == direction.value else _copy(board)
        turned = boards.rotate_right(board)
        yield Call("rotate_right(board)", board, code(_copy(board)), turned)
        board = turned


def _flick(code: Code, board: boards.Grid, direction: Flick) -> Iterator[Call]:
    yours, expected = code(_copy(board), str(direction)), boards.flick(board, direction)
    yield Call(f'flick(board, "{direction}")', _copy(board), yours, expected)


def _game(code: Code, board: boards.Grid, direction: Flick) -> Iterator[Call]:
    game, before, method = code(_copy(board)), _copy(board), f"flick_{direction}"
    yield Call("playable()", before, bool(game.playable()), True)
    moved = getattr(game, method)()
    yield Call(f"The board after {method}()", before, game.board, boards.flick(board, direction))
    points = sum(boards.merges(board, direction))
    yield Call(f"The score for {method}()", before, game.score, points)
    yield Call(f"What {method}() returned", before, moved, True)


def _original(board: boards.Grid, direction: Flick) -> Iterator[Call]:
    moved, _, _ = original_flick(board, str(direction))
    yield Call(f"{direction}(b, 0)", _copy(board), moved, boards.flick(board, direction))


def _copy(board: boards.Grid) -> list[list[int]]:
    return [list(row) for row in board]


PARTS = {
    "slide_row": _slide_row,
    "move_left": _move_left,
    "rotate_right": _rotate_right,
    "flick": _flick,
    "game": _game,
}
