"""Random games a second: the fast engines against OpenSpiel driven from Python, on one core."""

from collections.abc import Callable
from random import Random
from statistics import fmean, median
from time import process_time

import pyspiel
import typer

from gamelib import reversi
from gamelib.game2048.fast import games as games_2048
from gamelib.game2048.fast.tables import tables
from gamelib.reversi.fast import games as games_reversi
from gamelib.reversi.fast.bitboards import sides

TARGET = 50
OURS_FOR_EACH = 100
"""Our side plays this many times more games, so that both run for about as long."""

Games = Callable[[int, int], float]
"""Plays so many games from a seed, and gives their mean result."""


def open_spiel(name: str) -> Games:
    game = pyspiel.load_game(name)

    def play(rng: Random) -> float:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                actions, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(rng.choices(actions, chances)[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
        return float(state.returns()[0])

    return lambda count, seed: fmean(map(play, [Random(seed)] * count))


def our_2048(count: int, seed: int) -> float:
    return float(games_2048.random_games(count, seed, tables()).mean())


def our_reversi(count: int, seed: int) -> float:
    leads = games_reversi.random_games(*sides(reversi.State()), count, seed)
    return float(leads.clip(-1, 1).mean())


def timed(games: Games, count: int, seed: int) -> tuple[float, float]:
    """Games a second, and their mean result."""
    started = process_time()
    result = games(count, seed)
    return count / (process_time() - started), result


def compare(title: str, ours: Games, peer: Games, games: int, rounds: int) -> None:
    ours(1, 0)
    runs = [
        (*timed(ours, games * OURS_FOR_EACH, seed), *timed(peer, games, seed))
        for seed in range(rounds)
    ]
    our_rates, our_results, peer_rates, peer_results = zip(*runs, strict=True)
    ratios = [mine / theirs for mine, theirs in zip(our_rates, peer_rates, strict=True)]
    print(
        f"{title}: {median(our_rates):,.0f} games a second against {median(peer_rates):,.0f}, "
        f"{median(ratios):.0f} times ({min(ratios):.0f} to {max(ratios):.0f}; target {TARGET}). "
        f"Mean result {fmean(our_results):.2f} against {fmean(peer_results):.2f}."
    )


def main(games: int = 300, rounds: int = 5) -> None:
    """Time both sides by turns, with OpenSpiel playing GAMES games a round."""
    compare("2048", our_2048, open_spiel("2048"), games, rounds)
    compare("Reversi", our_reversi, open_spiel("othello"), games, rounds)


if __name__ == "__main__":
    typer.run(main)
