"""Chapter 4: a Game class."""

import ast
from collections.abc import Sequence
from functools import partial
from itertools import pairwise, product
from operator import itemgetter, methodcaller
from random import Random
from typing import Any

from gamelib.checking import (
    Equals,
    Exercise,
    Holds,
    Matches,
    Mistake,
    branches,
    complexity,
    count,
    require,
    size,
)
from gamelib.exercises.game2048 import cases, probes
from gamelib.exercises.game2048.cases import NEARLY_STUCK, Grid, calls, draw, tiles_of
from gamelib.exercises.game2048.harness import random_board
from gamelib.game2048 import Game, empty_board, merges, move_left, rotate, rotate_right
from gamelib.game2048.boards import Row
from gamelib.running.seeding import seeded

NOT_CALLED = "A method was looked up but not called. It needs brackets after it."
OPPOSITE = {"left": "right", "right": "left", "up": "down", "down": "up"}


def _tally(tiles: list[int], verbose: bool) -> dict[str, object]:
    lines = [f"{tile // 2}+{tile // 2}={tile}" for tile in tiles]
    return {"total": sum(tiles), "printed": lines if verbose else []}


def _lamp(colour: str, is_on: bool, why: str) -> Equals:
    return Equals(
        f"the {colour} lamp",
        is_on,
        key=itemgetter(colour),
        mistakes=[(not is_on, why)],
        otherwise="Answer `True` or `False`, without quotes.",
    )


def _press(game: Game, key: str) -> bool:
    flicks = {direction[0]: methodcaller(f"flick_{direction}") for direction in cases.DIRECTIONS}
    if moved := key in flicks and bool(flicks[key](game)):
        game.put_tile()
    return moved


def _is_playable(board: Grid) -> bool:
    return Game(board).playable()


def _points(row: Row) -> int:
    return sum(merges([row]))


def _examples_hold(points_for: Any) -> None:
    require(
        probes.read_examples(points_for) is not None,
        "doctest cannot read an example. Put a space after `>>>`, and indent the result alike.",
    )
    for fault in probes.faults_in_examples(points_for, _points):
        require(False, f"On correct code, {fault}")


def _catches(number: int, bug: probes.Points, advice: str) -> Holds:
    return probes.CatchesInDocstring(
        f"bug {number}", lambda answer: require(probes.faults_in_examples(answer, bug), advice)
    )


def _flicks(title: str, sizes: Sequence[int]) -> Matches:
    def generate(rng: Random) -> tuple[Grid, str, bool]:
        return (
            random_board(rng, rng.choice(sizes)),
            rng.choice(cases.DIRECTIONS),
            rng.random() < 0.5,
        )

    return Matches(
        title,
        partial(probes.flicked, Game),
        cases=[(cases.STUCK, direction, True) for direction in cases.DIRECTIONS],
        generate=generate,
        count=80,
        call=probes.flicked,
        describe=lambda board, way, verbose: f"Game({board}, verbose={verbose}).flick_{way}()",
        draw=_draw_outcome,
        mistakes=[
            Mistake(
                "The flick returned None. It must pass on whether anything moved.",
                when=lambda yours, _: yours["returned"] is None,
            ),
            Mistake(
                "The tiles went the opposite way. One turn brings the bottom edge to the left.",
                like=lambda board, way, loud: probes.flicked(Game, board, OPPOSITE[way], loud),
            ),
        ],
    )


def _draw_outcome(value: Any) -> Any:
    return draw(value["board"] if isinstance(value, dict) else value)


def _puts_tiles_anywhere(cls: Any) -> None:
    for side in 5, 3:
        probes.puts_tiles(cls, side)


def _has_two_tiles(new_game: Any) -> None:
    with seeded(0):
        game = new_game()
    require(hasattr(game, "flick_left"), "`new_game` must return the game.")
    tiles = [tile for row in game.board for tile in tiles_of(row)]
    require(len(tiles) == 2, f"A new game has two tiles, not {len(tiles)}.")
    with seeded(0):
        boards = {str(new_game().board) for _ in range(10)}
    require(len(boards) > 1, "Every game starts alike. Let `put_tile` place the tiles.")


def _is_five_by_five(new_game: Any) -> None:
    lengths = [len(row) for row in new_game().board]
    require(lengths == [5] * 5, f"The lengths of the rows are {lengths}.")


def _turns_the_board(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id in ("rotate", "rotate_right")


EXERCISES = [
    Exercise(
        "2048.scorer",
        "A score of one's own",
        same_as_before=[
            Matches(
                "one scorer adds up and prints",
                _tally,
                cases=list(product([[], [4], [4, 16, 2048]], (True, False))),
                call=probes.scored,
                describe=lambda tiles, verbose: f"Scorer(verbose={verbose}), adding {tiles}",
                mistakes=[
                    Mistake(
                        "A plain name is forgotten when the method ends. Put `self.` before it.",
                        when=lambda yours, _: isinstance(yours, NameError),
                    ),
                    Mistake(
                        "An attribute is hiding the method of the same name. Rename the attribute.",
                        when=lambda yours, _: "not callable" in str(yours),
                    ),
                    Mistake(
                        "Do `add` and `total` both use the attribute? Without `self.`, `points` "
                        "is the old global, which the notebook remembers after its line is gone.",
                        when=lambda yours, expected: yours["total"] != expected["total"],
                    ),
                ],
            )
        ],
        new_rules=[Holds("two scorers keep separate scores", probes.scorers_are_separate)],
        design=[count("uses of `global`", lambda node: isinstance(node, ast.Global))],
        hints=[
            "`verbose` already belongs to each object. Treat `points` in the same way.",
            "Write `self.points` in all three methods, and delete the `global` lines.",
        ],
    ),
    Exercise(
        "2048.position",
        "Copy in the constructor",
        same_as_before=[Holds("it keeps a board, and puts tiles on it", probes.keeps_its_board)],
        new_rules=[
            Holds("the caller's board is safe", probes.copies_its_board),
            Holds("each `Position()` starts empty", probes.starts_afresh),
        ],
        may_use=[empty_board],
        hints=[
            "Build a new list that holds `list(row)` for each row.",
            "Make the default `None`, and call `empty_board(4)` inside the constructor.",
        ],
    ),
    Exercise(
        "2048.lamps",
        "Which lamp is on?",
        new_rules=[
            _lamp("red", True, "Which lamp did `lamp` mean when `first` was made?"),
            _lamp("green", False, "A bound method remembers an object, not a variable's name."),
            _lamp("blue", True, "Of the last two lines, how many call anything?"),
        ],
        hints=[
            "`lamp.switch` is bound to an object at the moment when that line runs.",
            "Nothing is called without brackets.",
        ],
    ),
    Exercise(
        "2048.press",
        "A dict in place of the key chain",
        same_as_before=[
            Matches(
                "each key does what it did",
                partial(probes.pressed, _press),
                cases=list(
                    product(
                        [[[2, 2], [0, 4]], [[2, 0], [4, 0]], [[2, 0, 2], [0, 4, 0], [2, 0, 0]]],
                        [*"xlrudL", "lr"],
                    )
                ),
                call=probes.pressed,
                describe=lambda board, key: f"press(LibraryGame({board}), {key!r})",
                draw=_draw_outcome,
                mistakes=[
                    Mistake(NOT_CALLED, when=lambda yours, _: callable(yours["returned"])),
                    Mistake(
                        "An unknown key must do nothing. Ask whether it is `in` the dict.",
                        when=lambda yours, _: isinstance(yours, KeyError),
                    ),
                    Mistake(
                        "A key that does nothing must leave the board alone. Does the dict hold "
                        "calls, with brackets, which all run at once? Is a tile always added?",
                        when=lambda yours, expected: (
                            not expected["returned"] and yours["board"] != expected["board"]
                        ),
                    ),
                ],
            )
        ],
        design=[
            branches(2, "Look the method up by its key."),
            complexity(5, "One lookup can replace the chain, and a guard clause the nesting."),
        ],
        may_use=[Game],
        hints=[
            'Build a dict inside the function, starting `{"l": game.flick_left, ...`. No brackets.',
            "Deal with an unknown key first, in a guard clause. Then `flicks[key]()` is the call.",
        ],
    ),
    Exercise(
        "2048.playable",
        "`playable`, with `any`",
        same_as_before=[
            Matches(
                "true when any flick would move",
                _is_playable,
                cases=[*NEARLY_STUCK, ([[2, 4], [4, 2]],), ([[2, 4], [2, 8]],)],
                call=lambda playable, board: playable(Game(board)),
                describe=lambda board: f"playable(LibraryGame({board}))",
                draw=draw,
                mistakes=[
                    Mistake(
                        "A method itself always counts as true. Is each one being called?",
                        when=lambda yours, _: yours is True,
                    )
                ],
            ),
            Holds("the game is unchanged and silent", probes.asks_quietly),
        ],
        design=[
            branches(0, "`any` can ask the four questions."),
            count(
                "places that make a copy",
                calls("LibraryGame"),
                1,
                "Write the copying once, for whichever flick is being tried.",
            ),
        ],
        keep=[
            count(
                "uses of the library's `playable`",
                lambda node: isinstance(node, ast.Attribute) and node.attr == "playable",
            ),
            count(
                "uses of `or`",
                lambda node: isinstance(node, ast.Or),
                0,
                "That is the chain again. Let `any` go through the flicks.",
            ),
        ],
        may_use=[Game],
        hints=[
            "List the four unbound methods: `LibraryGame.flick_left` and so on.",
            "`flick(trial)` calls one of them on a copy. You want that `for flick in flicks`.",
        ],
    ),
    Exercise(
        "2048.points_for",
        "Write the doctests",
        same_as_before=[
            Holds("the examples are true", _examples_hold),
            Matches("the code still works", _points, generate=cases.row_of_four, count=30),
        ],
        new_rules=[
            _catches(1, lambda row: 4 * len(merges([row])), "Is every merge worth 4?"),
            _catches(2, lambda row: sum(merges([row])[:1]), "Can a row score twice?"),
            _catches(
                3,
                lambda row: _points([tile or -place for place, tile in enumerate(row, 1)]),
                "Does a pair have to start side by side?",
            ),
            _catches(
                4,
                lambda row: sum(a + b for a, b in pairwise(tiles_of(row)) if a == b),
                "What do three equal tiles score?",
            ),
        ],
        may_use=[merges],
        hints=[
            "An example is two lines, indented alike: `>>> ` and a call, then the result. "
            "Leave an empty line between a result and any words after it.",
            "Show larger tiles, two pairs, a pair with a gap, and three of a kind.",
        ],
    ),
    Exercise(
        "2048.game",
        "Your `Game`",
        same_as_before=[
            _flicks("the flicks move, score and print", [2, 3, 4, 5]),
            Matches(
                "`playable` is true when any flick would move",
                _is_playable,
                cases=NEARLY_STUCK,
                call=lambda cls, board: cls(board).playable(),
                describe=lambda board: f"Game({board}).playable()",
                draw=draw,
            ),
            Holds(
                "`playable` leaves no trace",
                lambda cls: probes.asks_quietly(methodcaller("playable"), cls),
            ),
            Holds("`put_tile` works on 4×4", partial(probes.puts_tiles, size=4)),
        ],
        new_rules=[
            Holds("the constructor copies the board", probes.copies_its_board),
            Holds("`put_tile` works on any size", _puts_tiles_anywhere),
        ],
        design=[
            count("places that turn the board", _turns_the_board, 2, "Turn in one method only."),
            count(
                "places that slide",
                calls("slide_left"),
                2,
                "The flicks still repeat turn, slide, turn back. Put all three in one method.",
            ),
            count(
                "places that make a trial game",
                calls("Game"),
                1,
                "Write the copying once, for whichever flick is being tried.",
            ),
            branches(4, "`any` can replace the chain in `playable`."),
        ],
        keep=[size(340)],
        builds_on=["2048.scorer", "2048.position"],
        may_use=[empty_board, merges, move_left, rotate, rotate_right],
        hints=[
            "Steps 1 and 3 are your answers to exercises 2 and 5, with `Game` and `self`.",
            "A method `flick(self, turns)` rotates by `turns`, calls `self.slide_left()`, rotates "
            "by `-turns`, and returns whether it moved. Each direction is then one line.",
            "The size is `len(self.board)`. The last 4 in `put_tile` is a tile.",
        ],
    ),
    Exercise(
        "2048.new_game",
        "The request",
        same_as_before=[Holds("a game with two tiles", _has_two_tiles)],
        new_rules=[Holds("the board is 5×5", _is_five_by_five)],
        builds_on=["2048.game"],
        may_use=[empty_board],
        hints=["Only one place still knows the size.", "It is the argument of `empty_board`."],
    ),
]
