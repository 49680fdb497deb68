"""One game of a tournament: played to its end, whatever the players get up to."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from gamelib.core.errors import Cancelled, IllegalActionError, one_line
from gamelib.core.match import Match
from gamelib.core.player import Player
from gamelib.core.state import CHANCE, Outcome, State
from gamelib.running.calls import run_aloud
from gamelib.running.errors import what_happened
from gamelib.running.seeding import reseed
from gamelib.tournament.adapter import PlayerAdapter


class SeatResult(NamedTuple):
    """How one game went for one seat."""

    outcome: Outcome
    score: float | None
    """None when a forfeit cut the game short, since the scores so far would mislead."""
    forfeit: str | None = None
    """Why this seat forfeited, if it did."""
    capped: bool = False


class _ForfeitError(Exception):
    def __init__(self, seat: int, reason: str) -> None:
        self.seat, self.reason = seat, one_line(reason)


class _Seated(PlayerAdapter):
    """A player whose failure in `learn` is its own, and not that of whoever moved last."""

    def __init__(self, player: Player, seat: int) -> None:
        super().__init__(player)
        self.seat = seat

    def learn(self, result: float, /) -> None:
        _call(self.seat, "learn", super().learn, result)


def play_out(start: State[Any], players: Sequence[Player], seed: int, cap: int) -> list[SeatResult]:
    """Each seat's result. A game still going after `cap` steps is a draw."""
    match = Match(start, [_Seated(player, seat) for seat, player in enumerate(players)], seed=seed)
    # Seeded alike, the global generator would tell a player what luck is about to do.
    reseed(Random(f"players {seed}").getrandbits(64))
    try:
        cap -= _skip_ahead(match, players[0], cap)
        while not match.is_over and len(match.steps) < cap:
            _step(match)
    except _ForfeitError as forfeit:
        return _forfeited(match.state, forfeit)
    end = match.state
    return [
        SeatResult(
            end.outcome(seat) if end.is_over else Outcome.DRAW, score, capped=not end.is_over
        )
        for seat, score in enumerate(map(float, end.scores()))
    ]


def _skip_ahead(match: Match, player: Player, cap: int) -> int:
    """A lone player may have a faster way to play the very same game. Count the steps taken."""
    if match.start.seats > 1 or not hasattr(player, "play_on"):
        return 0
    match.state, taken = _call(0, "play_on", player.play_on, match.start, match.luck, cap)
    return int(taken)


def _step(match: Match) -> None:
    seat = match.state.turn
    if seat == CHANCE:
        match.step()
    else:
        match.play(_legal_choice(match.state, match.players[seat]))


def _legal_choice(state: State[Any], player: Player) -> Any:
    seat = state.turn
    action = _call(seat, "select", player.select, state.view(seat))
    if error := run_aloud(state.validate, action).error:
        # A value of quite the wrong type can trip the rules up before they get to refuse it.
        why = error if isinstance(error, IllegalActionError) else f"{action!r} is not an action"
        raise _ForfeitError(seat, f"illegal action: {why}") from error
    return action


def _call(seat: int, name: str, method: Callable[..., Any], *arguments: Any) -> Any:
    """What a player's method returns. If it fails, that seat forfeits."""
    value, error, _ = run_aloud(method, *arguments)
    if error is None:
        return value
    has_left = name == "select" and isinstance(error, Cancelled)
    reason = "cancelled the game" if has_left else f"{name} {what_happened(error)}"
    raise _ForfeitError(seat, reason) from error


def _forfeited(state: State[Any], forfeit: _ForfeitError) -> list[SeatResult]:
    # Someone who plays alone has earned the score so far.
    score = float(state.scores()[0]) if state.seats == 1 else None
    results = [SeatResult(Outcome.WIN, None)] * state.seats
    results[forfeit.seat] = SeatResult(Outcome.LOSS, score, forfeit.reason)
    return results
