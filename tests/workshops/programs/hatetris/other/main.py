"""HATETRIS, with the well as a set of filled cells and the game as an object."""

import sys
from collections import Counter

from codec import Recorder
from pieces import KINDS, Piece
from well import Well

PROMPT = "Keys (l r d u), then Enter to drop, or q to quit: "
SPELLINGS = {"L": "lL4<", "R": "rR6>", "D": "dD2v", "U": "uU8^"}
KEY_FOR = {letter: key for key, letters in SPELLINGS.items() for letter in letters}


class Enemy:
    def __init__(self):
        self.visits = Counter()

    def deal(self, well):
        self.visits[well] += 1
        return Piece.new(max(KINDS, key=lambda kind: self.cruelty(well, kind)))

    def cruelty(self, well, kind):
        outcomes = [well.locked(spot)[0] for spot in well.spots(kind)]
        repeats = max(self.visits[outcome] for outcome in outcomes)
        return -repeats, min(outcome.height() for outcome in outcomes)


class Game:
    def __init__(self):
        self.well = Well()
        self.enemy = Enemy()
        self.recorder = Recorder()
        self.lines = 0

    def place(self, piece, typed):
        keys = iter([KEY_FOR[letter] for letter in typed if letter in KEY_FOR])
        while True:
            key = next(keys, "D")
            self.recorder.press(key)
            if self.well.has_room(piece.pressed(key)):
                piece = piece.pressed(key)
            elif key == "D":
                break
        self.well, cleared = self.well.locked(piece)
        self.lines += cleared

    def play(self):
        while not self.well.is_lost():
            piece = self.enemy.deal(self.well)
            print(self.well.picture(piece.cells()))
            typed = ask()
            if typed in ("q", "Q"):
                return
            self.place(piece, typed)
        print(self.well.picture())


def ask():
    try:
        return input(PROMPT)
    except EOFError:
        return "q"


def main():
    game = Game()
    game.play()
    print(f"Lines: {game.lines}")
    print(f"Replay: {game.recorder.text()}")


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")
    main()
