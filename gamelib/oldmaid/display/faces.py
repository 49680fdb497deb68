"""The front and the back of one card, at any size."""

from gamelib.core import Circle, Label, Line, Rect
from gamelib.core.picture import Point, Shape
from gamelib.oldmaid.cards import Card, Suit

ASPECT = 0.7
PAPER, EDGE, BLUE, TRIM = "#fffdf7", "#8b8b85", "#27508f", "#9db8e3"
BLACK, RED, PURPLE, GOLD = "#1f1f24", "#c62828", "#6a3fb5", "#f2b632"
INKS = {Suit.CLUBS: BLACK, Suit.SPADES: BLACK, Suit.DIAMONDS: RED, Suit.HEARTS: RED}

# Points on a card that is 70 wide and 100 high.
HAT = ((18, 68), (10, 44), (27, 54), (35, 33), (43, 54), (60, 44), (52, 68))
BELLS = ((10, 42), (35, 31), (60, 42))
LOZENGE = ((35, 26), (51, 50), (35, 74), (19, 50))


def face(card: Card, height: float) -> tuple[Shape, ...]:
    """A card face up. Its corner stays readable when the next card overlaps it."""
    unit = height / 100
    if card.suit is None:
        return _blank(height), *_jester(unit)
    ink = INKS[card.suit]
    return (
        _blank(height),
        Label(6 * unit, 17 * unit, card.face, 27 * unit, ink, bold=True, anchor="start"),
        Label(14 * unit, 40 * unit, card.suit, 22 * unit, ink),
        Label(43 * unit, 70 * unit, card.suit, 50 * unit, ink),
    )


def back(height: float, number: str = "") -> tuple[Shape, ...]:
    """A card face down, with a number if it can be picked."""
    unit = height / 100
    panel = Rect(5 * unit, 5 * unit, 60 * unit, 90 * unit, BLUE, radius=5 * unit)
    if not number:
        return _blank(height), panel, Line(_scaled(LOZENGE, unit), None, fill=TRIM)
    badge = Circle(35 * unit, 50 * unit, 21 * unit, GOLD)
    return _blank(height), panel, badge, Label(35 * unit, 50 * unit, number, 25 * unit, BLACK, True)


def _blank(height: float) -> Rect:
    return Rect(0, 0, height * ASPECT, height, PAPER, radius=height * 0.08, stroke=EDGE)


def _jester(unit: float) -> tuple[Shape, ...]:
    return (
        Label(14 * unit, 15 * unit, "★", 23 * unit, PURPLE),
        Line(_scaled(HAT, unit), None, fill=PURPLE),
        *(Circle(x, y, 4.5 * unit, GOLD) for x, y in _scaled(BELLS, unit)),
        Label(35 * unit, 83 * unit, "JOKER", 16 * unit, PURPLE, bold=True),
    )


def _scaled(points: tuple[Point, ...], unit: float) -> tuple[Point, ...]:
    return tuple((x * unit, y * unit) for x, y in points)
