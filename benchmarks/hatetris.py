"""HATETRIS: the compiled enemy against the plain search, and what a beam finds at each width."""

from statistics import median
from time import process_time
from typing import Annotated

import typer

from gamelib.hatetris import Enemy, Hatetris, Mild, fast
from gamelib.hatetris.fast.greedy import greedy_game
from gamelib.hatetris.players.genetic import Genetic
from gamelib.hatetris.well import Well

TARGET = 400
REPEATS = 100
"""The compiled enemy goes through the wells this many times, to run for long enough to time."""
WIDTHS = [1, 10, 100, 1000, 10_000]


def dealt(enemy: Enemy, wells: list[Well]) -> str:
    """The pieces that the enemy deals as it meets the wells in turn."""
    kinds = ""
    for well in wells:
        kind, enemy = enemy.deal(well)
        kinds += kind
    return kinds


def seconds_a_well(enemy: Enemy, wells: list[Well], games: int = 1) -> float:
    started = process_time()
    for _ in range(games):
        dealt(enemy, wells)
    return (process_time() - started) / (games * len(wells))


def compare(plain: Enemy, wells: list[Well], rounds: int) -> None:
    compiled = fast.compile_enemy(plain)
    if dealt(compiled, wells) != dealt(plain, wells):
        raise SystemExit(f"the two {plain.name} enemies disagree")
    runs = [
        (seconds_a_well(plain, wells), seconds_a_well(compiled, wells, REPEATS))
        for _ in range(rounds)
    ]
    plain_seconds, compiled_seconds = map(median, zip(*runs, strict=True))
    ratios = [theirs / ours for theirs, ours in runs]
    print(
        f"{plain.name}: {compiled_seconds * 1e6:.1f} microseconds a piece "
        f"against {plain_seconds * 1e6:,.0f}, "
        f"{median(ratios):.0f} times ({min(ratios):.0f} to {max(ratios):.0f}; target {TARGET})."
    )


def main(
    rounds: int = 5, width: Annotated[list[int], typer.Option(help="May be repeated.")] = WIDTHS
) -> None:
    """Time each enemy from Python on the wells of one game, then run a beam of each WIDTH."""
    wells = [position.well for position in fast.beam_search(100).positions[:-1]]
    for enemy in Mild(), Hatetris():
        compare(enemy, wells, rounds)
    print("genetic: {} lines in {} pieces.".format(*greedy_game(Genetic().weights)))
    for each in width:
        started = process_time()
        lines = fast.beam_search(each).positions[-1].lines
        print(f"width {each:,}: {lines} lines in {process_time() - started:.1f} CPU seconds.")


if __name__ == "__main__":
    typer.run(main)
