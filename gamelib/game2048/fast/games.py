"""Whole games on a packed board, for when only the result matters."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from gamelib.compiled.bits import draw, lowest_bit, pick_bit
from gamelib.compiled.jit import compiled, inlined
from gamelib.game2048.fast.moves import flick, play, with_new_tile
from gamelib.game2048.fast.search import STUCK, best_between
from gamelib.game2048.fast.tables import Packed, Slid, Tables, has_room, pack, unpack
from gamelib.game2048.rules import FIRST_TILES, State

BATCH = 200
"""How many turns are played between looks at the size of the tiles, and at Ctrl-C."""


def search_on(
    state: State, luck: Random, steps: int, depth: int, rare: float, tables: Tables
) -> tuple[State, int]:
    """Play by expectimax for at most `steps` steps. Give the state reached, and how many it took.

    It draws from `luck` as a match does, so the two play the very same game. It stops short of
    tiles that are too large.
    """
    taken = 0
    while state.tiles_due and taken < steps:
        state, taken = state.apply(state.roll(luck)), taken + 1
    while (turns := min(BATCH, (steps - taken) // 2)) and has_room(state.board, turns + depth):
        lucks = np.array([luck.random() for _ in range(turns)])
        board, points, played = _play_turns(pack(state.board), lucks, depth, float(rare), tables)
        state, taken = State(unpack(board), state.score + points), taken + 2 * played
        if played < turns:
            break
    return state, taken


@compiled
def _play_turns(
    board: Packed, lucks: NDArray[np.float64], depth: int, rare: float, tables: Tables
) -> tuple[Packed, int, int]:
    score = 0
    for turn, luck in enumerate(lucks):
        _, direction = best_between(0, 4, board, depth, rare, tables.slid, tables.worth)
        if direction == STUCK:
            return board, score, turn
        board, points = play(board, direction, tables.slid, tables.points)
        board, score = with_new_tile(board, luck), score + points
    return board, score, len(lucks)


@compiled
def random_games(count: int, seed: int, tables: Tables) -> NDArray[np.int64]:
    """The scores of so many games of random flicks."""
    scores = np.zeros(count, np.int64)
    generator = Packed(seed)
    slid, points, _ = tables
    for game in range(count):
        board = Packed(0)
        for _tile in range(FIRST_TILES):
            generator, luck = draw(generator)
            board = with_new_tile(board, luck)
        legal = _legal_directions(board, slid)
        while legal:
            generator, choice = draw(generator)
            generator, luck = draw(generator)
            board, scored = play(board, lowest_bit(pick_bit(legal, choice)), slid, points)
            board = with_new_tile(board, luck)
            scores[game] += scored
            legal = _legal_directions(board, slid)
    return scores


@inlined
def _legal_directions(board: Packed, slid: Slid) -> Packed:
    """A bit for each direction that moves something."""
    legal = Packed(0)
    for direction in range(4):
        legal |= Packed(flick(board, direction, slid) != board) << direction
    return legal
