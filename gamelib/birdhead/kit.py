"""How BirdHead is set up, and who can play it."""

from gamelib.birdhead.players import PLAYERS
from gamelib.birdhead.rules import State
from gamelib.birdhead.trick import SEATS
from gamelib.core.kit import Kit

KIT = Kit(
    name="birdhead",
    title="BirdHead",
    setup=lambda _: State(),
    seats=range(SEATS, SEATS + 1),
    players=PLAYERS,
    lineup=("human", "greedy", "greedy", "greedy"),
    how_to_play="Type the cards to play, such as 8 8, or d to discard. The highest last card pays.",
)
