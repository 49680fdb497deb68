"""HATETRIS: the compiled enemy against the plain search, and what a beam finds at each width."""

from collections.abc import Callable, Sequence
from statistics import median
from time import process_time
from typing import Annotated

import typer

from gamelib.hatetris import Enemy, Hatetris, Mild, fast
from gamelib.hatetris.fast.greedy import greedy_game
from gamelib.hatetris.genetic import Genetic
from gamelib.hatetris.well import Well

TARGET = 400
REPEATS = 100
"""The compiled enemy goes through the wells this many times, to run for long enough to time."""
WIDTHS = [1, 10, 100, 1000, 10_000]


def seconds_a_well(deal: Callable[[Well], object], wells: Sequence[Well]) -> float:
    started = process_time()
    for well in wells:
        deal(well)
    return (process_time() - started) / len(wells)


def compare(plain: Enemy, wells: list[Well], rounds: int) -> None:
    quick = fast.quicken(plain)
    if list(map(quick.deal, wells)) != list(map(plain.deal, wells)):
        raise SystemExit(f"the two {plain.name} enemies disagree")
    runs = [
        (seconds_a_well(plain.deal, wells), seconds_a_well(quick.deal, wells * REPEATS))
        for _ in range(rounds)
    ]
    slow, brisk = map(median, zip(*runs, strict=True))
    ratios = [theirs / ours for theirs, ours in runs]
    print(
        f"{plain.name}: {brisk * 1e6:.1f} microseconds a piece against {slow * 1e6:,.0f}, "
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
