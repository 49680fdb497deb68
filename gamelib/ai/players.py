"""Players that can sit at any game."""

from collections.abc import Callable

from gamelib.core import Human, Player, RandomPlayer

FOR_ANY_GAME: dict[str, Callable[..., Player]] = {"human": Human, "random": RandomPlayer}
