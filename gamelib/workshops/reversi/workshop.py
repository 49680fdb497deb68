"""Reversi's stages and its change request."""

import re
from collections.abc import Sequence
from pathlib import Path

from gamelib.core import Picture
from gamelib.workshops import Phase, Stage, Target, Workshop, targets
from gamelib.workshops.reversi import targets as placement

HERE = Path(__file__).parent
SIZE = 8
HEADING = "  a b c d e f g h"
ROW = re.compile(rf"\d( [XO-]){{{SIZE}}}")


def draw(lines: Sequence[str], index: int) -> Picture | None:
    """The board that this line is part of, or else the last one before it."""
    from gamelib.reversi.board import MARKS
    from gamelib.reversi.display.drawing import diagram

    starts = [at + 1 for at, line in enumerate(lines) if at <= index and line == HEADING]
    rows = lines[starts[-1] : starts[-1] + SIZE] if starts else []
    if len(rows) < SIZE or not all(map(ROW.fullmatch, rows)):
        return None
    discs = {mark: disc for disc, mark in MARKS.items()}
    return diagram([[discs[mark] for mark in row.split()[1:]] for row in rows])


DIRECTIONS = Stage(
    "directions",
    "One loop for eight directions",
    [
        targets.repeats(0, smallest=24),
        targets.longest_function(250),
    ],
    hints=[
        "Put two of the blocks that walk along the board side by side. They differ in what a step"
        " adds to the row and to the column, and in which edge they test for.",
        "Write one function that walks in any direction and tests all four edges. Call it in place"
        " of one block, save, and go on to the next. Chapter 6 calls this Parameterize Function.",
        "When all eight blocks are calls, put their eight pairs of numbers in a list, and loop.",
    ],
)

PLAYERS = Stage(
    "players",
    "Short functions, and no ladder of modes",
    [
        targets.complexity(9),
        targets.longest_function(110),
        targets.repeats(1),
    ],
    hints=[
        "The program asks some questions, plays the turns, and says who won. Each of those can be"
        " a function, and one function can ask any question until the answer is allowed.",
        "A person is one more kind of player. Once the questions are answered, all that matters is"
        " which player has which colour, and a dict can hold that.",
        "The computer calls `random.choice` once a move, on squares in reading order, even when"
        " there is only one. Keep that so, or the same seed gives another game.",
    ],
)

PARAMETERS = Stage(
    "parameters",
    "Arguments that travel together",
    [targets.parameters(4)],
    hints=[
        "Read down your `def` lines. Which arguments keep turning up side by side, and what would"
        " you call the two of them together?",
        "A row and a column are a square. A `NamedTuple` can go wherever a pair went, so you can"
        " change one function at a time.",
        "If a function takes the two numbers of a step separately, those are a direction.",
    ],
)

CLASSES = Stage(
    "classes",
    "A class for the board, and none that does everything",
    [
        Target(
            "functions that index a grid that they are handed",
            placement.grid_users,
            0,
            "Primitive obsession",
            "Extract Class",
            None,
            "This line knows how the discs are stored. Let one class keep them, with methods that"
            " read and set a square, and call those methods here.",
        ),
        Target(
            "size of the largest class",
            placement.largest_class,
            410,
            "Large class",
            "Extract Class",
            None,
            "This class does too much. Sort its methods by job, such as the rules, choosing a move"
            " and printing, and take one job out. If that job has fields of its own, make it a"
            " class. If it has none, plain functions will do.",
        ),
    ],
    hints=[
        "What does the rest of the program want from the grid? It reads a square, sets a square and"
        " counts discs. If no class keeps the grid yet, give each of those a small function first.",
        "One class keeps the grid as a field, and has those functions as methods. The rules may"
        " join them. Choosing a move is another job, and so is talking to the person.",
    ],
)

ENVY = Stage(
    "envy",
    "Each function beside its data",
    [
        Target(
            "functions that are handed an object in pieces",
            placement.functions_given_fields,
            0,
            "Feature Envy",
            "Move Function",
            None,
            "A caller takes an object apart, and hands this function all its fields and nothing"
            " else. Pass the object whole. If the function only works something out from those"
            " fields, make it a method of the object's class.",
        ),
        Target(
            "envious functions",
            placement.envious_functions,
            0,
            "Feature Envy",
            "Move Function",
            None,
            "Count the dots and brackets in this function, and see which object most of them"
            " follow. If they only hand its fields to another function, change that function:"
            " give it the object whole, or make it a method. If all of this function is about the"
            " object, make it a method of the object's class. If only a part is, extract that"
            " part, and move only that.",
        ),
    ],
    hints=[
        "To make a function a method, move it into the class, and write `self` for the object."
        " Each call such as `cost(room)` becomes `room.cost()`.",
        "A function that prints should not move in with the rules. Give the object a method that"
        " answers the function's question, and leave the printing where it is.",
    ],
)

MODULES = Stage(
    "modules",
    "One file becomes several",
    [
        Target(
            "circular imports",
            placement.circular_imports,
            0,
            "Circular import",
            "Move Function",
            None,
            "The file that this line imports needs this file in turn. Move what both of them use"
            " into the one that knows less, or into a third that imports neither.",
        ),
        Target(
            "size of the files that print or ask",
            placement.code_beside_printing,
            520,
            "Rules mixed with printing",
            "Move Function",
            None,
            "This neither prints nor asks, but it shares a file with code that does. Move the rules"
            " and the computer's play into files that have no `print` and no `input`. A method"
            " moves with its whole class, so if another method of that class prints, first make"
            " that one a plain function, which stays behind.",
        ),
        targets.largest_file(380),
    ],
    hints=[
        "Work from the bottom up. Move first what needs nothing else of yours, and take its"
        " constants with it. No file should import `main`.",
        "One way to divide it: squares, the board, the rules, the computer's play, and the talk"
        " with the person. `main.py` imports those and runs the game.",
        "If one class fills a file that is still too large, take one job out of the class first.",
    ],
)

LIMIT = Phase(
    "limit",
    "A limit on runs",
    request=(
        "In every mode, after the other questions and before the first board, ask"
        " `Longest run (1 to 6): ` until the answer is one of the digits 1 to 6, ignoring spaces"
        " around it. A run of more discs than that does not flip at all, and so cannot make a move"
        " legal. The same move's shorter runs still flip."
    ),
    hints=[
        "Ask the question first, and ignore the answer. The prompt ends in a space.",
        "Find the one place where you decide that a run is closed. Test its length there.",
        "Which object already reaches that place? Give it one more field, and no function on the"
        " way needs another argument.",
    ],
)

WORKSHOP = Workshop(
    name="reversi",
    title="Reversi",
    folder=HERE,
    original=HERE.parents[1] / "originals" / "reversi.py",
    phases=[
        Phase("refactor", "Refactor", [DIRECTIONS, PLAYERS, PARAMETERS, CLASSES, ENVY, MODULES]),
        LIMIT,
    ],
    after_chapter=7,
    lines_around=9,
    draw=draw,
)
