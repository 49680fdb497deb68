"""BirdHead, by yamaimo: a trick-taking game in which the highest last card pays."""

from gamelib.birdhead.actions import Action, Discard, Play, discard, play
from gamelib.birdhead.display.art import draw_cards
from gamelib.birdhead.players.greedy import GreedyPlayer
from gamelib.birdhead.players.guessing import guess
from gamelib.birdhead.players.montecarlo import MonteCarloPlayer
from gamelib.birdhead.players.sarsa import SarsaPlayer, features
from gamelib.birdhead.players.trials import first_rounds
from gamelib.birdhead.round import Deal, Showdown
from gamelib.birdhead.rules import State
from gamelib.birdhead.trick import Trick, legal_actions
from gamelib.birdhead.view import View

__all__ = [
    "Action",
    "Deal",
    "Discard",
    "GreedyPlayer",
    "MonteCarloPlayer",
    "Play",
    "SarsaPlayer",
    "Showdown",
    "State",
    "Trick",
    "View",
    "discard",
    "draw_cards",
    "features",
    "first_rounds",
    "guess",
    "legal_actions",
    "play",
]
