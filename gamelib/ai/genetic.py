"""A genetic algorithm: keep a crowd of guesses, and let the better ones have children."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from random import Random
from typing import NamedTuple

from gamelib.core import GameError

Genome = tuple[float, ...]
"""The numbers to be tuned, such as the weights of an evaluation. Each is a gene."""

TOURNAMENT = 3
"""How many compete to be one parent. More means that the fittest take over sooner."""


class Individual(NamedTuple):
    """A genome, and how well it did."""

    genome: Genome
    fitness: float


def evolve(
    fitness: Callable[[Genome], float],
    genes: int,
    rng: Random,
    size: int = 50,
    mutation: float = 0.2,
) -> Iterator[list[Individual]]:
    """One generation after another, for ever, each with its fittest first.

    The champion lives on unchanged, so the best fitness never falls.

    >>> from itertools import islice
    >>> history = evolve(lambda genome: -abs(genome[0] - 2), genes=1, rng=Random(0))
    >>> *_, last = islice(history, 30)
    >>> round(last[0].genome[0], 1)
    2.0
    """
    if genes < 1 or size < 2:
        raise GameError(f"evolution needs 1 gene and a size of 2 or more, not {genes} and {size}")
    champions: list[Individual] = []
    genomes = [mutate((0.0,) * genes, 1, rng) for _ in range(size)]
    while True:
        generation = ranked([*champions, *(Individual(each, fitness(each)) for each in genomes)])
        champions = generation[:1]
        genomes = [mutate(breed(generation, rng), mutation, rng) for _ in range(size - 1)]
        yield generation


def ranked(individuals: Iterable[Individual]) -> list[Individual]:
    """The fittest first."""
    return sorted(individuals, key=attrgetter("fitness"), reverse=True)


def breed(generation: Sequence[Individual], rng: Random) -> Genome:
    """The child of two parents."""
    return crossover(select(generation, rng), select(generation, rng), rng)


def select(generation: Sequence[Individual], rng: Random) -> Genome:
    """A parent: the fittest of a few that are drawn by lot."""
    return ranked(rng.choices(generation, k=TOURNAMENT))[0].genome


def crossover(mother: Genome, father: Genome, rng: Random) -> Genome:
    """Each gene from one parent or the other."""
    return tuple(rng.choice(pair) for pair in zip(mother, father, strict=True))


def mutate(genome: Genome, reach: float, rng: Random) -> Genome:
    """Each gene moved by up to `reach`, either way."""
    return tuple(gene + rng.uniform(-reach, reach) for gene in genome)
