"""Pictures of Old Maid: a green table with a row of cards for each seat."""

from collections.abc import Iterator
from dataclasses import dataclass

from gamelib.core import Label, Line, Picture, Rect, Sprite
from gamelib.core.picture import Point, Shape
from gamelib.oldmaid.display import faces, words
from gamelib.oldmaid.tableau import Draw, Tableau

FELT, LIT, CHALK, FADED = "#1d6546", "#2c805b", "#ffffff", "#bfe0cf"
WIDTH, TALLEST, MARGIN, GAP = 640, 460, 8, 5
NAMES, PILE = 108, 104
"""The widths of the columns to the left and the right of the hands."""
TALLEST_ROW, PADDING = 84, 6
"""A row's greatest height, and the space above and below its cards."""
PILE_LEFT, FAN_ACROSS, FAN_DOWN = WIDTH - PILE + 14, 26, 6
"""Where the pile begins, and how far a pair's second card lies from its first."""
TEXT_LEFT, NAME_RISE, CAPTION_DROP = 28, 9, 11
"""Where a seat's two lines of text begin, and how far each is from the middle of the row."""
POINTER = ((14, -15), (23, -9), (14, -3))
"""The arrow at the drawer's name, measured from the middle of the row."""


@dataclass(frozen=True)
class _Layout:
    """Where things go on a table with so many seats."""

    seats: int

    @property
    def row(self) -> float:
        return min(TALLEST_ROW, (TALLEST - 2 * MARGIN) // self.seats)

    @property
    def card(self) -> float:
        return self.row - 2 * PADDING

    @property
    def height(self) -> float:
        return self.seats * self.row + 2 * MARGIN

    def top(self, seat: int) -> float:
        return MARGIN + seat * self.row

    def in_hand(self, seat: int, place: int, count: int) -> Point:
        width = self.card * faces.ASPECT
        pitch = min(width + GAP, (WIDTH - NAMES - PILE - width - GAP) / max(count - 1, 1))
        return NAMES + place * pitch, self.top(seat) + PADDING

    def on_pile(self, place: int) -> Point:
        return PILE_LEFT + FAN_ACROSS * place, (self.height - self.card) / 2 + FAN_DOWN * place


def draw_table(tableau: Tableau, draw: Draw | None) -> Picture:
    """The table, with the card of the latest `draw` sliding to its new place."""
    layout = _Layout(len(tableau.hands))
    seats = range(layout.seats)
    sprites = (
        Sprite(0, 0, (Rect(0, 0, WIDTH, layout.height, FELT, radius=14),)),
        *(Sprite(0, layout.top(seat), tuple(_row(tableau, seat, layout))) for seat in seats),
        *(card for seat in seats for card in _hand(tableau, seat, layout, draw)),
        *_pile(tableau, layout, draw),
    )
    news = f"{words.report(draw, tableau.seat)} " if draw else ""
    return Picture(
        WIDTH, layout.height, sprites, words.table(tableau), status=news + words.status(tableau)
    )


def _row(tableau: Tableau, seat: int, layout: _Layout) -> Iterator[Shape]:
    middle = layout.row / 2
    if seat == tableau.drawer and any(tableau.hands):
        yield Rect(MARGIN, 0, WIDTH - PILE - MARGIN, layout.row, LIT, radius=10)
        yield Line(tuple((x, middle + y) for x, y in POINTER), stroke=None, fill=faces.GOLD)
    name, caption = words.name(seat, tableau.seat).capitalize(), _caption(tableau, seat)
    yield Label(TEXT_LEFT, middle - NAME_RISE, name, size=16, fill=CHALK, bold=True, anchor="start")
    yield Label(TEXT_LEFT, middle + CAPTION_DROP, caption, size=12, fill=FADED, anchor="start")
    if seat in tableau.ranking and not tableau.hands[seat]:
        place = words.PLACES[tableau.ranking.index(seat)]
        yield Label(NAMES, middle, place, size=24, fill=faces.GOLD, bold=True, anchor="start")


def _caption(tableau: Tableau, seat: int) -> str:
    count = len(tableau.hands[seat])
    if seat in tableau.ranking:
        return "Old Maid" if count else "out"
    return f"{count} card{'s' * (count != 1)}"


def _hand(tableau: Tableau, seat: int, layout: _Layout, draw: Draw | None) -> Iterator[Sprite]:
    hand = tableau.hands[seat]
    can_pick = seat == tableau.giver and bool(tableau.pickable)
    arrival = _arrival(tableau, seat, draw)
    for place, card in enumerate(hand):
        number = str(place + 1) if can_pick else ""
        yield Sprite(
            *layout.in_hand(seat, place, len(hand)),
            faces.face(card, layout.card) if card else faces.back(layout.card, number),
            key=card.code if card else f"back {seat} {place}",
            label=number and f"Card {number} of Seat {seat}",
            command=number or None,
            origin=_source(tableau, layout, draw) if place == arrival else None,
        )


def _arrival(tableau: Tableau, seat: int, draw: Draw | None) -> int | None:
    """The place in this hand of the card that has just joined it."""
    if not draw or draw.pair or draw.drawer != seat:
        return None
    hand = tableau.hands[seat]
    return hand.index(draw.card) if all(hand) else len(hand) - 1


def _source(tableau: Tableau, layout: _Layout, draw: Draw | None) -> Point | None:
    if draw is None:
        return None
    return layout.in_hand(draw.giver, draw.place - 1, len(tableau.hands[draw.giver]) + 1)


def _pile(tableau: Tableau, layout: _Layout, draw: Draw | None) -> Iterator[Sprite]:
    yield Sprite(*layout.on_pile(0), faces.back(layout.card))
    caption = "Pairs" if any(tableau.hands) else "Deck"
    label = Label(x=0, y=-14, text=caption, size=13, fill=FADED, anchor="start")
    yield Sprite(*layout.on_pile(0), (label,))
    is_new = draw and draw.pair
    origins = [layout.in_hand(draw.drawer, 0, 1), _source(tableau, layout, draw)] if draw else []
    for place, card in enumerate(tableau.last_pair):
        origin = origins[place] if is_new else None
        yield Sprite(
            *layout.on_pile(place), faces.face(card, layout.card), card.code, origin=origin
        )
