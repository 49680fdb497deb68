"""Which move an exact search tries first. A good guess spares it nearly all of its work."""

from gamelib.compiled.bits import count_bits, lowest_bit
from gamelib.compiled.jit import compiled, inlined
from gamelib.reversi.fast.bitboards import (
    CORNERS,
    ONE,
    Bits,
    around,
    final_score,
    legal_moves,
    play,
)
from gamelib.reversi.fast.stability import stable_discs

ENDLESS = 100_000
WORTH_A_LOOK = 12
"""From this many empty squares on, a short search pays for itself, and more call for a longer."""
DEEPEST_LOOK = 5
DISC = 8
"""What one disc of final lead is worth to `_standing`."""
X_SQUARES = Bits(0x0042_0000_0000_4200)


@compiled
def promise(rival: Bits, me: Bits, empties: int) -> int:
    """How good a move looks that leads here. A rival with few replies is quickly refuted."""
    replies = legal_moves(rival, me)
    empty = ~(rival | me)
    worth = -16 * (count_bits(replies) + count_bits(replies & CORNERS))
    worth += 8 * count_bits(me & CORNERS) - 2 * count_bits(around(me) & empty)
    if empties >= WORTH_A_LOOK:
        depth = min((empties - WORTH_A_LOOK + 1) // 3, DEEPEST_LOOK)
        worth -= _look_ahead(rival, me, depth, -ENDLESS, ENDLESS)
    return worth


@compiled
def _look_ahead(mine: Bits, theirs: Bits, depth: int, alpha: int, beta: int) -> int:
    moves = legal_moves(mine, theirs)
    if not moves:
        if not legal_moves(theirs, mine):
            return DISC * final_score(mine, theirs)
        return -_look_ahead(theirs, mine, depth, -beta, -alpha)
    if depth == 0:
        return _standing(mine, theirs, moves) - _standing(theirs, mine, legal_moves(theirs, mine))
    while moves and alpha < beta:
        place = lowest_bit(moves & CORNERS or moves & ~X_SQUARES or moves)
        moves ^= ONE << place
        rival, me = play(mine, theirs, place)
        alpha = max(alpha, -_look_ahead(rival, me, depth - 1, -beta, -alpha))
    return alpha


@inlined
def _standing(mine: Bits, theirs: Bits, moves: Bits) -> int:
    """A guess at what one side's discs and moves will be worth at the end."""
    empty = ~(mine | theirs)
    exposed = mine & around(empty & CORNERS)
    return (
        12 * (count_bits(moves) + count_bits(moves & CORNERS))
        + 32 * count_bits(mine & CORNERS)
        + 8 * count_bits(stable_discs(mine, empty))
        - 32 * count_bits(exposed & X_SQUARES)
        - 8 * count_bits(exposed)
        - 4 * count_bits(around(mine) & empty)
    )
