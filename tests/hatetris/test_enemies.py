import tracemalloc

import pytest

from gamelib.core import GameError
from gamelib.hatetris import (
    EMPTY,
    KINDS,
    Brzustowski,
    Enemy,
    Hatetris,
    Mild,
    Piece,
    Position,
    Visits,
    height,
    new_game,
    outcomes,
    parse_well,
)

OTHER = parse_well("##........")


def dealt(enemy, wells):
    kinds = ""
    for well in wells:
        kind, enemy = enemy.deal(well)
        kinds += kind
    return kinds


def test_counting_visits_deals_another_piece_than_remembering_them():
    # Every kind can bring a well back, and the well that S brings back has come up twice.
    once_each = [max(outcomes(EMPTY, kind)) for kind in KINDS]
    assert dealt(Hatetris(), [*once_each, EMPTY])[-1] == "S"
    assert dealt(Hatetris(), [*once_each, once_each[0], EMPTY])[-1] == "Z"


def test_a_loop_counts_even_through_an_outcome_that_is_not_the_best():
    upright = max(outcomes(EMPTY, "S"), key=height)
    enemy = Hatetris(Visits({upright: 1}))
    assert (Mild().deal(EMPTY)[0], enemy.deal(EMPTY)[0]) == ("S", "Z")
    assert "S  2 (can loop)" in str(Position(EMPTY, Piece("Z"), enemy))


def test_dealing_leaves_the_enemy_as_it_was():
    enemy = Hatetris()
    assert enemy.deal(EMPTY)[1] == Hatetris(Visits({EMPTY: 1})) != enemy
    assert enemy == Hatetris()


def test_brzustowski_switches_one_deal_after_a_well_comes_back():
    wells = [EMPTY, OTHER, EMPTY, OTHER, OTHER, OTHER, EMPTY]
    assert dealt(Brzustowski(), wells) == "SSSZZZS"


def test_the_simple_enemies():
    assert dealt(new_game("lovetris").enemy, [EMPTY] * 3) == "III"
    assert dealt(new_game(" Burgiel").enemy, [EMPTY] * 3) == "ZSZ"


def test_a_function_or_a_class_is_a_sixth_enemy():
    def squares(well):
        return "O"

    class Tees(Enemy):
        def deal(self, well):
            return "T", self

    games = [new_game(enemy).apply("D" * 20) for enemy in (squares, Tees, Tees())]
    found = [(game.enemy.name, game.piece.kind) for game in games]
    assert found == [("squares", "O"), ("tees", "T"), ("tees", "T")]


@pytest.mark.parametrize(
    ("enemy", "message"), [("nice", "choose from hatetris"), (lambda well: None, "dealt None")]
)
def test_a_bad_enemy_is_named(enemy, message):
    with pytest.raises(GameError, match=message):
        new_game(enemy)


def test_the_memories_of_a_long_game_are_not_copies():
    memories = [Visits()]
    tracemalloc.start()
    for number in range(3000):
        memories.append(memories[-1].add((*EMPTY[1:], number)))
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert used < 5_000_000  # A dict for each would take over 150 MB.
    assert (*EMPTY[1:], 5) in memories[6]
    assert (*EMPTY[1:], 5) not in memories[5]
