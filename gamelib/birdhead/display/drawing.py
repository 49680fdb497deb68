"""The table from one seat's chair: four birds, the trick between them, and two score cards."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from gamelib.birdhead.actions import Action, Discard
from gamelib.birdhead.cards import Cards
from gamelib.birdhead.display import words
from gamelib.birdhead.display.art import CHALK, FELT, GOLD, SHADE, bird, card, card_back, spread
from gamelib.birdhead.round import LIMIT, Showdown
from gamelib.birdhead.trick import SEAT_NAMES, SEATS, Trick
from gamelib.core import Control, Label, Picture, Rect, Sprite, Step
from gamelib.core.picture import Point

if TYPE_CHECKING:
    from gamelib.birdhead.view import View


class Chair(NamedTuple):
    """Where a seat's name, its hand and its part of the trick are drawn."""

    name: Point
    hand: Point
    pile: Point
    cards_a_row: int


WIDTH, HEIGHT = 640, 450
CHAIRS = (
    Chair(name=(320, 336), hand=(320, 402), pile=(320, 268), cards_a_row=10),
    Chair(name=(88, 176), hand=(88, 218), pile=(222, 202), cards_a_row=5),
    Chair(name=(320, 26), hand=(320, 66), pile=(320, 128), cards_a_row=10),
    Chair(name=(552, 176), hand=(552, 218), pile=(418, 202), cards_a_row=5),
)
"""Clockwise from the viewer, who sits at the bottom."""
CONTROLS = (
    Control("Play", "play", keys=("p",), takes_picks=True),
    Control("Discard", "discard", keys=("d",), takes_picks=True),
)


def table(view: View, face_up: Mapping[int, Cards], steps: Sequence[Step]) -> Picture:
    """Draw `view`, with the hands in `face_up` open. Of `steps`, only who acted is used."""
    movers = {step.before.turn for step in steps}
    sprites = [
        Sprite(0, 0, (Rect(2, 2, WIDTH - 4, HEIGHT - 4, FELT, 18, "#6b4527", 4),)),
        *_reminder(view),
        *_minus_points(view),
        *(_name(view, seat) for seat in range(SEATS)),
        *_other_hands(view, face_up),
        *_own_hand(view),
        *_middle(view, movers),
    ]
    description, controls = words.description(view, face_up), CONTROLS if view.hand else ()
    status = words.status(view, face_up)
    return Picture(WIDTH, HEIGHT, tuple(sprites), description, status, controls)


def _chair(view: View, seat: int) -> Chair:
    return CHAIRS[(seat - view.seat) % SEATS]


def _name(view: View, seat: int) -> Sprite:
    is_due = bool(view.hand) and seat == view.trick.turn
    plate = Rect(-56, -15, 112, 30, SHADE, 15, GOLD if is_due else None, 2.5)
    name = Label(-8, 0, SEAT_NAMES[seat], 15, GOLD if is_due else CHALK, is_due, "start")
    return Sprite(*_chair(view, seat).name, (plate, *bird(seat, -39), name))


def _own_hand(view: View) -> Iterator[Sprite]:
    x, y = CHAIRS[0].hand
    usable = {value for action in view.actions() for value in action.cards}
    for index, left in enumerate(spread(len(view.hand), x, 60)):
        value = view.hand[index]
        face = card(value, 54, faded=bool(usable) and value not in usable)
        key = f"seat {view.seat} card {value} copy {view.hand[:index].count(value)}"
        pick = str(value) if value in usable else None
        yield Sprite(left, y, face, key, label=f"card {value}", pick=pick)


def _other_hands(view: View, face_up: Mapping[int, Cards]) -> Iterator[Sprite]:
    for seat in sorted(set(range(SEATS)) - {view.seat}):
        backs = [card_back(25)] * view.hand_sizes[seat]
        faces = [card(value, 25) for value in face_up.get(seat, ())] or backs
        _, (x, y), _, across = _chair(view, seat)
        for index, face in enumerate(faces):
            row, column = divmod(index, across)
            yield Sprite(spread(min(len(faces), across), x, 27)[column], y + 38 * row, face)


def _middle(view: View, movers: set[int]) -> Iterator[Sprite]:
    """The trick in play. Until someone leads, what has just been decided stays on the table."""
    if view.trick.actions:
        yield from _trick(view, view.trick, "to beat", movers)
    elif view.taken:
        yield from _trick(view, view.taken[-1], "took the trick", movers)
    elif view.showdown:
        yield from _showdown(view, view.showdown, is_fresh=bool(movers))


def _trick(view: View, trick: Trick, praise: str, movers: set[int]) -> Iterator[Sprite]:
    for seat, action in trick.moves.items():
        _, hand, (x, y), _ = _chair(view, seat)
        is_best = seat == trick.winner
        for left, value in zip(spread(len(action.cards), x, 38), action.cards, strict=True):
            face = card(value, 36, faded=isinstance(action, Discard))
            yield Sprite(left, y, face, origin=hand if seat in movers else None)
        yield _tag(x, y, praise if is_best else _verb(action), stands_out=is_best)


def _showdown(view: View, showdown: Showdown, *, is_fresh: bool) -> Iterator[Sprite]:
    for seat, value in enumerate(showdown.cards):
        x, y = _chair(view, seat).pile
        pays = seat in showdown.losers
        yield Sprite(x, y, card(value, 36, faded=not pays), effect="pop" if is_fresh else None)
        yield _tag(x, y, _fate(showdown, seat), stands_out=pays)
    yield Sprite(WIDTH / 2, 204, (Label(0, 0, "Last cards", 14, CHALK, bold=True),))


def _tag(x: float, y: float, text: str, *, stands_out: bool) -> Sprite:
    return Sprite(x, y + 36, (Label(0, 0, text, 13, GOLD if stands_out else CHALK, stands_out),))


def _verb(action: Action) -> str:
    return type(action).__name__.lower()


def _fate(showdown: Showdown, seat: int) -> str:
    return f"pays {showdown.cards[seat]}" if seat in showdown.losers else "safe"


def _reminder(view: View) -> Iterator[Sprite]:
    """The latest thing to have left the middle of the table."""
    if view.taken:
        yield from _last_trick(view.taken[-1])
    elif view.showdown and view.trick.actions:
        yield from _last_cards(view.showdown)
    elif view.showdown:
        yield from _last_trick(view.showdown.trick)


def _last_trick(trick: Trick) -> Iterator[Sprite]:
    rows = {seat: (action.cards, _verb(action)) for seat, action in trick.moves.items()}
    rows[trick.winner] = trick.to_beat, "took it"
    return _score_card(12, "Last trick", rows, [trick.winner])


def _last_cards(showdown: Showdown) -> Iterator[Sprite]:
    rows = {seat: ((value,), _fate(showdown, seat)) for seat, value in enumerate(showdown.cards)}
    return _score_card(12, "Last cards", rows, showdown.losers)


def _minus_points(view: View) -> Iterator[Sprite]:
    rows = {seat: (cards, str(sum(cards))) for seat, cards in enumerate(view.penalties)}
    latest = view.showdown.losers if view.showdown else []
    return _score_card(WIDTH - 180, f"Minus points (to {LIMIT})", rows, latest)


def _score_card(
    x: float, title: str, rows: Mapping[int, tuple[Cards, str]], marked: Sequence[int]
) -> Iterator[Sprite]:
    """A panel with a row for each seat: its name, some small cards, and a note."""
    yield Sprite(x, 12, (Rect(0, 0, 168, 138, SHADE, 10), Label(84, 14, title, 12, CHALK, True)))
    for row, (seat, (cards, note)) in enumerate(rows.items()):
        y, colour = 52 + 27 * row, GOLD if seat in marked else CHALK
        name = Label(8, 0, SEAT_NAMES[seat], 12, CHALK, anchor="start")
        yield Sprite(x, y, (name, Label(161, 0, note, 12, colour, seat in marked, "end")))
        step = min(19, 84 / max(1, len(cards)))
        for place, value in enumerate(cards):
            yield Sprite(x + 60 + step * place, y, card(value, 18))
