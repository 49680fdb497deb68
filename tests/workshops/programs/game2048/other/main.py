"""2048 on one flat list of cells. Nothing is mirrored: a move is a list of lanes to walk along."""

import random

SIDE = 4
CELLS = range(SIDE * SIDE)
EVEN_ODDS = 0.5
FRAME = "+------+------+------+------+"

ROWS = [CELLS[start : start + SIDE] for start in CELLS[::SIDE]]
COLUMNS = [CELLS[start::SIDE] for start in range(SIDE)]
LANES = {
    "l": ROWS,
    "r": [lane[::-1] for lane in ROWS],
    "u": COLUMNS,
    "d": [lane[::-1] for lane in COLUMNS],
}


def group(tiles):
    """The tiles that end up in each cell, from the wall outwards."""
    groups = []
    for tile in tiles:
        if tile == 0:
            continue
        if groups and groups[-1] == [tile]:
            groups[-1].append(tile)
        else:
            groups.append([tile])
    return groups


class Game:
    def __init__(self, cells, verbose=True):
        self.cells = list(cells)
        self.verbose = verbose
        self.score = 0

    def spawn(self):
        free = [i for i in CELLS if self.cells[i] == 0]
        place = random.choice(free)
        if random.random() < EVEN_ODDS:
            self.cells[place] = 4
        else:
            self.cells[place] = 2

    def award(self, half):
        self.score += half + half
        if self.verbose:
            print(f"{half}+{half}={half + half}")

    def push_lane(self, lane):
        groups = group([self.cells[i] for i in lane])
        for i in lane:
            self.cells[i] = 0
        for i, tiles in zip(lane, groups, strict=False):
            self.cells[i] = sum(tiles)
            if len(tiles) == 2:
                self.award(tiles[0])

    def push(self, key):
        before = list(self.cells)
        for lane in LANES.get(key, []):
            self.push_lane(lane)
        return self.cells != before

    def playable(self):
        return any(Game(self.cells, verbose=False).push(key) for key in LANES)

    def show(self):
        print(FRAME)
        for lane in ROWS:
            texts = [str(self.cells[i]) if self.cells[i] else "" for i in lane]
            print("|" + "|".join(text.center(6) for text in texts) + "|")
        print(FRAME)
        print("score:", self.score)


def main():
    game = Game([0 for _ in CELLS])
    game.spawn()
    game.spawn()
    game.show()
    while game.playable():
        try:
            key = input("l, r, u or d? ")
        except (EOFError, KeyboardInterrupt):
            break
        if game.push(key):
            game.spawn()
            game.show()
    print("final score:", game.score)


if __name__ == "__main__":
    main()
