"""Pictures of loose hands, for explanations and for the reports of checks."""

from collections import Counter
from collections.abc import Iterable, Mapping

from gamelib.core import Label, Picture, Rect, Sprite
from gamelib.oldmaid.cards import JOKER, JOKER_RANK, Card, Suit, spell
from gamelib.oldmaid.display import faces
from gamelib.oldmaid.display.drawing import CHALK, FELT, GAP, MARGIN, WIDTH

SMALL_CARD = 56


def draw_cards(cards: Iterable[Card | int]) -> Picture:
    """A row of cards. Plain ranks, with 0 for the joker, are given suits in turn."""
    return draw_hands({"": cards})


def draw_hands(hands: Mapping[str, Iterable[Card | int]]) -> Picture:
    """A row of cards, or of plain ranks, beside each name."""
    rows = dict(zip(hands, with_suits(hands.values()), strict=True))
    left = MARGIN + 10 * max((len(name) + 1 for name in rows if name), default=0)
    longest = max([1, *map(len, rows.values())])
    pitch = min(SMALL_CARD * faces.ASPECT + GAP, (WIDTH - left - SMALL_CARD) / longest)
    width = left + pitch * (longest - 1) + SMALL_CARD * faces.ASPECT + MARGIN
    height = len(rows) * (SMALL_CARD + MARGIN) + MARGIN
    sprites = [Sprite(0, 0, (Rect(0, 0, width, height, FELT, radius=10),))]
    for row, (name, cards) in enumerate(rows.items()):
        top = MARGIN + row * (SMALL_CARD + MARGIN)
        sprites.append(
            Sprite(12, top + SMALL_CARD / 2, (Label(0, 0, name, 14, CHALK, True, "start"),))
        )
        sprites += [
            Sprite(left + pitch * at, top, faces.face(card, SMALL_CARD))
            for at, card in enumerate(cards)
        ]
    lines = [f"{name} {spell(cards) or 'no cards'}".strip() for name, cards in rows.items()]
    return Picture(width, height, tuple(sprites), "; ".join(lines))


def with_suits(hands: Iterable[Iterable[Card | int]]) -> list[list[Card]]:
    """The same hands, with a card for each plain rank. No card is used twice."""
    suits = [Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS]
    seen: Counter[int] = Counter()

    def suited(rank: int) -> Card:
        seen[rank] += 1
        return JOKER if rank == JOKER_RANK else Card(rank, suits[(rank + seen[rank]) % len(suits)])

    return [[each if isinstance(each, Card) else suited(each) for each in hand] for hand in hands]
