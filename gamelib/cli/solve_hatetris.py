"""`gamelib solve hatetris`"""

import json
from math import inf
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated

import typer
from tqdm import tqdm

from gamelib.cli import INTERRUPTED
from gamelib.cli.arguments import Json
from gamelib.core import GameError
from gamelib.hatetris.replay.notation import write_replay
from gamelib.hatetris.rules import Replay, new_game, play_keys

if TYPE_CHECKING:
    from gamelib.hatetris.fast.beam import Best

METER = "{desc} {bar} {n:.0f}/{total:.0f} s"
LOG_SECONDS = 5
"""The time between lines of progress, where there is no terminal to draw a bar in."""

Seconds = Annotated[float, typer.Option(help="How long to search.")]
Network = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A network of your own training.")
]


def command(seconds: Seconds = 60, network: Network = None, as_json: Json = False) -> None:
    """Search for a long game against the default enemy. Ctrl-C prints the best so far."""
    if not 0 < seconds < inf:
        raise GameError(f"--seconds must be a number above 0, not {seconds:g}")
    best, is_complete = _search(seconds, network)
    replay = best.replay() if best else _first_piece()
    print(_as_json(replay) if as_json else _as_text(replay))
    if not is_complete:
        raise typer.Exit(INTERRUPTED)


def _as_json(replay: Replay) -> str:
    end = replay.positions[-1]
    return json.dumps({"lines": end.lines, "pieces": end.pieces, "replay": write_replay(replay)})


def _as_text(replay: Replay) -> str:
    end = replay.positions[-1]
    return f"{end}\n\nLines: {end.lines}. Pieces: {end.pieces}. Replay:\n{write_replay(replay)}"


def _search(seconds: float, network: Path | None) -> tuple["Best | None", bool]:
    """The best game, and whether the search was left to finish."""
    started = logged = monotonic()
    best = None
    with tqdm(total=seconds, bar_format=METER, delay=0.5, leave=False, disable=None) as meter:
        try:
            from gamelib.hatetris.fast.network import SHIPPED, load_network
            from gamelib.hatetris.fast.solver import solving

            weights = load_network(network or SHIPPED)
            # Python's own start and exit take about as long as that loading, whatever the load.
            overhead = min(1.5 * (monotonic() - started), seconds / 3)
            for best, width, pieces in solving(started + seconds - overhead, weights):
                news = f"Best: {best.lines} lines. Now at piece {pieces}, width {width:,}"
                meter.set_description_str(news, refresh=False)
                meter.update(min(monotonic() - started, seconds) - meter.n)
                if meter.disable and monotonic() > logged + LOG_SECONDS:
                    logged = monotonic()
                    typer.echo(f"{logged - started:.0f} s. {news}", err=True)
        except KeyboardInterrupt:
            return best, False
    return best, True


def _first_piece() -> Replay:
    """All there is to show when Ctrl-C comes before the engine is ready."""
    start = new_game()
    return play_keys(start, start.actions()[0].keys)
