# ruff: noqa: C901, SIM108
"""Reversi as it was first written: a loop for each direction, a branch for each mode and level.

Run it with `python -m gamelib.originals.reversi`.
"""

import random

BLACK = 1
WHITE = -1
EMPTY = 0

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

Board = list[list[int]]
Square = tuple[int, int]


def new_board() -> Board:
    board = [[EMPTY] * 8 for _ in range(8)]
    board[3][3] = WHITE
    board[4][4] = WHITE
    board[3][4] = BLACK
    board[4][3] = BLACK
    return board


def flips(board: Board, row: int, column: int, colour: int) -> list[Square]:
    if board[row][column] != EMPTY:
        return []
    found = []
    # up
    run = []
    r, c = row - 1, column
    while r >= 0 and board[r][c] == -colour:
        run.append((r, c))
        r, c = r - 1, c
    if r >= 0 and board[r][c] == colour:
        found += run
    # down
    run = []
    r, c = row + 1, column
    while r < 8 and board[r][c] == -colour:
        run.append((r, c))
        r, c = r + 1, c
    if r < 8 and board[r][c] == colour:
        found += run
    # left
    run = []
    r, c = row, column - 1
    while c >= 0 and board[r][c] == -colour:
        run.append((r, c))
        r, c = r, c - 1
    if c >= 0 and board[r][c] == colour:
        found += run
    # right
    run = []
    r, c = row, column + 1
    while c < 8 and board[r][c] == -colour:
        run.append((r, c))
        r, c = r, c + 1
    if c < 8 and board[r][c] == colour:
        found += run
    # up and left
    run = []
    r, c = row - 1, column - 1
    while r >= 0 and c >= 0 and board[r][c] == -colour:
        run.append((r, c))
        r, c = r - 1, c - 1
    if r >= 0 and c >= 0 and board[r][c] == colour:
        found += run
    # up and right
    run = []
    r, c = row - 1, column + 1
    while r >= 0 and c < 8 and board[r][c] == -colour:
        run.append((r, c))
        r, c = r - 1, c + 1
    if r >= 0 and c < 8 and board[r][c] == colour:
        found += run
    # down and left
    run = []
    r, c = row + 1, column - 1
    while r < 8 and c >= 0 and board[r][c] == -colour:
        run.append((r, c))
        r, c = r + 1, c - 1
    if r < 8 and c >= 0 and board[r][c] == colour:
        found += run
    # down and right
    run = []
    r, c = row + 1, column + 1
    while r < 8 and c < 8 and board[r][c] == -colour:
        run.append((r, c))
        r, c = r + 1, c + 1
    if r < 8 and c < 8 and board[r][c] == colour:
        found += run
    return found


def legal_moves(board: Board, colour: int) -> list[Square]:
    moves = []
    for row in range(8):
        for column in range(8):
            if len(flips(board, row, column, colour)) > 0:
                moves.append((row, column))
    return moves


def put(board: Board, row: int, column: int, colour: int) -> None:
    for r, c in flips(board, row, column, colour):
        board[r][c] = colour
    board[row][column] = colour


def count_discs(board: Board) -> tuple[int, int]:
    black = 0
    white = 0
    for row in range(8):
        for column in range(8):
            if board[row][column] == BLACK:
                black += 1
            elif board[row][column] == WHITE:
                white += 1
    return black, white


def show(board: Board) -> None:
    print("  a b c d e f g h")
    for row in range(8):
        line = str(row + 1)
        for column in range(8):
            if board[row][column] == BLACK:
                line += " X"
            elif board[row][column] == WHITE:
                line += " O"
            else:
                line += " -"
        print(line)


def square_name(row: int, column: int) -> str:
    return "abcdefgh"[column] + str(row + 1)


def human_move(board: Board, colour: int) -> Square:
    moves = legal_moves(board, colour)
    for row, column in moves:
        print(square_name(row, column), "flips", len(flips(board, row, column, colour)))
    while True:
        typed = input("Your move: ").strip().lower()
        for row, column in moves:
            if typed == square_name(row, column):
                return row, column
        print("You cannot play there.")


def easy_move(board: Board, colour: int) -> Square:
    moves = legal_moves(board, colour)
    others = []
    for move in moves:
        if move not in [(0, 0), (0, 7), (7, 0), (7, 7)]:
            others.append(move)
    if len(others) > 0:
        return random.choice(others)
    return random.choice(moves)


def hard_move(board: Board, colour: int) -> Square:
    best = []
    best_priority = -1
    for row, column in legal_moves(board, colour):
        if HARD[row][column] > best_priority:
            best = [(row, column)]
            best_priority = HARD[row][column]
        elif HARD[row][column] == best_priority:
            best.append((row, column))
    return random.choice(best)


def next_move(board: Board, colour: int, mode: str, black_level: str, white_level: str) -> Square:
    if mode == "1":
        move = human_move(board, colour)
    elif mode == "2":
        if colour == BLACK:
            move = human_move(board, colour)
        elif white_level == "easy":
            move = easy_move(board, colour)
        else:
            move = hard_move(board, colour)
    elif colour == BLACK:
        if black_level == "easy":
            move = easy_move(board, colour)
        else:
            move = hard_move(board, colour)
    elif white_level == "easy":
        move = easy_move(board, colour)
    else:
        move = hard_move(board, colour)
    return move


def main() -> None:
    print("1: human against human, 2: human against computer, 3: computer against computer")
    mode = ""
    while mode != "1" and mode != "2" and mode != "3":
        mode = input("Mode: ").strip()
    black_level = ""
    white_level = ""
    if mode == "3":
        while black_level != "easy" and black_level != "hard":
            black_level = input("Black's level (easy or hard): ").strip().lower()
    if mode == "2" or mode == "3":
        while white_level != "easy" and white_level != "hard":
            white_level = input("White's level (easy or hard): ").strip().lower()

    board = new_board()
    colour = BLACK
    show(board)
    while len(legal_moves(board, BLACK)) > 0 or len(legal_moves(board, WHITE)) > 0:
        name = "Black (X)" if colour == BLACK else "White (O)"
        if len(legal_moves(board, colour)) == 0:
            print(name, "passes")
        else:
            row, column = next_move(board, colour, mode, black_level, white_level)
            put(board, row, column, colour)
            print(name, "plays", square_name(row, column))
            show(board)
        colour = -colour

    black, white = count_discs(board)
    print("Black", black, "White", white)
    if black > white:
        print("Black wins")
    elif white > black:
        print("White wins")
    else:
        print("A draw")


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):
        print()
