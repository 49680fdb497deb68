"""Throw two dice until you stop. A double scores twice."""

import random


def main():
    total = 0
    while True:
        try:
            answer = input("Throw? ")
        except EOFError:
            break
        if answer != "y":
            break
        first = random.randint(1, 6)
        second = random.randint(1, 6)
        if first == second:
            total = total + 3 * (first + second)
        else:
            total = total + first + second
        print("You threw", first, "and", second)
        print("Total:", total)
    print("Final score:", total)


if __name__ == "__main__":
    main()
