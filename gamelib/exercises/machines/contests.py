"""Seeded games that measure an evaluation.

The readable rules would take minutes over them, and a compiler is slow to start, so these are
small engines in plain Python. Chapter 13 explains their tricks.
"""

from collections.abc import Callable, Iterator
from functools import cache
from math import inf
from random import Random
from statistics import mean
from typing import Any

import numpy as np

from gamelib.checking import require
from gamelib.game2048 import slide_row
from gamelib.game2048.rules import FOUR_CHANCE
from gamelib.reversi.players import WORTH

Line = tuple[int, ...]
Grid = tuple[Line, ...]
Sides = tuple[int, int]
"""The discs of the side to move, and of the other side: a bit a square, from a1 up."""

REVERSI_GAMES = 30
GAMES_OF_2048 = 30
OPENING = 1 << 28 | 1 << 35, 1 << 27 | 1 << 36
EVERY_SQUARE = 2**64 - 1
INNER_COLUMNS = 0x7E7E_7E7E_7E7E_7E7E
STEPS = {1: INNER_COLUMNS, 7: INNER_COLUMNS, 8: EVERY_SQUARE, 9: INNER_COLUMNS}
"""Each shift, with the squares where a run of discs does not wrap round an edge."""
WON = 1e12


def wins_against_hard(rate: Callable[[Any], float]) -> int:
    """How many games a player wins that rates boards so, two moves ahead."""
    return sum(_lead(rate, seed) > 0 for seed in range(REVERSI_GAMES))


def mean_score(rate_line: Callable[[Line], float]) -> int:
    """The mean score of a 2048 player that rates rows and columns so, one flick ahead."""
    rate = cache(lambda line: _number(rate_line(line)))
    return round(mean(_score(rate, Random(seed)) for seed in range(GAMES_OF_2048)))


def moves(mine: int, theirs: int) -> Iterator[tuple[int, Sides]]:
    """Each legal square's number, with the position after it as the other side sees it."""
    legal = _legal(mine, theirs)
    while legal:
        square = legal & -legal
        legal ^= square
        flipped = _flipped(mine, theirs, square)
        yield square.bit_length() - 1, (theirs ^ flipped, mine | flipped | square)


def flicks(grid: Grid) -> list[Grid]:
    """The boards that the flicks which move something lead to."""
    columns = tuple(zip(*grid, strict=True))
    across = [tuple(map(slide, grid)) for slide in (_left, _right)]
    down = [tuple(zip(*map(slide, columns), strict=True)) for slide in (_left, _right)]
    return [after for after in across + down if after != grid]


def _number(rating: Any) -> float:
    is_number = isinstance(rating, int | float | np.integer | np.floating | np.bool_)
    require(is_number, f"A rating is one number, and this is of type `{type(rating).__name__}`.")
    return float(rating)


def _legal(mine: int, theirs: int) -> int:
    ends = 0
    for step, safe in STEPS.items():
        runs = theirs & safe
        up, down = mine << step & runs, mine >> step & runs
        while up or down:
            up, down = up << step, down >> step
            ends |= up | down
            up, down = up & runs, down & runs
    return ends & ~(mine | theirs) & EVERY_SQUARE


def _flipped(mine: int, theirs: int, square: int) -> int:
    flipped = 0
    for step, safe in STEPS.items():
        for up, down in (step, 0), (0, step):
            run, here = 0, square << up >> down
            while here & theirs & safe:
                run, here = run | here, here << up >> down
            flipped |= run if here & mine else 0
    return flipped


def _lead(rate: Callable[[Any], float], seed: int) -> int:
    rng = Random(seed)
    (mine, theirs), is_my_turn = OPENING, seed % 2 == 0
    while _legal(mine, theirs) or _legal(theirs, mine):
        options = list(moves(mine, theirs))
        rng.shuffle(options)
        if not options:
            mine, theirs = theirs, mine
        elif is_my_turn:
            mine, theirs = _best(rate, [after for _, after in options])
        else:
            _, (mine, theirs) = max(options, key=lambda pair: WORTH[pair[0] // 8][pair[0] % 8])
        is_my_turn = not is_my_turn
    return (mine.bit_count() - theirs.bit_count()) * (1 if is_my_turn else -1)


def _best(rate: Callable[[Any], float], options: list[Sides]) -> Sides:
    best, most = options[0], -inf
    for theirs, mine in options:
        least = inf
        for _, after in moves(theirs, mine) if _legal(theirs, mine) else [(0, (mine, theirs))]:
            least = min(least, _judge(rate, *after))
            if least <= most:
                break
        if least > most:
            best, most = (theirs, mine), least
    return best


def _judge(rate: Callable[[Any], float], mine: int, theirs: int) -> float:
    if mine | theirs == EVERY_SQUARE or not (mine and theirs):
        return WON * (mine.bit_count() - theirs.bit_count())
    both = np.frombuffer((mine | theirs << 64).to_bytes(16, "little"), np.uint8)
    discs = np.unpackbits(both, bitorder="little").astype(int)
    return _number(rate((discs[:64] - discs[64:]).reshape(8, 8)))


@cache
def _left(line: Line) -> Line:
    return tuple(slide_row(line))


@cache
def _right(line: Line) -> Line:
    return _left(line[::-1])[::-1]


def _score(rate: Callable[[Line], float], rng: Random) -> int:
    def worth(grid: Grid) -> float:
        return sum(map(rate, (*grid, *zip(*grid, strict=True))))

    dealt: list[int] = []

    def with_new_tile(grid: Grid) -> Grid:
        cells = list(sum(grid, ()))
        dealt.append(4 if rng.random() < FOUR_CHANCE else 2)
        cells[rng.choice([place for place, tile in enumerate(cells) if not tile])] = dealt[-1]
        return tuple(tuple(cells[start : start + 4]) for start in range(0, 16, 4))

    grid = with_new_tile(with_new_tile(((0,) * 4,) * 4))
    while options := flicks(grid):
        rng.shuffle(options)
        grid = with_new_tile(max(options, key=worth))
    return sum(map(_points_to_make, sum(grid, ()))) - sum(map(_points_to_make, dealt))


def _points_to_make(tile: int) -> int:
    """What building `tile` out of 2s would score."""
    return tile * (tile.bit_length() - 2)
