"""The phases and stages of the 2048 workshop, and how to draw a board that it printed."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gamelib.core import Picture
from gamelib.workshops import Phase, Stage, Workshop, targets
from gamelib.workshops.game2048 import targets as own

HERE = Path(__file__).parent
BORDER = "+-"
ROW = re.compile(r"\|(?: *(?:[0-9]{1,6} *)?\|){1,8}")
PLAIN_LETTERS = "ijnrcxy"
"""Counters and coordinates, which need no longer names."""

NAMES = Stage(
    "names",
    "Names that say what they hold",
    # The board's `b` and the ladders' letters go in later stages, with the code that has them.
    [
        replace(
            targets.poor_names(fine=f"{PLAIN_LETTERS}bwz"),
            title="mysterious names other than b, w and z",
        )
    ],
    hints=[
        "Read each line that uses the name, and finish the sentence: this holds the ...",
        "One letter can be two variables, in two functions. Give each its own name.",
        "In the starter, `tmp` is the empty cells, `s` a line, `b2` a trial board and `flag`"
        " whether anything moved. `k` is a cell in `put`, and a key in `main`.",
    ],
)

COPIES = Stage(
    "copies",
    "Each block written once",
    [own.copied_branches(3)],
    hints=[
        "The variables that a block reads are its function's arguments. Those that it sets are the"
        " result. A block that changes `score` needs `global score` in its new function.",
        "If the gaps are still copied, the call can be `w, x, y, z = close_gaps(w, x, y, z)`. If"
        " the pairs are, they go the same way, with `end` as a fifth argument.",
    ],
)

LADDERS = Stage(
    "ladders",
    "A rule in place of each ladder",
    [own.longest_ladder(3), targets.complexity(14)],
    hints=[
        "Whichever ladder is left, you have met its rule: the gaps and the pairs in chapter 2, and"
        " the keys in chapter 4.",
        'If the pairs are left: while tiles are text, an empty cell is `""`, and a merge makes'
        " `str(int(tile) * 2)`. Each merge is scored and printed, unless the move is a trial.",
        "If the pairs are left, take tiles from the front of a list with `pop(0)`, and take a"
        ' second when it equals the first. If the keys are, `{"l": left, ...}` must stand'
        " below the four moves.",
    ],
)

NUMBERS = Stage(
    "numbers",
    "Tiles are numbers",
    [own.text_tiles()],
    hints=[
        "If the merging has no edge yet, `int(text or 0)` converts on the way in, and"
        ' `str(tile or "")` on the way out.',
        'If it has one, let the board hold numbers, in one save: 0 for `""`, 2 and 4 without'
        " quotes, and no converting round the merge. Only the code that prints still makes text.",
    ],
)

ROWS = Stage(
    "rows",
    "The board is a list of rows",
    [
        own.unused_cell_names(),
        own.cell_names(),
        replace(
            targets.size(620),
            advice="The program as a whole is too large, and this is its largest part. Delete any"
            " function that nothing calls. If each move does its own sliding, let three of them"
            " borrow the fourth: right is left in a mirror, up is left transposed, and down is"
            " right transposed.",
        ),
        replace(
            targets.poor_names(fine=PLAIN_LETTERS), title="mysterious names including b, w and z"
        ),
    ],
    hints=[
        "Keep each save small. Before you delete or change a function, find its calls with Ctrl+F.",
        'In the notebook, `stepper("2048", "rows")` shows this stage on the worked path. Find the'
        " step whose program is most like yours, and read the next one.",
    ],
)

STATE = Stage(
    "state",
    "No flag, no global, no magic",
    [
        own.switches(),
        own.flags_passed(),
        replace(
            targets.global_changes(),
            refactoring="Extract Class",
            advice="What this line changes needs an owner. Make it an attribute that a class's"
            " `__init__` sets, as in sitting 9. Or do without a class: keep it in `main`, hand it"
            " to the functions that read it, and let those that change it return the change.",
        ),
        targets.longest_function(90),
        targets.magic_numbers(3),
    ],
    hints=[
        "This target's number may take several saves to fall. Keep each of them green.",
        "If a function needs a new argument or result, first add it and save. Then use it and"
        " save. Only then delete what it replaces.",
    ],
)

BONUS = Phase(
    "bonus",
    "A bonus for big merges",
    request="A merge that makes a tile of 32 or more scores 10 extra points. Straight after that"
    " merge's own line, such as `16+16=32`, print the line `bonus: 10`.",
    hints=[
        "Find where a merge is scored and printed. The new rule belongs right after that.",
        "Test the tile that the merge makes: two 16s earn the bonus, and two 8s do not. Each such"
        " merge earns its own, and a trial move earns none.",
    ],
)


def draw(lines: Sequence[str], index: int) -> Picture | None:
    """The board that this line is part of, or else the last one before it."""
    from gamelib.game2048 import draw_board

    borders = [at for at, line in enumerate(lines) if BORDER in line]
    begun = [pair for pair in zip(borders[::2], borders[1::2], strict=False) if pair[0] <= index]
    rows = lines[begun[-1][0] + 1 : begun[-1][1]] if begun else []
    if not rows or not all(map(ROW.fullmatch, rows)):
        return None
    return draw_board([[int(cell.strip() or 0) for cell in row.split("|")[1:-1]] for row in rows])


WORKSHOP = Workshop(
    name="2048",
    title="2048",
    folder=HERE,
    original=HERE.parents[1] / "originals" / "game2048.py",
    phases=[Phase("refactor", "Refactor", [NAMES, COPIES, LADDERS, NUMBERS, ROWS, STATE]), BONUS],
    after_chapter=4,
    lines_around=7,
    draw=draw,
)
