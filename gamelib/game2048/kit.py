"""How 2048 is set up, and who can play it."""

from gamelib.core.kit import Kit
from gamelib.game2048.players import PLAYERS
from gamelib.game2048.rules import State

KIT = Kit(
    name="2048",
    title="2048",
    setup=lambda _: State.start(),
    seats=range(1, 2),
    players=PLAYERS,
    lineup=("human",),
    how_to_play="Type l, r, u or d to flick the tiles left, right, up or down.",
)
