"""Chapter 0: welcome."""

from collections.abc import Sequence
from itertools import product

from gamelib.checking import Exercise, Matches, Mistake, complexity, size
from gamelib.game2048 import draw_row

SMALL_TILES = (0, 2, 4, 8, 16, 32, 64)
# Two separate objects for each number, so that `is` cannot pass for `==`.
LARGE_PAIRS = [(2**a, 2**b) for a, b in product(range(6, 21), repeat=2)]


def _merges(title: str, pairs: Sequence[tuple[int, int]]) -> Matches:
    return Matches(
        title,
        lambda first, second: first == second != 0,
        cases=pairs,
        key=lambda result: result if result is None else bool(result),
        draw_case=lambda first, second: draw_row([first, second]),
        mistakes=[
            Mistake(
                "Two empty cells are equal, but they do not merge.",
                like=lambda first, second: first == second,
            )
        ],
    )


EXERCISES = [
    Exercise(
        "2048.can_merge",
        "One rule for every tile",
        same_as_before=[_merges("tiles up to 64", list(product(SMALL_TILES, SMALL_TILES)))],
        new_rules=[_merges("tiles of any size", LARGE_PAIRS)],
        design=[
            complexity(6, "What do all of these branches have in common?"),
            size(35, "State the rule, instead of listing the tiles."),
        ],
        hints=[
            "Two things must both be true: the cells are equal, and they are not empty.",
            "`first != 0` says that the first cell is not empty. Join two conditions with `and`.",
        ],
    )
]
