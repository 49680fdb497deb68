"""Pictures of Old Maid: a green table with a row of cards for each seat."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gamelib.core import Label, Line, Picture, Rect, Sprite
from gamelib.core.picture import Point, Shape
from gamelib.oldmaid.display import faces, words
from gamelib.oldmaid.display.news import Draw

if TYPE_CHECKING:
    from gamelib.oldmaid.view import View

FELT, LIT, CHALK, FADED = "#1d6546", "#2c805b", "#ffffff", "#bfe0cf"
WIDTH, TALLEST, MARGIN, GAP = 640, 460, 8, 5
NAMES, PILE = 108, 104
"""The widths of the columns to the left and the right of the hands."""


@dataclass(frozen=True)
class _Layout:
    """Where things go on a table with so many seats."""

    seats: int

    @property
    def row(self) -> float:
        return min(84, (TALLEST - 2 * MARGIN) // self.seats)

    @property
    def card(self) -> float:
        return self.row - 12

    @property
    def height(self) -> float:
        return self.seats * self.row + 2 * MARGIN

    def top(self, seat: int) -> float:
        return MARGIN + seat * self.row

    def in_hand(self, seat: int, place: int, count: int) -> Point:
        width = self.card * faces.ASPECT
        pitch = min(width + GAP, (WIDTH - NAMES - PILE - width - GAP) / max(count - 1, 1))
        return NAMES + place * pitch, self.top(seat) + 6

    def on_pile(self, place: int) -> Point:
        return WIDTH - PILE + 14 + 26 * place, (self.height - self.card) / 2 + 6 * place


def draw_table(view: View, draw: Draw | None) -> Picture:
    """The table, with the card of the latest `draw` sliding to its new place."""
    layout = _Layout(len(view.hands))
    seats = range(layout.seats)
    sprites = (
        Sprite(0, 0, (Rect(0, 0, WIDTH, layout.height, FELT, radius=14),)),
        *(Sprite(0, layout.top(seat), tuple(_place_mat(view, seat, layout))) for seat in seats),
        *(card for seat in seats for card in _hand(view, seat, layout, draw)),
        *_pile(view, layout, draw),
    )
    news = f"{words.report(draw, view.seat)} " if draw else ""
    return Picture(WIDTH, layout.height, sprites, str(view), status=news + words.status(view))


def _place_mat(view: View, seat: int, layout: _Layout) -> Iterator[Shape]:
    middle = layout.row / 2
    if seat == view.drawer and any(view.hands):
        yield Rect(MARGIN, 0, WIDTH - PILE - MARGIN, layout.row, LIT, radius=10)
        pointer = ((14, middle - 15), (23, middle - 9), (14, middle - 3))
        yield Line(pointer, None, fill=faces.GOLD)
    yield Label(28, middle - 9, words.name(seat, view.seat).capitalize(), 16, CHALK, True, "start")
    yield Label(28, middle + 11, _caption(view, seat), 12, FADED, anchor="start")
    if seat in view.ranking and not view.hands[seat]:
        place = words.PLACES[view.ranking.index(seat)]
        yield Label(NAMES, middle, place, 24, faces.GOLD, True, "start")


def _caption(view: View, seat: int) -> str:
    count = len(view.hands[seat])
    if seat in view.ranking:
        return "Old Maid" if count else "out"
    return f"{count} card{'s' * (count != 1)}"


def _hand(view: View, seat: int, layout: _Layout, draw: Draw | None) -> Iterator[Sprite]:
    hand = view.hands[seat]
    can_pick = seat == view.giver and bool(view.actions())
    arrival = _arrival(view, seat, draw)
    for place, card in enumerate(hand):
        number = str(place + 1) if can_pick else ""
        yield Sprite(
            *layout.in_hand(seat, place, len(hand)),
            faces.face(card, layout.card) if card else faces.back(layout.card, number),
            key=card.code if card else f"back {seat} {place}",
            label=number and f"Card {number} of Seat {seat}",
            command=number or None,
            origin=_source(view, layout, draw) if place == arrival else None,
        )


def _arrival(view: View, seat: int, draw: Draw | None) -> int | None:
    """The place in this hand of the card that has just joined it."""
    if not draw or draw.pair or draw.drawer != seat:
        return None
    hand = view.hands[seat]
    return hand.index(draw.card) if all(hand) else len(hand) - 1


def _source(view: View, layout: _Layout, draw: Draw | None) -> Point | None:
    if draw is None:
        return None
    return layout.in_hand(draw.giver, draw.place - 1, len(view.hands[draw.giver]) + 1)


def _pile(view: View, layout: _Layout, draw: Draw | None) -> Iterator[Sprite]:
    yield Sprite(*layout.on_pile(0), faces.back(layout.card))
    caption = "Pairs" if any(view.hands) else "Deck"
    yield Sprite(*layout.on_pile(0), (Label(0, -14, caption, 13, FADED, anchor="start"),))
    is_new = draw and draw.pair
    origins = [layout.in_hand(draw.drawer, 0, 1), _source(view, layout, draw)] if draw else []
    for place, card in enumerate(view.last_pair):
        origin = origins[place] if is_new else None
        yield Sprite(
            *layout.on_pile(place), faces.face(card, layout.card), card.code, origin=origin
        )
