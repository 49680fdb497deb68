"""HATETRIS, by qntm: falling blocks, against an enemy that always deals the worst piece."""

from gamelib.hatetris.display.drawing import draw_shape, draw_well
from gamelib.hatetris.enemies import (
    Brzustowski,
    Burgiel,
    Enemy,
    Hatetris,
    Lovetris,
    Mild,
    Visits,
)
from gamelib.hatetris.pieces import KEYS, KINDS, SHAPES, Piece, cells, moved
from gamelib.hatetris.players import Lowest
from gamelib.hatetris.replay.codec import decode, encode
from gamelib.hatetris.replay.notation import read_replay
from gamelib.hatetris.rules import Placement, Position, new_game
from gamelib.hatetris.search import best_height, landings, outcomes
from gamelib.hatetris.well import EMPTY, filled, fits, height, lock, parse_well

__all__ = [
    "EMPTY",
    "KEYS",
    "KINDS",
    "SHAPES",
    "Brzustowski",
    "Burgiel",
    "Enemy",
    "Hatetris",
    "Lovetris",
    "Lowest",
    "Mild",
    "Piece",
    "Placement",
    "Position",
    "Visits",
    "best_height",
    "cells",
    "decode",
    "draw_shape",
    "draw_well",
    "encode",
    "filled",
    "fits",
    "height",
    "landings",
    "lock",
    "moved",
    "new_game",
    "outcomes",
    "parse_well",
    "read_replay",
]
