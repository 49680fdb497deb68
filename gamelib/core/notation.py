"""The record format of games that have no notation of their own: one action a line.

    gamelib-record 1 oldmaid 4
    deal 7H QS Joker ...
    3

The first line gives the format's version, the game and the number of seats.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from gamelib.core.errors import GameError, IllegalActionError, UnreadableError, one_line
from gamelib.core.kit import Kit, Notation
from gamelib.core.record import Record
from gamelib.core.state import State

MARK = "gamelib-record"
VERSION = 1
LIMIT = 5_000_000
"""Characters. A game of 2048 that reaches the 32768 tile takes a twentieth of this."""

HEADER = re.compile(rf"{MARK} (\d{{1,6}}) (\S+) (\d{{1,6}})", re.IGNORECASE)

Line = tuple[int, str]


def notation_of(kit: Kit) -> Notation:
    """The game's own notation, or else this one."""
    return kit.notation or Notation(partial(read, kit), partial(write, kit), ("progress",))


def write(kit: Kit, record: Record) -> str:
    """A record as text. Several can be joined in one file."""
    seats = record.start.seats
    if record.start != kit.start(seats):
        raise GameError(f"only a game of {kit.title} from its usual opening can be written down")
    return "\n".join([f"{MARK} {VERSION} {kit.name} {seats}", *map(str, record.actions), ""])


def read(
    kit: Kit, text: str, progress: Callable[[list[Line]], Iterable[Line]] = iter
) -> list[Record]:
    """Every game in `text`, checked against the rules."""
    if len(text) > LIMIT:
        raise GameError(f"the record is longer than the limit of {LIMIT:,} characters")
    games: list[list[Line]] = []
    for number, line in _lines(text):
        if not games or line.casefold().startswith(MARK):
            games.append([])
        games[-1].append((number, line))
    if not games:
        raise UnreadableError("the record is empty")
    return [_replay(_opening(kit, *header), progress(moves)) for header, *moves in games]


def _lines(text: str) -> Iterator[Line]:
    # Joining files that each have a byte-order mark leaves marks in the middle.
    for number, line in enumerate(text.replace("\ufeff", "").splitlines(), 1):
        if (tidy := " ".join(line.split())) and not tidy.startswith("#"):
            yield number, tidy


def _opening(kit: Kit, number: int, header: str) -> State[Any]:
    found = HEADER.fullmatch(header)
    if not found:
        example = f"{MARK} {VERSION} {kit.name} {len(kit.lineup)}"
        raise UnreadableError(f"line {number}: a record starts with a line like {example!r}")
    version, name, seats = found.groups()
    if int(version) != VERSION:
        raise UnreadableError(f"line {number}: this gamelib reads format {VERSION}, not {version}")
    if name.casefold() != kit.name.casefold():
        raise UnreadableError(f"line {number}: this is a record of {name}, not of {kit.name}")
    return kit.start(int(seats))


def _replay(start: State[Any], lines: Iterable[Line]) -> Record:
    state, actions = start, []
    for count, (number, line) in enumerate(lines, 1):
        try:
            actions.append(_legal_action(state, line))
        except GameError as error:
            kind = UnreadableError if isinstance(error, UnreadableError) else IllegalActionError
            raise kind(f"action {count} (line {number}): {one_line(error)}") from None
        state = state.apply(actions[-1])
    return Record(start, tuple(actions))


def _legal_action(state: State[Any], text: str) -> Any:
    if state.is_over:
        raise IllegalActionError(f"cannot play {text!r}: the game is over")
    action = state.parse(text)
    state.validate(action)
    return action
