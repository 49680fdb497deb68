from dataclasses import FrozenInstanceError, replace

import pytest

from gamelib.birdhead import Action, Discard, Play, discard, play
from gamelib.core import GameError

KINDS = pytest.mark.parametrize(("kind", "factory"), [(Play, play), (Discard, discard)])


@KINDS
def test_a_factory_takes_loose_numbers_or_a_list_in_any_order(kind, factory):
    cards = [10, 2, 3]
    built = {factory(3, 10, 2), factory(cards), factory(iter(cards)), kind((2, 3, 10))}
    assert [action.cards for action in built] == [(2, 3, 10)]
    assert cards == [10, 2, 3]
    assert isinstance(factory(5), Action)


def test_a_play_never_equals_a_discard():
    assert play(2, 3) != discard(2, 3)
    assert len({play(2, 3), discard(2, 3)}) == 2


@KINDS
def test_an_unsorted_action_cannot_be_built(kind, factory):
    for cards in (3, 2), [2, 3], 2, None:
        with pytest.raises(GameError, match="sorted tuple"):
            kind(cards)
    with pytest.raises(GameError, match="sorted tuple"):
        replace(factory(2, 3), cards=(3, 2))
    with pytest.raises(FrozenInstanceError):
        factory(2, 3).cards = (3, 2)


@pytest.mark.parametrize("cards", [(), ([],), ("88",), (2.5,), (True,), ([2], [3]), (None, 2)])
def test_only_cards_make_an_action(cards):
    with pytest.raises(GameError, match="one or more cards"):
        play(*cards)
