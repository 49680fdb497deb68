# ruff: noqa: C901, RET508, SIM102
"""Connect Four for two people at one keyboard, as first written. It has one fault."""


def drop(b: list[list[str]], c: int, p: str) -> bool:
    if b[5][c] == ".":
        b[5][c] = p
    elif b[4][c] == ".":
        b[4][c] = p
    elif b[3][c] == ".":
        b[3][c] = p
    elif b[2][c] == ".":
        b[2][c] = p
    elif b[1][c] == ".":
        b[1][c] = p
    elif b[0][c] == ".":
        b[0][c] = p
    else:
        return False
    return True


def won(b: list[list[str]], p: str) -> bool:
    flag = False
    for r in range(6):
        for c in range(4):
            if b[r][c] == p and b[r][c + 1] == p:
                if b[r][c + 2] == p and b[r][c + 3] == p:
                    flag = True
    for r in range(3):
        for c in range(7):
            if b[r][c] == p and b[r + 1][c] == p:
                if b[r + 2][c] == p and b[r + 3][c] == p:
                    flag = True
    for r in range(3):
        for c in range(4):
            if b[r][c] == p and b[r + 1][c + 1] == p:
                if b[r + 2][c + 2] == p and b[r + 3][c + 3] == p:
                    flag = True
    for r in range(2, 6):
        for c in range(4):
            if b[r][c] == p and b[r - 1][c + 1] == p:
                if b[r - 2][c + 2] == p and b[r - 3][c + 3] == p:
                    flag = True
    return flag


def play(moves: list[int]) -> tuple[list[str], str]:
    b = [["."] * 7 for r in range(6)]
    turn = 1
    n = 0
    res = "playing"
    for m in moves:
        if res == "playing":
            if m >= 1 and m <= 7:
                if turn == 1:
                    if drop(b, m - 1, "X"):
                        n = n + 1
                        turn = 2
                        if won(b, "X"):
                            res = "X"
                        elif n == 42:
                            res = "draw"
                else:
                    if drop(b, m - 1, "O"):
                        n = n + 1
                        turn = 1
                        if won(b, "O"):
                            res = "O"
                        elif n == 42:
                            res = "draw"
    return ["".join(r) for r in b], res


def main() -> None:
    # Playing the whole list again each time is what makes undo so easy.
    moves: list[int] = []
    while True:
        rows, res = play(moves)
        print("1 2 3 4 5 6 7")
        for r in rows:
            print(" ".join(r))
        if res == "draw":
            print("It is a draw")
            break
        elif res != "playing":
            print(res, "wins")
            break
        try:
            s = input("Column, u to undo or q to quit: ").strip().lower()
        except (EOFError, KeyboardInterrupt):
            s = "q"
        if s == "q":
            break
        elif s == "u":
            moves = moves[:-1]
        elif s in ["1", "2", "3", "4", "5", "6", "7"]:
            if rows[0][int(s) - 1] == ".":
                moves.append(int(s))
            else:
                print("That column is full")
        else:
            print("Type a number from 1 to 7")


if __name__ == "__main__":
    main()
