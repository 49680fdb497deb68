"""Alpha-beta on bitboards. Until a game's end comes in sight, it equals `gamelib.ai.alphabeta`."""

from collections.abc import Sequence

import numpy as np

from gamelib.compiled.bits import count_bits, lowest_bit
from gamelib.compiled.jit import across_cores, compiled, inlined
from gamelib.reversi.board import SQUARES, Square
from gamelib.reversi.evaluation import MOVE_WORTH, SAFE_WORTH, SQUARE_WORTH
from gamelib.reversi.fast.bitboards import (
    CORNERS,
    ONE,
    Bits,
    around,
    as_bits,
    final_score,
    legal_moves,
    play,
)

WIN = 10_000
"""More than any evaluation. A finished game is worth this for each disc of its margin."""
ENDLESS = 65 * WIN
LONG_SEARCH = 7
"""From this depth on, a move takes longer to search than a thread takes to start."""

WORTHS = np.unique(SQUARE_WORTH)[::-1].copy()
REGIONS = np.array([as_bits(s for s in SQUARES if SQUARE_WORTH[s] == worth) for worth in WORTHS])
"""The squares of each worth, best first, which is also a good order to try moves in."""


def best_move(mine: Bits, theirs: Bits, moves: Sequence[Square], depth: int) -> Square:
    """The first of `moves` among those that are worth most, looking `depth` moves ahead."""
    found = [1 - ENDLESS]

    def worth(move: Square) -> int:
        # Asking for one less than the best so far keeps ties exact, whichever thread ends first.
        rival, me = map(Bits, play(mine, theirs, SQUARES.index(move)))
        value = -negamax(rival, me, depth - 1, -ENDLESS, 1 - max(found))
        found.append(value)
        return value

    worths = across_cores(worth, moves) if depth >= LONG_SEARCH else [*map(worth, moves)]
    return moves[worths.index(max(worths))]


@inlined
def evaluate(mine: Bits, theirs: Bits) -> int:
    """`reversi.evaluation.evaluate`, for the side to move."""
    my_moves, their_moves = legal_moves(mine, theirs), legal_moves(theirs, mine)
    if not my_moves | their_moves:
        return WIN * final_score(mine, theirs)
    worth = MOVE_WORTH * (count_bits(my_moves) - count_bits(their_moves))
    safe = around((mine | theirs) & CORNERS) & ~CORNERS
    worth += SAFE_WORTH * (count_bits(mine & safe) - count_bits(theirs & safe))
    for index in range(len(REGIONS)):
        region = REGIONS[index] & ~safe
        worth += WORTHS[index] * (count_bits(mine & region) - count_bits(theirs & region))
    return worth


@compiled
def negamax(mine: Bits, theirs: Bits, depth: int, alpha: int, beta: int) -> int:
    """What the position is worth to the side to move. One side's gain is the other's loss."""
    if depth == 0:
        return evaluate(mine, theirs)
    moves = legal_moves(mine, theirs)
    if not moves:
        if not legal_moves(theirs, mine):
            return WIN * final_score(mine, theirs)
        return -negamax(theirs, mine, depth, -beta, -alpha)
    for index in range(len(REGIONS)):
        choices = moves & REGIONS[index]
        while choices and alpha < beta:
            rival, me = play(mine, theirs, lowest_bit(choices))
            alpha = max(alpha, -negamax(rival, me, depth - 1, -beta, -alpha))
            choices &= choices - ONE
    return alpha
