from random import Random

import pytest

from gamelib.ai.weights import load_weights
from gamelib.core import GameError
from gamelib.hatetris import EMPTY, Hatetris, breeding, fast, new_game, parse_well
from gamelib.hatetris.fast.greedy import greedy_game
from gamelib.hatetris.players.genetic import KIND, SHIPPED, Genetic
from gamelib.hatetris.players.traits import Traits, traits


def played(player, enemy):
    position = new_game(enemy)
    while not position.is_over:
        position = position.apply(player.select(position))
    return position.lines, position.pieces


def test_traits():
    assert traits(EMPTY) == Traits(0, 0, 0, 0, 0, 0)
    assert traits(parse_well(".#........ .......... ##.#.....#"), 2) == Traits(2, 3, 1, 8, 10, 2)


def test_the_shipped_weights_clear_more_than_three_lines():
    lines, pieces = played(Genetic(), "hatetris")
    assert lines > 3
    assert fast.fitness(Genetic().weights) == lines + pieces / 1000


@pytest.mark.parametrize("seed", range(8))
def test_the_compiled_game_is_the_players_own(seed):
    rng = Random(seed)
    # Whole numbers make ties, which both must settle alike.
    weights = [round(weight + rng.uniform(-1, 1), seed % 2 * 9) for weight in Genetic().weights]
    assert greedy_game(weights) == played(Genetic(weights), fast.compile_enemy(Hatetris()))


def test_breeding_reproduces_the_shipped_weights(tmp_path):
    breeding.main(tmp_path / "bred.json")
    assert load_weights(tmp_path / "bred.json", KIND) == pytest.approx(load_weights(SHIPPED, KIND))


def test_the_arena_offers_it_with_a_file_of_weights(cli, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    breeding.main(tmp_path / "mine.json", generations=1, size=2)
    capsys.readouterr()
    ran = cli("arena", "hatetris", "genetic:weights=mine.json", "--games", 1, "--json")
    assert ran.json["players"][0]["mean_score"] == greedy_game(Genetic("mine.json").weights)[0]


@pytest.mark.parametrize("weights", [[1, 2], 3, None, [float("nan")] * 6, ["1"] * 6, [10**400] * 6])
def test_bad_weights_are_refused(weights):
    for use in Genetic, fast.fitness:
        with pytest.raises(GameError, match="one finite number for each of lines, height"):
            use(weights)
