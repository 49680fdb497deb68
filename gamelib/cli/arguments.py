"""The arguments that several commands share."""

from typing import Annotated

import typer

from gamelib.games import FOLDERS

PLAYER_HELP = "A name with optional settings, such as alphabeta:depth=4, or FILE.py:NAME."

Game = Annotated[str, typer.Argument(metavar="GAME", help=f"One of {', '.join(FOLDERS)}.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
