"""A replay, recorded a key at a time."""

from textwrap import wrap

KEY_BITS = {"L": "00", "R": "01", "D": "10", "U": "11"}
LONGEST_RUN = 4
LETTER_BITS = 11
DIGIT_BITS = 3
SKIP_AND_TAKE = """
56 2 7 26 6 26 75 1 9 1 7 1 5 2 6 1 9 1 7 1 5 1 17 2 20 2 9 1 6 1 8 2 7 2 6 2 18 2 24 32 2 13 2 19
25 1 6 2 16 2 36 2 2 6 14 124 192 4 2 2 3 3 1 1 17 17 1 7 7 25 5 1 7 25 3 1 3 2 1 6 2 1 1 3 1 4 3
10 1 31 1 22 2 1 1 3 1 4 3 23 2 10 8 55 2 13 4 2 2 2 6 2 6 2 12 2 2 54 1 38 10 38 73 27 5 3 45 2 5
25 1 10 21 10 4 2 1 4 4 71 1 1 1 16 2 1 24 15 2 1 16 1 1 30 29 89 11 1 14 43 21 22 42 25 7 11 53
21 1 8 70 37 1 7 1 2 1 5 3 1 18 1 15 2 4 10 2 15 4 8 2 2 2 22 1 7 1 1 3 4 3 1 16 1 17 2 4 12 2 6 2
1 8 6 4 2 2 22 1 7 1 1 2 1 2 2 34 1 9 10 2 3 16 9 1 3 1 22 1 7 1 2 1 5 3 1 18 1 15 2 4 10 9 1 11 8
2 2 2 22 1 7 1 2 1 5 3 1 33 3 4 10 1 7 11 1 1 6 3 3 1 2 1 1 3 2 1 1 1 2 3 2 3 3 3 12 22 1 21 13 18
8 1 3 1 23 1 16 3 1 26 3 5 2 4 10 8 7 1 1 4 8 1 3 1 23 1 10 1 5 3 1 32 1 1 2 4 10 1 2 18 8 1 3 1
41 2 1 16 1 5 3 1 10 4 19 1 6 5 18 3 24 1 9 1 1 2 7 31 10 17 48 1 1 13 6 10 10 39 2 1 1 2 2 1 1 2
1 6 4 1 7 1 3 1 1 1 1 2 2 1 4 1 1 10 1 2 5 11 10 4 2 32 1 31 20 12 3 1 4 1 4 1 4 1 4 1 4 1 12 1 3
27 5 115 38 1 4 20 11 6 6
"""


def alphabet():
    letters = []
    point = 0
    for place, number in enumerate(map(int, SKIP_AND_TAKE.split())):
        if place % 2:
            letters += map(chr, range(point, point + number))
        point += number
    return letters


LETTERS = alphabet()


def character(bits):
    if len(bits) > DIGIT_BITS:
        return LETTERS[int(bits.ljust(LETTER_BITS, "1"), 2)]
    return str(int(bits.ljust(DIGIT_BITS, "1"), 2))


class Recorder:
    def __init__(self):
        self.runs = []

    def press(self, key):
        last = self.runs[-1] if self.runs else ""
        if key in last and len(last) < LONGEST_RUN:
            self.runs[-1] += key
        else:
            self.runs.append(key)

    def text(self):
        padding = ["L"] * (len(self.runs) % 2)
        bits = "".join(f"{KEY_BITS[run[0]]}{len(run) - 1:02b}" for run in self.runs + padding)
        return "".join(map(character, wrap(bits, LETTER_BITS)))
