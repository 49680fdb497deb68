"""Reversi halfway to a clean design: an array, direction vectors and a class for each player.

It still has three faults, which chapter 7 hunts down.
Run it with `python -m gamelib.originals.reversi_halfway`.
"""

import random
from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import NDArray

BLACK = 1
WHITE = -1
EMPTY = 0
NAMES = {BLACK: "Black", WHITE: "White"}
MARKS = {BLACK: "X", WHITE: "O", EMPTY: "-"}
DIRECTIONS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
SQUARES = {f"{'abcdefgh'[c]}{r + 1}": (r, c) for r in range(8) for c in range(8)}
CORNERS = [(0, 0), (0, 7), (7, 0), (7, 7)]
HARD = [
    [9, 4, 5, 5, 5, 5, 4, 9],
    [4, 0, 3, 3, 3, 3, 0, 4],
    [5, 3, 4, 4, 4, 4, 3, 5],
    [5, 3, 4, 4, 4, 4, 3, 5],
    [5, 3, 4, 4, 4, 4, 3, 5],
    [5, 3, 4, 4, 4, 4, 3, 5],
    [4, 0, 3, 3, 3, 3, 0, 4],
    [9, 4, 5, 5, 5, 5, 4, 9],
]

Board = NDArray[np.int8]
Square = tuple[int, int]


def new_board() -> Board:
    board = np.zeros((8, 8), dtype=np.int8)
    board[3:5, 3:5] = [[WHITE, BLACK], [BLACK, WHITE]]
    return board


def flips(board: Board, row: int, column: int, colour: int) -> list[Square]:
    found = []
    for down, right in DIRECTIONS:
        run = []
        r, c = row + down, column + right
        while 0 <= r < 8 and 0 <= c < 8 and board[r, c] == -colour:
            run.append((r, c))
            r, c = r + down, c + right
        if run and 0 <= r < 8 and 0 <= c < 8 and board[r, c] == colour:
            found += run
    return found


def legal_moves(board: Board, colour: int) -> list[Square]:
    empty = [square for square in SQUARES.values() if board[square] == EMPTY]
    return [square for square in empty if flips(board, *square, colour)]


def put(board: Board, square: Square, colour: int) -> None:
    for changed in [square, *flips(board, *square, colour)]:
        board[changed] = colour


def square_name(square: Square) -> str:
    return "abcdefgh"[square[1]] + str(square[0] + 1)


def show(board: Board) -> None:
    print("  a b c d e f g h")
    for number, row in enumerate(board, start=1):
        print(number, *[MARKS[disc] for disc in row])


class Player(ABC):
    @abstractmethod
    def choose(self, board: Board, colour: int) -> Square: ...

    def next_move(self, board: Board, colour: int) -> Square | None:
        if not legal_moves(board, colour):
            return None
        square = self.choose(board, colour)
        put(board, square, colour)
        print(NAMES[colour], "plays", square_name(square))
        return square


class HumanPlayer(Player):
    def choose(self, board: Board, colour: int) -> Square:
        show(board)
        for square in legal_moves(board, colour):
            print(square_name(square), "flips", len(flips(board, *square, colour)))
        while True:
            typed = input(f"{NAMES[colour]} ({MARKS[colour]}), your move: ").strip().lower()
            if typed in SQUARES and flips(board, *SQUARES[typed], colour):
                return SQUARES[typed]
            print("You cannot play there.")


class ComputerPlayer(Player):
    @abstractmethod
    def priority(self, square: Square) -> int: ...

    def choose(self, board: Board, colour: int) -> Square:
        moves = legal_moves(board, colour)
        best = max(self.priority(square) for square in moves)
        return random.choice([square for square in moves if self.priority(square) == best])


class EasyPlayer(ComputerPlayer):
    def priority(self, square: Square) -> int:
        return 0 if square in CORNERS else 1


class HardPlayer(ComputerPlayer):
    def priority(self, square: Square) -> int:
        return HARD[square[0]][square[1]]


def play_game(board: Board, black: Player, white: Player) -> None:
    players = {BLACK: black, WHITE: white}
    colour = BLACK
    while True:
        if players[colour].next_move(board, colour) is None:
            if players[-colour].next_move(board, -colour) is None:
                break
            print(NAMES[colour], "had no move and passed")
        colour = -colour


def ask_level(colour: int) -> Player:
    while True:
        level = input(f"{NAMES[colour]}'s level (easy or hard): ").strip().lower()
        if level == "easy":
            return EasyPlayer()
        if level == "hard":
            return HardPlayer()


def main() -> None:
    print("1: human against human, 2: human against computer, 3: computer against computer")
    mode = ""
    while mode not in ["1", "2", "3"]:
        mode = input("Mode: ").strip()
    board = new_board()
    if mode == "1":
        play_game(board, HumanPlayer(), HumanPlayer())
    elif mode == "2":
        play_game(board, HumanPlayer(), ask_level(WHITE))
    else:
        play_game(board, ask_level(BLACK), ask_level(WHITE))
    show(board)
    print("Black", np.count_nonzero(board == BLACK), "White", np.count_nonzero(board == WHITE))


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):
        print()
