"""Old Maid as a story: cards are strings, hands are in a dict, and only `main` prints."""

import random
from collections import Counter
from itertools import cycle

NAMES = ["Player 0", "Player 1", "Player 2", "Player 3"]
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]


def rank_of(card):
    return card[1:]


def deal(rng):
    deck = [suit + rank for suit in "SHDC" for rank in RANKS] + ["Joker"]
    rng.shuffle(deck)
    hands = {name: [] for name in NAMES}
    for name, card in zip(cycle(NAMES), deck):
        hands[name].append(card)
    return hands


def unpaired(cards):
    counts = Counter(map(rank_of, cards))
    last = {rank_of(card): card for card in cards}
    return [card for card in cards if counts[rank_of(card)] % 2 and last[rank_of(card)] == card]


def going_out(hands, names, ranking):
    for name in names:
        if not hands[name]:
            ranking.append(name)
            yield f"{name} is out"


def draw(hands, drawer, giver, rng):
    card = rng.choice(hands[giver])
    hands[giver].remove(card)
    hands[drawer] = unpaired([*hands[drawer], card])
    return f"{drawer} takes {card} from {giver}"


def turns(hands, ranking, rng):
    for drawer, giver in cycle(zip(NAMES, NAMES[1:] + NAMES[:1], strict=True)):
        if len(ranking) == len(NAMES) - 1:
            return
        if hands[drawer] and hands[giver]:
            yield draw(hands, drawer, giver, rng)
            yield from going_out(hands, [giver, drawer], ranking)
        elif hands[drawer]:
            yield f"{drawer} waits with {' '.join(hands[drawer])}"


def result(ranking):
    for place, name in enumerate(ranking, start=1):
        yield f"Place {place} is {name}"
    (loser,) = set(NAMES) - set(ranking)
    yield f"{loser} is the Old Maid"


def story(rng):
    hands, ranking = deal(rng), []
    for name in NAMES:
        hands[name] = unpaired(hands[name])
        yield f"{name} starts with {' '.join(hands[name])}"
        yield from going_out(hands, [name], ranking)
    yield from turns(hands, ranking, rng)
    yield from result(ranking)


def main():
    for line in story(random.Random()):
        print(line)


if __name__ == "__main__":
    main()
