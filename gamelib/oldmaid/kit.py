"""How Old Maid is set up, and who can play it."""

from gamelib.core.kit import Kit
from gamelib.oldmaid.players import PLAYERS
from gamelib.oldmaid.rules import SEATS, State

KIT = Kit(
    name="oldmaid",
    title="Old Maid",
    setup=State.start,
    seats=SEATS,
    players=PLAYERS,
    lineup=("human", "random", "random", "random"),
    how_to_play="Type the number of a face-down card to take it. Do not end up with the joker.",
)
