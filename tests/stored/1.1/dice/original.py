"""Throw two dice until you stop. A double scores twice."""

import random


def main():
    t = 0
    while True:
        try:
            k = input("Throw? ")
        except EOFError:
            break
        if k == "y":
            a = random.randint(1, 6)
            b = random.randint(1, 6)
            if a == 1 and b == 1:
                t = t + 4
            elif a == 2 and b == 2:
                t = t + 8
            elif a == 3 and b == 3:
                t = t + 12
            elif a == 4 and b == 4:
                t = t + 16
            elif a == 5 and b == 5:
                t = t + 20
            elif a == 6 and b == 6:
                t = t + 24
            else:
                t = t + a + b
            print("You threw", a, "and", b)
            print("Total:", t)
        else:
            break
    print("Final score:", t)


if __name__ == "__main__":
    main()
