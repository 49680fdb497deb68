"""A class for each kind of player."""

import random
from abc import ABC, abstractmethod

from grid import name_of

EDGES = (0, 7)
WORTH = [
    [9, 4, 5, 5, 5, 5, 4, 9],
    [4, 0, 3, 3, 3, 3, 0, 4],
    [5, 3, 4, 4, 4, 4, 3, 5],
    [5, 3, 4, 4, 4, 4, 3, 5],
    [5, 3, 4, 4, 4, 4, 3, 5],
    [5, 3, 4, 4, 4, 4, 3, 5],
    [4, 0, 3, 3, 3, 3, 0, 4],
    [9, 4, 5, 5, 5, 5, 4, 9],
]


class Human:
    def select(self, options):
        squares = {}
        for square, flipped in options.items():
            print(name_of(square), "flips", len(flipped))
            squares[name_of(square)] = square
        while True:
            typed = input("Your move: ").strip().lower()
            if typed in squares:
                return squares[typed]
            print("You cannot play there.")


class Computer(ABC):
    def __init__(self):
        self.rng = random.Random()

    @abstractmethod
    def priority(self, square):
        """How much this player wants the square."""

    def select(self, options):
        best = max(self.priority(square) for square in options)
        return self.rng.choice([square for square in options if self.priority(square) == best])


class Easy(Computer):
    def priority(self, square):
        row, column = square
        return 0 if row in EDGES and column in EDGES else 1


class Hard(Computer):
    def priority(self, square):
        row, column = square
        return WORTH[row][column]
