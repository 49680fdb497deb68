"""Reversi, with a dict for a board and an object for each player."""

from grid import BLACK, OPPONENT, WHITE, Grid, name_of
from players import Easy, Hard, Human

TITLES = {BLACK: "Black", WHITE: "White"}
LEVELS = {"easy": Easy, "hard": Hard}
COMPUTER_SIDES = {"1": [], "2": [WHITE], "3": [BLACK, WHITE]}


def pick(question, menu):
    while True:
        answer = input(question).strip().lower()
        if answer in menu:
            return menu[answer]


def seat_players():
    print("1: human against human, 2: human against computer, 3: computer against computer")
    players = {BLACK: Human(), WHITE: Human()}
    for side in pick("Mode: ", COMPUTER_SIDES):
        level = pick(f"{TITLES[side]}'s level (easy or hard): ", LEVELS)
        players[side] = level()
    return players


class Match:
    def __init__(self, players):
        self.players = players
        self.grid = Grid()
        self.side = BLACK

    def play(self):
        print(self.grid)
        while self.grid.options(BLACK) or self.grid.options(WHITE):
            self.play_turn()
            self.side = OPPONENT[self.side]
        self.announce()

    def play_turn(self):
        who = f"{TITLES[self.side]} ({self.side})"
        options = self.grid.options(self.side)
        if not options:
            print(who, "passes")
            return
        square = self.players[self.side].select(options)
        self.grid.cover([square, *options[square]], self.side)
        print(who, "plays", name_of(square))
        print(self.grid)

    def announce(self):
        black = self.grid.score(BLACK)
        white = self.grid.score(WHITE)
        print("Black", black, "White", white)
        if black == white:
            print("A draw")
        else:
            print(TITLES[BLACK if black > white else WHITE], "wins")


if __name__ == "__main__":
    try:
        Match(seat_players()).play()
    except (EOFError, KeyboardInterrupt):
        print()
