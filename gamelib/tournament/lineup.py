"""From the ways in which people name players, to players in their seats."""

import inspect
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from gamelib.core.errors import GameError
from gamelib.core.kit import Kit
from gamelib.core.player import Player
from gamelib.running.calls import run_aloud
from gamelib.running.modules import load_object
from gamelib.tournament.adapter import as_player
from gamelib.tournament.settings import read_settings

FROM_FILE = re.compile(r"(?P<path>.+?\.py)(?::(?P<name>\w*)(?::(?P<settings>.*))?)?", re.IGNORECASE)


def seat(kit: Kit, players: Sequence[object] = ()) -> list[Player]:
    """A player for each seat. With none, the kit's lineup; with too few, it fills the rest.

    Naming only computers, and too few, leaves the lineup's person in the game: one name at a
    game for two is the opponent.
    """
    named = [build(kit, player) for player in players]
    if len(named) < kit.seats[0]:
        named = _fill(named, [build(kit, spec) for spec in kit.lineup])
    kit.start(len(named))
    return named


def build(kit: Kit, player: object) -> Player:
    """One player, from a spec, a class, a function of the view, or anything with `select`."""
    if not isinstance(player, str):
        return _make(player, getattr(player, "__name__", type(player).__name__), "")
    spec = player.strip()
    name, _, settings = spec.partition(":")
    registry = {known.casefold(): factory for known, factory in kit.players.items()}
    if factory := registry.get(name.strip().casefold()):
        return _call(factory, name, settings)
    if found := FROM_FILE.fullmatch(spec):
        return _from_file(**found.groupdict(""))
    choices = ", ".join(kit.players)
    raise GameError(f"{kit.title} has no player {name!r}; choose from {choices}, or FILE.py:NAME")


def _fill(named: list[Player], lineup: list[Player]) -> list[Player]:
    if all(player.is_computer for player in named) and not lineup[0].is_computer:
        named = [lineup[0], *named]
    return named + lineup[len(named) :]


def _from_file(path: str, name: str, settings: str) -> Player:
    if not name:
        raise GameError(f"say which player in {path} you mean, as in {path}:MyPlayer")
    return _make(load_object(Path(path).expanduser(), name), name, settings)


def _make(candidate: object, name: str, settings: str) -> Player:
    if _is_factory(candidate) and callable(candidate):
        return _call(candidate, name, settings)
    if settings:
        raise GameError(f"{name} is a ready-made player, so it takes no settings")
    return as_player(candidate)


def _is_factory(candidate: object) -> bool:
    """A function that needs an argument is asking for the view. Any other builds a player."""
    if inspect.isclass(candidate):
        return True
    if hasattr(candidate, "select") or not callable(candidate):
        return False
    return all(
        each.default is not each.empty for each in inspect.signature(candidate).parameters.values()
    )


def _call(factory: Callable[..., Any], name: str, settings: str) -> Player:
    keywords = read_settings(factory, name, settings)
    built = run_aloud(lambda: factory(**keywords))
    return as_player(built.or_refuse(f"cannot build the player {name}"))
