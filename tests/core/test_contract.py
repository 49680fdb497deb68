"""The contract of a state, which every registered game keeps."""

from functools import cache
from random import Random

import pytest

from gamelib.core import CHANCE, GameError, IllegalActionError, Outcome, State
from gamelib.games import FOLDERS, find_kit

JUNK = [None, -1, 99, 1.5, "", "nonsense", b"L", (), (9, 9), ([], []), [], {}, object()]

pytestmark = pytest.mark.parametrize("game", FOLDERS)


@cache
def steps(game):
    """Each state of two random games, at the smallest and the largest table, with its action."""
    kit, rng, played = find_kit(game), Random(0), []
    for state in kit.start(kit.seats[0]), kit.start(kit.seats[-1]):
        while not state.is_over:
            action = state.roll(rng) if state.turn == CHANCE else rng.choice(state.actions())
            played.append((state, action))
            state = state.apply(action)
        played.append((state, None))
    return played


def some_states(game):
    states = [state for state, _ in steps(game)]
    return [*states[:3], *Random(0).sample(states, min(25, len(states))), *states[-2:]]


def some_actions(game):
    actions = [action for _, action in steps(game)]
    return [actions[0], *Random(0).sample(actions, min(25, len(actions)))]


def refusal(method, action):
    try:
        method(action)
    except IllegalActionError as error:
        return str(error)
    return None


def test_apply_returns_a_state_for_every_legal_action(game):
    for state in some_states(game):
        for action in state.actions():
            assert refusal(state.validate, action) is None
            assert isinstance(state.apply(action), State)


def test_apply_refuses_what_validate_refuses_for_the_same_reason(game):
    foreign = [action for other in FOLDERS if other != game for action in some_actions(other)[:4]]
    for state in some_states(game):
        for action in (*JUNK, True, *some_actions(game), *foreign):
            assert refusal(state.apply, action) == refusal(state.validate, action), action


def test_junk_is_refused_with_a_reason(game):
    for state in some_states(game):
        assert [junk for junk in JUNK if not refusal(state.validate, junk)] == []


def test_a_finished_game_takes_no_action(game):
    end, _ = steps(game)[-1]
    assert not end.actions()
    assert all(refusal(end.apply, action) for action in some_actions(game))


def test_luck_can_roll_and_lists_its_outcomes_or_says_that_there_are_too_many(game):
    for state in (state for state in some_states(game) if state.turn == CHANCE):
        rolled = state.roll(Random(1))
        state.validate(rolled)
        try:
            chances = state.chances()
        except GameError as error:
            assert "too many" in str(error)
        else:
            assert rolled in [action for action, _ in chances]
            assert sum(chance for _, chance in chances) == pytest.approx(1)


def test_a_higher_score_is_better(game):
    for end in (state for state, _ in steps(game) if state.is_over):
        rank = [Outcome.LOSS, Outcome.DRAW, Outcome.WIN].index
        seats = sorted(range(end.seats), key=end.scores().__getitem__)
        ranks = [rank(end.outcome(seat)) for seat in seats]
        assert ranks == sorted(ranks)
