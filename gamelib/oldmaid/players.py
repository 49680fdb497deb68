"""Who can play Old Maid. The cards are face down, so no way of picking beats any other."""

from collections.abc import Callable

from gamelib.core import Human, Player, RandomPlayer

PLAYERS: dict[str, Callable[..., Player]] = {"human": Human, "random": RandomPlayer}
