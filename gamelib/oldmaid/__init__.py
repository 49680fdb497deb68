"""Old Maid: pair off your cards, and do not be the one left with the joker."""

from gamelib.oldmaid.actions import Deal, Pick, Reveal
from gamelib.oldmaid.cards import DECK, JOKER, Card, Suit, discard_pairs
from gamelib.oldmaid.display.diagrams import draw_cards, draw_hands
from gamelib.oldmaid.odds import first_seat_loses, holder_loses
from gamelib.oldmaid.rules import State
from gamelib.oldmaid.view import View

__all__ = [
    "DECK",
    "JOKER",
    "Card",
    "Deal",
    "Pick",
    "Reveal",
    "State",
    "Suit",
    "View",
    "discard_pairs",
    "draw_cards",
    "draw_hands",
    "first_seat_loses",
    "holder_loses",
]
