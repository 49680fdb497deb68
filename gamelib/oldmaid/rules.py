"""The rules of Old Maid."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from gamelib.core import CHANCE, GameError, IllegalActionError, Outcome, Picture, Step
from gamelib.core import State as AnyState
from gamelib.oldmaid.actions import Action, Deal, Pick, Reveal, parse
from gamelib.oldmaid.cards import DECK, JOKER, Card, Hand, without_pairs
from gamelib.oldmaid.view import View

SEATS = range(2, 9)


@dataclass(frozen=True)
class State(AnyState[Action]):
    """Everyone's cards, whose turn it is to draw, and who has gone out.

    >>> from gamelib.oldmaid import Suit
    >>> state = State(((Card(5, Suit.CLUBS),), (JOKER, Card(5, Suit.HEARTS))))
    >>> state.apply(Pick(2)).apply(Reveal(Card(5, Suit.HEARTS))).ranking
    (0, 1)
    """

    hands: tuple[Hand, ...]
    drawer: int = 0
    out: tuple[int, ...] = ()
    """The seats that have no cards left, in the order in which they went out."""
    picked: int | None = None
    """The place that the drawer has pointed at, until luck reveals the card."""
    last_pair: Hand = ()

    @classmethod
    def start(cls, players: int = 4) -> Self:
        """A table waiting for the deal."""
        if players not in SEATS:
            raise GameError(f"Old Maid takes {SEATS[0]} to {SEATS[-1]} players, not {players}")
        return cls(((),) * players)

    @property
    def is_dealt(self) -> bool:
        """Whether the cards are out. From then on, somebody always holds the joker."""
        return any(self.hands)

    @property
    def is_over(self) -> bool:
        return sum(map(bool, self.hands)) == 1

    @property
    def turn(self) -> int:
        return self.drawer if self.is_dealt and self.picked is None else CHANCE

    @property
    def giver(self) -> int:
        """The seat that the drawer takes a card from."""
        return self._first_with_cards(self.drawer + 1)

    @property
    def ranking(self) -> tuple[int, ...]:
        """The seats from first place down. At the end, the joker's holder comes last."""
        return (*self.out, self.drawer) if self.is_over else self.out

    def actions(self) -> Sequence[Action]:
        if self.is_over or not self.is_dealt:
            return []
        offered = self.hands[self.giver]
        if self.picked is None:
            return [Pick(place + 1) for place in range(len(offered))]
        return [Reveal(card) for card in offered]

    def chances(self) -> Sequence[tuple[Action, float]]:
        if not self.is_dealt:
            raise GameError("there are too many deals to list: roll one")
        return super().chances()

    def roll(self, rng: Random) -> Action:
        if self.is_dealt:
            return Reveal(rng.choice(self.hands[self.giver]))
        return Deal(tuple(rng.sample(DECK, len(DECK))))

    def apply(self, action: Action) -> Self:
        match action:
            case Deal(deck):
                return self._after_deal(deck)
            case Pick(place):
                return replace(self, picked=place)
            case Reveal(card):
                return self._after_draw(card)
        raise IllegalActionError(f"cannot play {action!r}: it is not an action of Old Maid")

    def _after_deal(self, deck: Hand) -> Self:
        seats = range(len(self.hands))
        hands = tuple(without_pairs(deck[seat :: len(seats)]) for seat in seats)
        return replace(self, hands=hands)._moving_on(emptied=seats, next_seat=0)

    def _after_draw(self, card: Card) -> Self:
        drawer, giver, hands = self.drawer, self.giver, list(self.hands)
        twins = [held for held in hands[drawer] if held.rank == card.rank]
        hands[giver] = tuple(held for held in hands[giver] if held != card)
        hands[drawer] = without_pairs((*hands[drawer], card))
        pair = (*twins, card) if twins else self.last_pair
        drawn = replace(self, hands=tuple(hands), picked=None, last_pair=pair)
        return drawn._moving_on(emptied=(giver, drawer), next_seat=drawer + 1)

    def _moving_on(self, emptied: Sequence[int], next_seat: int) -> Self:
        """Rank those of `emptied` that really are empty, in that order, and pass the turn."""
        gone = [seat for seat in emptied if not self.hands[seat]]
        return replace(self, out=(*self.out, *gone), drawer=self._first_with_cards(next_seat))

    def _first_with_cards(self, seat: int) -> int:
        clockwise = ((seat + step) % len(self.hands) for step in range(len(self.hands)))
        return next((each for each in clockwise if self.hands[each]), 0)

    def validate(self, action: Action) -> None:
        if not (action in self.actions() if self.is_dealt else _is_full_deal(action)):
            raise IllegalActionError(self._objection(action))

    def _objection(self, action: Action) -> str:
        if not self.is_dealt:
            return f"the game begins with a deal of all {len(DECK)} cards, each of them once"
        if self.is_over:
            return "the game is over"
        if self.picked is not None:
            return f"cannot {action}: the card must be one that Seat {self.giver} holds"
        count = len(self.hands[self.giver])
        return f"cannot take {action}: pick one of Seat {self.giver}'s cards, from 1 to {count}"

    def parse(self, text: str) -> Action:
        return parse(text)

    def scores(self) -> Sequence[float]:
        """For each seat that is out, how many players it has beaten."""
        beaten = {seat: len(self.hands) - place for place, seat in enumerate(self.out, 1)}
        return [beaten.get(seat, 0) for seat in range(len(self.hands))]

    def outcome(self, seat: int) -> Outcome:
        """The first one out wins, the joker's holder loses, and the rest draw."""
        if JOKER in self.hands[seat]:
            return Outcome.LOSS
        return Outcome.WIN if seat in self.out[:1] else Outcome.DRAW

    def summary(self) -> dict[str, Any]:
        return super().summary() | {"ranking": list(self.ranking)}

    def view(self, seat: int | None) -> View:
        """What `seat` can see. An onlooker, `None`, sees every card, as all do at the end."""
        hands = tuple(
            hand if seat in (owner, None) or self.is_over else (None,) * len(hand)
            for owner, hand in enumerate(self.hands)
        )
        return View(seat, hands, self.drawer, self.giver, self.ranking, self.picked, self.last_pair)

    def picture(self) -> Picture:
        return self.view(None).picture()

    def motion(self, steps: Sequence[Step]) -> Picture:
        return self.view(None).motion(steps)

    def narrate(self, step: Step) -> str:
        return self.view(None).narrate(step)

    def __str__(self) -> str:
        return str(self.view(None))


def _is_full_deal(action: Action) -> bool:
    return isinstance(action, Deal) and Counter(action.deck) == Counter(DECK)
