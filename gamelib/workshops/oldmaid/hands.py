"""The hands at one line of a transcript, worked out from the deal and the draws before it."""

import re
from collections.abc import Sequence

from gamelib.core import Picture

CARD = r"(?:Joker|[SHDC](?:10|[2-9AJQK]))"
SHOWS = re.compile(rf"(Player [0-3]) (?:starts|waits) with((?: {CARD})*) ?")
TAKES = re.compile(rf"(Player [0-3]) takes ({CARD}) from (Player [0-3])")
REMARK = re.compile(r"Player [0-3] is (out|the Old Maid)|Place \d is Player [0-3]")

Hands = dict[str, list[str]]


def draw(lines: Sequence[str], index: int) -> Picture | None:
    """The hands after the line at `index`, or None if the lines so far do not tell of a game."""
    from gamelib.oldmaid import Card, draw_hands

    hands: Hands = {}
    try:
        for line in lines[: max(index + 1, 0)]:
            _follow(line, hands)
    except (KeyError, ValueError):
        return None
    cards = {name: map(Card.parse, map(_code, hand)) for name, hand in hands.items()}
    return draw_hands(cards) if cards else None


def _follow(line: str, hands: Hands) -> None:
    """Do to the hands what the line says. A player or a card that is not there is an error."""
    if shown := SHOWS.fullmatch(line):
        hands[shown[1]] = shown[2].split()
    elif taken := TAKES.fullmatch(line):
        drawer, card, giver = taken.groups()
        hands[giver].remove(card)
        hands[drawer] = _with(card, hands[drawer])
    elif not REMARK.fullmatch(line):
        raise ValueError(f"{line!r} is no line of a game")


def _with(card: str, hand: list[str]) -> list[str]:
    """The hand once this card has joined it, or has paired off."""
    others = [held for held in hand if held[1:] != card[1:]]
    return [*hand, card] if others == hand else others


def _code(label: str) -> str:
    """The original puts the suit first, and the library puts it last."""
    return label if label == "Joker" else label[1:] + label[0]
