"""The table from one seat's chair: four birds, the trick between them, and two score cards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from gamelib.birdhead.actions import Action, Discard
from gamelib.birdhead.cards import Cards
from gamelib.birdhead.display import words
from gamelib.birdhead.display.art import CHALK, FELT, GOLD, SHADE, bird, card, card_back, spread
from gamelib.birdhead.round import LIMIT, Showdown
from gamelib.birdhead.tableau import Tableau
from gamelib.birdhead.trick import SEAT_NAMES, SEATS, Trick, legal_actions
from gamelib.core import Control, Label, Picture, Rect, Sprite
from gamelib.core.picture import Point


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

TABLE_TOP = Rect(2, 2, WIDTH - 4, HEIGHT - 4, FELT, radius=18, stroke="#6b4527", stroke_width=4)
NAME_PLATE = Rect(x=-56, y=-15, width=112, height=30, fill=SHADE, radius=15, stroke_width=2.5)
SCORE_CARD = Rect(x=0, y=0, width=168, height=138, fill=SHADE, radius=10)

# From the middle of one card to the middle of the next.
OWN_PITCH, PILE_PITCH, RIVAL_PITCH, RIVAL_ROW_PITCH = 60, 38, 27, 38
TAG_DROP = 36
"""How far below a seat's part of the trick its caption is."""

# Where the score cards are, and where the rows and their small cards go on one.
MARGIN = 12
LEFT_SCORE_CARD, RIGHT_SCORE_CARD = MARGIN, WIDTH - MARGIN - SCORE_CARD.width
FIRST_ROW, ROW_PITCH = 52, 27
SMALL_CARDS_LEFT, SMALL_CARDS_WIDTH, SMALL_PITCH = 60, 84, 19


def table(tableau: Tableau, movers: set[int]) -> Picture:
    """The table, with the cards of the `movers`, who have just acted, sliding into place."""
    sprites = [
        Sprite(0, 0, (TABLE_TOP,)),
        *_reminder(tableau),
        *_minus_points(tableau),
        *(_name(tableau, seat) for seat in range(SEATS)),
        *_other_hands(tableau),
        *_own_hand(tableau),
        *_middle(tableau, movers),
    ]
    description, controls = words.description(tableau), CONTROLS if tableau.hand else ()
    status = words.status(tableau)
    return Picture(WIDTH, HEIGHT, tuple(sprites), description, status, controls)


def _chair(tableau: Tableau, seat: int) -> Chair:
    return CHAIRS[(seat - tableau.seat) % SEATS]


def _name(tableau: Tableau, seat: int) -> Sprite:
    is_due = bool(tableau.hand) and seat == tableau.trick.turn
    plate = replace(NAME_PLATE, stroke=GOLD if is_due else None)
    ink = GOLD if is_due else CHALK
    name = Label(x=-8, y=0, text=SEAT_NAMES[seat], size=15, fill=ink, bold=is_due, anchor="start")
    return Sprite(*_chair(tableau, seat).name, (plate, *bird(seat, x=-39), name))


def _own_hand(tableau: Tableau) -> Iterator[Sprite]:
    x, y = CHAIRS[0].hand
    is_due = tableau.seat == tableau.trick.turn
    actions = legal_actions(tableau.hand, tableau.trick.to_beat) if is_due else ()
    usable = {value for action in actions for value in action.cards}
    for index, left in enumerate(spread(len(tableau.hand), x, OWN_PITCH)):
        value = tableau.hand[index]
        face = card(value, width=54, faded=bool(usable) and value not in usable)
        key = f"seat {tableau.seat} card {value} copy {tableau.hand[:index].count(value)}"
        pick = str(value) if value in usable else None
        yield Sprite(left, y, face, key, label=f"card {value}", pick=pick)


def _other_hands(tableau: Tableau) -> Iterator[Sprite]:
    for seat in sorted(set(range(SEATS)) - {tableau.seat}):
        backs = [card_back(width=25)] * tableau.hand_sizes[seat]
        faces = [card(value, width=25) for value in tableau.face_up.get(seat, ())] or backs
        _, (x, y), _, across = _chair(tableau, seat)
        for index, face in enumerate(faces):
            row, column = divmod(index, across)
            left = spread(min(len(faces), across), x, RIVAL_PITCH)[column]
            yield Sprite(left, y + RIVAL_ROW_PITCH * row, face)


def _middle(tableau: Tableau, movers: set[int]) -> Iterator[Sprite]:
    """The trick in play. Until someone leads, what has just been decided stays on the table."""
    if tableau.trick.actions:
        yield from _trick(tableau, tableau.trick, "to beat", movers)
    elif tableau.taken:
        yield from _trick(tableau, tableau.taken[-1], "took the trick", movers)
    elif tableau.showdown:
        yield from _showdown(tableau, tableau.showdown, is_fresh=bool(movers))


def _trick(tableau: Tableau, trick: Trick, winner_tag: str, movers: set[int]) -> Iterator[Sprite]:
    for seat, action in trick.moves.items():
        _, hand, (x, y), _ = _chair(tableau, seat)
        is_best = seat == trick.winner
        lefts = spread(len(action.cards), x, PILE_PITCH)
        for left, value in zip(lefts, action.cards, strict=True):
            face = card(value, width=36, faded=isinstance(action, Discard))
            yield Sprite(left, y, face, origin=hand if seat in movers else None)
        yield _tag(x, y, winner_tag if is_best else _verb(action), stands_out=is_best)


def _showdown(tableau: Tableau, showdown: Showdown, *, is_fresh: bool) -> Iterator[Sprite]:
    for seat, value in enumerate(showdown.cards):
        x, y = _chair(tableau, seat).pile
        pays = seat in showdown.losers
        yield Sprite(
            x, y, card(value, width=36, faded=not pays), effect="pop" if is_fresh else None
        )
        yield _tag(x, y, _fate(showdown, seat), stands_out=pays)
    title = Label(0, 0, "Last cards", size=14, fill=CHALK, bold=True)
    yield Sprite(x=WIDTH / 2, y=204, shapes=(title,))


def _tag(x: float, y: float, text: str, *, stands_out: bool) -> Sprite:
    label = Label(0, 0, text, size=13, fill=GOLD if stands_out else CHALK, bold=stands_out)
    return Sprite(x, y + TAG_DROP, (label,))


def _verb(action: Action) -> str:
    return type(action).__name__.lower()


def _fate(showdown: Showdown, seat: int) -> str:
    return f"pays {showdown.cards[seat]}" if seat in showdown.losers else "safe"


def _reminder(tableau: Tableau) -> Iterator[Sprite]:
    """The latest thing to have left the middle of the table."""
    if tableau.taken:
        yield from _last_trick(tableau.taken[-1])
    elif tableau.showdown and tableau.trick.actions:
        yield from _last_cards(tableau.showdown)
    elif tableau.showdown:
        yield from _last_trick(tableau.showdown.trick)


def _last_trick(trick: Trick) -> Iterator[Sprite]:
    rows = {seat: (action.cards, _verb(action)) for seat, action in trick.moves.items()}
    rows[trick.winner] = trick.to_beat, "took it"
    return _score_card(LEFT_SCORE_CARD, "Last trick", rows, [trick.winner])


def _last_cards(showdown: Showdown) -> Iterator[Sprite]:
    rows = {seat: ((value,), _fate(showdown, seat)) for seat, value in enumerate(showdown.cards)}
    return _score_card(LEFT_SCORE_CARD, "Last cards", rows, showdown.losers)


def _minus_points(tableau: Tableau) -> Iterator[Sprite]:
    rows = {seat: (cards, str(sum(cards))) for seat, cards in enumerate(tableau.penalties)}
    latest = tableau.showdown.losers if tableau.showdown else []
    return _score_card(RIGHT_SCORE_CARD, f"Minus points (to {LIMIT})", rows, latest)


def _score_card(
    x: float, title: str, rows: Mapping[int, tuple[Cards, str]], marked: Sequence[int]
) -> Iterator[Sprite]:
    """A panel with a row for each seat: its name, some small cards, and a note."""
    heading = Label(x=SCORE_CARD.width / 2, y=14, text=title, size=12, fill=CHALK, bold=True)
    yield Sprite(x, MARGIN, (SCORE_CARD, heading))
    for row, (seat, (cards, note)) in enumerate(rows.items()):
        y, ink = FIRST_ROW + ROW_PITCH * row, GOLD if seat in marked else CHALK
        name = Label(x=8, y=0, text=SEAT_NAMES[seat], size=12, fill=CHALK, anchor="start")
        remark = Label(x=161, y=0, text=note, size=12, fill=ink, bold=seat in marked, anchor="end")
        yield Sprite(x, y, (name, remark))
        yield from _small_cards(cards, x + SMALL_CARDS_LEFT, y)


def _small_cards(cards: Cards, x: float, y: float) -> list[Sprite]:
    pitch = min(SMALL_PITCH, SMALL_CARDS_WIDTH / max(1, len(cards)))
    return [Sprite(x + pitch * at, y, card(value, width=18)) for at, value in enumerate(cards)]
