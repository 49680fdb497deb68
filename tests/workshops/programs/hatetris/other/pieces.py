"""The pieces, each drawn once."""

from functools import cache
from typing import NamedTuple

BOX = 4
TURNS = 4
START_COLUMN = 3
DRAWINGS = {
    "S": ".... ..## .##.",
    "Z": ".... .##. ..##",
    "O": ".... .##. .##.",
    "I": ".... ####",
    "L": ".... .### .#..",
    "J": ".... .##. .#.. .#..",
    "T": ".... .### ..#.",
}
KINDS = list(DRAWINGS)
SHIFTS = {"L": (-1, 0), "R": (1, 0), "D": (0, 1)}


@cache
def shape(kind, turns):
    if turns:
        return [(BOX - 1 - y, x) for x, y in shape(kind, turns - 1)]
    rows = DRAWINGS[kind].split()
    return [(x, y) for y, row in enumerate(rows) for x in range(BOX) if row[x] == "#"]


class Piece(NamedTuple):
    kind: str
    left: int
    top: int = 0
    turns: int = 0

    @classmethod
    def new(cls, kind):
        return cls(kind, START_COLUMN)

    def cells(self):
        return {(self.left + x, self.top + y) for x, y in shape(self.kind, self.turns)}

    def pressed(self, key):
        if key == "U":
            return self._replace(turns=(self.turns + 1) % TURNS)
        right, down = SHIFTS[key]
        return Piece(self.kind, self.left + right, self.top + down, self.turns)
