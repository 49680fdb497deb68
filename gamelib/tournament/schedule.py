"""Tournaments between computer players."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from math import comb
from operator import index
from random import Random
from typing import Any, NamedTuple

from gamelib.core.errors import GameError
from gamelib.core.kit import Kit
from gamelib.core.player import Player
from gamelib.running.seeding import seeded
from gamelib.tournament.game import SeatResult, play_out
from gamelib.tournament.lineup import build
from gamelib.tournament.standing import Standing

MAX_GAMES = 1_000_000
MAX_STEPS = 200_000
"""Three times what 2048 takes to reach the 65536 tile."""

Progress = Callable[[Sequence[Any]], Iterable[Any]]
"""Goes through a sequence, showing how far it has got."""


class Fixture(NamedTuple):
    """One game to be played: which entrant has each seat, and with what luck."""

    entrants: tuple[int, ...]
    seed: int


def tournament(
    kit: Kit,
    players: Sequence[object],
    games: int,
    seed: int,
    max_steps: int = MAX_STEPS,
    progress: Progress = iter,
) -> tuple[list[Standing], list[str]]:
    """Each player's standing, in the order given, and notes on how they came about."""
    seats = min(max(len(players), kit.seats[0]), kit.seats[-1])
    tables = comb(max(len(players), seats), seats)
    _check(len(players), tables, games=games, max_steps=max_steps)
    specs = [*players, *[_stand_in(kit, players)] * (seats - len(players))]
    start = kit.start(seats)
    results: list[list[SeatResult]] = [[] for _ in specs]
    with seeded(_whole("seed", seed)):
        entrants = [_computer(kit, spec) for spec in specs]
        for fixture in progress(fixtures(len(entrants), seats, games, index(seed))):
            table = [entrants[entrant] for entrant in fixture.entrants]
            verdict = play_out(start, table, fixture.seed, max_steps)
            for entrant, result in zip(fixture.entrants, verdict, strict=True):
                results[entrant].append(result)
    everyone = list(map(Standing, map(_name, specs, entrants), map(tuple, results)))
    named, stand_ins = everyone[: len(players)], everyone[len(players) :]
    notes = _seating_notes(stand_ins, tables, seats, games) + _incidents(everyone, max_steps)
    return named, notes


def fixtures(entrants: int, seats: int, games: int, seed: int) -> list[Fixture]:
    """Every choice of entrants plays the same seeded games, moving round a seat each game.

    >>> [fixture.entrants for fixture in fixtures(entrants=3, seats=2, games=2, seed=0)]
    [(0, 1), (1, 0), (0, 2), (2, 0), (1, 2), (2, 1)]
    """
    rng = Random(seed)
    seeds = [rng.getrandbits(64) for _ in range(games)]
    return [
        Fixture(table[game % seats :] + table[: game % seats], seeds[game])
        for table in combinations(range(entrants), seats)
        for game in range(games)
    ]


def _check(players: int, tables: int, **counts: int) -> None:
    if not players:
        raise GameError("name at least one player for the arena")
    for name, count in counts.items():
        if _whole(name, count) < 1:
            raise GameError(f"{name} must be at least 1, not {count}")
    if (total := tables * counts["games"]) > MAX_GAMES:
        raise GameError(f"that is {total:,} games in all, and the limit is {MAX_GAMES:,}")


def _whole(name: str, number: int) -> int:
    try:
        return index(number)
    except TypeError:
        raise GameError(f"{name} must be a whole number, not {number!r}") from None


def _stand_in(kit: Kit, players: Sequence[object]) -> object:
    return players[-1] if len(players) > 1 else kit.lineup[-1]


def _computer(kit: Kit, spec: object) -> Player:
    player = build(kit, spec)
    if not player.is_computer:
        raise GameError(f"the arena is for computers, and {player.name} is a person")
    return player


def _name(spec: object, player: Player) -> str:
    return spec.strip() if isinstance(spec, str) else str(player.name)


def _seating_notes(stand_ins: list[Standing], tables: int, seats: int, games: int) -> list[str]:
    if stand_ins:
        return [f"{stand_ins[0].name} filled {_some(len(stand_ins), 'empty seat')}."]
    if tables > 1 and seats > 1:
        groups = "pairs" if seats == 2 else f"groups of {seats}"
        return [f"Each of the {tables} {groups} played {_some(games, 'game')}."]
    return []


def _incidents(everyone: list[Standing], max_steps: int) -> list[str]:
    notes = []
    for each in everyone:
        reasons = each.forfeits.most_common()
        notes += [f"{each.name} forfeited {_some(n, 'game')}: {why}" for why, n in reasons[:3]]
        if others := sum(count for _, count in reasons[3:]):
            notes.append(f"{each.name} forfeited {others} more, for other reasons.")
        if capped := sum(result.capped for result in each.results):
            notes.append(
                f"{each.name} drew {_some(capped, 'game')} stopped at {max_steps:,} steps."
            )
    return notes


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
