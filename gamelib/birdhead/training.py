"""Training the Sarsa player: `python -m gamelib.birdhead.training FILE`."""

from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from tqdm import tqdm

from gamelib.ai.sarsa import Study
from gamelib.birdhead.players.sarsa import SarsaPlayer
from gamelib.birdhead.players.trials import first_rounds
from gamelib.core import GameError

ROUNDS = 10_000
STAGES = 20
STUDY = Study(rate=0.2, memory=0.6, curiosity=0.05)


def train(rounds: int = ROUNDS, seed: int = 0) -> SarsaPlayer:
    """A player that starts out knowing nothing, and plays first rounds against greedy."""
    if rounds < 1:
        raise GameError(f"training takes at least one round, not {rounds}")
    player, rng = SarsaPlayer(), Random(seed)
    for stage in tqdm(range(STAGES), "Training", delay=1, leave=False, disable=None):
        # Big steps find the rough shape quickly. Small ones stop luck from shaking it.
        player.study = replace(STUDY, rate=STUDY.rate * (1 - stage / STAGES))
        first_rounds(player, rounds=len(range(stage, rounds, STAGES)), seed=rng.getrandbits(64))
    player.study = None
    return player


def main(arguments: Sequence[str] | None = None) -> None:
    """Train, and save the weights with the command that makes them again."""
    parser = ArgumentParser(f"python -m {__spec__.name}", description=train.__doc__)
    parser.add_argument("file", help="where to save the weights, as JSON")
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    asked = parser.parse_args(arguments)
    command = f"{parser.prog} FILE --rounds {asked.rounds} --seed {asked.seed}"
    try:
        train(asked.rounds, asked.seed).save(asked.file, note=command)
    except GameError as error:
        parser.exit(2, f"gamelib: {error}\n")
    print(f"Saved. To use it: gamelib play birdhead sarsa:weights={asked.file}")


if __name__ == "__main__":
    main()
