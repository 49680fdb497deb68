"""One game of a tournament: played to its end, whatever the players get up to."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from gamelib.core.errors import Cancelled, IllegalActionError
from gamelib.core.match import Match
from gamelib.core.player import Player
from gamelib.core.state import CHANCE, Outcome, State
from gamelib.running.guard import describe
from gamelib.running.guests import Guest, one_line
from gamelib.running.seeding import reseed


class Result(NamedTuple):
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


class _Seated(Guest):
    """A player whose failure in `learn` is its own, and not that of whoever moved last."""

    def __init__(self, player: Player, seat: int) -> None:
        super().__init__(player)
        self.seat = seat

    def learn(self, result: float, /) -> None:
        try:
            super().learn(result)
        except (Exception, SystemExit) as error:
            raise _ForfeitError(self.seat, f"learn {describe(error)}") from error


def play_out(start: State[Any], players: Sequence[Player], seed: int, cap: int) -> list[Result]:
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
        Result(end.outcome(seat) if end.is_over else Outcome.DRAW, score, capped=not end.is_over)
        for seat, score in enumerate(map(float, end.scores()))
    ]


def _skip_ahead(match: Match, player: Player, cap: int) -> int:
    """A lone player may have a faster way to play the very same game. Count the steps taken."""
    if match.start.seats > 1 or not hasattr(player, "play_on"):
        return 0
    try:
        match.state, taken = player.play_on(match.start, match.luck, cap)
    except Exception as error:
        raise _ForfeitError(0, f"play_on {describe(error)}") from error
    return int(taken)


def _step(match: Match) -> None:
    seat = match.state.turn
    if seat == CHANCE:
        match.step()
    else:
        match.play(_legal_choice(match.state, match.players[seat]))


def _legal_choice(state: State[Any], player: Player) -> Any:
    seat = state.turn
    view = state.view(seat)
    try:
        action = player.select(view)
    except (Exception, SystemExit) as error:
        raise _ForfeitError(seat, _excuse(error)) from error
    try:
        state.validate(action)
    except Exception as error:
        # A value of quite the wrong type can trip the rules up before they get to refuse it.
        why = error if isinstance(error, IllegalActionError) else f"{action!r} is not an action"
        raise _ForfeitError(seat, f"illegal action: {why}") from error
    return action


def _excuse(error: BaseException) -> str:
    if isinstance(error, Cancelled):
        return "cancelled the game"
    return f"select {describe(error)}"


def _forfeited(state: State[Any], forfeit: _ForfeitError) -> list[Result]:
    # Someone who plays alone has earned the score so far.
    score = float(state.scores()[0]) if state.seats == 1 else None
    results = [Result(Outcome.WIN, None)] * state.seats
    results[forfeit.seat] = Result(Outcome.LOSS, score, forfeit.reason)
    return results
