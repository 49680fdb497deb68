"""How far 2048's `expectimax` gets, and how long a game takes in the arena."""

from time import perf_counter, process_time

import typer

from gamelib.core import Match, Player
from gamelib.game2048 import State
from gamelib.game2048.kit import KIT
from gamelib.game2048.players import FastExpectimax
from gamelib.tournament.intervals import mean_interval, rate_interval
from gamelib.tournament.lineup import build
from gamelib.tournament.schedule import MAX_STEPS

TILES = (2048, 4096, 8192, 16384)


def play(player: Player, seed: int) -> State:
    """One game, by the arena's route, which keeps too little to tell the best tile."""
    match = Match(State.start(), [player], seed=seed)
    if isinstance(player, FastExpectimax):
        match.state, _ = player.play_on(State.start(), match.luck, MAX_STEPS)
    end = match.advance()
    assert isinstance(end, State)
    return end


def main(player: str = "expectimax:depth=3", games: int = 500, seed: int = 0) -> None:
    """Play GAMES games, seeded from SEED upwards."""
    play(FastExpectimax(depth=1), seed)  # Compiling and building tables happen once, so go untimed.
    entrant = build(KIT, player)
    wall, cpu = perf_counter(), process_time()
    ends = [play(entrant, seed + game) for game in range(games)]
    wall, cpu = perf_counter() - wall, process_time() - cpu
    print(f"{player}: {games} games, {wall / games:.2f} s each ({cpu / games:.2f} s of CPU)")
    for tile in TILES:
        reached = sum(end.best_tile >= tile for end in ends)
        low, high = rate_interval(reached, games)
        print(f"  reached {tile}: {reached / games:.1%} ({low:.1%} to {high:.1%})")
    if interval := mean_interval([end.score for end in ends]):
        print("  mean score: {:,.0f} to {:,.0f}".format(*interval))


if __name__ == "__main__":
    typer.run(main)
