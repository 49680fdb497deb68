"""`gamelib solve`"""

import typer

from gamelib.cli import solve_hatetris, solve_reversi

command = typer.Typer(help="Search for the best play.")
command.command("hatetris")(solve_hatetris.command)
command.command("reversi", context_settings=solve_reversi.CONTEXT)(solve_reversi.command)
