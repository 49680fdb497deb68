"""Games small enough to follow by eye, for trying out a learner or a search."""

from dataclasses import dataclass

from gamelib.core import State, View


@dataclass(frozen=True)
class Climb(State[str]):
    """Make a large number in four moves. Only the last two digits count."""

    number: int
    moves: tuple[str, ...] = ()

    @property
    def turn(self) -> int:
        return 0

    def actions(self) -> list[str]:
        return ["+3", "double", "-1"] if len(self.moves) < 4 else []

    def apply(self, action: str) -> "Climb":
        number = 2 * self.number if action == "double" else self.number + int(action)
        return Climb(number % 100, (*self.moves, action))

    def scores(self) -> list[int]:
        return [self.number]


def height(state: Climb, seat: int) -> int:
    """An evaluation: the larger, the more promising."""
    return state.number


def number(state: Climb) -> int:
    """A likeness: how a state was reached does not matter."""
    return state.number


@dataclass(frozen=True)
class Doors(View[str]):
    """A choice of doors. Each letter of a door's name is a fact about it."""

    names: tuple[str, ...]

    def actions(self) -> tuple[str, ...]:
        return self.names


def letters(view: Doors, door: str) -> list[str]:
    """The features of a door."""
    return list(door)
