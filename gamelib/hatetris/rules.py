"""A game of HATETRIS: a well, the piece in play, and the enemy that dealt it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import repeat
from typing import Any

from gamelib.core import (
    GameError,
    IllegalActionError,
    Outcome,
    Picture,
    Record,
    State,
    UnreadableError,
)
from gamelib.hatetris.enemies import AnyEnemy, Enemy, find_enemy
from gamelib.hatetris.pieces import KEYS, KINDS, Key, Piece, moved
from gamelib.hatetris.search import landings
from gamelib.hatetris.well import EMPTY, Well, fits, is_lost, lock

TYPED = re.compile(r"(?P<keys>[LRDU]*)(?P<drop>DROP|\.)?")


@dataclass(frozen=True)
class Placement:
    """A whole turn: where the piece locks, and the keys that take it there and lock it."""

    piece: Piece
    keys: str

    def __str__(self) -> str:
        return self.keys


Action = Placement | str
"""A whole placement, for search, or one or more keys such as "LLU", for play."""


@dataclass(frozen=True)
class Position(State[Action]):
    """One moment of a game. Once the game is over, no piece is in play."""

    well: Well
    piece: Piece | None
    enemy: Enemy
    lines: int = 0
    pieces: int = 0
    """How many have locked."""

    @property
    def turn(self) -> int:
        return 0

    @property
    def is_over(self) -> bool:
        return self.piece is None

    def scores(self) -> tuple[int]:
        return (self.lines,)

    def outcome(self, seat: int) -> Outcome:
        return Outcome.LOSS  # Nobody wins. The only question is how many lines it took.

    def actions(self) -> tuple[Placement, ...]:
        return self._placements

    @cached_property
    def _placements(self) -> tuple[Placement, ...]:
        found = landings(self.well, self.piece) if self.piece else {}
        return tuple(Placement(piece, keys) for piece, keys in found.items())

    def apply(self, action: Action) -> Position:
        """The position after a placement, or after keys. Keys left when the game ends are lost."""
        return self._after(self._checked(action))

    def _after(self, action: Action) -> Position:
        if isinstance(action, Placement):
            return self._locked(action.piece)
        return reduce(Position.press, action, self)

    def press(self, key: Key) -> Position:
        """The position after one key. A blocked D locks the piece; other blocked keys are lost."""
        if key not in KEYS:
            raise IllegalActionError(f"cannot press {key!r}: the keys are L, R, D and U")
        if self.piece is None:
            return self
        if fits(self.well, step := moved(self.piece, key)):
            return replace(self, piece=step)
        return self._locked(self.piece) if key == "D" else self

    def _locked(self, piece: Piece) -> Position:
        well, lines = lock(self.well, piece)
        return Position(well, *_deal(well, self.enemy), self.lines + lines, self.pieces + 1)

    def validate(self, action: Action) -> None:
        self._checked(action)

    def _checked(self, action: Action) -> Action:
        """The action as these rules would make it. An illegal one raises, with the reason."""
        # What `actions` has already listed needs no second look, and a search plays nothing else.
        listed: tuple[Placement, ...] = vars(self).get("_placements", ())
        for placement in listed:
            if action is placement:
                return placement
        keys = _keys_of(action)
        if self.piece is None:
            raise IllegalActionError(f"cannot play {keys}: the game is over")
        if not keys or not set(keys) <= set(KEYS):
            raise IllegalActionError(f"cannot play {action!r}: the keys are L, R, D and U")
        if isinstance(action, str):
            return keys
        if (steered := steer(self.well, self.piece, keys)) != action:
            raise IllegalActionError(f"the keys {keys} do not lock the piece as {action.piece}")
        return steered

    def parse(self, text: str) -> Action:
        """Keys in either case, such as "llu". A last word "drop", or a dot, locks the piece."""
        typed = TYPED.fullmatch("".join(text.upper().split()))
        if not typed or not typed[0]:
            raise UnreadableError(f"{text!r} is not a line of keys, such as llu or llu drop")
        if self.piece is None:
            raise IllegalActionError(f"cannot play {text.strip()}: the game is over")
        keys = typed["keys"]
        if typed["drop"]:
            keys += reduce(Position.press, keys, self)._drop()
        action = steer(self.well, self.piece, keys)
        # Keys that go on after the lock are meant for the next piece.
        return action if str(action) == keys else keys

    def _drop(self) -> str:
        return str(steer(self.well, self.piece, repeat("D"))) if self.piece else ""

    def seat_name(self, seat: int) -> str:
        return "Player"

    def summary(self) -> dict[str, Any]:
        return {**super().summary(), "lines": self.lines, "pieces": self.pieces}

    def picture(self) -> Picture:
        from gamelib.hatetris.display.drawing import picture

        return picture(self.well, self.piece, self.enemy, self.lines, self.pieces)

    def __str__(self) -> str:
        from gamelib.hatetris.display.printing import text

        return text(self.well, self.piece, self.enemy, self.lines, self.pieces)


@dataclass(frozen=True)
class Replay(Record):
    """A record that keeps its positions, since each of them cost the enemy a search."""

    positions: tuple[Position, ...] = field(default=(), compare=False, repr=False)

    def states(self) -> Iterator[Position]:
        return iter(self.positions)


def new_game(enemy: AnyEnemy = "hatetris", well: Well = EMPTY) -> Position:
    """The start of a game against an enemy: a name, an `Enemy`, or a function from well to kind.

    >>> new_game().piece.kind, new_game("lovetris").piece.kind
    ('S', 'I')
    """
    return Position(tuple(well), *_deal(tuple(well), find_enemy(enemy)))


def play_keys(start: Position, keys: Iterable[Key]) -> Replay:
    """The game that the keys play, one action to a piece, until they run out or it is over."""
    position, unplayed = start, iter(keys)
    actions, positions = [], [start]
    while position.piece and (action := steer(position.well, position.piece, unplayed)):
        # What `steer` returns is legal, and `apply` would only steer the piece again.
        position = position._after(action)
        actions.append(action)
        positions.append(position)
    return Replay(start, tuple(actions), positions=tuple(positions))


def steer(well: Well, piece: Piece, keys: Iterable[Key]) -> Action:
    """Take keys until the piece locks, and return that placement. If it never does, the keys."""
    taken = []
    for key in keys:
        taken.append(key)
        if fits(well, step := moved(piece, key)):
            piece = step
        elif key == "D":
            return Placement(piece, "".join(taken))
    return "".join(taken)


def _keys_of(action: object) -> str:
    match action:
        case str(keys) | Placement(Piece(), str(keys)):
            return keys
    raise IllegalActionError(
        f"cannot play {action!r}: an action is a string of keys, or a Placement of a Piece and keys"
    )


def _deal(well: Well, enemy: Enemy) -> tuple[Piece | None, Enemy]:
    if is_lost(well):
        return None, enemy
    kind, after = enemy.deal(well)
    if kind not in KINDS:
        raise GameError(f"{enemy.name} dealt {kind!r}, which is not one of {', '.join(KINDS)}")
    return Piece(kind), after
