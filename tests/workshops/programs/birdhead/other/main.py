"""BirdHead, in which each bird holds its own cards and points."""

import random
from abc import ABC, abstractmethod

from moves import Play, following_moves, opening_moves, parse

LOWEST, HIGHEST, OF_EACH = 2, 11, 5
FULL_HAND = 10
GAME_OVER = 22


class QuitError(Exception):
    pass


class Bird(ABC):
    def __init__(self, seat):
        self.seat = seat
        self.hand = []
        self.points = 0

    @abstractmethod
    def choose(self, moves):
        """Pick one of the moves."""

    def take_turn(self, to_beat):
        moves = following_moves(self.hand, to_beat) if to_beat else opening_moves(self.hand)
        move = self.choose(moves)
        print(f"Seat {self.seat} ({type(self).__name__}): {move}")
        for card in move.cards:
            self.hand.remove(card)
        return move


class Random(Bird):
    def choose(self, moves):
        return random.choice(moves)


def force(move):
    return len(move.cards), move.cards


class Greedy(Bird):
    def choose(self, moves):
        return max(moves, key=force)


class You(Bird):
    def choose(self, moves):
        print("Your hand:", self.hand)
        while True:
            words = input("play CARDS, discard CARDS or quit: ").split()
            if words == ["quit"]:
                raise QuitError
            move = parse(words)
            if move in moves:
                return move
            print("Choose from", moves)


class Table:
    def __init__(self, kinds):
        self.birds = [kind(seat) for seat, kind in enumerate(kinds)]
        self.deck = sorted(list(range(LOWEST, HIGHEST + 1)) * OF_EACH)
        self.leader = random.choice(self.birds)

    def clockwise(self):
        return self.birds[self.leader.seat :] + self.birds[: self.leader.seat]

    def points(self):
        return [bird.points for bird in self.birds]

    def deal(self):
        random.shuffle(self.deck)
        size = min(FULL_HAND, len(self.deck) // len(self.birds))
        for bird in self.birds:
            start = bird.seat * size
            bird.hand = sorted(self.deck[start : start + size])

    def trick(self):
        to_beat = ()
        for bird in self.clockwise():
            move = bird.take_turn(to_beat)
            if isinstance(move, Play):
                to_beat = move.cards
                self.leader = bird
        print(f"Seat {self.leader.seat} takes the trick.")

    def showdown(self):
        last_cards = [bird.hand[0] for bird in self.birds]
        print("Last cards:", last_cards)
        highest = max(last_cards)
        for bird in self.clockwise():
            if highest in bird.hand:
                bird.points += highest
                self.deck.remove(highest)
                self.leader = self.birds[(bird.seat + 1) % len(self.birds)]
        print("Minus points:", self.points())

    def play(self):
        while max(self.points()) < GAME_OVER:
            self.deal()
            while len(self.leader.hand) > 1:
                self.trick()
            self.showdown()
        for bird in self.birds:
            if bird.points == min(self.points()):
                print(f"Seat {bird.seat} wins.")


if __name__ == "__main__":
    try:
        Table([You, Greedy, Random, Greedy]).play()
    except (QuitError, EOFError):
        print("Game cancelled.")
