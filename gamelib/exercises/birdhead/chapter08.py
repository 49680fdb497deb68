"""Chapter 8: BirdHead's actions become values."""

import ast
from collections.abc import Callable
from random import Random
from typing import Any

from gamelib.birdhead import Discard, Play, discard, draw_cards, legal_actions, play
from gamelib.birdhead.cards import DECK, Cards, spell
from gamelib.checking import (
    Accepts,
    Catches,
    Equals,
    Exercise,
    Holds,
    Matches,
    Mistake,
    complexity,
    count,
    nesting,
    repeats,
    require,
    size,
    unchanged_arguments,
)
from gamelib.core import Picture, beside
from gamelib.originals import birdhead as original
from gamelib.running.calls import run

Loose = list[Any]
"""An action as the original has it: a kind and a list of cards."""
Types = tuple[Any, Any]

KINDS = ("play", "discard")


def _cards(rng: Random) -> list[int]:
    return [rng.randint(8, 10) for _ in range(rng.randint(1, 3))]


def _two_actions(rng: Random) -> tuple[Loose, Loose]:
    cards = _cards(rng)
    others = rng.choice([cards[::-1], _cards(rng)])
    return [rng.choice(KINDS), cards], [rng.choice(KINDS), others]


def _compared_by(key: Callable[[Loose], object]) -> Callable[[Loose, Loose], bool]:
    return lambda a, b: key(a) == key(b)


_same = _compared_by(lambda action: (action[0], sorted(action[1])))
_ignores_kind = _compared_by(lambda action: sorted(action[1]))
_ignores_copies = _compared_by(lambda action: (action[0], set(action[1])))
_adds_up = _compared_by(lambda action: (action[0], sum(action[1])))
_minds_order = _compared_by(lambda action: action)


def _stops_at_the_shorter(a: Loose, b: Loose) -> bool:
    pairs = zip(sorted(a[1]), sorted(b[1]), strict=False)
    return a[0] == b[0] and all(mine == theirs for mine, theirs in pairs)


TEST_SAME_ACTION = Exercise(
    "birdhead.test_same_action",
    "Test the comparison",
    same_as_before=[Accepts("correct comparisons pass", [original.same_action, _same])],
    new_rules=[
        Catches("a Play equals a Discard", _ignores_kind),
        Catches("order matters", _minds_order),
        Catches("extra cards are overlooked", _stops_at_the_shorter),
        Catches("a repeated card counts once", _ignores_copies),
        Catches(
            "Discards are never the same",
            lambda a, b: a[0] == "play" and _same(a, b),
            "The ladder has two halves. Does any assertion pass through the second?",
        ),
    ],
    hints=[
        "`assert not same(a, b)` says that two actions must differ.",
        "Change one thing at a time: the kind, the order, the length, the number of copies.",
        "To test the length, compare an action with the same one with a higher card added.",
    ],
)


def _predicts(name: str, value: object, slip: object, why: str) -> Equals:
    return Equals(f"`{name}`", value, key=lambda answer: answer[name], mistakes=[(slip, why)])


SORT_OR_SORTED = Exercise(
    "birdhead.sort_or_sorted",
    "Predict `sort` and `sorted`",
    new_rules=[
        _predicts("first", [3, 9], [9, 3], "The method works on the list that it is called on."),
        _predicts("a", None, [3, 9], "A command does its work in place, and hands nothing back."),
        _predicts("second", [9, 3], [3, 9], "The function only reads its argument."),
        _predicts("b", [3, 9], None, "The function is the question, so it has an answer."),
    ],
    hints=[
        "Think of `append`, another list method. What does it change, and what does it return?",
        "A call that has nothing to return gives `None`.",
    ],
)

SAME_ACTION = Exercise(
    "birdhead.same_action",
    "Compare without touching",
    same_as_before=[
        Matches(
            "any two actions",
            _same,
            cases=[
                (["play", [8]], ["play", [9]]),
                (["play", [8, 8, 9]], ["play", [8, 9, 9]]),
                (["play", [2]], ["discard", [2]]),
                (["play", [8, 10]], ["play", [9, 9]]),
                (["play", [2, 6]], ["play", [3, 4]]),
                (["play", [2, 5, 11]], ["play", [2, 6, 11]]),
            ],
            generate=_two_actions,
            mistakes=[
                Mistake("A Play is never the same as a Discard.", like=_ignores_kind),
                Mistake("The order of the cards must not matter.", like=_minds_order),
                Mistake("A set forgets how often a card appears.", like=_ignores_copies),
                Mistake("Different cards can have the same total.", like=_adds_up),
                Mistake(
                    "These cards differ. Beware: `sort()` returns None, and None equals None.",
                    like=lambda a, b: a[0] == b[0],
                ),
            ],
        )
    ],
    new_rules=[unchanged_arguments([([kind, [10, 9]], [kind, [11, 9]]) for kind in KINDS])],
    design=[complexity(4, "`==` already compares two lists, length and all."), size(55)],
    hints=[
        "The two halves differ in one word. What single test covers both?",
        "Two sorted lists are equal when they hold the same cards. `==` needs no loop.",
        "Use the way of sorting that gives a new list.",
    ],
)


def _compare_by_content(types: Types) -> None:
    for kind, name in zip(types, ("Play", "Discard"), strict=True):
        require(kind((8, 9)).cards == (8, 9), f"`{name}((8, 9)).cards` should be `(8, 9)`.")
        require(kind((8, 9)) == kind((8, 9)), f"Two {name}s of the same cards should be equal.")
        require(kind((8, 9)) != kind((8, 8)), f"{name}s of different cards should differ.")
        shown = f"{name}(cards=(8,))"
        require(repr(kind((8,))) == shown, f"`{kind((8,))!r}` should show as `{shown}`.")
    require(types[0]((8,)) != types[1]((8,)), "A Play should never equal a Discard.")


def _stand_side_by_side(types: Types) -> None:
    for one, other in types, types[::-1]:
        fault = f"Every {one.__name__} counts as a {other.__name__} for `isinstance`."
        advice = "Neither may inherit from the other, though they may share a base class."
        require(not isinstance(one((8,)), other), f"{fault} {advice}")


def _go_into_sets(types: Types) -> None:
    actions = [kind(cards) for kind in types for cards in ((8, 8), (8, 8), (9,))]
    distinct = run(set, actions)
    require(distinct.error is None, "An action cannot be hashed. What earns a dataclass its hash?")
    require(len(distinct.value) == 4, "In a set, equal actions should count once.")


def _stay_as_built(types: Types) -> None:
    for kind in types:
        changing = run(setattr, kind((8,)), "cards", (9,))
        require(changing.error, f"The cards of a {kind.__name__} can still be assigned to.")


BY_CONTENT = Holds("actions compare and show by content", _compare_by_content)
APART = Holds("neither is a kind of the other", _stand_side_by_side)
HASHABLE = Holds("actions can go into a set", _go_into_sets)
FROZEN = Holds("`cards` cannot be assigned to", _stay_as_built)

ACTION_TYPES = Exercise(
    "birdhead.action_types",
    "Let Python write it",
    same_as_before=[BY_CONTENT, APART],
    new_rules=[HASHABLE, FROZEN],
    design=[size(35, "A dataclass writes `__init__`, `__eq__` and `__repr__` from its fields.")],
    hints=[
        "Look at `Domino`. How many methods did it need?",
        "Each class needs a decorator and one annotated field, and nothing else.",
    ],
)


def _refuses(*bad: object, errors: tuple[type, ...] = (ValueError,)) -> Callable[[Types], None]:
    def probe(types: Types) -> None:
        for kind, cards in ((kind, cards) for kind in types for cards in bad):
            error, call = run(kind, cards).error, f"`{kind.__name__}({cards})`"
            require(error, f"{call} can still be built.")
            require(isinstance(error, errors), f"{call} should raise ValueError, not {error!r}.")

    return probe


def _accept_good_cards(types: Types) -> None:
    for kind in types:
        for cards in (2,), (8, 8), (9, 10), (2, 2, 11), (5, 5, 5):
            error = run(kind, cards).error
            require(not error, f"`{kind.__name__}({cards})` is fine, but raised {error!r}.")


STRICT_TYPES = Exercise(
    "birdhead.strict_types",
    "Refuse bad cards",
    same_as_before=[
        Holds("good cards are accepted", _accept_good_cards),
        BY_CONTENT,
        APART,
        HASHABLE,
        FROZEN,
    ],
    new_rules=[
        Holds("unsorted cards are refused", _refuses((10, 9), (2, 4, 3), (3, 2, 4))),
        Holds("a list is refused", _refuses([8, 9], errors=(ValueError, TypeError))),
        Holds("there are one to three cards", _refuses((), (4, 4, 4, 4))),
    ],
    keep=[repeats(0, "Put the guard in a base class, or in a function that both call.")],
    hints=[
        "`sorted` always gives a list, and a list never equals a tuple.",
        "Cards are a sorted tuple exactly when sorting them into a tuple changes nothing.",
        "Give a base class the field and the hook, and let both actions inherit from it.",
    ],
    builds_on=["birdhead.action_types"],
)


def _build(factories: Types, kind: str, *arguments: object) -> str:
    return repr(factories[KINDS.index(kind)](*arguments))


def _as_typed(kind: str, *arguments: object) -> str:
    return f"{kind}({', '.join(map(repr, arguments))})"


def _factory_rule(
    title: str, wrap: Callable[[list[int]], tuple[object, ...]], *cases: tuple[object, ...]
) -> Matches:
    return Matches(
        title,
        call=_build,
        describe=_as_typed,
        cases=cases,
        generate=lambda rng: (rng.choice(KINDS), *wrap(_cards(rng))),
        count=60,
        mistakes=[
            Mistake(
                "Build the `Play` and `Discard` of exercise 5, which refuse this. "
                "The library's, such as `birdhead.Play`, take any number of cards.",
                when=lambda yours, expected: expected is None and isinstance(yours, str),
            )
        ],
    )


def _leave_the_list_alone(factories: Types) -> None:
    for kind, factory in zip(KINDS, factories, strict=True):
        factory(cards := [10, 9])
        require(cards == [10, 9], f"`{kind}([10, 9])` changed the caller's list to `{cards}`.")


FACTORIES = Exercise(
    "birdhead.factories",
    "One rule, said once",
    same_as_before=[
        _factory_rule("loose numbers", tuple),
        _factory_rule("one list", lambda cards: (cards,), ("play", [4, 4, 4, 4])),
    ],
    new_rules=[
        _factory_rule("one tuple", lambda cards: (tuple(cards),)),
        Holds("the caller's list is unchanged", _leave_the_list_alone),
    ],
    design=[
        complexity(4, "With a star there is one question left: loose numbers, or a collection?"),
        repeats(
            0,
            "Say it once: in a helper that both factories call, with one test for both "
            "collections, `isinstance(thing, list | tuple)`.",
            smallest=15,
        ),
    ],
    hints=[
        "`def play(*cards)` replaces `a`, `b` and `c`, and three of the four branches.",
        "Look at what `gather` returned. Its first item is either a card or all of the cards.",
        "Write one helper from the gathered arguments to a sorted tuple, and call it from both.",
    ],
    builds_on=["birdhead.action_types", "birdhead.strict_types"],
    may_use=[Play, Discard],
)


def _announce(action: object) -> str:
    match action:
        case Discard(cards):
            return f"throws away {spell(cards)}"
        case Play(cards) if len(set(cards)) > 1:
            return f"a mixed {spell(cards)}"
        case Play(cards):
            return ("a single {}", "a pair of {}s", "three {}s")[len(cards) - 1].format(cards[0])
    raise TypeError


def _picks_by_position(node: ast.AST) -> bool:
    return isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant)


ANNOUNCE = Exercise(
    "birdhead.announce",
    "Announce an action",
    same_as_before=[
        Matches(
            "every kind of action",
            _announce,
            cases=[(play(8, 8, 9),), (play(8, 9, 9),), (play(2, 2, 2),), (discard(2, 2),)],
            generate=lambda rng: (rng.choice([play, discard])(_cards(rng)),),
            mistakes=[
                Mistake(
                    "No case fitted, or one of them went wrong. Does every pattern say "
                    "`birdhead.Play` or `birdhead.Discard`? Plain `Play` is another class.",
                    when=lambda yours, _: isinstance(yours, TypeError),
                ),
                Mistake(
                    "A general case is catching this first. Put the special cases above it.",
                    when=lambda yours, expected: "mixed" in yours and "mixed" not in expected,
                ),
                Mistake(
                    "These cards are not all equal. Does a guard say that they must be?",
                    when=lambda yours, expected: "mixed" in expected and "mixed" not in yours,
                ),
            ],
        )
    ],
    new_rules=[Matches("anything else raises `TypeError`", _announce, cases=[(None,), ("play",)])],
    design=[
        nesting(1, "Give each thing that it can say one `case`, all at the same level."),
        count("cards picked by position", _picks_by_position, 3, "A pattern can name the cards."),
    ],
    hints=[
        "It can say five things, so start with five cases, and a sixth for everything else.",
        "`case birdhead.Play([card]):` fits a Play of exactly one card, and names that card.",
        "A pair and three of a kind each need a guard. Any Play that gets past them is mixed.",
    ],
    builds_on=["birdhead.action_types", "birdhead.strict_types"],
    may_use=[Play, Discard],
)


def _hand_and_table(rng: Random) -> tuple[Cards, Cards]:
    led = rng.randint(1, 3)
    cards = rng.sample(DECK, 2 * led + rng.randint(1, 4))
    return tuple(sorted(cards[led:])), tuple(sorted(cards[:led]))


def _draw_hand_and_table(hand: Cards, to_beat: Cards) -> Picture:
    return beside(draw_cards(hand), draw_cards(to_beat), captions=("hand", "to beat"))


CHOICES = Exercise(
    "birdhead.choices",
    "List a follower's choices",
    same_as_before=[
        Matches(
            "each legal action, once",
            legal_actions,
            cases=[((2, 9, 9), (8,)), ((8, 9), (8,)), ((2, 7, 11), (8, 8))],
            generate=_hand_and_table,
            key=lambda actions: sorted(map(repr, actions)),
            draw_case=_draw_hand_and_table,
            mistakes=[
                Mistake(
                    "The same action is listed more than once.",
                    when=lambda yours, _: len(set(yours)) < len(yours),
                ),
                Mistake(
                    "When the weakest cards beat the table, there is no Discard.",
                    when=lambda yours, expected: set(yours) > set(expected),
                ),
                Mistake(
                    "A follower may discard even when it could play.",
                    when=lambda yours, expected: set(yours) == set(expected[:-1]),
                ),
            ],
        )
    ],
    design=[
        complexity(9, "A set drops repeats by itself. The second loop can go."),
        count(
            "looks inside an action",
            lambda node: isinstance(node, ast.Attribute) and node.attr == "cards",
            advice="Actions know how to compare themselves.",
        ),
    ],
    hints=[
        "Everything from `actions = []` down does one thing. Which built-in type does the same?",
        "Collect the actions in a set from the start, with `add` or a comprehension in braces.",
    ],
    may_use=[Play, Discard, play, discard],
)

EXERCISES = [
    TEST_SAME_ACTION,
    SORT_OR_SORTED,
    SAME_ACTION,
    ACTION_TYPES,
    STRICT_TYPES,
    FACTORIES,
    ANNOUNCE,
    CHOICES,
]
