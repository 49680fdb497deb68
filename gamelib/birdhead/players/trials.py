"""Measuring and training a player on first rounds, which are quick and all alike."""

from collections.abc import Callable
from random import Random

from gamelib.birdhead.players.greedy import GreedyPlayer
from gamelib.birdhead.rules import State
from gamelib.birdhead.trick import SEATS
from gamelib.core import Cancelled, Match, Player


def first_rounds(
    player: Player, rival: Callable[[], Player] = GreedyPlayer, *, rounds: int = 1000, seed: int = 0
) -> list[int]:
    """What `player` pays in each of so many first rounds against three of `rival`.

    A seed gives the same deals whoever plays, and each round ends with a call to `learn`.
    """
    players = [player, *(rival() for _ in range(SEATS - 1))]
    rng = Random(seed)
    return [_pays(Match(State(), players, seed=rng.getrandbits(64))) for _ in range(rounds)]


def _pays(match: Match) -> int:
    while (minus_points := match.state.feedback()) is None:
        if match.cancelled or match.is_waiting:
            raise Cancelled("a trial needs four computers that play to the end of the round")
        match.step()
    return int(minus_points[0])
