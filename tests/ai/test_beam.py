from dataclasses import dataclass
from itertools import islice

import pytest

from gamelib.ai.beam import beam_search, beams
from gamelib.core import GameError, State
from gamelib.games import find_kit

ROADS = {
    "home": {"bait": 5, "toll": 0, "lane": 1},
    "bait": {},
    "lane": {"inn": 1},
    "toll": {"inn": 2, "gold": 9},
    "inn": {"home": -9},
    "gold": {},
}


@dataclass(frozen=True)
class Walk(State[str]):
    place: str = "home"
    coins: int = 0
    turn = 0

    def actions(self):
        return list(ROADS[self.place])

    def apply(self, action):
        return Walk(action, self.coins + ROADS[self.place][action])

    def scores(self):
        return (self.coins,)


def test_a_narrow_beam_takes_the_bait_and_a_wide_one_does_not():
    assert beam_search(Walk(), 1).actions == ("bait",)
    assert beam_search(Walk(), 3, depth=20).actions == ("toll", "gold")


def test_a_good_evaluation_does_the_work_of_width():
    found = beam_search(Walk(), 1, lambda walk, seat: walk.place in ("toll", "gold"))
    assert list(found.states())[-1] == Walk("gold", 9)


def test_depth_ends_an_endless_game():
    assert beam_search(Walk(), 3, depth=1).actions == ("bait",)


def test_states_that_are_alike_take_one_place():
    third = list(islice(beams(Walk(), 9), 3))[-1]
    assert [line.state for line in third] == [Walk("gold", 9), Walk("inn", 2)]
    second = list(islice(beams(Walk(), 9, likeness=lambda walk: len(walk.place)), 2))[-1]
    assert len(second) == 1


@pytest.mark.parametrize("width", [0, -1, 2.5, "3", True, 10**9])
def test_a_bad_width_is_refused(width):
    with pytest.raises(GameError, match="width must be"):
        beam_search(Walk(), width)


@pytest.mark.parametrize(("game", "seats"), [("reversi", 2), ("2048", 1)])
def test_rivals_and_luck_are_refused(game, seats):
    with pytest.raises(GameError, match="one player and no luck"):
        beam_search(find_kit(game).start(seats), 2)
