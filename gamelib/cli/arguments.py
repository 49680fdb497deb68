"""The arguments that several commands share."""

import re
from collections.abc import Sequence
from typing import Annotated

import typer

from gamelib.core import GameError
from gamelib.games import FOLDERS

PLAYER_HELP = "A name with optional settings, such as alphabeta:depth=4, or FILE.py:NAME."

Game = Annotated[str, typer.Argument(metavar="GAME", help=f"One of {', '.join(FOLDERS)}.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def refuse_unknown_options(words: Sequence[str]) -> None:
    """For commands that let dashes through, since a Reversi position may start with them."""
    for word in words:
        if re.fullmatch(r"--[a-z][a-z-]{2,20}(=.*)?", word) and word.strip("-xo"):
            raise GameError(f"No such option: {word}")
