"""Small games as a learner would write them, with no more than the interface asks for."""

from dataclasses import dataclass, replace

from gamelib.core import CHANCE, Control, Label, Picture, Rect, Sprite, State, View


@dataclass(frozen=True)
class Nim(State):
    """Take one to three sticks. Whoever takes the last wins. It has no drawing."""

    sticks: int = 10
    mover: int = 0

    @property
    def turn(self):
        return self.mover

    def actions(self):
        return range(1, min(3, self.sticks) + 1)

    def apply(self, action):
        return replace(self, sticks=self.sticks - action, mover=1 - self.mover)

    def scores(self):
        return [int(self.sticks == 0 and seat != self.mover) for seat in (0, 1)]


@dataclass(frozen=True)
class Hand(View):
    cards: str

    def actions(self):
        return list(self.cards)

    def picture(self):
        cards = tuple(
            Sprite(60 * at, 20, (Rect(0, 0, 50, 70, "white"), Label(25, 35, card)), pick=card)
            for at, card in enumerate(self.cards)
        )
        lay = Control("Lay", "", keys=("p",), takes_picks=True)
        return Picture(300, 100, cards, f"holding {self.cards}", controls=(lay,))


@dataclass(frozen=True)
class Secrets(State):
    """After a deal, each of two seats lays down its hidden cards, one a turn."""

    hands: tuple[str, ...] = ()

    @property
    def turn(self):
        return int(len(self.hands[0]) < len(self.hands[1])) if self.hands else CHANCE

    def actions(self):
        return list(self.hands[self.turn]) if self.hands else ["♠♣/♥♦"]

    def apply(self, action):
        if not self.hands:
            return Secrets(tuple(action.split("/")))
        return Secrets(tuple(hand.replace(action, "") for hand in self.hands))

    def scores(self):
        return [0, 0]

    def view(self, seat):
        return Hand(self.hands[seat] if self.hands else "")
