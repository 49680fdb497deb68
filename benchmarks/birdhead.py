"""How well BirdHead's players do, and how quickly: `python -m benchmarks.birdhead [SCALE]`.

A SCALE of 0.1 plays a tenth of the rounds. Tuning and training used only seeds below 100.
"""

import sys
from collections.abc import Callable, Sequence
from math import sqrt
from statistics import fmean, stdev
from time import process_time

from gamelib.ai.montecarlo import MonteCarlo
from gamelib.birdhead import GreedyPlayer, MonteCarloPlayer, SarsaPlayer, State, first_rounds, guess
from gamelib.birdhead.training import ROUNDS, train
from gamelib.core import Match, Player, RandomPlayer

FRESH_SEED = 20_000
PLAYERS: list[Callable[[], Player]] = [
    RandomPlayer,
    GreedyPlayer,
    SarsaPlayer.load,
    MonteCarloPlayer,
]


def cost(player: Player, rival: Callable[[], Player], rounds: int) -> str:
    """Mean minus points in a first round, with a 95% interval."""
    paid = first_rounds(player, rival, rounds=rounds, seed=FRESH_SEED)
    return f"{fmean(paid):.2f} ± {1.96 * stdev(paid) / sqrt(rounds):.2f}"


def games_a_minute(players: Sequence[Player], games: int) -> float:
    """Whole games to 22, on one core."""
    began = process_time()
    for seed in range(FRESH_SEED, FRESH_SEED + games):
        Match(State(), players, seed=seed).advance()
    return 60 * games / (process_time() - began)


def seconds_a_round(player: Player, rounds: int) -> float:
    """First rounds against greedy."""
    began = process_time()
    first_rounds(player, rounds=rounds, seed=FRESH_SEED)
    return (process_time() - began) / rounds


def strength(rounds: int) -> None:
    print(f"Minus points in {rounds:,} first rounds: against random, against greedy")
    for make in PLAYERS:
        costs = [cost(make(), rival, rounds) for rival in (RandomPlayer, GreedyPlayer)]
        print(f"  {make().name:12}", *costs, sep="   ", flush=True)


def speed(games: int) -> None:
    first_rounds(MonteCarloPlayer(), rounds=1)  # Compiling is not timed.
    for seats in 0, 1, 4:
        players = [MonteCarloPlayer() if seat < seats else GreedyPlayer() for seat in range(4)]
        rate = games_a_minute(players, games)
        print(f"{seats} montecarlo and {4 - seats} greedy: {rate:,.0f} games a minute", flush=True)
    fast = MonteCarloPlayer()
    readable = MonteCarlo(fast.guesses, guess, GreedyPlayer())
    ratio = seconds_a_round(readable, 2) / seconds_a_round(fast, 2)
    print(f"The compiled player is {ratio:,.0f} times as quick as the readable one", flush=True)


def training() -> None:
    began = process_time()
    player = train()
    seconds = process_time() - began
    verdict = "are" if player.weights == SarsaPlayer.load().weights else "ARE NOT"
    print(
        f"Training on {ROUNDS:,} rounds takes {seconds:.0f} s; those {verdict} the shipped weights"
    )


def main(scale: float = 1) -> None:
    strength(max(2, round(10_000 * scale)))
    speed(max(1, round(100 * scale)))
    training()


if __name__ == "__main__":
    main(*map(float, sys.argv[1:2]))
