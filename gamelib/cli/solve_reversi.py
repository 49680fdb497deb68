"""`gamelib solve reversi`"""

import json
from collections.abc import Sequence
from typing import Annotated, Any

import typer
from tqdm import tqdm

from gamelib.cli import INTERRUPTED
from gamelib.cli.arguments import Json, refuse_unknown_options
from gamelib.reversi.board import NAMES
from gamelib.reversi.fast.bounds import Bounds
from gamelib.reversi.rules import State

CONTEXT = {"ignore_unknown_options": True}
"""A position may start with dashes, and is no option."""

POSITION_HELP = "64 marks of X, O and - from a1 to h8, then the side to move, X or O."


def command(
    words: Annotated[list[str], typer.Argument(metavar="POSITION", help=POSITION_HELP)],
    as_json: Json = False,
) -> None:
    """Solve an endgame exactly. Ctrl-C prints what is proved so far."""
    state = _read(words)
    found = _search(state)
    print(json.dumps(_summary(state, found)) if as_json else f"{state}\n{_result(state, found)}")
    if not found.is_exact:
        raise typer.Exit(INTERRUPTED)


def _read(words: Sequence[str]) -> State:
    refuse_unknown_options(words)
    return State.from_position(" ".join(words))


def _search(state: State) -> Bounds:
    latest = Bounds()

    def report(found: Bounds) -> None:
        nonlocal latest
        latest = found
        meter.set_description_str(f"Score {found.least:+} to {found.most:+}", refresh=False)
        meter.update(found.nodes - meter.n)

    with tqdm(unit=" positions", unit_scale=True, delay=1, leave=False, disable=None) as meter:
        try:
            from gamelib.reversi.fast.solver import solve

            return solve(state, report)
        except KeyboardInterrupt:
            return latest


def _summary(state: State, found: Bounds) -> dict[str, Any]:
    return {
        "score": found.least if found.is_exact else None,
        "move": "pass" if state.passed else found.move and str(found.move),
        "least": found.least,
        "most": found.most,
        "nodes": found.nodes,
    }


def _result(state: State, found: Bounds) -> str:
    side = NAMES[state.due]
    if state.is_over:
        return f"The game is over. Score for {side}: {found.least:+}"
    move = _summary(state, found)["move"]
    if found.is_exact:
        return f"Best move: {move}. Score for {side} with perfect play: {found.least:+}"
    so_far = f"Best move so far: {move}. " if move else ""
    return f"Stopped early. {so_far}Score for {side}: from {found.least:+} to {found.most:+}"
