"""Chapter 7: Reversi's players."""

import ast
from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import Any

from gamelib.checking import (
    Catches,
    Equals,
    Exercise,
    Holds,
    Matches,
    Measures,
    Mistake,
    branches,
    count,
    require,
    type_tests,
)
from gamelib.core import Human, Match, Outcome, Player
from gamelib.exercises.reversi import turns
from gamelib.exercises.reversi.positions import board_of, in_words
from gamelib.originals import reversi_halfway as halfway
from gamelib.reversi import BLACK, PLAYERS, WHITE, PriorityPlayer, Square, State, diagram
from gamelib.reversi.board import NAMES, Grid
from gamelib.reversi.players import CORNERS, Priority, prize_corners, shun_corners
from gamelib.running.calls import run

GAMES = 50
OPENING = State()
POSITIONS = [
    (State(board_of(*rows)),)
    for rows in (
        ["-OX"],
        ["-OX", "", "", "-OOOX-OX"],
        ["-OOX", "", "--OX", "", "", "", "--OOOX", "-----XO-"],
        ["", "--OX", "", "--OOX-OX", "", "XO"],
        ["", "", "", "---OX", "---XO"],
    )
]


def _favourites(priority: Priority, state: State) -> list[str]:
    best = max(priority(state, square) for square in state.actions())
    return sorted(str(square) for square in state.actions() if priority(state, square) == best)


def _choices(player: Player, state: State) -> list[str]:
    """Every square that the player picks, given many chances."""
    player.rng.seed(0)
    return sorted({str(Square(*player.select(state))) for _ in range(80)})


def _plays_like(name: str, priority: Priority, find: Callable[[Any], Player]) -> Matches:
    return Matches(
        f"the squares that {name} picks",
        partial(_favourites, priority),
        cases=POSITIONS,
        call=lambda answer, state: _choices(find(answer), state),
        describe=lambda state: f"what {name} picks over many tries, on {in_words(state.board)}",
        draw_case=lambda state: diagram(state.board, state.hints, cell=24),
        mistakes=[
            Mistake(
                "Ties should be broken at random, with `self.rng`.",
                when=lambda yours, expected: len(yours) == 1 and set(yours) < set(expected),
            )
        ],
    )


def _compares_text(node: ast.AST) -> bool:
    parts = ast.walk(node) if isinstance(node, ast.Compare | ast.MatchValue) else ()
    return any(isinstance(part, ast.Constant) and isinstance(part.value, str) for part in parts)


def _leftmost(state: State, square: Square) -> int:
    """Far below 0, and in need of the state, to catch a `select` that assumes otherwise."""
    return -10 * square.column - state.hints[square] - 10**9


def _follows_leftmost(player: Player) -> bool:
    try:
        return all(_choices(player, *case) == _favourites(_leftmost, *case) for case in POSITIONS)
    except IndexError:  # No square beat the priority that the search began with.
        return False


PREDICT_OVERRIDE = Exercise(
    "reversi.override",
    "Predict which method runs",
    new_rules=[
        Equals(
            "what the puppy says",
            "woof woof?",
            key=lambda said: said.strip().lower(),
            mistakes=[
                ("... ...?", "`self` is the puppy, even inside a method that `Animal` wrote."),
                (
                    "woof? woof?",
                    "The question mark is added once, after `super().greet()` returns.",
                ),
                ("woof?", "`super().greet()` runs `Animal.greet`. How many sounds does that make?"),
                ("woof woof", "`Puppy` overrides `greet`, and adds something."),
            ],
            otherwise="Not that. Follow it a call at a time, starting from `Puppy.greet`.",
        )
    ],
    hints=[
        "Each `self.something` is looked up afresh, starting from the object's own class.",
        "`Puppy` has no `sound`. Where does Python look next?",
    ],
)


def _is_abstract(levels: tuple[Any, Any, Any]) -> None:
    computer, easy, hard = levels
    require(
        set(getattr(computer, "__abstractmethods__", ())) == {"priority"},
        "`Computer` should have one abstract method, `priority`.",
    )
    for level in easy, hard:
        require(issubclass(level, computer), f"`{level.__name__}` should inherit from `Computer`.")
        require(level.select is computer.select, f"`{level.__name__}` should inherit `select`.")


def _repeats_with_a_seed(levels: tuple[Any, Any, Any]) -> None:
    def picks(player: Player) -> list[Square]:
        player.rng.seed(0)
        return [player.select(OPENING) for _ in range(20)]

    for level in levels[1:]:
        require(picks(level()) == picks(level()), "One seed gave two games. Use only `self.rng`.")


def _takes_a_new_level(levels: tuple[Any, Any, Any]) -> None:
    methods = {"priority": lambda _, view, square: _leftmost(view, square)}
    require(
        _follows_leftmost(type("Leftmost", levels[:1], methods)()),
        "A new subclass did not play the square of highest `priority`. Priorities may be negative,"
        ' and as low as you like: use `max`, or start from `float("-inf")`.',
    )


LEVELS = Exercise(
    "reversi.levels",
    "Replace the branch on level",
    same_as_before=[
        _plays_like("Easy", shun_corners, lambda levels: levels[1]()),
        _plays_like("Hard", prize_corners, lambda levels: levels[2]()),
        Holds("a seeded game can be repeated", _repeats_with_a_seed),
    ],
    new_rules=[
        Holds("`Computer` is abstract, and does the choosing", _is_abstract),
        Holds("a new level needs only `priority`", _takes_a_new_level),
    ],
    design=[count("tests of level", _compares_text, 0, "Let the subclass answer, and do not ask.")],
    keep=[type_tests(0, "Asking for the class is the same branch in other words.")],
    hints=[
        "Which numbers would make the hard branch play like Easy?",
        "Keep the hard branch as `select`, with `self.priority(view, square)` for the table."
        ' Start `best_priority` at `float("-inf")`, which is below every number.',
        "`Easy.priority` is 0 for a corner and 1 for any other square.",
    ],
)

TEST_PASSING = Exercise(
    "reversi.test_passing",
    "Catch the double move",
    same_as_before=[turns.AcceptsTheLoop("passes on a correct game loop", [turns.play_game])],
    new_rules=[
        Catches(
            "the author's loop",
            halfway.play_game,
            "You need a pass, and then a move that gives the side that passed something to play.",
        ),
        Catches(
            "the game ends at the first pass",
            partial(turns.play_game, patient=False),
            "Check which moves were made after the pass.",
        ),
        Catches(
            "the double move, but only when White passes",
            partial(turns.play_game, cheated=WHITE),
            "In none of your games does White pass and then get a move.",
        ),
    ],
    hints=[
        "On the board from the report, what can Black do once White has played c1?",
        "For White's pass, swap the colours in that row. But Black starts, so give Black one move"
        " to make somewhere else first.",
        'Put the swapped row in row 3, and `"-OX"` in row 1.',
    ],
    may_use=[halfway.Player, halfway.legal_moves, halfway.square_name],
)

_whole_games = partial(
    Matches,
    expected=partial(turns.transcript, turns.play_game),
    call=lambda answer, board: turns.transcript(answer[1], board),
    describe=lambda board: f"the moves chosen, and the discs left, on {in_words(board)}",
    draw_case=partial(diagram, cell=24),
    mistakes=[
        Mistake(
            "After a pass, the other side moved twice.",
            like=partial(turns.transcript, halfway.play_game),
        ),
        Mistake(
            "One pass does not end the game.",
            like=partial(turns.transcript, partial(turns.play_game, patient=False)),
        ),
        Mistake(
            "A player was asked twice for one move. A person would have to type it twice.",
            when=lambda yours, _: len(set(yours[0])) < len(yours[0]),
        ),
        Mistake(
            "The game ended too soon: one side could still move.",
            when=lambda yours, expected: yours[0] == expected[0][:-1][: len(yours[0])],
        ),
    ],
)


def _only_asks(answer: tuple[Any, Any]) -> None:
    board = board_of("-OX")
    square = answer[0](turns.Recorder([]), board, BLACK)
    require(square == (0, 0), "`next_move` should return the square that the player chose.")
    require((board == board_of("-OX")).all(), "`next_move` changed the board.")


def _passes_with_none(answer: tuple[Any, Any]) -> None:
    square = answer[0](turns.Recorder([]), board_of("XO"), WHITE)
    require(square is None, "With no legal move, `next_move` should return `None`.")


CURE = Exercise(
    "reversi.turns",
    "Separate the question from the command",
    same_as_before=[
        _whole_games("games without a pass", cases=[(board,) for board in turns.PLAIN]),
        Holds("`None` means no move", _passes_with_none),
    ],
    new_rules=[_whole_games("games with passes", cases=[(board,) for board in turns.PASSING])],
    design=[Holds("asking leaves the board alone", _only_asks)],
    hints=[
        "Move the call of `put` from `next_move` to `play_game`.",
        "To learn whether the other side can move, do not ask its player. Ask `legal_moves`.",
        "The game goes on while either side has a legal move. A pass is a turn with no `put`.",
    ],
    may_use=[halfway.legal_moves, halfway.put, halfway.flips],
)


def _read_square(typed: str, board: Grid, colour: int) -> tuple[int, int] | None:
    square = halfway.SQUARES.get(typed.strip().lower())
    return square if square in halfway.legal_moves(board, colour) else None


AFTER_D3_C3 = State().apply(Square.parse("d3")).apply(Square.parse("c3")).board.copy()
TAKEN = [name for name, square in halfway.SQUARES.items() if AFTER_D3_C3[square]]
FREE = [name for name in halfway.SQUARES if name not in TAKEN]

_typing = partial(
    Matches,
    expected=_read_square,
    describe=lambda typed, _, colour: f"read_square({typed!r}, board, {NAMES[colour].upper()})",
    draw_case=lambda _, board, __: diagram(board, cell=24),
    mistakes=[
        Mistake("That text is not a square.", when=lambda yours, _: isinstance(yours, Exception)),
        Mistake("That move is legal.", when=lambda yours, _: yours is None),
        Mistake("That move is not legal.", when=lambda _, expected: expected is None),
    ],
)


def _judges_a_square(node: ast.AST) -> bool:
    looks = isinstance(node, ast.Subscript) and ast.unparse(node.value) == "board"
    return looks or "flips" in (getattr(node, "id", ""), getattr(node, "attr", ""))


READ_SQUARE = Exercise(
    "reversi.read_square",
    "One rule for everyone",
    same_as_before=[
        _typing(
            "empty squares, and nonsense",
            cases=[
                (typed, AFTER_D3_C3, colour)
                for typed in [*FREE, " C4 ", "", "z9", "pass"]
                for colour in (BLACK, WHITE)
            ],
        )
    ],
    new_rules=[
        _typing(
            "occupied squares are refused",
            cases=[(typed, AFTER_D3_C3, colour) for typed in TAKEN for colour in (BLACK, WHITE)],
        )
    ],
    design=[
        count(
            "tests of its own",
            _judges_a_square,
            0,
            "That is a second copy of the rule. Ask the function that the computer asks.",
        )
    ],
    hints=[
        "Which function do the computer players trust to say what is legal?",
        "`square in legal_moves(board, colour)` is the whole rule.",
    ],
    may_use=[halfway.legal_moves, halfway.flips],
)

STYLES: dict[str, Priority] = {
    "greedy": lambda state, square: state.hints[square],
    "modest": lambda state, square: -state.hints[square],
    "greedy for corners": lambda state, square: state.hints[square] + 100 * (square in CORNERS),
    "modest but for corners": lambda state, square: 100 * (square in CORNERS) - state.hints[square],
}


def _member(name: str, cast: list[Player]) -> Player:
    named = {player.name: player for player in cast}
    if name not in named:
        raise LookupError(f"nobody in the cast has the name {name!r}")
    return named[name]


def _needs_no_class(cast: list[Player]) -> None:
    built = run(type(cast[0]), "leftmost", _leftmost)
    require(built.error is None, "The players' class should take a name and a function.")
    require(built.value.name == "leftmost", "A player should keep the name that it is given.")
    require(_follows_leftmost(built.value), "A player should follow the function that it is given.")


def _reads_corners(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == "CORNERS" and isinstance(node.ctx, ast.Load)


CAST = Exercise(
    "reversi.cast",
    "One class, many strategies",
    same_as_before=[_plays_like(name, how, partial(_member, name)) for name, how in STYLES.items()],
    new_rules=[Holds("a new player needs only a name and a function", _needs_no_class)],
    design=[
        Measures(
            "classes of player",
            lambda cast: len(set(map(type, cast))),
            at_most=1,
            advice="What differs between them can be a function that one class holds.",
        ),
        count(
            "copies of the corner bonus", _reads_corners, 1, "Add it to any strategy, in one place."
        ),
    ],
    keep=[
        count("tests of name", _compares_text, 0, "A branch on the name is the old ladder again.")
    ],
    hints=[
        "Each `priority` method can be a plain function of `(view, square)`.",
        "Write one subclass of `Base`. Its `__init__` stores the name and the function, and its"
        " `priority` method calls that function.",
        "Store the function under a name other than `priority`: the abstract method still needs a"
        " method to override it.",
        "For the bonus, copy the shape of `politely`: take a strategy, and return a new one.",
    ],
    builds_on=["reversi.levels"],
)

Registry = Mapping[str, Callable[[], Player]]
USUAL: Registry = {"human": Human, "easy": PLAYERS["easy"], "hard": PLAYERS["hard"]}
UNUSUAL: Registry = {name: partial(PriorityPlayer, name, _leftmost) for name in ("owl", "fox")}


def _menu(answer: Any, registry: Registry, *typed: str) -> tuple[Any, list[str]]:
    """The player that the menu returns, and the questions that it asked on the way."""
    prompts: list[str] = []

    def ask(prompt: str = "") -> str:
        require(len(prompts) < len(typed), f"After {typed[-1]!r} was typed, the menu asked again.")
        prompts.append(prompt)
        return typed[len(prompts) - 1]

    player = answer(dict(registry), ask)
    require(hasattr(player, "select"), "The menu should return a player.")
    require(not isinstance(player, type), "That is the class. Call it to make a player.")
    return player, prompts


def _seats(registry: Registry, stranger: str, answer: Any) -> None:
    for name in registry:
        player, prompts = _menu(answer, registry, stranger, "", f" {name.upper()} ")
        require(len(prompts) == 3, f"{stranger!r} is not in the registry, so ask again.")
        require(player.name.lower() == name, f"Typing {name!r} gave {player.name!r}.")


def _lists_the_names(answer: Any) -> None:
    _, [prompt] = _menu(answer, {**UNUSUAL, "human": Human}, "human")
    require("owl" in prompt and "fox" in prompt, f"The prompt {prompt!r} leaves out owl or fox.")
    require(repr(Human) not in prompt, "The prompt shows the factories too. List only the names.")
    require("easy" not in prompt, "The prompt offers a player that is not in the registry.")


MENU = Exercise(
    "reversi.ask_player",
    "A menu that never changes",
    same_as_before=[Holds("human, easy and hard", partial(_seats, USUAL, "expert"))],
    new_rules=[
        Holds("whoever is in the registry, and nobody else", partial(_seats, UNUSUAL, "easy")),
        Holds("the prompt lists the registry", _lists_the_names),
    ],
    design=[branches(2, "Look the name up.")],
    hints=[
        "`name in registry` replaces every comparison.",
        '`", ".join(registry)` lists the names, and `registry[name]()` makes a player.',
    ],
    builds_on=["reversi.levels"],
)


def _wins_against_hard(priority: Priority) -> int:
    mine, hard, luck = PriorityPlayer("mine", priority), PLAYERS["hard"](), Random(7)
    lineups = [(mine, hard), (hard, mine)] * (GAMES // 2)
    ends = [Match(State(), pair, seed=luck.getrandbits(32)).advance() for pair in lineups]
    return sum(end.outcome(game % 2) is Outcome.WIN for game, end in enumerate(ends))


CHALLENGER = Exercise(
    "reversi.challenger",
    "Beat Hard",
    new_rules=[
        Measures(
            f"wins in {GAMES} games against Hard",
            _wins_against_hard,
            at_least=33,
            advice="Watch a game, as the exercise shows. How did Hard get its corners?",
        )
    ],
    hints=[
        "Flipping many discs early is worth little. Start from `HARD[square.row][square.column]`.",
        "Three squares touch each corner. Hard fears one of them, and goes on fearing it after the"
        " corner has been taken.",
        "Find the nearest corner. While `view.board[corner]` is empty, rate all three of its"
        " neighbours below everything else.",
    ],
    seconds=60,
)

EXERCISES = [PREDICT_OVERRIDE, LEVELS, TEST_PASSING, CURE, READ_SQUARE, CAST, MENU, CHALLENGER]
