"""A learner's Old Maid code, brought to the board and the viewer."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from gamelib.core import IllegalActionError, Record
from gamelib.oldmaid import Deal, Pick, Reveal, State, discard_pairs, draw_cards
from gamelib.oldmaid.actions import Action
from gamelib.oldmaid.display.diagrams import with_suits
from gamelib.ui.referee import Dispute, Referee

__all__ = ["pairs_referee", "record_of"]


def pairs_referee(yours: Callable[[list[int]], list[int]]) -> Referee:
    """At each pick, tries your `discard_pairs` on every hand that the draw could make."""

    def referee(before: Any, *_: object) -> Dispute | None:
        held = [card.rank for card in before.hands[before.drawer]]
        for card in before.hands[before.giver]:
            ranks = [*held, card.rank]
            left, expected = yours(list(ranks)), sorted(discard_pairs(ranks))
            if not isinstance(left, list) or sorted(left) != expected:
                message = f"On {ranks}, your function disagrees with the rules."
                return Dispute(message, draw_cards(ranks), left, expected)
        return None

    return referee


def record_of(deck: Sequence[int], players: int, taken: Iterable[int]) -> Record:
    """A game that was played with plain ranks: the shuffled deck, and each rank that was drawn."""
    (cards,) = with_suits([deck])
    start, deal = State.start(players), Deal(tuple(cards))
    state = start.apply(deal)
    actions: list[Action] = [deal]
    for number, rank in enumerate(taken, 1):
        offered = () if state.is_over else state.hands[state.giver]
        ranks = [card.rank for card in offered]
        if rank not in ranks:
            raise IllegalActionError(f"draw {number}: by the rules, no {rank} can be taken now")
        place = ranks.index(rank)
        actions += Pick(place + 1), Reveal(offered[place])
        state = state.apply(actions[-2]).apply(actions[-1])
    return Record(start, tuple(actions))
