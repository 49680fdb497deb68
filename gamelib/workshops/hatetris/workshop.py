"""HATETRIS: write a net of your own with pytest, refactor over it, and then shrink the well."""

from dataclasses import replace
from pathlib import Path

from gamelib import originals
from gamelib.workshops import Phase, Stage, Workshop, targets
from gamelib.workshops.hatetris.drawing import draw
from gamelib.workshops.hatetris.targets import fixed_comparisons, typed_cells, well_numbers

TESTS = Stage(
    "tests",
    "A net of your own",
    coverage=90,
    hints=[
        "A test is a function named `test_...`. It calls a function of your program, and asserts"
        " what comes back today. To take another branch, give that function other arguments.",
        "A test need not play its way to a well. Build the well by hand: it is a tuple of 20 rows"
        " from the top down, and 1023 is a full row. `parametrize` runs one test on many cases.",
        "For a function that asks and prints, replace `input` with `monkeypatch`, and read the"
        " screen with `capsys`. The enemy is slow, so give it a stand-in in a long game.",
    ],
)
TABLES = Stage(
    "tables",
    "Facts in tables, the rest worked out",
    [typed_cells(45), fixed_comparisons(18)],
    hints=[
        "Look at the code for the shapes and for the keys. Which values are facts, and which"
        " follow from others? Only the facts need typing.",
        "A quarter turn clockwise takes the cell `(x, y)` to `(3 - y, x)`. One dict can hold the"
        " seven first shapes, another each key's spellings, and a third what each key adds.",
    ],
)
FLAT = Stage(
    "flat",
    "Nothing deeply nested",
    [
        replace(targets.nesting(3), refactoring="Extract Function, or Guard Clauses", chapter=None),
        targets.complexity(11),
    ],
    hints=[
        "Ask what the nested code works out. Keeping the best so far is `min` or `max`, and"
        " breaking ties is a sort key. An inner loop with a job of its own is a function.",
        "For the replay, do one job at a time, as in chapter 11: keys to runs, runs to bits, bits"
        " to text. For the landing spots, keep the rule that is there: drop, then slide a column.",
    ],
)
SMALL = Stage(
    "small",
    "One job for each function",
    [targets.longest_function(115)],
    hints=[
        "Say what the function does. Wherever you say 'and then', it can be cut in two.",
        "A turn of the game is: deal, show, ask, steer, lock. A replay is: runs, bits, text. Each"
        " of those can be a function that takes a value and returns one.",
    ],
)
NUMBERS = Stage(
    "numbers",
    "Numbers that say what they mean",
    [well_numbers(0), targets.magic_numbers(4)],
    hints=[
        "Equal numbers can mean different things, and different numbers one thing. Name the"
        " facts, and work the other numbers out from them.",
        "9, 10 and 1023 all come from the well's width, and 19 and 20 from its depth. A 3 may be"
        " the bar's row, the far side of a piece's box, a new piece's column, or a digit's bits.",
    ],
)
SMALLER = Phase(
    "smaller",
    "A smaller well",
    request="Make the well 8 columns wide and 16 rows deep. The bar stays in the fourth row from"
    " the top. A new piece's box is still in the middle, so its left side is at x = 2."
    " Nothing else changes.",
    hints=[
        "Find every number that comes from the width or the depth. Some are one less than it.",
        "Two are easy to miss. A full row is `2**8 - 1`, and a new piece starts at `(8 - 4) // 2`.",
    ],
)

WORKSHOP = Workshop(
    name="hatetris",
    title="HATETRIS",
    folder=Path(__file__).parent,
    original=Path(originals.__file__).with_name("hatetris.py"),
    phases=[
        Phase("refactor", "Test, then refactor", [TESTS, TABLES, FLAT, SMALL, NUMBERS]),
        SMALLER,
    ],
    after_chapter=11,
    lines_around=20,
    draw=draw,
)
