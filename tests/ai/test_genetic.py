from itertools import islice
from math import dist
from random import Random

import pytest

from gamelib.ai.genetic import Individual, crossover, evolve, mutate, select
from gamelib.core import GameError

PEAK = (2.0, -3.0, 0.5)


def history(seed, generations=40):
    climb = evolve(lambda genome: -dist(genome, PEAK), genes=3, rng=Random(seed), size=30)
    return list(islice(climb, generations))


def test_it_climbs_to_a_peak_beyond_its_first_guesses():
    assert history(0)[-1][0].genome == pytest.approx(PEAK, abs=0.1)


def test_the_best_never_falls_and_the_size_holds():
    generations = history(1)
    bests = [generation[0].fitness for generation in generations]
    assert bests == sorted(bests)
    assert {len(generation) for generation in generations} == {30}


def test_a_seed_repeats():
    assert history(2, 3) == history(2, 3) != history(3, 3)


def test_a_child_mixes_its_parents_gene_by_gene():
    rng = Random(0)
    assert {crossover((1, 2), (3, 4), rng) for _ in range(50)} == {(1, 2), (1, 4), (3, 2), (3, 4)}


def test_mutation_stays_within_reach():
    genes = mutate((5.0,) * 200, 0.5, Random(0))
    assert 4.5 <= min(genes) < 4.6 < 5.4 < max(genes) <= 5.5


def test_the_fitter_are_parents_more_often():
    rng, pair = Random(0), [Individual((0,), 0), Individual((1,), 1)]
    assert 800 < sum(select(pair, rng)[0] for _ in range(1000)) < 950


@pytest.mark.parametrize(("genes", "size"), [(0, 10), (3, 1)])
def test_too_small_a_crowd_is_refused(genes, size):
    with pytest.raises(GameError, match="evolution needs"):
        next(evolve(sum, genes, Random(0), size))
