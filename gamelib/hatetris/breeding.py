"""Breed the `genetic` player's weights: `python -m gamelib.hatetris.breeding FILE`."""

from itertools import islice
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from gamelib.ai.genetic import evolve
from gamelib.ai.weights import save_weights
from gamelib.core import GameError
from gamelib.hatetris.players.genetic import KIND
from gamelib.hatetris.players.traits import Traits


def main(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    generations: Annotated[int, typer.Option(min=1)] = 60,
    size: Annotated[int, typer.Option(min=2)] = 100,
    seed: int = 0,
) -> None:
    """Write the fittest weights to FILE. With no options, they are the ones that ship."""
    from gamelib.hatetris.fast.greedy import fitness

    history = evolve(fitness, genes=len(Traits._fields), size=size, rng=Random(seed))
    *_, last = islice(history, generations)
    options = f"--generations {generations} --size {size} --seed {seed}"
    weights = dict(zip(Traits._fields, last[0].genome, strict=True))
    try:
        save_weights(file, KIND, weights, note=f"python -m {__spec__.name} FILE {options}")
    except GameError as error:
        raise typer.BadParameter(str(error)) from None
    print(f"The fittest clears {int(last[0].fitness)} lines.")


if __name__ == "__main__":
    typer.run(main)
