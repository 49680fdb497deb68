"""Chapter 3: the rotation trick."""

import ast
import builtins
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from operator import itemgetter
from random import Random
from typing import Any

from gamelib.checking import (
    Equals,
    Exercise,
    Matches,
    Mistake,
    branches,
    count,
    size,
    table_entries,
    unchanged_arguments,
)
from gamelib.exercises.game2048 import cases
from gamelib.exercises.game2048.cases import NOT_A_LIST, TUPLE_ROWS, Grid, calls, draw, numbered
from gamelib.exercises.game2048.harness import random_board
from gamelib.game2048 import Flick, flick, move_left, rotate, rotate_right, slide_row

PLAYED = [[2, 2, 0, 4], [0, 4, 0, 4], [8, 0, 0, 0], [8, 2, 2, 2]]
BY_HAND = "Cells are still placed one by one. Find the rule that places them all."


def _mirror(board: Grid) -> Grid:
    return [row[::-1] for row in board]


def _transpose(board: Grid) -> Grid:
    return _mirror(rotate_right(board))


def _flick(board: Grid, direction: str) -> Grid:
    return flick(board, Flick[direction.upper()])


def _turns(direction: str) -> int:
    return Flick[direction.upper()].value


VIEWS: dict[str, Callable[[Grid], Grid]] = {
    "The board is as it was.": partial(rotate, turns=0),
    "The board is upside down: the rows have changed order, not the cells.": lambda b: b[::-1],
    "The board is only mirrored.": _mirror,
    "The board is only transposed: the top row has become the left column.": _transpose,
    "The board has turned clockwise.": rotate_right,
    "The board has turned half way round.": partial(rotate, turns=2),
    "The board has turned anticlockwise. Do the two steps in the other order.": partial(
        rotate, turns=-1
    ),
}
VIEW_SLIPS = [
    TUPLE_ROWS,
    NOT_A_LIST,
    Mistake(
        "`reverse()` returns None, and `reversed()` is not a list. A slice gives a new list.",
        when=lambda yours, _: not isinstance(yours[0], list | int),
    ),
    *(Mistake(message, like=view) for message, view in VIEWS.items()),
    Mistake(
        "Every row is the same. Are they all one list, as in `[[0] * 4] * 4`?",
        when=lambda yours, _: len(yours) > 1 and all(row is yours[0] for row in yours),
    ),
]
FLICK_SLIPS = [
    TUPLE_ROWS,
    Mistake(
        "The board was not turned back.",
        like=lambda board, way: move_left(rotate(board, _turns(way))),
    ),
    Mistake(
        "The second turn must undo the first, not repeat it.",
        like=lambda board, way: rotate(_flick(board, way), 2 * _turns(way)),
    ),
    Mistake(
        "The tiles went the opposite way. One right turn brings the bottom edge to the left.",
        like=lambda board, way: rotate(_flick(rotate(board, 2), way), 2),
    ),
]


def _slice(expression: str, expected: object, slip: object, message: str) -> Equals:
    return Equals(
        f"`{expression}`",
        expected,
        key=itemgetter(expression),
        mistakes=[(slip, message)],
        otherwise="Work from left to right, one pair of square brackets at a time.",
    )


def _view(title: str, view: Callable[[Grid], Grid], sizes: Sequence[int]) -> Matches:
    # Numbered cells show every slip, so the boards with gaps and pairs need not be many.
    return Matches(
        title,
        view,
        cases=[(numbered(side),) for side in sizes] + [(PLAYED,), (cases.STUCK,)],
        generate=lambda rng: (random_board(rng, rng.choice(sizes[:3])),),
        count=20,
        draw=draw,
        mistakes=VIEW_SLIPS,
    )


def _leaves_alone(*more: Any, new_result: bool = True) -> Any:
    rule: Any = unchanged_arguments([(numbered(4), *more), (PLAYED, *more)], new_result=new_result)
    return (
        replace(rule, title="the result is new, and the argument unchanged") if new_result else rule
    )


def _is_hand_placed(node: ast.AST) -> bool:
    match node:
        case ast.Subscript(value=ast.Subscript(slice=ast.Constant()), slice=ast.Constant()):
            return True
    return False


def _is_a_turn(node: ast.AST) -> bool:
    """Whatever it has been named, a turn is a call of something that Python does not supply."""
    match node:
        case ast.Call(func=ast.Name(id=name)):
            return not hasattr(builtins, name)
    return False


def _flicks(title: str, sizes: Sequence[int]) -> Matches:
    def generate(rng: Random) -> tuple[Grid, str]:
        return random_board(rng, rng.choice(sizes)), rng.choice(cases.DIRECTIONS)

    return Matches(title, _flick, generate=generate, count=80, draw=draw, mistakes=FLICK_SLIPS)


OTHER_SIZES = (3, 5, 2, 1, 6, 7, 8, 13)

EXERCISES = [
    Exercise(
        "2048.slices",
        "Predict the slices",
        new_rules=[
            _slice("square[1][::-1]", [4, 3], [2, 1], "Rows are counted from 0."),
            _slice(
                "square[::-1]",
                [[3, 4], [1, 2]],
                [[4, 3], [2, 1]],
                "The slice reorders the rows. It does not look inside them.",
            ),
            _slice("square[::-1][1]", [1, 2], [2, 1], "No row has been reversed here."),
        ],
        hints=[
            "`square` has two items, `[1, 2]` and `[3, 4]`.",
            "Each pair of square brackets works on the result of everything to its left.",
        ],
    ),
    Exercise(
        "2048.mirror",
        "A mirror",
        same_as_before=[_view("4×4 boards", _mirror, [4])],
        new_rules=[_view("boards of any size", _mirror, OTHER_SIZES)],
        design=[size(65, BY_HAND)],
        keep=[_leaves_alone()],
        hints=[
            "Every row stays where it is. What happens inside each one?",
            "Loop over the rows, and collect a reversed slice of each.",
        ],
    ),
    Exercise(
        "2048.move_right",
        "Move right",
        same_as_before=[
            Matches(
                "4×4 boards",
                partial(flick, direction=Flick.RIGHT),
                generate=cases.board_of_four,
                count=50,
                draw=draw,
                mistakes=[
                    Mistake(
                        "The board is still in the mirror.", like=lambda b: move_left(_mirror(b))
                    ),
                    Mistake(
                        "Mirror the board before the move, too.",
                        like=lambda b: _mirror(move_left(b)),
                    ),
                ],
            )
        ],
        new_rules=[
            Matches(
                "boards of any size",
                partial(flick, direction=Flick.RIGHT),
                generate=cases.any_board,
                count=50,
                draw=draw,
            )
        ],
        design=[size(36, "Three calls are enough.")],
        keep=[_leaves_alone()],
        builds_on=["2048.mirror"],
        may_use=[move_left, slide_row],
        hints=[
            'How do you get from "before, mirrored" to "after, mirrored" in the picture?',
            "Mirror the board, move it left, and mirror the result.",
        ],
    ),
    Exercise(
        "2048.transpose",
        "Transpose",
        same_as_before=[_view("4×4 boards", _transpose, [4])],
        new_rules=[_view("boards of any size", _transpose, OTHER_SIZES)],
        design=[size(65, BY_HAND)],
        keep=[_leaves_alone()],
        hints=[
            "`for column in zip(*board)` visits each column, as a tuple.",
            "Collect `list(column)` for each of them.",
        ],
    ),
    Exercise(
        "2048.rotate_right",
        "Rotate right",
        same_as_before=[_view("2×2, 3×3 and 4×4 boards", rotate_right, [2, 3, 4])],
        new_rules=[_view("boards of any size", rotate_right, [5, 1, 6, 7, 8, 9, 10, 17, 32])],
        design=[
            size(150, BY_HAND),
            table_entries(10, BY_HAND),
            count("cells placed by hand", _is_hand_placed, 2, "The rule covers this size too."),
        ],
        keep=[unchanged_arguments([(numbered(side),) for side in (2, 3, 4)])],
        builds_on=["2048.mirror", "2048.transpose"],
        hints=[
            "The new top row is the old left column, read from the bottom up.",
            "Transposing reads each column from the top down. What could you do to the board "
            "first, so that the bottom row is on top?",
            "Transpose `board[::-1]`. Or transpose first, and mirror the result.",
        ],
    ),
    Exercise(
        "2048.rotate",
        "Any number of turns",
        same_as_before=[
            Matches(
                "0 to 3 turns",
                rotate,
                cases=list(product([numbered(2), numbered(4)], range(4))),
                draw=draw,
                mistakes=[
                    Mistake(
                        "It turned once. Each turn must start from the result of the one before.",
                        like=lambda board, _: rotate_right(board),
                    )
                ],
            )
        ],
        new_rules=[
            Matches(
                "any whole number of turns",
                rotate,
                cases=list(
                    product([numbered(2), numbered(5)], [*range(-1, -10, -1), *range(10), 102])
                ),
                draw=draw,
                mistakes=[
                    Mistake(
                        "It did not turn. `range` of a negative number is empty: try `%`.",
                        like=lambda board, turns: board if turns < 0 else NotImplemented,
                    )
                ],
            )
        ],
        design=[
            branches(
                2, "A loop can turn any number of times, even 0, and `%` deals with negatives."
            ),
            count("turns written out", _is_a_turn, 2, "Write one turn, and repeat it in a loop."),
        ],
        keep=[_leaves_alone(3, new_result=False), size(60)],
        builds_on=["2048.rotate_right"],
        hints=[
            "`board = quarter_turn(board)` points the name at a new board. The old one is safe.",
            "Do that in a loop. `turns % 4` is how many times, even when `turns` is negative.",
        ],
    ),
    Exercise(
        "2048.flick",
        "Flick",
        same_as_before=[_flicks("4×4 boards", [4])],
        new_rules=[_flicks("boards of any size", [2, 3, 5, 6])],
        design=[
            branches(1, "The directions differ only in a number. Look it up."),
            size(110, "One recipe can serve all four directions."),
            count(
                "places that slide tiles",
                calls("move_left", "slide_row"),
                2,
                "Each direction still has its own recipe. Look up only the number of turns.",
            ),
        ],
        keep=[unchanged_arguments([(PLAYED, direction) for direction in cases.DIRECTIONS])],
        builds_on=[
            "2048.mirror",
            "2048.move_right",
            "2048.transpose",
            "2048.rotate_right",
            "2048.rotate",
        ],
        may_use=[move_left, slide_row],
        hints=[
            "Left needs no turn, and down needs one. Go on round the board for the other two.",
            "Keep the four numbers in a dict, with the directions as keys.",
            "Turn by that number, call `move_left`, and turn by minus that number.",
        ],
    ),
]
