"""The BirdHead workshop's phases and stages."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gamelib import originals
from gamelib.core import Picture
from gamelib.workshops import Phase, Stage, Workshop, targets
from gamelib.workshops.birdhead import targets as own

HAND = re.compile(r"Your hand: \[((?:\d{1,2}, ){0,9}\d{1,2})\]")


def draw(lines: Sequence[str], index: int) -> Picture | None:
    """The person's hand, as it was last printed at or before a line."""
    from gamelib.birdhead import draw_cards

    hands = [line for line in lines[: index + 1] if line.startswith("Your hand:")]
    found = HAND.fullmatch(hands[-1]) if hands else None
    return draw_cards([int(card) for card in found[1].split(",")]) if found else None


INLINE = Stage(
    "inline",
    "Undo the wrong abstraction",
    [own.MODE_ARGUMENTS, own.SETTLED_TESTS, own.REPEATED_TESTS],
    hints=[
        "The program gets longer before it gets shorter. Copy first, and share nothing yet.",
        "A caller that leaves an argument out still needs a line for it, with the default value.",
        'Below `mode = "lead"`, the body of `if mode == "lead":` always runs, and its `elif` and'
        " `else` never do. Move that body to the left, and delete the rest.",
    ],
)
SHARE = Stage(
    "share",
    "Share only what is the same",
    [
        own.REPEATED_LOOPS,
        replace(
            targets.repeats(0, smallest=18),
            refactoring="Extract Function, or delete the need for it",
            chapter=None,
            advice="An earlier block has the same shape as this one. Ask what both are for. If it"
            " is one idea that you can name, give it a function that need not know who calls it.",
        ),
    ],
    hints=[
        "If this code lists actions: it weeds out repeats because `combinations` gives equal cards"
        " more than once. `sorted(set(combinations(hand, size)))` is each different pick once, from"
        " low to high. A Discard is just the weakest cards, and needs no search.",
        "If it compares two actions: once typed cards are sorted as they are read, `==` will do.",
        "If it takes cards out of a hand: they leave it whichever kind of action it is, so one"
        " loop above the `if` will do.",
    ],
)
ACTIONS = Stage(
    "actions",
    "Actions with named parts",
    [own.BARE_ACTIONS, own.picks_by_position(7)],
    hints=[
        "An action must still print as `['play', [8, 8]]`, alone and inside a list.",
        "`print` shows each item of a list with its `__repr__`. A dataclass keeps a `__repr__`"
        " that you write yourself.",
        "With the fields `kind` and `cards`, it can return `repr([self.kind, list(self.cards)])`.",
    ],
)
LEAVING = Stage(
    "leaving",
    "One way to leave the table",
    [own.error_codes(1)],
    hints=[
        "A person leaves in two ways: by typing `quit`, and when the input ends.",
        "The safe order is the `try` and `except`, then the `raise`, and last the tests for `None`"
        " in between, which you can delete one at a time.",
    ],
)
SMALL = Stage(
    "small",
    "Small functions",
    [
        replace(
            targets.complexity(13), refactoring="Extract Function, or a simpler rule", chapter=None
        ),
        targets.longest_function(120),
    ],
    hints=[
        "Reading a typed line, taking cards out of a hand and paying for the last cards are each"
        " a job with a name.",
        "A ladder that keeps the best action so far is `max` with a key, as in chapter 9.",
    ],
)
NUMBERS = Stage(
    "numbers",
    "Each number of the rules in one place",
    [targets.magic_numbers(0)],
    hints=[
        "The rules have a number of seats, a hand size, a deck, a longest lead and a losing score.",
        "Name a number after what it means, as in `SEATS`. Two numbers that are equal by chance"
        " need a name each.",
        "Numbers that belong together can share a name, as in `VALUES = range(2, 12)`.",
    ],
)
CLUB = Phase(
    "club",
    "The club's rules",
    request="Five play: the new seat 4 is a random player. And a leader may also play a run, which"
    " is three cards whose values go up by one, such as 4 5 6, but must still keep a card. Runs are"
    " listed after all the other leads, from low to high, each once.",
    hints=[
        "Nothing else changes. The deck has the same cards, the first seat is drawn from all five,"
        " and a hand is a fifth of the deck, rounded down, or ten cards if that is fewer.",
        "Add the seat first, and play to see it. Then give runs a function of their own, and add"
        " its list to the end of the leads.",
        "The list of runs is empty for a hand of three cards, since the leader keeps one.",
    ],
)

WORKSHOP = Workshop(
    name="birdhead",
    title="BirdHead",
    folder=Path(__file__).parent,
    original=Path(originals.__file__).with_name("birdhead.py"),
    phases=[Phase("refactor", "Refactor", [INLINE, SHARE, ACTIONS, LEAVING, SMALL, NUMBERS]), CLUB],
    after_chapter=9,
    lines_around=5,
    draw=draw,
)
