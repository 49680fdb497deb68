"""How Reversi is set up, and who can play it."""

from gamelib.core.kit import Kit, Notation
from gamelib.reversi.notation import read_games, write_game
from gamelib.reversi.players import PLAYERS
from gamelib.reversi.rules import State

KIT = Kit(
    name="reversi",
    title="Reversi",
    setup=lambda _: State(),
    seats=range(2, 3),
    players=PLAYERS,
    lineup=("human", "hard"),
    how_to_play="Type a square, such as d3. A number on the board is how many discs it flips.",
    notation=Notation(read_games, write_game),
)
