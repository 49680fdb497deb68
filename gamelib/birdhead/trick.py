"""One trick: who acts, what they may do, and who takes it."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Self

from gamelib.birdhead.actions import Action, Discard, Play
from gamelib.birdhead.cards import Cards, beats, holds, spell

SEAT_NAMES = ("Robin", "Wren", "Finch", "Heron")
SEATS = len(SEAT_NAMES)
LONGEST_LEAD = 3


def clockwise(first: int) -> list[int]:
    """Every seat in turn, starting with `first`."""
    return [(first + step) % SEATS for step in range(SEATS)]


@dataclass(frozen=True)
class Trick:
    """The actions taken so far, clockwise from the leader."""

    leader: int = 0
    actions: tuple[Action, ...] = ()

    @property
    def turn(self) -> int:
        """The seat that acts next."""
        return (self.leader + len(self.actions)) % SEATS

    @property
    def moves(self) -> dict[int, Action]:
        """What each seat has done, in the order of play."""
        return dict(zip(clockwise(self.leader), self.actions, strict=False))

    @property
    def to_beat(self) -> Cards:
        """The cards of the latest Play. Before the lead there are none."""
        plays = [action.cards for action in self.actions if isinstance(action, Play)]
        return plays[-1] if plays else ()

    @property
    def winner(self) -> int:
        """The seat that made the latest Play, and takes the trick unless another follows."""
        seats = [seat for seat, action in self.moves.items() if isinstance(action, Play)]
        return seats[-1] if seats else self.leader

    @property
    def is_complete(self) -> bool:
        """Whether everyone has acted."""
        return len(self.actions) == SEATS

    def then(self, action: Action) -> Self:
        """This trick, one action later."""
        return type(self)(self.leader, (*self.actions, action))


# A turn asks twice: once for the player to choose, and once to check the choice.
@lru_cache(maxsize=4096)
def legal_actions(hand: Cards, to_beat: Cards) -> tuple[Action, ...]:
    """Everything that `hand` may do. With nothing to beat, it leads.

    >>> [str(action) for action in legal_actions((3, 8, 9, 9), to_beat=(8, 8))]
    ['play 8 9', 'play 9 9', 'discard 3 8']
    """
    return _answers(hand, to_beat) if to_beat else _leads(hand)


def _leads(hand: Cards) -> tuple[Action, ...]:
    longest = min(LONGEST_LEAD, len(hand) - 1)
    return tuple(
        Play((value,) * count)
        for value in sorted(set(hand))
        for count in range(1, min(longest, hand.count(value)) + 1)
    )


def _answers(hand: Cards, to_beat: Cards) -> tuple[Action, ...]:
    choices = sorted(set(combinations(hand, len(to_beat))))
    plays = tuple(Play(cards) for cards in choices if beats(cards, to_beat))
    weakest = hand[: len(to_beat)]
    return plays if beats(weakest, to_beat) else (*plays, Discard(weakest))


def objection(action: Action, hand: Cards, to_beat: Cards) -> str:
    """Why an action that is not among the `legal_actions` was left out."""
    if not holds(hand, action.cards):
        return f"your hand is {spell(hand)}"
    if not to_beat:
        return "the leader plays one, two or three cards of one value, and keeps at least one"
    if len(action.cards) != len(to_beat):
        return f"give up as many cards as were led, which is {len(to_beat)}"
    weakest = hand[: len(to_beat)]
    match action:
        case Play():
            return f"a Play must match or beat {spell(to_beat)}, card by card"
        case Discard() if beats(weakest, to_beat):
            return f"even your weakest cards match or beat {spell(to_beat)}, so you must play"
        case Discard():
            return f"a Discard is exactly your weakest cards, {spell(weakest)}"
