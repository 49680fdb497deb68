"""Old Maid in words, for the terminal and for screen readers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gamelib.oldmaid.cards import JOKER, spell
from gamelib.oldmaid.display.news import Draw

if TYPE_CHECKING:
    from gamelib.oldmaid.view import View

PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")


def table(view: View) -> str:
    """A line for each seat, then what happens next."""
    lines = [f"{_seat(view, seat):14}{_holding(view, seat)}" for seat in range(len(view.hands))]
    return "\n".join([*map(str.rstrip, lines), status(view)])


def status(view: View) -> str:
    """Who draws from whom or, at the end, the ranking."""
    if not any(view.hands):
        return "The cards are about to be dealt."
    if view.is_over:
        *safe, maid = (name(seat, view.seat) for seat in view.ranking)
        return f"Ranking: {', '.join(safe)}. Left with the joker: {maid}."
    if view.actions():
        return f"Your turn: pick one of Seat {view.giver}'s cards."
    return f"Next, {name(view.drawer, view.seat)} will draw from {name(view.giver, view.seat)}."


def report(draw: Draw, reader: int | None) -> str:
    """A draw, told to the seat `reader`."""
    drawer, giver = name(draw.drawer, reader), name(draw.giver, reader)
    pair = f" and put down {spell(draw.pair)}" if draw.pair else ""
    card = "the Joker" if draw.card == JOKER else draw.card or "a card"
    gone = [f" {name(seat, reader).capitalize()} went out." for seat in draw.gone]
    return f"{drawer.capitalize()} took {card} from {giver}{pair}.{''.join(gone)}"


def name(seat: int, reader: int | None) -> str:
    """What to call `seat` when speaking to `reader`."""
    return "you" if seat == reader else f"Seat {seat}"


def _seat(view: View, seat: int) -> str:
    return f"Seat {seat} (you)" if seat == view.seat else f"Seat {seat}"


def _holding(view: View, seat: int) -> str:
    hand = view.hands[seat]
    if seat in view.ranking and not hand:
        return f"out, {PLACES[view.ranking.index(seat)]}"
    if seat == view.giver and view.actions():
        return " ".join(f"[{pick}]" for pick in view.actions())
    return spell(filter(None, hand)) if all(hand) else f"{len(hand)} face down"
