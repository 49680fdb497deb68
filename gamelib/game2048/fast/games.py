"""Whole games on a packed board, for when only the result matters."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from gamelib.ai.bits import draw, lowest_bit, pick_bit
from gamelib.ai.compiling import compiled, inlined
from gamelib.game2048.fast.moves import flick, play, with_new_tile
from gamelib.game2048.fast.search import STUCK, best_flick
from gamelib.game2048.fast.tables import Packed, Points, Slid, Tables, has_room, pack, unpack
from gamelib.game2048.rules import State

CHECK_EVERY = 100


def search_on(
    state: State, luck: Random, steps: int, depth: int, rare: float, tables: Tables
) -> tuple[State, int]:
    """Play by expectimax for at most `steps` steps. Give the state reached, and how many it took.

    It draws from `luck` as a match does, so the two play the very same game. It stops short of
    tiles that are too large.
    """
    board, score, due = pack(state.board), state.score, state.tiles_due
    taken = 0
    while taken < steps and (taken % CHECK_EVERY or has_room(unpack(board), depth + CHECK_EVERY)):
        if due:
            board, due = Packed(with_new_tile(board, luck.random())), due - 1
        elif (direction := best_flick(board, depth, rare, tables)[1]) != STUCK:
            after, points = play(board, direction, tables.slid, tables.points)
            board, score, due = Packed(after), score + points, 1
        else:
            break
        taken += 1
    return State(unpack(board), score, due), taken


@compiled
def random_games(count: int, seed: int, slid: Slid, points: Points) -> NDArray[np.int64]:
    """The scores of so many games of random flicks."""
    scores = np.zeros(count, np.int64)
    state = Packed(seed)
    for game in range(count):
        board = Packed(0)
        for _ in range(2):
            state, luck = draw(state)
            board = with_new_tile(board, luck)
        legal = _legal_directions(board, slid)
        while legal:
            state, luck = draw(state)
            board, scored = play(board, lowest_bit(pick_bit(legal, luck)), slid, points)
            scores[game] += scored
            state, luck = draw(state)
            board = with_new_tile(board, luck)
            legal = _legal_directions(board, slid)
    return scores


@inlined
def _legal_directions(board: Packed, slid: Slid) -> Packed:
    """A bit for each direction that moves something."""
    legal = Packed(0)
    for direction in range(4):
        legal |= Packed(flick(board, direction, slid) != board) << direction
    return legal
