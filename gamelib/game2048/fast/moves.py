"""The rules on a packed board. A direction is the value of a `Flick`."""

from gamelib.compiled.bits import count_bits, pick_bit
from gamelib.compiled.jit import inlined
from gamelib.core import GameError
from gamelib.game2048.fast.tables import TOO_LARGE, Packed, Points, Slid
from gamelib.game2048.rules import FOUR_CHANCE

# Numba keeps a sum unsigned only if both of its parts are, so constants are packed too.
ONE = Packed(1)
ROW = Packed(0xFFFF)
EVERY_CELL = Packed(0x1111_1111_1111_1111)


@inlined
def transpose(board: Packed) -> Packed:
    """Rows become columns: swap cells inside each 2×2 block, then swap whole blocks."""
    swap = (board ^ board >> 12) & Packed(0x0000_F0F0_0000_F0F0)
    board ^= swap | swap << 12
    swap = (board ^ board >> 24) & Packed(0x0000_0000_FF00_FF00)
    return board ^ (swap | swap << 24)


@inlined
def slide(board: Packed, slid: Slid, side: int) -> Packed:
    """Every row slid to one side: 0 for left, 1 for right."""
    after = Packed(0)
    for row in range(4):
        after |= Packed(slid[side, board >> 16 * row & ROW]) << 16 * row
    return after


@inlined
def flick(board: Packed, direction: int, slid: Slid) -> Packed:
    """The board after a flick. It is for callers who know that no tile can pass 32768."""
    if direction % 2 == 0:
        return slide(board, slid, direction // 2)
    return transpose(slide(transpose(board), slid, 1 - direction // 2))


@inlined
def play(board: Packed, direction: int, slid: Slid, points: Points) -> tuple[Packed, int]:
    """The board after a flick, and the points scored. It refuses to make a tile past 32768."""
    board = Packed(board)
    lines = transpose(board) if direction % 2 else board
    scored = 0
    for row in range(4):
        line = lines >> 16 * row & ROW
        if points[line] >= TOO_LARGE and _holds_two_largest(line):
            raise GameError("the fast engine cannot make a tile above 32768")
        scored += points[line]
    return flick(board, direction, slid), scored


@inlined
def _holds_two_largest(line: Packed) -> bool:
    """Four tiles of 16384 score as much as two of 32768, but what they make fits."""
    return count_bits(line & line >> 1 & line >> 2 & line >> 3 & EVERY_CELL) > 1


@inlined
def empty_cells(board: Packed) -> Packed:
    """The lowest bit of each empty cell, which is also a 2 on that cell."""
    board |= board >> 2
    return ~(board | board >> 1) & EVERY_CELL


@inlined
def with_new_tile(board: Packed, luck: float) -> Packed:
    """The board with the tile that `State.roll` picks when its generator gives `luck`."""
    board = Packed(board)
    cells = empty_cells(board)
    share = luck * count_bits(cells)
    is_four = share - int(share) >= 1 - FOUR_CHANCE
    return board | pick_bit(cells, luck) << int(is_four)
