"""What a game is made of: states, players, matches, records, kits, pictures and errors."""

from gamelib.core.errors import Cancelled, GameError, IllegalActionError, UnreadableError
from gamelib.core.match import Match
from gamelib.core.picture import Circle, Control, Label, Line, Picture, Rect, Sprite, beside
from gamelib.core.player import Human, Player, RandomPlayer
from gamelib.core.record import Record
from gamelib.core.state import CHANCE, Outcome, State, Step, View

__all__ = [
    "CHANCE",
    "Cancelled",
    "Circle",
    "Control",
    "GameError",
    "Human",
    "IllegalActionError",
    "Label",
    "Line",
    "Match",
    "Outcome",
    "Picture",
    "Player",
    "RandomPlayer",
    "Record",
    "Rect",
    "Sprite",
    "State",
    "Step",
    "UnreadableError",
    "View",
    "beside",
]
