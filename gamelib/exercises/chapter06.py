"""Chapter 6: Reversi's board."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import count, product, takewhile
from random import Random
from typing import Any, ClassVar

import numpy as np

from gamelib.checking import (
    Accepts,
    Catches,
    Equals,
    Exercise,
    Holds,
    Matches,
    Mistake,
    complexity,
    nesting,
    repeats,
    require,
    size,
)
from gamelib.checking.calls import run
from gamelib.core import Picture
from gamelib.originals import reversi as original
from gamelib.reversi import BLACK, EMPTY, WHITE, diagram
from gamelib.reversi.board import DIRECTIONS, NAMES, Board
from gamelib.reversi.position import DISCS

Pair = tuple[int, int]
Case = tuple[Any, ...]

STRAIGHT = [(-1, 0), (0, -1), (0, 1), (1, 0)]
DIAGONAL = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
KNIGHT = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
LINES = [(), (-1,), (-1, 1), (1,), (-1, 0, 1), (-1, -1, 1), (-1, 1, -1, 1), (-1, -1, -1, -1, 1)]
"""What a mover may find in one direction: 1 is its own disc, and -1 the other side's."""


def board_of(*rows: str, shape: Pair = (8, 8)) -> Board:
    board = np.zeros(shape, dtype=np.int8)
    for at, row in enumerate(rows):
        board[at, : len(row)] = [DISCS[mark] for mark in row]
    return board


# The references. Each keyword switches on one slip, for seeded bugs and expected mistakes.


def disc_at(board: Any, row: int, column: int, *, wraps: bool = False) -> int:
    rows, columns = len(board), len(board[0])
    on_board = -rows * wraps <= row < rows and -columns * wraps <= column < columns
    return int(board[row][column]) if on_board else EMPTY


def enclosed(
    board: Any,
    row: int,
    column: int,
    colour: int,
    direction: Pair,
    *,
    wraps: bool = False,
    unclosed: bool = False,
    longest: int | None = None,
) -> list[Pair]:
    disc = partial(disc_at, board, wraps=wraps)
    down, right = direction
    line = ((row + down * step, column + right * step) for step in count(1))
    found = list(takewhile(lambda square: disc(*square) == -colour, line))
    beyond = len(found) + 1
    closed = disc(row + down * beyond, column + right * beyond) == colour
    return found[:longest] if closed or unclosed else []


def flips(
    board: Any,
    row: int,
    column: int,
    colour: int,
    directions: Sequence[Pair] = DIRECTIONS,
    *,
    anywhere: bool = False,
    most_runs: int | None = None,
    **slips: Any,
) -> list[Pair]:
    if board[row][column] != EMPTY and not anywhere:
        return []
    runs = [enclosed(board, row, column, colour, each, **slips) for each in directions]
    return [square for found in list(filter(None, runs))[:most_runs] for square in found]


def hints(board: Board, colour: int, *, zeros: bool = False) -> dict[Pair, int]:
    squares = product(*map(range, board.shape))
    counts = {(row, column): len(flips(board, row, column, colour)) for row, column in squares}
    return {square: number for square, number in counts.items() if number or zeros}


def place(board: Board, row: int, column: int, colour: int, *, turns: bool = True) -> Board:
    after = board.copy()
    for square in (row, column), *(flips(board, row, column, colour) if turns else ()):
        after[square] = colour
    return after


def count_discs(board: Board) -> Pair:
    return int((board == BLACK).sum()), int((board == WHITE).sum())


def full_size(_: Random) -> Pair:
    return 8, 8


def any_size(rng: Random) -> Pair:
    return rng.randint(1, 6), rng.randint(3, 7)


def scattered(rng: Random, shapes: Callable[[Random], Pair]) -> Board:
    rows, columns = shapes(rng)
    discs = rng.choices([EMPTY, WHITE, BLACK], k=rows * columns)
    return np.array(discs, dtype=np.int8).reshape(rows, columns)


def a_move(shapes: Callable[[Random], Pair], *extras: Any) -> Callable[[Random], Case]:
    """Makes a board, a square and a colour, followed by one of `extras` if there are any."""

    def generate(rng: Random) -> Case:
        colour = rng.choice([BLACK, WHITE])
        extra = [rng.choice(extras)] if extras else []
        rows, columns = shape = shapes(rng)
        row, column = rng.randrange(rows), rng.randrange(columns)
        board = board_of(shape=shape)
        for down, right in [*DIRECTIONS, *np.reshape(extra, (-1, 2)).tolist()]:
            # Lines carry on round the edges, to bait an answer whose indexes do the same.
            for step, disc in enumerate(rng.choice(LINES), start=1):
                board[(row + down * step) % rows, (column + right * step) % columns] = disc * colour
        board[row, column] = rng.choice([EMPTY, EMPTY, EMPTY, colour, -colour])
        return board, row, column, colour, *extra

    return generate


def _squares(found: Iterable[Iterable[int]]) -> list[tuple[int, ...]]:
    return sorted(tuple(map(int, square)) for square in found)


def _draw_move(board: Board, row: int, column: int, *_: object) -> Picture:
    return diagram(board, marked=[(row, column)], cell=24)


def _draw_board(board: Board, *_: object) -> Picture:
    return diagram(board, cell=24)


def _call_text(name: str, board: Board, row: int, column: int, colour: int, *more: object) -> str:
    arguments = ["board", row, column, NAMES[colour].upper(), *more]
    return f"{name}({', '.join(map(str, arguments))})"


def _is_index_error(yours: object, _: object) -> bool:
    return isinstance(yours, IndexError)


OFF_THE_EDGE = Mistake(
    "A look past the edge raised IndexError. Not every board is 8×8.", when=_is_index_error
)
UNCLOSED = "A run counts only if a disc of your own colour closes it."
WRAPPED = "A negative index came round to the far side of the board."


class CatchesEach(Holds):
    heading: ClassVar[str] = "Bugs caught"


def _misses_no_direction(test: Callable[..., object]) -> None:
    without = [[each for each in DIRECTIONS if each != lost] for lost in DIRECTIONS]
    missed = sum(run(test, partial(flips, directions=kept)).error is None for kept in without)
    require(not missed, f"Of the eight loops, {missed} could be deleted without your test failing.")


PIN_FLIPS = Exercise(
    "reversi.test_flips",
    "Pin what a move flips",
    same_as_before=[
        Accepts(
            "passes on correct code, whatever the order of the squares",
            [original.flips, partial(flips, directions=DIRECTIONS[::-1])],
        )
    ],
    new_rules=[
        CatchesEach("one of the eight directions is left out", _misses_no_direction),
        Catches(
            "only the first disc of a run flips",
            partial(flips, longest=1),
            "Try a run of two discs or more.",
        ),
        Catches(
            "a run flips with no disc to close it",
            partial(flips, unclosed=True),
            "Try a run that ends at an empty square.",
        ),
        Catches(
            "a move on an occupied square flips discs",
            partial(flips, anywhere=True),
            "Try an occupied square that would be a good move if it were empty.",
        ),
    ],
    hints=[
        "Each bug needs a board on which it matters. One small board for each is easiest to read.",
        "One move can flip in all eight directions: an empty square, a ring of `O` round it, and"
        " a ring of `X` round that.",
        "Compare `sorted(flips(...))` with a list, or `len(flips(...))` with a number.",
    ],
)

_counts = partial(
    Matches,
    expected=count_discs,
    key=tuple,
    count=40,
    describe=lambda _: "count_discs(board)",
    draw_case=_draw_board,
    mistakes=[
        Mistake("Black's count comes first.", like=lambda board: count_discs(board)[::-1]),
        Mistake(
            "White's discs are -1 each, so their sum is negative. Count them instead.",
            when=lambda yours, expected: yours[1] == -expected[1] != 0,
        ),
        OFF_THE_EDGE,
    ],
)

COUNT_DISCS = Exercise(
    "reversi.count_discs",
    "Count without a loop",
    same_as_before=[_counts("8×8 boards", generate=lambda rng: (scattered(rng, full_size),))],
    new_rules=[_counts("boards of any size", generate=lambda rng: (scattered(rng, any_size),))],
    design=[complexity(1, "Let the array do the looping: compare all of it at once.")],
    hints=[
        "What does `board == BLACK` give you?",
        "`True` counts as 1, so the sum of a mask is the number of squares that it picks out.",
    ],
)

NEGATIVE_INDEX = Equals(
    "what the two lookups give",
    [-1, "indexerror"],
    key=lambda pair: [str(each).lower() if isinstance(each, str) else each for each in pair],
    mistakes=[
        (["indexerror", "indexerror"], "The second is right. What is `[10, 20, 30][-1]`?"),
        ([0, "indexerror"], "The second is right. The array does not know what empty means."),
        ([-1, 0], "The first is right. Is there a column 4?"),
    ],
    otherwise='Give a pair. Each half is a number or the text "IndexError".',
)

PREDICT_EDGES = Exercise(
    "reversi.edges",
    "Predict a step off the board",
    new_rules=[NEGATIVE_INDEX],
    hints=["An array is indexed like a list.", "Work out each column number first."],
)

SCRAP = board_of("XO-O", "-XOX", "OOXX", shape=(3, 4))
PLACES = list(product(range(-5, 6), repeat=2))

_lookups = partial(
    Matches,
    expected=disc_at,
    describe=lambda _, row, column: f"disc_at(board, {row}, {column})",
    draw_case=_draw_board,
    mistakes=[
        Mistake(WRAPPED, like=partial(disc_at, wraps=True)),
        Mistake("The last row is one less than the number of rows.", when=_is_index_error),
    ],
)

DISC_AT = Exercise(
    "reversi.disc_at",
    "Close the trap",
    same_as_before=[
        _lookups(
            "on the board, below it and to its right",
            cases=[(board, *at) for board in (SCRAP, SCRAP.T) for at in PLACES if min(at) >= 0],
        )
    ],
    new_rules=[
        _lookups(
            "above the board and to its left",
            cases=[(SCRAP, *at) for at in reversed(PLACES) if min(at) < 0],
        )
    ],
    hints=[
        "No exception will tell you about a negative index. Ask before you look.",
        "`rows, columns = board.shape`, and Python allows `0 <= row < rows`.",
    ],
)

_runs = partial(
    Matches,
    expected=enclosed,
    key=_squares,
    count=120,
    describe=partial(_call_text, "enclosed"),
    draw_case=_draw_move,
    mistakes=[
        Mistake(UNCLOSED, like=partial(enclosed, unclosed=True)),
        Mistake(WRAPPED, like=partial(enclosed, wraps=True)),
        OFF_THE_EDGE,
    ],
)

ENCLOSED = Exercise(
    "reversi.enclosed",
    "One loop for any direction",
    same_as_before=[
        _runs(
            "up, down, left and right",
            cases=[
                (board_of("O------X"), 0, 1, BLACK, (0, -1)),
                (board_of("-OOOOOOO"), 0, 0, BLACK, (0, 1)),
                (board_of("-OOOOOOX"), 0, 0, BLACK, (0, 1)),
            ],
            generate=a_move(full_size, *STRAIGHT),
        )
    ],
    new_rules=[
        _runs("any other direction", generate=a_move(full_size, *DIAGONAL, (1, 2), (-2, 1))),
        _runs("boards of any size", generate=a_move(any_size, *STRAIGHT)),
    ],
    design=[
        repeats(0, "These lines are a copy of earlier ones with other signs."),
        complexity(9, "One loop can walk in any direction."),
    ],
    hints=[
        "Lay two of the loops side by side. What differs?",
        "Unpack `down, right = direction`. A step is then `r + down, c + right`, whichever way.",
        "`my_disc_at` says `EMPTY` beyond the edge, so your loop needs no test of bounds.",
    ],
    builds_on=["reversi.disc_at"],
)

_flips = partial(
    Matches,
    expected=flips,
    key=_squares,
    count=120,
    describe=partial(_call_text, "flips"),
    draw_case=_draw_move,
    mistakes=[
        Mistake("A move on an occupied square flips nothing.", like=partial(flips, anywhere=True)),
        Mistake("That is one run. A move flips every run.", like=partial(flips, most_runs=1)),
        Mistake(UNCLOSED, like=partial(flips, unclosed=True)),
        Mistake(WRAPPED, like=partial(flips, wraps=True)),
        Mistake(
            "That is a list of runs. `append` adds a list as one item; `+=` adds its items.",
            when=lambda yours, _: isinstance(yours, list) and list in map(type, yours),
        ),
        Mistake("It ignores `directions`.", like=lambda *case: flips(*case[:4])),
        OFF_THE_EDGE,
    ],
)

FLIPS = Exercise(
    "reversi.flips",
    "Eight loops become one",
    same_as_before=[
        _flips(
            "8×8 boards",
            cases=[
                (board_of("O------X"), 0, 1, BLACK),
                (board_of("XOX"), 0, 0, BLACK),
                (board_of("XXXXX", "XOOOX", "XO-OX", "XOOOX", "XXXXX"), 2, 2, BLACK),
            ],
            generate=a_move(full_size),
        )
    ],
    new_rules=[
        _flips("only the given directions", generate=a_move(full_size, STRAIGHT, DIAGONAL, KNIGHT)),
        _flips("boards of any size", generate=a_move(any_size)),
    ],
    design=[
        complexity(16, "Loop over the directions, and let one walk serve them all."),
        size(220, "Eight copies in any disguise are still eight copies."),
    ],
    hints=[
        "You already have a function that does the work of any one of the eight blocks.",
        "Keep the test for an occupied square. Then call `my_enclosed` for each of `directions`.",
        "`found += run` adds the squares of a run to the list.",
    ],
    builds_on=["reversi.disc_at", "reversi.enclosed"],
)

_hints = partial(
    Matches,
    expected=hints,
    count=12,
    describe=lambda _, colour: f"hints(board, {NAMES[colour].upper()})",
    draw_case=_draw_board,
    mistakes=[
        Mistake("Leave out the squares that flip nothing.", like=partial(hints, zeros=True)),
        Mistake(
            "Each value is how many discs flip, not which.",
            when=lambda yours, _: list in map(type, yours.values()),
        ),
        OFF_THE_EDGE,
    ],
)

HINTS = Exercise(
    "reversi.hints",
    "Hints with flip counts",
    same_as_before=[
        _hints(
            "8×8 boards",
            cases=[(board_of(), BLACK), (board_of("-OOX"), BLACK), (board_of("OX"), WHITE)],
            generate=lambda rng: (scattered(rng, full_size), rng.choice([BLACK, WHITE])),
        )
    ],
    new_rules=[
        _hints(
            "boards of any size", generate=lambda rng: (scattered(rng, any_size), BLACK), count=25
        )
    ],
    design=[
        nesting(2, "`np.ndindex` does the work of two loops."),
        complexity(6, "One pass over the squares is enough, and `flips` refuses occupied ones."),
    ],
    hints=[
        "Which of the tests does `my_flips` already make?",
        "Loop once, over `np.ndindex(board.shape)`, and keep each count that is not 0.",
    ],
    builds_on=["reversi.disc_at", "reversi.enclosed", "reversi.flips"],
)


MOVES = [a_move(full_size)(Random(seed)) for seed in range(60)]


def _leaves_the_board_alone(answer: Callable[..., Any]) -> None:
    board = board_of("-OOX")
    after = answer(board, 0, 0, BLACK)
    require(
        after is board or not np.shares_memory(after, board),
        "The result is a view of the argument: two names for the same squares.",
    )
    require((board == board_of("-OOX")).all(), "The call changed the board that it was given.")


PLACE = Exercise(
    "reversi.place",
    "A move that leaves the old board alone",
    same_as_before=[
        Matches(
            "the board after a legal move",
            place,
            cases=[(board_of("-OOX"), 0, 0, BLACK), *(move for move in MOVES if flips(*move))],
            describe=partial(_call_text, "place"),
            draw=_draw_board,
            draw_case=_draw_move,
            mistakes=[
                Mistake(
                    "Nothing flipped. Once the new disc is down, its square is occupied.",
                    like=partial(place, turns=False),
                )
            ],
        )
    ],
    design=[Holds("the argument is unchanged", _leaves_the_board_alone)],
    hints=[
        "Make the new board first, and write only to that.",
        "A slice of an array is not a copy. Look again at the cell above the exercise.",
    ],
    builds_on=["reversi.disc_at", "reversi.enclosed", "reversi.flips"],
)

EXERCISES = [PIN_FLIPS, COUNT_DISCS, PREDICT_EDGES, DISC_AT, ENCLOSED, FLIPS, HINTS, PLACE]
