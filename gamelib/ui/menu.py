"""The terminal's menu of who plays, built from a game's player registry."""

from collections.abc import Sequence
from functools import partial

from gamelib.core import GameError, Player
from gamelib.core.kit import Kit
from gamelib.tournament.lineup import build
from gamelib.ui.prompt import ask


def choose_players(kit: Kit) -> list[Player]:
    """Ask for the mode, the size of the table and each computer. Enter takes the usual choice."""
    modes = ["human against human", "human against computer", "computer against computer"]
    _offer(f"{kit.title}: who plays?", modes)
    mode = ask("Mode [2]: ", partial(_number, choices=range(1, len(modes) + 1), default=2))
    seats = _choose_seats(kit)
    people = [seats, 1, 0][mode - 1]
    humans = [build(kit, _names(kit, computers=False)[0]) for _ in range(people)]
    return humans + _choose_computers(kit, range(people, seats), seats)


def _choose_seats(kit: Kit) -> int:
    if len(kit.seats) == 1:
        return kit.seats[0]
    question = f"How many players, {kit.seats[0]} to {kit.seats[-1]} [{len(kit.lineup)}]: "
    return ask(question, partial(_number, choices=kit.seats, default=len(kit.lineup)))


def _choose_computers(kit: Kit, wanted: range, seats: int) -> list[Player]:
    names = _names(kit, computers=True)
    if len(names) == 1 or not wanted:
        return [build(kit, names[0]) for _ in wanted]
    _offer("Computer players:", names)
    questions = [f"{kit.start(seats).seat_name(seat)} [{kit.lineup[-1]}]: " for seat in wanted]
    return [ask(question, partial(_computer, kit, names)) for question in questions]


def _computer(kit: Kit, names: Sequence[str], answer: str) -> Player:
    if answer.isdecimal():
        answer = names[_number(answer, range(1, len(names) + 1), default=1) - 1]
    return build(kit, answer or kit.lineup[-1])


def _names(kit: Kit, *, computers: bool) -> list[str]:
    # Asking the factory spares building a player, which can mean compiling one.
    kinds = {name: getattr(factory, "is_computer", True) for name, factory in kit.players.items()}
    return [name for name, is_computer in kinds.items() if bool(is_computer) == computers]


def _offer(title: str, choices: Sequence[str]) -> None:
    print(title, *(f"  {number}. {choice}" for number, choice in enumerate(choices, 1)), sep="\n")


def _number(answer: str, choices: range, default: int) -> int:
    if not answer:
        return default
    if answer not in map(str, choices):
        raise GameError(f"type a number from {choices[0]} to {choices[-1]}")
    return int(answer)
