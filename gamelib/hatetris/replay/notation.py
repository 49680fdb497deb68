"""Replays: the strings in which HATETRIS players trade their games."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from gamelib.core import GameError, Record, UnreadableError
from gamelib.hatetris.enemies import ENEMIES, AnyEnemy, Enemy, find_enemy
from gamelib.hatetris.pieces import Key
from gamelib.hatetris.replay.codec import decode, encode
from gamelib.hatetris.rules import Position, Replay, new_game, play_keys
from gamelib.hatetris.well import EMPTY

MAX_KEYS = 2_000_000
"""The 3,711-line record has 138,454."""
SPARE_KEYS = 40
"""More keys than this after the end is suspicious. No public record has over 20."""
LONG_REPLAY = 5_000
"""From so many keys, loading the compiled enemy takes less time than it saves."""


def read_replay(
    text: str,
    *,
    enemy: AnyEnemy = "hatetris",
    encoding: str | None = None,
    progress: Callable[[Sequence[Key]], Iterable[Key]] = iter,
    compiled: bool = True,
) -> Replay:
    """The game in a replay, one action to a piece. `progress` wraps the keys, as tqdm would.

    A long replay is dealt by the fast engine, unless `compiled` is false.

    >>> replay = read_replay("AAAA AAAA AA")
    >>> [str(action) for action in replay.actions]
    ['DDDDDDDDDDDDDDDDDD', 'DD']
    """
    opponent = find_enemy(enemy)
    keys = _keys(text, encoding)
    start = new_game(_compiled(opponent) if compiled and len(keys) > LONG_REPLAY else opponent)
    replay = play_keys(start, progress(keys))
    unused = len(keys) - len("".join(map(str, replay.actions)))
    notes = (_unused_note(unused, opponent),) if unused > SPARE_KEYS else ()
    return replace(replay, notes=notes)


def write_replay(record: Record) -> str:
    """The game as Base2048 text, which the real HATETRIS plays back."""
    if not isinstance(record.start, Position) or record.start.well != EMPTY:
        raise GameError("only a game that began in an empty well has a replay")
    return encode("".join(map(str, record.actions)))


def _keys(text: str, encoding: str | None) -> list[Key]:
    keys = decode(text, encoding)
    if not keys:
        raise UnreadableError("the replay holds no moves")
    if len(keys) > MAX_KEYS:
        raise GameError(f"the replay is longer than the limit of {MAX_KEYS:,} moves")
    return keys


def _compiled(enemy: Enemy) -> Enemy:
    from gamelib.hatetris.fast.enemies import compile_enemy  # Only now, since it loads numba.

    return compile_enemy(enemy)


def _unused_note(unused: int, enemy: Enemy) -> str:
    others = ", ".join(name for name in ENEMIES if name != enemy.name)
    return (
        f"The game ended with {unused:,} moves unused, so it may have been played against "
        f"another enemy than {enemy.name}. Try --enemy with one of: {others}."
    )
