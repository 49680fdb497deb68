import random
deck = [suit + rank for suit in "SHDC" for rank in "A 2 3 4 5 6 7 8 9 10 J Q K".split()] + ["Joker"]; random.shuffle(deck); done = []; i = 0
def left(cards): return [card for j, card in enumerate(cards) if sum(each[1:] == card[1:] for each in cards) % 2 and all(each[1:] != card[1:] for each in cards[j + 1:])]
def out(j): hands[j] or (print(f"Player {j} is out"), done.append(j))
def take(i, j): card = hands[j].pop(random.randrange(len(hands[j]))); hands[i] = left(hands[i] + [card]); print(f"Player {i} takes {card} from Player {j}"); out(j); out(i)
hands = [left(deck[j::4]) for j in range(4)]
[(print(f"Player {j} starts with", " ".join(hands[j])), out(j)) for j in range(4)]
while len(done) < 3: hands[i] and (take(i, (i + 1) % 4) if hands[(i + 1) % 4] else print(f"Player {i} waits with", *hands[i])); i = (i + 1) % 4
[print(f"Place {n + 1} is Player {j}") for n, j in enumerate(done)]; print(f"Player {6 - sum(done)} is the Old Maid")
