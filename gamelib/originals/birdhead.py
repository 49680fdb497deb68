# ruff: noqa: C901, SIM102, SIM110
"""BirdHead as a first draft: actions are strings and lists, and players get the whole game."""

import random
from itertools import combinations
from typing import Any


def same_action(a: list[Any], b: list[Any]) -> bool:
    if a[0] == "play":
        if b[0] == "play":
            if len(a[1]) == len(b[1]):
                a[1].sort()
                b[1].sort()
                for i in range(len(a[1])):
                    if a[1][i] != b[1][i]:
                        return False
                return True
    elif a[0] == "discard":
        if b[0] == "discard":
            if len(a[1]) == len(b[1]):
                a[1].sort()
                b[1].sort()
                for i in range(len(a[1])):
                    if a[1][i] != b[1][i]:
                        return False
                return True
    return False


def beats(cards: list[int], table: list[int]) -> bool:
    return all(mine >= theirs for mine, theirs in zip(cards, table, strict=True))


class Game:
    def __init__(self) -> None:
        self.deck = [value for value in range(2, 12) for _ in range(5)]
        self.hands: list[list[int]] = [[], [], [], []]
        self.table: list[int] = []
        self.points = [0, 0, 0, 0]
        self.turn = random.randrange(4)

    def deal(self) -> None:
        random.shuffle(self.deck)
        size = min(10, len(self.deck) // 4)
        for seat in range(4):
            self.hands[seat] = sorted(self.deck[seat * size : (seat + 1) * size])

    def legal_actions(self) -> list[list[Any]]:
        hand = self.hands[self.turn]
        candidates: list[list[Any]] = []
        if self.table == []:
            for value in hand:
                for count in (1, 2, 3):
                    if hand.count(value) >= count:
                        if count < len(hand):
                            candidates.append(["play", [value] * count])
        else:
            for cards in combinations(hand, len(self.table)):
                if beats(list(cards), self.table):
                    candidates.append(["play", list(cards)])
            if not beats(hand[: len(self.table)], self.table):
                candidates.append(["discard", hand[: len(self.table)]])
        actions: list[list[Any]] = []
        for candidate in candidates:
            seen = False
            for action in actions:
                if same_action(action, candidate):
                    seen = True
            if not seen:
                actions.append(candidate)
        return actions


class RandomPlayer:
    name = "Random"

    def select(self, game: Game) -> list[Any] | None:
        return random.choice(game.legal_actions())


class GreedyPlayer:
    name = "Greedy"

    def select(self, game: Game) -> list[Any] | None:
        best = None
        for action in game.legal_actions():
            if best is None:
                best = action
            elif action[0] == "play":
                if len(action[1]) > len(best[1]):
                    best = action
                elif len(action[1]) == len(best[1]):
                    if action[1] > best[1]:
                        best = action
        return best


class HumanPlayer:
    name = "You"

    def select(self, game: Game) -> list[Any] | None:
        print("Your hand:", game.hands[game.turn])
        while True:
            try:
                words = input("play CARDS, discard CARDS or quit: ").split()
            except EOFError:
                return None
            if words == ["quit"]:
                return None
            if len(words) > 1:
                if all(word.isdecimal() for word in words[1:]):
                    action = [words[0], [int(word) for word in words[1:]]]
                    for legal in game.legal_actions():
                        if same_action(action, legal):
                            return action
            print("Choose from", game.legal_actions())


def play_trick(game: Game, players: list[Any]) -> int | None:
    game.table = []
    winner = game.turn
    for _ in range(4):
        action = players[game.turn].select(game)
        if action is None:
            return None
        print(f"Seat {game.turn} ({players[game.turn].name}):", action)
        if action[0] == "play":
            for card in action[1]:
                game.hands[game.turn].remove(card)
            game.table = action[1]
            winner = game.turn
        elif action[0] == "discard":
            for card in action[1]:
                game.hands[game.turn].remove(card)
        game.turn = (game.turn + 1) % 4
    print(f"Seat {winner} takes the trick.")
    return winner


def play_round(game: Game, players: list[Any]) -> list[int] | None:
    game.deal()
    while len(game.hands[0]) > 1:
        winner = play_trick(game, players)
        if winner is None:
            return None
        game.turn = winner
    last_cards = [hand[0] for hand in game.hands]
    print("Last cards:", last_cards)
    minus_points = [0, 0, 0, 0]
    first = game.turn
    for step in range(4):
        seat = (first + step) % 4
        if last_cards[seat] == max(last_cards):
            minus_points[seat] = last_cards[seat]
            game.deck.remove(last_cards[seat])
            game.turn = (seat + 1) % 4
    return minus_points


def play_game(players: list[Any]) -> list[int] | None:
    game = Game()
    while max(game.points) < 22:
        minus_points = play_round(game, players)
        if minus_points is None:
            return None
        for seat in range(4):
            game.points[seat] += minus_points[seat]
            if hasattr(players[seat], "learn"):
                players[seat].learn(minus_points[seat])
        print("Minus points:", game.points)
    return game.points


def main() -> None:
    points = play_game([HumanPlayer(), GreedyPlayer(), RandomPlayer(), GreedyPlayer()])
    if points is None:
        print("Game cancelled.")
    else:
        for seat in range(4):
            if points[seat] == min(points):
                print(f"Seat {seat} wins.")


if __name__ == "__main__":
    main()
