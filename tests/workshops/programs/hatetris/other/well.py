"""The well: the set of its filled cells."""

from collections import Counter
from itertools import product

from pieces import TURNS, Piece

COLUMNS = 10
ROWS = 20
BAR = 3
INSIDE = frozenset(product(range(COLUMNS), range(ROWS)))


class Well(frozenset):
    def height(self):
        return len({y for _, y in self})

    def is_lost(self):
        return self.height() >= ROWS - BAR

    def has_room(self, piece):
        cells = piece.cells()
        return cells <= INSIDE and self.isdisjoint(cells)

    def dropped(self, piece):
        while self.has_room(below := piece.pressed("D")):
            piece = below
        return piece

    def spots(self, kind):
        places = product(range(-2, COLUMNS), range(TURNS))
        starts = [Piece(kind, left, 0, turns) for left, turns in places]
        drops = [self.dropped(start) for start in starts if self.has_room(start)]
        slides = [drop.pressed(key) for drop in drops for key in "LR"]
        return {*drops, *filter(self.holds, slides)}

    def holds(self, piece):
        return self.has_room(piece) and not self.has_room(piece.pressed("D"))

    def locked(self, piece):
        well = Well(self | piece.cells())
        counts = Counter(y for _, y in well)
        full = [y for y in counts if counts[y] == COLUMNS]
        if not full or well.is_lost():
            return well, 0
        return well.without(full), len(full)

    def without(self, full):
        kept = [(x, y) for x, y in self if y not in full]
        return Well((x, y + sum(row > y for row in full)) for x, y in kept)

    def picture(self, falling=()):
        marks = dict.fromkeys(self, "[]") | dict.fromkeys(falling, "@@")
        lines = []
        for y in range(ROWS):
            blank = "__" if y == BAR else " ."
            cells = [marks.get((x, y), blank) for x in range(COLUMNS)]
            lines.append(f"|{''.join(cells)}|")
        return "\n".join(lines)
