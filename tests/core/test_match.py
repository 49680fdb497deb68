"""The match loop, on a game small enough to hold in one's head."""

from dataclasses import dataclass, replace

import pytest

from gamelib import Cancelled, GameError, IllegalActionError, Match, Player, State, UnreadableError
from gamelib.core import CHANCE, Human, Outcome, RandomPlayer


@dataclass(frozen=True)
class Sticks(State):
    """Luck lays out five to nine sticks. Take one or two; whoever takes the last wins."""

    left: int = 0
    mover: int = CHANCE

    @property
    def turn(self):
        return self.mover

    def actions(self):
        return range(5, 10) if self.mover == CHANCE else range(1, min(2, self.left) + 1)

    def apply(self, action):
        if self.mover == CHANCE:
            return Sticks(action, 0)
        return replace(self, left=self.left - action, mover=1 - self.mover)

    def scores(self):
        return [int(self.is_over and seat != self.mover) for seat in range(2)]


def actions_of(seed):
    match = Match(Sticks(), [RandomPlayer(), RandomPlayer()], seed=seed)
    match.advance()
    return match.record.actions


def test_a_seed_repeats_luck_and_players():
    assert actions_of(1) == actions_of(1)
    assert len({actions_of(seed) for seed in range(20)}) > 10


def test_a_match_pauses_for_a_person_and_undoes_their_whole_turn():
    match = Match(Sticks(), [Human(), RandomPlayer()], seed=0)
    first = match.advance()
    assert match.is_waiting
    assert not match.undo()
    match.play(1)
    assert match.advance().left < first.left - 1
    assert list(match.record.states())[-1] == match.state
    assert match.undo()
    assert match.state == first


def test_illegal_and_unreadable_are_different_errors_and_change_nothing():
    match = Match(Sticks(5, 0), [Human(), Human()])
    with pytest.raises(IllegalActionError):
        match.play(3)
    with pytest.raises(UnreadableError, match="1, 2"):
        match.state.parse("three")
    assert (match.state, match.steps) == (Sticks(5, 0), [])


def test_players_learn_their_own_result_once():
    class Pupil(RandomPlayer):
        def __init__(self):
            self.lessons = []

        def learn(self, result):
            self.lessons.append(result)

    pupils = Pupil(), Pupil()
    end = Match(Sticks(1, 0), pupils).advance()
    assert [pupil.lessons for pupil in pupils] == [[1], [0]]
    assert [end.outcome(seat) for seat in (0, 1)] == [Outcome.WIN, Outcome.LOSS]


def test_cancelling_ends_the_match_but_not_the_game():
    class Quitter(Player):
        def select(self, view):
            raise Cancelled

    match = Match(Sticks(), [Quitter(), Quitter()])
    assert not match.advance().is_over
    assert match.is_over
    assert Quitter().name == "Quitter"


def test_every_seat_needs_a_player():
    with pytest.raises(GameError, match="needs 2 players, not 1"):
        Match(Sticks(), [Human()])
