"""Reading actions as people type them, and deals as records hold them."""

import re
import unicodedata

from gamelib.birdhead.actions import Action, Discard, discard, play
from gamelib.birdhead.cards import Cards
from gamelib.birdhead.round import Deal
from gamelib.birdhead.trick import legal_actions
from gamelib.core import UnreadableError

CARDS = r"(?:\d\d?\b ?)*"
ACTION = re.compile(rf"(?P<verb>play|p|discard|d|) ?(?P<cards>{CARDS})")
DEAL = re.compile(rf"deal (?P<hands>{CARDS}(?:/ ?{CARDS})*)lead (?P<leader>\d)")


def read_action(text: str, hand: Cards, to_beat: Cards) -> Action:
    """The action that `text` means for this hand. The verb may be one letter, or left out."""
    found = ACTION.fullmatch(_tidy(text))
    if found is None:
        raise UnreadableError(f"{text[:40]!r} is not an action; try 'play 8 8' or 'discard'")
    cards = _cards(found["cards"])
    match found["verb"][:1], cards:
        case "d", _:
            return discard(cards or hand[: len(to_beat) or 1])
        case _, ():
            raise UnreadableError("choose the cards to play first")
        case "", _ if Discard(cards) in legal_actions(hand, to_beat):
            return discard(cards)
    return play(cards)


def is_deal(text: str) -> bool:
    """Whether `text` sets out to be a deal."""
    return _tidy(text).startswith("deal")


def read_deal(text: str) -> Deal:
    """The deal whose `str` is `text`."""
    found = DEAL.fullmatch(_tidy(text))
    if found is None:
        raise UnreadableError("a deal is 'deal', four hands with '/' between, 'lead' and a seat")
    return Deal(tuple(map(_cards, found["hands"].split("/"))), int(found["leader"]))


def _tidy(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(re.sub(r"[,()\[\]]", " ", plain).split())


def _cards(text: str) -> Cards:
    return tuple(sorted(map(int, text.split())))
