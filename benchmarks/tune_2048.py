"""Tune the weights of 2048's evaluation. With no options, it prints the ones that ship.

Each round tries a cloud of weights on the same fresh games, and moves to the middle of the best
quarter. Its games are seeded by text, so no numbered seed of the arena repeats one.
"""

from functools import partial
from math import log
from random import Random
from statistics import fmean

import numpy as np
import typer

from gamelib.compiled.jit import across_cores
from gamelib.game2048 import State
from gamelib.game2048.evaluation import Weights
from gamelib.game2048.fast.games import search_on
from gamelib.game2048.fast.tables import tables
from gamelib.tournament.schedule import MAX_STEPS

START = Weights(200_000, 270, 1100, 47, 4, 11, 3.5)
"""Near those of Robert Xiao's 2048-ai, which searches much deeper."""
SPREAD = Weights(0.6, 0.6, 0.6, 0.6, 0.15, 0.6, 0.15)
"""How far the logarithm of each weight strays at first."""
COOLING = 0.95


def strength(weights: Weights, seeds: list[str], depth: int) -> float:
    """The mean logarithm of the score, which minds an early loss more than it likes a long win."""
    rated = tables(weights)
    ends = [search_on(State.start(), Random(seed), MAX_STEPS, depth, 0, rated)[0] for seed in seeds]
    return fmean(log(end.score) for end in ends)


def rounded(logarithms: list[float]) -> Weights:
    """Three digits are plenty, and hide the last-place differences between processors."""
    return Weights(*(float(f"{weight:.3g}") for weight in np.exp(logarithms)))


def main(rounds: int = 10, cloud: int = 20, games: int = 40, depth: int = 2) -> None:
    """Play ROUNDS times CLOUD times GAMES games."""
    rng = Random(0)
    middle, spread = np.log(START), np.array(SPREAD)
    for number in range(rounds):
        tried = [rounded(list(map(rng.gauss, middle, spread))) for _ in range(cloud)]
        seeds = [f"tuning {number} {game}" for game in range(games)]
        strengths = across_cores(partial(strength, seeds=seeds, depth=depth), tried)
        best = np.argsort(strengths, kind="stable")[-max(1, cloud // 4) :]
        middle, spread = np.log(tried)[best].mean(axis=0), spread * COOLING
        print(f"typical score {np.exp(fmean(strengths)):6.0f}  {rounded(middle)}", flush=True)


if __name__ == "__main__":
    typer.run(main)
