"""The board as a dict of the occupied squares, with the rules of flipping."""

from itertools import product

BLACK = "X"
WHITE = "O"
OPPONENT = {BLACK: WHITE, WHITE: BLACK}
LINES = range(8)
STEPS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]


def name_of(square):
    row, column = square
    return f"{'abcdefgh'[column]}{row + 1}"


class Grid:
    def __init__(self):
        self.discs = {(3, 3): WHITE, (4, 4): WHITE, (3, 4): BLACK, (4, 3): BLACK}

    def trapped(self, square, step, side):
        row, column = square
        down, right = step
        line = []
        while True:
            row += down
            column += right
            disc = self.discs.get((row, column))
            if disc is None:
                return []
            if disc == side:
                return line
            line.append((row, column))

    def flipped_by(self, square, side):
        flipped = []
        for step in STEPS:
            flipped.extend(self.trapped(square, step, side))
        return flipped

    def options(self, side):
        """From each legal square to the discs that it flips."""
        options = {}
        for square in product(LINES, LINES):
            if square in self.discs:
                continue
            flipped = self.flipped_by(square, side)
            if flipped:
                options[square] = flipped
        return options

    def cover(self, squares, side):
        for square in squares:
            self.discs[square] = side

    def score(self, side):
        return list(self.discs.values()).count(side)

    def __str__(self):
        lines = ["  a b c d e f g h"]
        for row in LINES:
            marks = [self.discs.get((row, column), "-") for column in LINES]
            lines.append(f"{row + 1} {' '.join(marks)}")
        return "\n".join(lines)
