"""The table in words, for the terminal and for screen readers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import starmap
from typing import TYPE_CHECKING, cast

from gamelib.birdhead.actions import Action, Play
from gamelib.birdhead.cards import Cards, spell
from gamelib.birdhead.round import LIMIT, Deal, Showdown
from gamelib.birdhead.trick import SEAT_NAMES, SEATS, Trick
from gamelib.core import Step

if TYPE_CHECKING:
    from gamelib.birdhead.rules import State
    from gamelib.birdhead.view import View


def table(view: View, face_up: Mapping[int, Cards]) -> str:
    """What has just happened, a row for each seat, and what happens next."""
    rows = [("", "Hand", "This trick", "Minus points")]
    rows += [_row(view, seat, face_up) for seat in range(SEATS)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([*_news(view), *lines, status(view, face_up)])


def description(view: View, face_up: Mapping[int, Cards]) -> str:
    """The same as `table`, in sentences."""
    hands = [f"{SEAT_NAMES[seat]} holds {spell(hand)}." for seat, hand in face_up.items() if hand]
    trick = [f"This trick: {_moves(view.trick)}."] if view.trick.actions else []
    totals = ", ".join(map("{} {}".format, SEAT_NAMES, map(sum, view.penalties)))
    return " ".join([*_news(view), *hands, *trick, f"Minus points: {totals}."])


def status(view: View, face_up: Mapping[int, Cards]) -> str:
    """Who is to do what, or who has won."""
    totals = [sum(cards) for cards in view.penalties]
    if max(totals) >= LIMIT:
        return _result(totals)
    if not view.hand:
        return "The cards are about to be dealt"
    task = f"match or beat {spell(view.to_beat)}, or discard" if view.to_beat else "lead"
    you = " (you)" if list(face_up) == [view.trick.turn] else ""
    return f"{SEAT_NAMES[view.trick.turn]}{you} to {task}"


def narrate(step: Step) -> str:
    """What everyone at the table learns from a step."""
    if isinstance(step.action, Deal):
        return f"A new round: {SEAT_NAMES[step.action.leader]} leads."
    after = cast("State", step.before.apply(step.action))
    said = f"{_move(step.before.turn, step.action)}."
    if after.trick.actions:
        return said
    if after.showdown and not after.taken:
        return f"{said} {_last_cards(after.showdown)}"
    return f"{said} {SEAT_NAMES[after.trick.leader]} takes the trick."


def _result(totals: list[int]) -> str:
    winners = [seat for seat in range(SEATS) if totals[seat] == min(totals)]
    verb = "wins" if len(winners) == 1 else "share the win"
    return f"{_names(winners)} {verb} with {min(totals)} minus points"


def _row(view: View, seat: int, face_up: Mapping[int, Cards]) -> tuple[str, str, str, str]:
    hand = spell(face_up[seat]) if seat in face_up else " ".join("#" * view.hand_sizes[seat])
    penalties = view.penalties[seat]
    points = f"{sum(penalties)} ({spell(penalties)})" if penalties else "0"
    return SEAT_NAMES[seat], hand, str(view.trick.moves.get(seat, "")), points


def _news(view: View) -> list[str]:
    if view.taken:
        return [_last_trick(view.taken[-1])]
    if view.showdown is None:
        return []
    return [_last_trick(view.showdown.trick), _last_cards(view.showdown)]


def _last_cards(showdown: Showdown) -> str:
    cards = ", ".join(map("{} {}".format, SEAT_NAMES, showdown.cards))
    verb = "pays" if len(showdown.losers) == 1 else "each pay"
    return f"Last cards: {cards}. {_names(sorted(showdown.losers))} {verb} {max(showdown.cards)}."


def _last_trick(trick: Trick) -> str:
    return f"{SEAT_NAMES[trick.winner]} took the last trick: {_moves(trick)}."


def _moves(trick: Trick) -> str:
    return ", ".join(starmap(_move, trick.moves.items()))


def _move(seat: int, action: Action) -> str:
    verb = "plays" if isinstance(action, Play) else "discards"
    return f"{SEAT_NAMES[seat]} {verb} {spell(action.cards)}"


def _names(seats: Iterable[int]) -> str:
    *others, last = (SEAT_NAMES[seat] for seat in seats)
    return f"{', '.join(others)} and {last}" if others else last
