"""`gamelib solve`"""

import typer

from gamelib.cli import solve_reversi

command = typer.Typer(help="Search for the best play.")
command.command("reversi", context_settings=solve_reversi.CONTEXT)(solve_reversi.command)
