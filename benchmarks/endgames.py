"""The exact solver on the FFO test positions, which are read from beside the checkout."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter, process_time
from typing import Any

import typer

from gamelib.host import CORES
from gamelib.reversi import State
from gamelib.reversi.fast.solver import solve

POSITIONS = Path(__file__).resolve().parents[2] / "shared" / "oracles" / "reversi_endgames.json"

Known = dict[str, Any]


def position(known: Known) -> str:
    return f"{known['board']} {known['to_move']}"


def time_solver(group: Sequence[Known], threads: int) -> str:
    wall, cpu, nodes = perf_counter(), process_time(), 0
    for known in group:
        found = solve(State.from_position(position(known)), threads=threads)
        if found.least != known["score"] or str(found.move) not in known["best_moves"]:
            sys.exit(f"FFO {known['id']} is wrong: {found}")
        nodes += found.nodes
    return f"{perf_counter() - wall:.2f} s ({process_time() - cpu:.2f} s of CPU), {nodes:,} nodes"


def time_command(known: Known) -> str:
    started = perf_counter()
    command = [sys.executable, "-m", "gamelib", "solve", "reversi", position(known)]
    subprocess.run(command, check=True, capture_output=True)
    return f"{perf_counter() - started:.2f} s"


def main(groups: str = "1-19,40-44", threads: int = CORES, positions: Path = POSITIONS) -> None:
    """Solve each group of positions, and check every score and move."""
    if not positions.exists():
        sys.exit(f"there is no file {positions}: give the FFO positions with --positions")
    known = json.loads(positions.read_text(encoding="utf-8"))["positions"]
    time_solver(known[:1], threads)
    print(f"The whole command on FFO 1, from a cached start: {time_command(known[0])}")
    for group in groups.split(","):
        first, _, last = group.partition("-")
        chosen = known[int(first) - 1 : int(last or first)]
        print(f"FFO {group}, all exact: {time_solver(chosen, threads)}", flush=True)


if __name__ == "__main__":
    typer.run(main)
