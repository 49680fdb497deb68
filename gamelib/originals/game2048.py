# ruff: noqa: C901, SIM103
"""2048 in the terminal. Type l, r, u or d."""

import copy
import random

score = 0


def new() -> dict[str, str]:
    b = {}
    for i in ["1", "2", "3", "4"]:
        b["a" + i] = ""
        b["b" + i] = ""
        b["c" + i] = ""
        b["d" + i] = ""
    return b


def show(b: dict[str, str]) -> None:
    print("+------+------+------+------+")
    for i in ["1", "2", "3", "4"]:
        s = "|" + b["a" + i].center(6) + "|" + b["b" + i].center(6)
        s = s + "|" + b["c" + i].center(6) + "|" + b["d" + i].center(6) + "|"
        print(s)
    print("+------+------+------+------+")
    print("score: " + str(score))


def put(b: dict[str, str]) -> None:
    tmp = []
    for k in b:
        if b[k] == "":
            tmp.append(k)
    k = random.choice(tmp)
    if random.random() < 0.5:
        b[k] = "4"
    else:
        b[k] = "2"


def left(b: dict[str, str], end: int) -> bool:
    global score
    flag = False
    for i in ["1", "2", "3", "4"]:
        w, x, y, z = b["a" + i], b["b" + i], b["c" + i], b["d" + i]
        # gaps
        if w == "" and x == "" and y == "" and z != "":
            w, x, y, z = z, "", "", ""
        elif w == "" and x == "" and y != "" and z == "":
            w, x, y, z = y, "", "", ""
        elif w == "" and x == "" and y != "" and z != "":
            w, x, y, z = y, z, "", ""
        elif w == "" and x != "" and y == "" and z == "":
            w, x, y, z = x, "", "", ""
        elif w == "" and x != "" and y == "" and z != "":
            w, x, y, z = x, z, "", ""
        elif w == "" and x != "" and y != "" and z == "":
            w, x, y, z = x, y, "", ""
        elif w == "" and x != "" and y != "" and z != "":
            w, x, y, z = x, y, z, ""
        elif w != "" and x == "" and y == "" and z != "":
            w, x, y, z = w, z, "", ""
        elif w != "" and x == "" and y != "" and z == "":
            w, x, y, z = w, y, "", ""
        elif w != "" and x == "" and y != "" and z != "":
            w, x, y, z = w, y, z, ""
        elif w != "" and x != "" and y == "" and z != "":
            w, x, y, z = w, x, z, ""
        # pairs
        if w != "" and w == x and y != "" and y == z:
            if end == 0:
                score = score + int(w) * 2
                print(w + "+" + w + "=" + str(int(w) * 2))
                score = score + int(y) * 2
                print(y + "+" + y + "=" + str(int(y) * 2))
            w, x, y, z = str(int(w) * 2), str(int(y) * 2), "", ""
        elif w != "" and w == x:
            if end == 0:
                score = score + int(w) * 2
                print(w + "+" + w + "=" + str(int(w) * 2))
            w, x, y, z = str(int(w) * 2), y, z, ""
        elif x != "" and x == y:
            if end == 0:
                score = score + int(x) * 2
                print(x + "+" + x + "=" + str(int(x) * 2))
            w, x, y, z = w, str(int(x) * 2), z, ""
        elif y != "" and y == z:
            if end == 0:
                score = score + int(y) * 2
                print(y + "+" + y + "=" + str(int(y) * 2))
            w, x, y, z = w, x, str(int(y) * 2), ""
        if [w, x, y, z] != [b["a" + i], b["b" + i], b["c" + i], b["d" + i]]:
            flag = True
        b["a" + i], b["b" + i], b["c" + i], b["d" + i] = w, x, y, z
    return flag


def right(b: dict[str, str], end: int) -> bool:
    global score
    flag = False
    for i in ["1", "2", "3", "4"]:
        w, x, y, z = b["d" + i], b["c" + i], b["b" + i], b["a" + i]
        # gaps
        if w == "" and x == "" and y == "" and z != "":
            w, x, y, z = z, "", "", ""
        elif w == "" and x == "" and y != "" and z == "":
            w, x, y, z = y, "", "", ""
        elif w == "" and x == "" and y != "" and z != "":
            w, x, y, z = y, z, "", ""
        elif w == "" and x != "" and y == "" and z == "":
            w, x, y, z = x, "", "", ""
        elif w == "" and x != "" and y == "" and z != "":
            w, x, y, z = x, z, "", ""
        elif w == "" and x != "" and y != "" and z == "":
            w, x, y, z = x, y, "", ""
        elif w == "" and x != "" and y != "" and z != "":
            w, x, y, z = x, y, z, ""
        elif w != "" and x == "" and y == "" and z != "":
            w, x, y, z = w, z, "", ""
        elif w != "" and x == "" and y != "" and z == "":
            w, x, y, z = w, y, "", ""
        elif w != "" and x == "" and y != "" and z != "":
            w, x, y, z = w, y, z, ""
        elif w != "" and x != "" and y == "" and z != "":
            w, x, y, z = w, x, z, ""
        # pairs
        if w != "" and w == x and y != "" and y == z:
            if end == 0:
                score = score + int(w) * 2
                print(w + "+" + w + "=" + str(int(w) * 2))
                score = score + int(y) * 2
                print(y + "+" + y + "=" + str(int(y) * 2))
            w, x, y, z = str(int(w) * 2), str(int(y) * 2), "", ""
        elif w != "" and w == x:
            if end == 0:
                score = score + int(w) * 2
                print(w + "+" + w + "=" + str(int(w) * 2))
            w, x, y, z = str(int(w) * 2), y, z, ""
        elif x != "" and x == y:
            if end == 0:
                score = score + int(x) * 2
                print(x + "+" + x + "=" + str(int(x) * 2))
            w, x, y, z = w, str(int(x) * 2), z, ""
        elif y != "" and y == z:
            if end == 0:
                score = score + int(y) * 2
                print(y + "+" + y + "=" + str(int(y) * 2))
            w, x, y, z = w, x, str(int(y) * 2), ""
        if [w, x, y, z] != [b["d" + i], b["c" + i], b["b" + i], b["a" + i]]:
            flag = True
        b["d" + i], b["c" + i], b["b" + i], b["a" + i] = w, x, y, z
    return flag


def up(b: dict[str, str], end: int) -> bool:
    global score
    flag = False
    for i in ["a", "b", "c", "d"]:
        w, x, y, z = b[i + "1"], b[i + "2"], b[i + "3"], b[i + "4"]
        # gaps
        if w == "" and x == "" and y == "" and z != "":
            w, x, y, z = z, "", "", ""
        elif w == "" and x == "" and y != "" and z == "":
            w, x, y, z = y, "", "", ""
        elif w == "" and x == "" and y != "" and z != "":
            w, x, y, z = y, z, "", ""
        elif w == "" and x != "" and y == "" and z == "":
            w, x, y, z = x, "", "", ""
        elif w == "" and x != "" and y == "" and z != "":
            w, x, y, z = x, z, "", ""
        elif w == "" and x != "" and y != "" and z == "":
            w, x, y, z = x, y, "", ""
        elif w == "" and x != "" and y != "" and z != "":
            w, x, y, z = x, y, z, ""
        elif w != "" and x == "" and y == "" and z != "":
            w, x, y, z = w, z, "", ""
        elif w != "" and x == "" and y != "" and z == "":
            w, x, y, z = w, y, "", ""
        elif w != "" and x == "" and y != "" and z != "":
            w, x, y, z = w, y, z, ""
        elif w != "" and x != "" and y == "" and z != "":
            w, x, y, z = w, x, z, ""
        # pairs
        if w != "" and w == x and y != "" and y == z:
            if end == 0:
                score = score + int(w) * 2
                print(w + "+" + w + "=" + str(int(w) * 2))
                score = score + int(y) * 2
                print(y + "+" + y + "=" + str(int(y) * 2))
            w, x, y, z = str(int(w) * 2), str(int(y) * 2), "", ""
        elif w != "" and w == x:
            if end == 0:
                score = score + int(w) * 2
                print(w + "+" + w + "=" + str(int(w) * 2))
            w, x, y, z = str(int(w) * 2), y, z, ""
        elif x != "" and x == y:
            if end == 0:
                score = score + int(x) * 2
                print(x + "+" + x + "=" + str(int(x) * 2))
            w, x, y, z = w, str(int(x) * 2), z, ""
        elif y != "" and y == z:
            if end == 0:
                score = score + int(y) * 2
                print(y + "+" + y + "=" + str(int(y) * 2))
            w, x, y, z = w, x, str(int(y) * 2), ""
        if [w, x, y, z] != [b[i + "1"], b[i + "2"], b[i + "3"], b[i + "4"]]:
            flag = True
        b[i + "1"], b[i + "2"], b[i + "3"], b[i + "4"] = w, x, y, z
    return flag


def down(b: dict[str, str], end: int) -> bool:
    global score
    flag = False
    for i in ["a", "b", "c", "d"]:
        w, x, y, z = b[i + "4"], b[i + "3"], b[i + "2"], b[i + "1"]
        # gaps
        if w == "" and x == "" and y == "" and z != "":
            w, x, y, z = z, "", "", ""
        elif w == "" and x == "" and y != "" and z == "":
            w, x, y, z = y, "", "", ""
        elif w == "" and x == "" and y != "" and z != "":
            w, x, y, z = y, z, "", ""
        elif w == "" and x != "" and y == "" and z == "":
            w, x, y, z = x, "", "", ""
        elif w == "" and x != "" and y == "" and z != "":
            w, x, y, z = x, z, "", ""
        elif w == "" and x != "" and y != "" and z == "":
            w, x, y, z = x, y, "", ""
        elif w == "" and x != "" and y != "" and z != "":
            w, x, y, z = x, y, z, ""
        elif w != "" and x == "" and y == "" and z != "":
            w, x, y, z = w, z, "", ""
        elif w != "" and x == "" and y != "" and z == "":
            w, x, y, z = w, y, "", ""
        elif w != "" and x == "" and y != "" and z != "":
            w, x, y, z = w, y, z, ""
        elif w != "" and x != "" and y == "" and z != "":
            w, x, y, z = w, x, z, ""
        # pairs
        if w != "" and w == x and y != "" and y == z:
            if end == 0:
                score = score + int(w) * 2
                print(w + "+" + w + "=" + str(int(w) * 2))
                score = score + int(y) * 2
                print(y + "+" + y + "=" + str(int(y) * 2))
            w, x, y, z = str(int(w) * 2), str(int(y) * 2), "", ""
        elif w != "" and w == x:
            if end == 0:
                score = score + int(w) * 2
                print(w + "+" + w + "=" + str(int(w) * 2))
            w, x, y, z = str(int(w) * 2), y, z, ""
        elif x != "" and x == y:
            if end == 0:
                score = score + int(x) * 2
                print(x + "+" + x + "=" + str(int(x) * 2))
            w, x, y, z = w, str(int(x) * 2), z, ""
        elif y != "" and y == z:
            if end == 0:
                score = score + int(y) * 2
                print(y + "+" + y + "=" + str(int(y) * 2))
            w, x, y, z = w, x, str(int(y) * 2), ""
        if [w, x, y, z] != [b[i + "4"], b[i + "3"], b[i + "2"], b[i + "1"]]:
            flag = True
        b[i + "4"], b[i + "3"], b[i + "2"], b[i + "1"] = w, x, y, z
    return flag


def over(b: dict[str, str]) -> bool:
    b2 = copy.deepcopy(b)
    if left(b2, 1):
        return False
    b2 = copy.deepcopy(b)
    if right(b2, 1):
        return False
    b2 = copy.deepcopy(b)
    if up(b2, 1):
        return False
    b2 = copy.deepcopy(b)
    if down(b2, 1):
        return False
    return True


def main() -> None:
    global score
    score = 0
    b = new()
    put(b)
    put(b)
    show(b)
    while not over(b):
        try:
            k = input("l, r, u or d? ")
        except (EOFError, KeyboardInterrupt):
            break
        if k == "l":
            flag = left(b, 0)
        elif k == "r":
            flag = right(b, 0)
        elif k == "u":
            flag = up(b, 0)
        elif k == "d":
            flag = down(b, 0)
        else:
            flag = False
        if flag:
            put(b)
            show(b)
    print("final score: " + str(score))


if __name__ == "__main__":
    main()
