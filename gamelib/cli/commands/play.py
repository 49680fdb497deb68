"""`gamelib play`"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from gamelib.cli.arguments import PLAYER_HELP, Game
from gamelib.core import GameError, Match, Player
from gamelib.core.kit import Kit
from gamelib.core.notation import notation_of
from gamelib.files import write_new
from gamelib.games import find_kit
from gamelib.running.seeding import seeded
from gamelib.tournament.lineup import seat
from gamelib.ui.menu import choose_players
from gamelib.ui.terminal import Terminal

LONGEST_PAUSE = 60


def command(
    game: Game,
    players: Annotated[
        list[str] | None, typer.Argument(metavar="[PLAYER]...", help=PLAYER_HELP)
    ] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed brings the same luck.")] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the game to this new file.")
    ] = None,
    watch: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="Show each position that a computer faces, so long."),
    ] = None,
) -> None:
    """Play in the terminal, with any mix of people and computers."""
    kit = find_kit(game)
    if watch is not None and not 0 <= watch <= LONGEST_PAUSE:
        raise GameError(f"--watch takes from 0 to {LONGEST_PAUSE} seconds, not {watch:g}")
    if save:
        _check_can_create(save)
    with seeded(seed):
        try:
            table = _table(kit, players or [])
        except (KeyboardInterrupt, EOFError):
            print("\nNo game was started, so there is no final score.")
            return
        match = Match(kit.start(len(table)), table, seed=seed)
        try:
            Terminal(match, kit.how_to_play, watch).run()
        finally:
            if save:
                _save(notation_of(kit).write(match.record), save)


def _table(kit: Kit, players: Sequence[str]) -> list[Player]:
    return seat(kit, players) if players or kit.seats[-1] == 1 else choose_players(kit)


def _check_can_create(path: Path) -> None:
    """Find out now, and not after an hour's play."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise GameError(f"{path} already exists, and --save never overwrites a file") from None
    except OSError as error:
        raise GameError(f"cannot write {path}: {error.strerror}") from None
    path.unlink()


def _save(text: str, path: Path) -> None:
    text = text.rstrip("\n") + "\n"
    try:
        write_new(path, text)
    except OSError as error:
        print(text, end="")
        raise GameError(f"cannot write {path} ({error.strerror}); the game is above") from None
    print(f"Saved to {path}")
