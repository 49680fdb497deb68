"""Cards and birds, drawn around their own centres."""

from collections.abc import Sequence

from gamelib.birdhead.actions import Action
from gamelib.birdhead.cards import spell
from gamelib.core import Circle, Label, Line, Picture, Rect, Sprite
from gamelib.core.picture import Shape

Shapes = tuple[Shape, ...]

FELT, SHADE, CHALK, GOLD = "#1f6152", "#17493e", "#eef5f0", "#ffd35c"
PAPER, FADED, EDGE, BACK = "#fffdf6", "#b9c7c0", "#10332b", "#33548f"
INKS = ("#1d5fa8", "#1d5fa8", "#176b4d", "#7a4a00", "#b3261e", "#b3261e")
"""From cool to hot, a colour for every two values."""
PLUMAGE = ("#e8764a", "#c39a6b", "#e9c93f", "#9db8d2")
TALL = 1.4


def card(value: int, width: float, *, faded: bool = False) -> Shapes:
    """A face-up card. One that is large enough has its value in the corners too."""
    ink = INKS[min(max(value, 0) // 2, len(INKS) - 1)]
    face = _blank(width, FADED if faded else PAPER)
    if width < 50:
        return face, Label(0, 0, str(value), max(12, width * 0.56), ink, bold=True)
    x, y = width / 2 - 5, width * TALL / 2 - 10
    return (
        face,
        Label(-x, -y, str(value), 11, ink, bold=True, anchor="start"),
        Label(0, 0, str(value), width / 2, ink, bold=True),
        Label(x, y, str(value), 11, ink, bold=True, anchor="end"),
    )


def card_back(width: float) -> Shapes:
    """A face-down card."""
    x, y = width * 0.22, width * 0.34
    diamond = Line(((0, -y), (x, 0), (0, y), (-x, 0)), None, fill="#8fa9d9")
    return _blank(width, PAPER), _blank(width - 3, BACK), diamond


def _blank(width: float, colour: str) -> Rect:
    height = width * TALL
    return Rect(-width / 2, -height / 2, width, height, colour, width / 9, EDGE, 0.75)


def bird(seat: int, x: float) -> Shapes:
    """The head of the bird that `seat` is named after."""
    beak = Line(((x + 8, -4), (x + 18 + 2 * seat, 1), (x + 8, 5)), None, fill="#f5a623")
    return beak, Circle(x, 0, 11, PLUMAGE[seat]), Circle(x + 4, -3, 2, "#1b1b1b")


def spread(count: int, centre: float, step: float) -> list[float]:
    """Where `count` things stand in a row around `centre`."""
    return [centre + step * (place - (count - 1) / 2) for place in range(count)]


def draw_cards(cards: Sequence[int] | Action) -> Picture:
    """A hand, or the cards of an action, on a strip of felt."""
    values = cards.cards if isinstance(cards, Action) else cards
    width = 14 + 42 * max(1, len(values))
    felt = Sprite(0, 0, (Rect(0, 0, width, 70, FELT, radius=10),))
    places = zip(spread(len(values), width / 2, 42), values, strict=True)
    faces = [Sprite(x, 35, card(value, 38)) for x, value in places]
    return Picture(width, 70, (felt, *faces), f"cards {spell(values)}" if values else "no cards")
