# ruff: noqa: C901, SIM102, SIM114
"""HATETRIS (by qntm) in the terminal, written with ifs. Chapters 10 and 11 start here.

Play it with `python -m gamelib.originals.hatetris`.
"""

from typing import NamedTuple

Well = tuple[int, ...]


class Piece(NamedTuple):
    kind: str
    x: int
    y: int
    turns: int


def shape_of(kind: str, turns: int) -> set[tuple[int, int]]:
    if kind == "S":
        if turns == 0:
            cells = [(1, 2), (2, 1), (2, 2), (3, 1)]
        elif turns == 1:
            cells = [(1, 1), (1, 2), (2, 2), (2, 3)]
        elif turns == 2:
            cells = [(0, 2), (1, 1), (1, 2), (2, 1)]
        else:
            cells = [(1, 0), (1, 1), (2, 1), (2, 2)]
    elif kind == "Z":
        if turns == 0:
            cells = [(1, 1), (2, 1), (2, 2), (3, 2)]
        elif turns == 1:
            cells = [(1, 2), (1, 3), (2, 1), (2, 2)]
        elif turns == 2:
            cells = [(0, 1), (1, 1), (1, 2), (2, 2)]
        else:
            cells = [(1, 1), (1, 2), (2, 0), (2, 1)]
    elif kind == "O":
        cells = [(1, 1), (1, 2), (2, 1), (2, 2)]
    elif kind == "I":
        if turns == 0:
            cells = [(0, 1), (1, 1), (2, 1), (3, 1)]
        elif turns == 1:
            cells = [(2, 0), (2, 1), (2, 2), (2, 3)]
        elif turns == 2:
            cells = [(0, 2), (1, 2), (2, 2), (3, 2)]
        else:
            cells = [(1, 0), (1, 1), (1, 2), (1, 3)]
    elif kind == "L":
        if turns == 0:
            cells = [(1, 1), (1, 2), (2, 1), (3, 1)]
        elif turns == 1:
            cells = [(1, 1), (2, 1), (2, 2), (2, 3)]
        elif turns == 2:
            cells = [(0, 2), (1, 2), (2, 1), (2, 2)]
        else:
            cells = [(1, 0), (1, 1), (1, 2), (2, 2)]
    elif kind == "J":
        if turns == 0:
            cells = [(1, 1), (1, 2), (1, 3), (2, 1)]
        elif turns == 1:
            cells = [(0, 1), (1, 1), (2, 1), (2, 2)]
        elif turns == 2:
            cells = [(1, 2), (2, 0), (2, 1), (2, 2)]
        else:
            cells = [(1, 1), (1, 2), (2, 2), (3, 2)]
    elif kind == "T":
        if turns == 0:
            cells = [(1, 1), (2, 1), (2, 2), (3, 1)]
        elif turns == 1:
            cells = [(1, 2), (2, 1), (2, 2), (2, 3)]
        elif turns == 2:
            cells = [(0, 2), (1, 1), (1, 2), (2, 2)]
        else:
            cells = [(1, 0), (1, 1), (1, 2), (2, 1)]
    return set(cells)


def key_for(letter: str) -> str | None:
    if letter == "l" or letter == "L" or letter == "4" or letter == "<":
        return "L"
    if letter == "r" or letter == "R" or letter == "6" or letter == ">":
        return "R"
    if letter == "d" or letter == "D" or letter == "2" or letter == "v":
        return "D"
    if letter == "u" or letter == "U" or letter == "8" or letter == "^":
        return "U"
    return None


def after_key(piece: Piece, key: str) -> Piece:
    if key == "L":
        piece = Piece(piece.kind, piece.x - 1, piece.y, piece.turns)
    elif key == "R":
        piece = Piece(piece.kind, piece.x + 1, piece.y, piece.turns)
    elif key == "D":
        piece = Piece(piece.kind, piece.x, piece.y + 1, piece.turns)
    elif key == "U":
        if piece.turns == 3:
            piece = Piece(piece.kind, piece.x, piece.y, 0)
        else:
            piece = Piece(piece.kind, piece.x, piece.y, piece.turns + 1)
    return piece


def fits(well: Well, piece: Piece) -> bool:
    for column, row in shape_of(piece.kind, piece.turns):
        x = piece.x + column
        y = piece.y + row
        if x < 0 or x > 9 or y > 19:
            return False
        if well[y] & 2**x:
            return False
    return True


def lock(well: Well, piece: Piece) -> tuple[Well, int]:
    rows = list(well)
    for column, row in shape_of(piece.kind, piece.turns):
        rows[piece.y + row] += 2 ** (piece.x + column)
    lines = 0
    if rows[3] == 0:
        for y in range(20):
            if rows[y] == 1023:
                del rows[y]
                rows.insert(0, 0)
                lines += 1
    return tuple(rows), lines


def landing_spots(well: Well, kind: str) -> set[Piece]:
    spots = set()
    for turns in range(4):
        for x in range(-2, 9):
            y = 0
            if fits(well, Piece(kind, x, y, turns)):
                while fits(well, Piece(kind, x, y + 1, turns)):
                    y += 1
                spots.add(Piece(kind, x, y, turns))
                # It might slide under something on the left...
                if fits(well, Piece(kind, x - 1, y, turns)):
                    if not fits(well, Piece(kind, x - 1, y + 1, turns)):
                        spots.add(Piece(kind, x - 1, y, turns))
                # ...or on the right.
                if fits(well, Piece(kind, x + 1, y, turns)):
                    if not fits(well, Piece(kind, x + 1, y + 1, turns)):
                        spots.add(Piece(kind, x + 1, y, turns))
    return spots


def worst_piece(heights: dict[str, int], repeats: dict[str, int]) -> str:
    worst = ""
    for kind in "TJLIOZS":
        if worst == "":
            worst = kind
        elif repeats[kind] < repeats[worst]:
            worst = kind
        elif repeats[kind] == repeats[worst]:
            if heights[kind] > heights[worst]:
                worst = kind
            elif heights[kind] == heights[worst]:
                if "SZOILJT".index(kind) < "SZOILJT".index(worst):
                    worst = kind
    return worst


def next_piece(well: Well, history: list[Well]) -> Piece:
    history.append(well)
    heights = {}
    repeats = {}
    for kind in "SZOILJT":
        heights[kind] = 20
        repeats[kind] = 0
        for spot in landing_spots(well, kind):
            after = lock(well, spot)[0]
            if 20 - after.count(0) < heights[kind]:
                heights[kind] = 20 - after.count(0)
            if history.count(after) > repeats[kind]:
                repeats[kind] = history.count(after)
    return Piece(worst_piece(heights, repeats), 3, 0, 0)


# Base2048's characters: skip so many code points, take so many, skip, take, and so on.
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


def make_alphabet() -> str:
    alphabet = ""
    point = 0
    taking = False
    for number in SKIP_AND_TAKE.split():
        for _ in range(int(number)):
            if taking:
                alphabet += chr(point)
            point += 1
        taking = not taking
    return alphabet


ALPHABET = make_alphabet()


def save_replay(keys: str) -> str:
    text = ""
    bits = ""
    runs = 0
    i = 0
    while i < len(keys) or runs % 2 == 1:
        if i < len(keys):
            n = 1
            if i + 1 < len(keys) and keys[i + 1] == keys[i]:
                n = 2
                if i + 2 < len(keys) and keys[i + 2] == keys[i]:
                    n = 3
                    if i + 3 < len(keys) and keys[i + 3] == keys[i]:
                        n = 4
            if keys[i] == "L":
                bits += "00"
            elif keys[i] == "R":
                bits += "01"
            elif keys[i] == "D":
                bits += "10"
            else:
                bits += "11"
            bits += format(n - 1, "02b")
            i += n
        else:
            bits += "0000"
        runs += 1
        if len(bits) >= 11:
            text += ALPHABET[int(bits[:11], 2)]
            bits = bits[11:]
    if len(bits) > 3:
        while len(bits) < 11:
            bits += "1"
        text += ALPHABET[int(bits, 2)]
    elif len(bits) > 0:
        while len(bits) < 3:
            bits += "1"
        text += str(int(bits, 2))
    return text


def load_replay(text: str) -> str:
    keys = ""
    bits = ""
    for character in text:
        if character in "01234567":
            bits += format(int(character), "03b")
        else:
            bits += format(ALPHABET.index(character), "011b")
        while len(bits) >= 8:
            for start in [0, 4]:
                if bits[start : start + 2] == "00":
                    key = "L"
                elif bits[start : start + 2] == "01":
                    key = "R"
                elif bits[start : start + 2] == "10":
                    key = "D"
                else:
                    key = "U"
                keys += key
                if bits[start + 2] == "1":
                    keys += key + key
                if bits[start + 3] == "1":
                    keys += key
            bits = bits[8:]
    return keys


def show(well: Well, piece: Piece | None) -> None:
    for y in range(20):
        line = "|"
        for x in range(10):
            if piece and (x - piece.x, y - piece.y) in shape_of(piece.kind, piece.turns):
                line += "@@"
            elif well[y] & 2**x:
                line += "[]"
            elif y == 3:
                line += "__"
            else:
                line += " ."
        print(line + "|")


def main() -> None:
    well: Well = (0,) * 20
    history: list[Well] = []
    piece = next_piece(well, history)
    keys = ""
    score = 0
    while well[3] == 0:
        show(well, piece)
        try:
            typed = input("Keys (l r d u), then Enter to drop, or q to quit: ")
        except EOFError:
            break
        if typed == "q" or typed == "Q":
            break
        for letter in typed + "d" * 20:
            key = key_for(letter)
            if key is not None:
                keys += key
                if fits(well, after_key(piece, key)):
                    piece = after_key(piece, key)
                elif key == "D":
                    break
        well, lines = lock(well, piece)
        score += lines
        if well[3] == 0:
            piece = next_piece(well, history)
        else:
            show(well, None)
    print("Lines:", score)
    print("Replay:", save_replay(keys))


if __name__ == "__main__":
    import sys

    # Windows gives redirected output a code page that has no room for a replay.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    main()
