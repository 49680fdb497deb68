"""The readable searches, on small games that the library has never heard of."""

from dataclasses import dataclass, replace
from random import Random

import pytest

from gamelib.ai import AlphaBeta, Expectimax, Minimax, alphabeta, expectimax, lead, minimax
from gamelib.core import CHANCE, GameError, Match, RandomPlayer, State, View
from gamelib.games import find_kit

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@dataclass(frozen=True)
class Noughts(State):
    cells: str = "." * 9

    @property
    def turn(self):
        return self.cells.count("X") - self.cells.count("O")

    def actions(self):
        return [] if any(self.scores()) else [i for i in range(9) if self.cells[i] == "."]

    def apply(self, action):
        return Noughts(self.cells[:action] + "XO"[self.turn] + self.cells[action + 1 :])

    def scores(self):
        rows = {self.cells[a] + self.cells[b] + self.cells[c] for a, b, c in LINES}
        return [int(mark * 3 in rows) for mark in "XO"]


@dataclass(frozen=True)
class Tree(State):
    """A random game for three, in which anyone may move next and any move may be the last."""

    path: str

    @property
    def turn(self):
        return Random(self.path).randrange(3)

    def actions(self):
        return "abc"[: Random(self.path + "!").choice([0, 2, 3, 3, 3, 3])]

    def apply(self, action):
        return Tree(self.path + action)

    def scores(self):
        return Random(self.path + "?").choices(range(9), k=3)


@dataclass(frozen=True)
class Bet(State):
    """Take a sure 3, or a chance of 10."""

    odds: float
    won: int | None = None
    turn: int = 0

    def actions(self):
        return ["keep", "bet"] if self.won is None else []

    def chances(self):
        return [(10, self.odds), (0, 1 - self.odds)]

    def apply(self, action):
        if action == "bet":
            return replace(self, turn=CHANCE)
        return Bet(self.odds, 3 if action == "keep" else action)

    def scores(self):
        return [self.won or 0]


@pytest.mark.parametrize("seed", range(40))
def test_the_three_searches_agree_without_luck(seed):
    tree = Tree(str(seed))
    assert minimax(tree, 0, 4) == alphabeta(tree, 0, 4) == expectimax(tree, 0, 4)


@pytest.mark.parametrize("seed", range(5))
def test_the_three_players_play_the_same_game(seed):
    matches = [
        Match(Noughts(), [kind(depth=3), RandomPlayer()], seed=seed)
        for kind in (Minimax, AlphaBeta, Expectimax)
    ]
    assert len({match.advance() for match in matches}) == 1


def test_alphabeta_evaluates_far_fewer_states():
    def evaluations(search):
        seen = []
        search(Noughts(), 0, 4, lambda state, seat: seen.append(state) or 0)
        return len(seen)

    assert evaluations(minimax) == 9 * 8 * 7 * 6
    assert evaluations(alphabeta) < 200


def test_noughts_and_crosses_is_a_draw():
    assert alphabeta(Noughts(), 0, 9) == 0


@pytest.mark.parametrize("kind", [Minimax, AlphaBeta, Expectimax])
@pytest.mark.parametrize("seed", range(8))
def test_it_wins_at_once_and_loses_as_late_as_it_can(kind, seed):
    player = kind(depth=5)
    player.rng.seed(seed)
    assert player.select(Noughts("XO..X.O..")) == 8  # Slower wins are on offer too.
    assert player.select(Noughts("XO..X....")) == 8  # Lost anyway, but not on the next move.


def test_a_win_outweighs_the_evaluation():
    assert AlphaBeta(1, lambda state, seat: 1e9).select(Noughts("XX.OO....")) == 2


def test_the_evaluation_decides_the_rest():
    assert AlphaBeta(2, lambda state, seat: state.cells[5] == "XO"[seat]).select(Noughts()) == 5


@pytest.mark.parametrize(("odds", "choice", "worth"), [(0.2, "keep", 3), (0.4, "bet", 4)])
def test_expectimax_weighs_the_odds(odds, choice, worth):
    assert expectimax(Bet(odds), 0, 2) == pytest.approx(worth)
    assert Expectimax().select(Bet(odds)) == choice


@pytest.mark.parametrize("kind", [Minimax, AlphaBeta])
def test_the_others_refuse_luck(kind):
    with pytest.raises(GameError, match="expectimax"):
        kind().select(Bet(0.5))


def test_a_game_with_secrets_is_refused():
    class Hand(View):
        def actions(self):
            return [1]

    with pytest.raises(GameError, match="secrets"):
        AlphaBeta().select(Hand())


@pytest.mark.parametrize("depth", [0, -1, 2.5, "four", True, 101])
def test_a_bad_depth_is_refused(depth):
    with pytest.raises(GameError, match="depth must be"):
        AlphaBeta(depth)


def test_lead_is_over_the_best_rival():
    tree = Tree("")
    first, second, third = tree.scores()
    assert lead(tree, 1) == second - max(first, third)


def test_a_new_game_gets_the_players_with_no_further_line():
    player = find_kit(Noughts()).players["alphabeta"](depth=6)
    ends = [Match(Noughts(), [RandomPlayer(), player], seed=seed).advance() for seed in range(5)]
    assert [end.scores()[0] for end in ends] == [0] * 5
