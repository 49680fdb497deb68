"""Whole games on bitboards, for when only the count or the result matters."""

import numpy as np
from numpy.typing import NDArray

from gamelib.compiled.bits import count_bits, draw, lowest_bit, pick_bit
from gamelib.compiled.jit import compiled
from gamelib.reversi.fast.bitboards import ONE, Bits, legal_moves, play


@compiled
def random_games(black: Bits, white: Bits, count: int, seed: int) -> NDArray[np.int64]:
    """Black's lead in discs after each of so many games of random moves, Black moving first."""
    leads = np.zeros(count, np.int64)
    state = Bits(seed)
    for game in range(count):
        mine, theirs, sign, passes = black, white, 1, 0
        while passes < 2:
            moves = legal_moves(mine, theirs)
            if moves:
                state, luck = draw(state)
                mine, theirs = play(mine, theirs, lowest_bit(pick_bit(moves, luck)))
                passes = 0
            else:
                mine, theirs, passes = theirs, mine, passes + 1
            sign = -sign
        leads[game] = sign * (count_bits(mine) - count_bits(theirs))
    return leads


@compiled
def count_lines(mine: Bits, theirs: Bits, depth: int) -> int:
    """How many lines of play there are to `depth`. A pass is a move, and a game may end sooner."""
    moves = legal_moves(mine, theirs)
    if depth == 0 or not moves | legal_moves(theirs, mine):
        return 1
    if not moves:
        return count_lines(theirs, mine, depth - 1)
    lines = 0
    while moves:
        rival, me = play(mine, theirs, lowest_bit(moves))
        lines += count_lines(rival, me, depth - 1)
        moves &= moves - ONE
    return lines
