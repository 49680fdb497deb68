"""BirdHead's computer players, and the registry that names them."""

from collections.abc import Callable

from gamelib.birdhead.players.greedy import GreedyPlayer
from gamelib.birdhead.players.montecarlo import MonteCarloPlayer
from gamelib.birdhead.players.sarsa import SarsaPlayer
from gamelib.core import Human, Player, RandomPlayer

PLAYERS: dict[str, Callable[..., Player]] = {
    "human": Human,
    "random": RandomPlayer,
    "greedy": GreedyPlayer,
    "montecarlo": MonteCarloPlayer,
    "sarsa": SarsaPlayer.load,
}
