# ruff: noqa: C901, SIM102
"""Old Maid, as first written. It plays itself, and it does not always stop: Ctrl-C ends it."""

import random
from typing import Any

# The first part is only there so that a card does not make a pair with itself.
# fmt: off
CARDS = [
    ("SA", 1), ("S2", 2), ("S3", 3), ("S4", 4), ("S5", 5), ("S6", 6), ("S7", 7),
    ("S8", 8), ("S9", 9), ("S10", 10), ("SJ", 11), ("SQ", 12), ("SK", 13),
    ("HA", 1), ("H2", 2), ("H3", 3), ("H4", 4), ("H5", 5), ("H6", 6), ("H7", 7),
    ("H8", 8), ("H9", 9), ("H10", 10), ("HJ", 11), ("HQ", 12), ("HK", 13),
    ("DA", 1), ("D2", 2), ("D3", 3), ("D4", 4), ("D5", 5), ("D6", 6), ("D7", 7),
    ("D8", 8), ("D9", 9), ("D10", 10), ("DJ", 11), ("DQ", 12), ("DK", 13),
    ("CA", 1), ("C2", 2), ("C3", 3), ("C4", 4), ("C5", 5), ("C6", 6), ("C7", 7),
    ("C8", 8), ("C9", 9), ("C10", 10), ("CJ", 11), ("CQ", 12), ("CK", 13),
    ("Joker", 0),
]
# fmt: on


def deal(n: int) -> list[list[Any]]:
    cards = CARDS[:]
    random.shuffle(cards)
    players: list[list[Any]] = []
    for i in range(n):
        players.append(["Player " + str(i)])
    i = 0
    for card in cards:
        players[i].append(card)
        i = i + 1
        if i == n:
            i = 0
    return players


def first_discard(hand: list[Any]) -> list[Any]:
    for a in range(1, len(hand)):
        for b in range(1, len(hand)):
            if hand[a] != "Delete" and hand[b] != "Delete":
                if hand[a] != hand[b] and hand[a][1] == hand[b][1]:
                    hand[a] = "Delete"
                    hand[b] = "Delete"
    return [x for x in hand if x != "Delete"]


def main(n: int = 4) -> None:
    players = deal(n)
    ranking = []
    for i in range(n):
        players[i] = first_discard(players[i])
        print(players[i][0], "starts with", " ".join([x[0] for x in players[i][1:]]))
        if len(players[i]) == 1:
            print(players[i][0], "is out")
            ranking.append(players[i][0])
    i = 0
    while len(ranking) < n - 1:
        if i == len(players) - 1:
            i = -1  # so that i + 1 is the first player
        if len(players[i]) > 1 and len(players[i + 1]) > 1:
            card = players[i + 1].pop(random.randint(1, len(players[i + 1]) - 1))
            hand = players[i]
            hand.append(card)
            print(hand[0], "takes", card[0], "from", players[i + 1][0])
            for a in range(1, len(hand)):
                for b in range(1, len(hand)):
                    if hand[a] != "Delete" and hand[b] != "Delete":
                        if hand[a] != hand[b] and hand[a][1] == hand[b][1]:
                            hand[a] = "Delete"
                            hand[b] = "Delete"
            players[i] = [x for x in hand if x != "Delete"]
            if len(players[i + 1]) == 1:
                print(players[i + 1][0], "is out")
                ranking.append(players[i + 1][0])
            if len(players[i]) == 1:
                print(players[i][0], "is out")
                ranking.append(players[i][0])
                del players[i]
                i = i - 1  # everyone after this player has moved down one
        elif len(players[i]) > 1:
            print(players[i][0], "waits with", " ".join([x[0] for x in players[i][1:]]))
        i = i + 1
    for i in range(len(ranking)):
        print("Place", i + 1, "is", ranking[i])
    for p in players:
        if len(p) > 1:
            print(p[0], "is the Old Maid")


if __name__ == "__main__":
    main()
