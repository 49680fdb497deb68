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
    if not all(_follow(line, hands) for line in lines[: max(index + 1, 0)]) or not hands:
        return None
    return draw_hands({name: map(Card.parse, map(_code, hand)) for name, hand in hands.items()})


def _follow(line: str, hands: Hands) -> bool:
    """Do to the hands what the line says, and say whether that was possible."""
    if shown := SHOWS.fullmatch(line):
        hands[shown[1]] = shown[2].split()
        return True
    if taken := TAKES.fullmatch(line):
        drawer, card, giver = taken.groups()
        return drawer in hands and _move(card, hands.get(giver, []), hands[drawer])
    return bool(REMARK.fullmatch(line))


def _move(card: str, source: list[str], hand: list[str]) -> bool:
    if card not in source:
        return False
    source.remove(card)
    if partners := [held for held in hand if held[1:] == card[1:]]:
        hand.remove(partners[0])
    else:
        hand.append(card)
    return True


def _code(label: str) -> str:
    """The original puts the suit first, and the library puts it last."""
    return label if label == "Joker" else label[1:] + label[0]
