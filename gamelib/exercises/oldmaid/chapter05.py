"""Chapter 5: Old Maid."""

import ast
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum
from functools import partial
from itertools import groupby
from random import Random
from typing import Any, ClassVar

from gamelib.checking import (
    Accepts,
    Catches,
    Exercise,
    Holds,
    Matches,
    Mistake,
    branches,
    complexity,
    count,
    require,
    size,
    unchanged_arguments,
)
from gamelib.exercises.oldmaid.tables import (
    RANKS,
    EmptyHandError,
    Hands,
    Seat,
    draw_table,
    first_difference,
    outcome,
    play_game,
    some_hand,
    some_table,
)
from gamelib.oldmaid import discard_pairs, draw_cards
from gamelib.running.calls import run

# Ways of getting pairs wrong: bugs for the learner's test to catch, and slips to recognise.


def loses_triples(ranks: list[int]) -> list[int]:
    return [rank for rank in ranks if ranks.count(rank) == 1]


def one_pair_a_rank(ranks: list[int]) -> list[int]:
    return [rank for rank, held in Counter(ranks).items() for _ in range(held - 2 * (held > 1))]


def loses_joker(ranks: list[int]) -> list[int]:
    return [rank for rank in discard_pairs(ranks) if rank]


def neighbours_only(ranks: list[int]) -> list[int]:
    return [rank for rank, alike in groupby(ranks) if len(list(alike)) % 2]


def keeps_triples(ranks: list[int]) -> list[int]:
    return [rank for rank in ranks if ranks.count(rank) % 2]


def in_any_order(ranks: Any) -> Any:
    return sorted(ranks) if isinstance(ranks, list) else ranks


def is_sentinel(node: ast.AST) -> bool:
    match node:
        case ast.Constant(value="Delete"):
            return True
        case ast.Assign(targets=[ast.Subscript() | ast.Tuple([ast.Subscript(), *_]), *_]):
            return is_marker(node.value)
    return False


def is_marker(value: ast.expr) -> bool:
    """Whether this is a fixed value that can be neither a rank nor a count."""
    match value:
        case ast.Constant(value=int(number)):
            return number not in RANKS
        case ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant()):
            return True
        case ast.Name(id=name):
            return name.isupper()
        case ast.Tuple(elts=parts):
            return all(map(is_marker, parts))
    return False


def wraps_an_index(node: ast.AST) -> bool:
    """Whether this is like `if i == len(seats): i = 0`."""
    match node:
        case ast.If(ast.Compare(ast.Name(tested)), [ast.Assign([ast.Name(reset)], value)]):
            return tested == reset and isinstance(value, ast.Constant | ast.UnaryOp)
    return False


def has_the_ranks(new_deck: Any) -> None:
    ranks = [card.rank if hasattr(card, "rank") else card[1] for card in new_deck()]
    require(
        all(isinstance(rank, int) for rank in ranks),
        "A card's rank is not a number. Are rank and suit swapped where you make a card?",
    )
    require(len(ranks) == len(RANKS), f"The deck has {len(ranks)} cards, not {len(RANKS)}.")
    require(sorted(ranks) == RANKS, "The deck needs four of each rank from 1 to 13, and one 0.")


def is_new_each_time(new_deck: Any) -> None:
    deck = new_deck()
    require(isinstance(deck, list), "The deck should be a list, so that it can be shuffled.")
    require(deck is not new_deck(), "Every call returns the same list. Build a new one.")


def has_named_parts(new_deck: Any) -> None:
    deck = new_deck()
    named = all(hasattr(card, "rank") and hasattr(card, "suit") for card in deck)
    require(named, "Every card needs a `.rank` and a `.suit`, the joker too.")
    plain = {(card.rank, card.suit) for card in deck if card.rank}
    suits = {suit for _, suit in plain}
    require(
        all(isinstance(suit, Enum) for suit in suits), "A suit should be a member of an `Enum`."
    )
    require(
        (len(suits), len(plain)) == (4, 52), "Each rank should come once in each of four suits."
    )


def cards_are_values(new_deck: Any) -> None:
    card = new_deck()[1]
    require(hasattr(card, "rank"), "A card needs a `.rank` first.")
    require(card in new_deck(), "Two cards with the same rank and suit should be equal.")
    with suppress(AttributeError):
        card.rank = card.rank
        require(False, "A card's rank can be assigned to. Make the class frozen.")


def round_the_table(cards: list[int], names: list[str]) -> list[tuple[str, list[int]]]:
    return [(name, cards[place :: len(names)]) for place, name in enumerate(names)]


def in_blocks(cards: list[int], names: list[str]) -> list[tuple[str, list[int]]]:
    each = len(cards) // len(names)
    return [(name, cards[at * each : (at + 1) * each]) for at, name in enumerate(names)]


def names_and_hands(deal: Any, cards: list[int], names: list[str]) -> list[tuple[str, Any]]:
    """What a deal says, in the starter's shape or in the new one."""
    return [
        (seat.name, seat.hand) if hasattr(seat, "hand") else (seat[0], seat[1:])
        for seat in deal(cards, names)
    ]


def some_deal(rng: Random) -> tuple[list[int], list[str]]:
    return some_hand(rng)[0], list("ABCDEFGH"[: rng.randint(2, 8)])


def seats_have_fields(deal: Any) -> None:
    seat = deal([5, 7], ["A", "B"])[0]
    named = hasattr(seat, "name") and hasattr(seat, "hand")
    require(named, "Each seat needs a `.name` and a `.hand`.")
    require(
        seat == deal([5, 7], ["A", "B"])[0], "Equal seats should compare equal, as dataclasses do."
    )
    try:
        seat.hand = []
    except AttributeError:
        require(False, "A seat's hand changes during a game, so a seat cannot be frozen.")


class TableHolds(Holds):
    heading: ClassVar[str] = "Your table"


def is_a_real_table(hands: Any) -> None:
    is_shaped = isinstance(hands, list) and all(isinstance(hand, list) for hand in hands)
    require(is_shaped and len(hands) == 4, "Give a list of four lists, one for each seat.")
    held = Counter(rank for hand in hands for rank in hand)
    require(held.keys() <= set(RANKS), "A card is a rank from 1 to 13, or 0 for the joker.")
    require(held.pop(0, 0) == 1, "There is exactly one joker, 0.")
    require(all(len(set(hand)) == len(hand) for hand in hands), "A pair would have been put down.")
    require(all(n % 2 == 0 for n in held.values()), "Every card but the joker has a partner.")
    require(sum(map(bool, hands)) > 1, "With only one hand left, the game is over.")


def nobody_can_draw(hands: Hands) -> None:
    for place, hand in enumerate(hands):
        after = (place + 1) % len(hands)
        require(not (hand and hands[after]), f"Player {place} can still draw from Player {after}.")


def drawn(draw_card: Any, seed: int) -> int:
    rank: int = draw_card(Seat("A", [1]), Seat("B", [0, 2, 3, 4]), Random(seed))
    return rank


def moves_one_card(draw_card: Any) -> None:
    for seed in range(60):
        mine, theirs = some_table(Random(seed), 2, 2)[0]
        drawer, giver = Seat("A", list(mine)), Seat("B", list(theirs))
        rank = draw_card(drawer, giver, Random(seed))
        scene = f"With {mine} drawing from {theirs}"
        require(rank in theirs, f"{scene}, the result is {rank!r}. Return the rank that was taken.")
        require(
            sorted([*giver.hand, rank]) == sorted(theirs),
            f"{scene} and taking {rank}, the giver is left with {giver.hand}.",
        )
        require(
            sorted(drawer.hand) == sorted(discard_pairs([*mine, rank])),
            f"{scene} and taking {rank}, the drawer is left with {drawer.hand}.",
        )


def any_card_can_go(draw_card: Any) -> None:
    taken = {drawn(draw_card, seed) for seed in range(200)}
    require(len(taken) == 4, f"In 200 draws from [0, 2, 3, 4], only {sorted(taken)} were taken.")


def luck_comes_from_rng(draw_card: Any) -> None:
    repeats = all(drawn(draw_card, seed) == drawn(draw_card, seed) for seed in range(40))
    require(repeats, "Two generators with one seed gave different cards. Use only `rng`.")


def prints_nothing(draw_card: Any) -> None:
    require(not run(drawn, draw_card, 0).printed, "It still prints. Leave that to the caller.")


def whole_games(title: str, cases: Sequence[Hands], seats: tuple[int, int] | None) -> Matches:
    def slip(message: str, **slips: Any) -> Mistake:
        return Mistake(message, like=partial(outcome, partial(play_game, **slips)))

    return Matches(
        title,
        partial(outcome, play_game),
        cases=[(hands,) for hands in cases],
        generate=partial(some_table, fewest=seats[0], most=seats[1]) if seats else None,
        count=60,
        call=outcome,
        describe=lambda hands: f"play_game with the hands {hands}",
        draw_case=draw_table,
        contrast=first_difference,
        mistakes=[
            Mistake(
                "A seat with no cards has to leave the queue.",
                when=lambda yours, _: isinstance(yours, EmptyHandError),
            ),
            slip("When a draw empties both hands, the giver goes out first.", drawer_first=True),
            slip("The giver's turn is skipped. After giving, it draws.", skips=True),
            slip("When the drawer goes out, the next seat loses its turn.", rotates_late=True),
            Mistake(
                "Someone is missing from the ranking. It lists those who are out from the start,"
                " and ends with the joker's holder.",
                when=lambda yours, expected: len(yours["ranking"]) < len(expected["ranking"]),
            ),
        ],
    )


def shares(losers: list[str], names: list[str]) -> dict[str, float]:
    return {name: losers.count(name) / len(losers) for name in names}


def some_losers(choose_names: Callable[[Random], list[str]]) -> Callable[[Random], Any]:
    def generate(rng: Random) -> tuple[list[str], list[str]]:
        names = choose_names(rng)
        return [rng.choice(names) for _ in range(rng.randint(1, 12))], names

    return generate


def rounded(result: dict[str, float]) -> dict[str, float]:
    return {name: round(share, 9) for name, share in result.items()}


SHARE_SLIPS = [
    Mistake(
        "A seat that never lost still needs its share, 0.",
        like=lambda losers, _: shares(losers, losers),
    ),
    Mistake(
        "These are counts. Divide by the number of games.",
        like=lambda losers, names: {name: losers.count(name) for name in names},
    ),
]

EXERCISES = [
    Exercise(
        "oldmaid.test_pairs",
        "Pin the pairs",
        same_as_before=[
            Accepts(
                "passes on correct code, in any order",
                [
                    discard_pairs,
                    lambda ranks: sorted(discard_pairs(ranks)),
                    lambda ranks: sorted(discard_pairs(ranks), reverse=True),
                ],
            )
        ],
        new_rules=[
            Catches("three of a kind all go", loses_triples),
            Catches("four of a kind leaves two", one_pair_a_rank),
            Catches("the joker is lost", loses_joker),
            Catches("only neighbours pair", neighbours_only),
        ],
        hints=[
            "Each slip needs a hand in which it makes a difference. One `assert` each will do.",
            "With two or more cards left, compare `sorted(...)` of the result.",
            "Try three cards of one rank, all four, a hand with a 0, and a card between a pair.",
        ],
    ),
    Exercise(
        "oldmaid.discard_pairs",
        "Discard pairs without a sentinel",
        same_as_before=[
            Matches(
                "the ranks left, in any order",
                discard_pairs,
                cases=[([],), ([0],), ([5, 5],), ([5, 5, 5],), ([5] * 4,), ([5, 7, 5],), (RANKS,)],
                generate=some_hand,
                key=in_any_order,
                draw=draw_cards,
                mistakes=[
                    Mistake(
                        "The result should be a list.",
                        when=lambda yours, _: not isinstance(yours, list | Exception | None),
                    ),
                    Mistake("Three of a kind is a pair and one card that stays.", loses_triples),
                    Mistake("Of three of a kind, only one card stays.", keeps_triples),
                    Mistake("Four of a kind is two pairs.", one_pair_a_rank),
                    Mistake("The joker is gone. Its rank, 0, counts as false.", loses_joker),
                    Mistake("A pair need not lie side by side.", neighbours_only),
                    Mistake("Pairs go altogether: a set keeps one of each.", lambda r: [*set(r)]),
                ],
            )
        ],
        design=[
            complexity(7, "Do not hunt for partners. Ask how many there are of each rank."),
            count("sentinels", is_sentinel, advice="Build the result from the cards that stay."),
        ],
        keep=[
            unchanged_arguments([([5, 7, 5],), ([9, 0, 3],), ([],)]),
            size(90, "This is longer than the starter. One rule covers every rank."),
        ],
        hints=[
            "Of one, two, three or four cards of a rank, how many are left?",
            "A rank stays, once, when its count is odd. `Counter(ranks).items()` gives each count.",
        ],
    ),
    Exercise(
        "oldmaid.new_deck",
        "Build the deck",
        same_as_before=[
            Holds("four of each rank, and a joker", has_the_ranks),
            Holds("a new list each time", is_new_each_time),
        ],
        new_rules=[
            Holds("a card has a rank and a suit", has_named_parts),
            Holds("cards are frozen values", cards_are_values),
        ],
        design=[size(110, "Let two loops make the cards: every suit with every rank.")],
        hints=[
            "Write the enum, then the dataclass with two fields, and only then the function.",
            "A `for` loop can go through an enum. The ranks are `range(1, 14)`.",
            "The joker belongs to no suit, so add it after the loops: `Card(0, None)`.",
        ],
    ),
    Exercise(
        "oldmaid.deal",
        "Take the name out of the hand",
        same_as_before=[
            Matches(
                "who gets which cards, as (name, hand)",
                round_the_table,
                cases=[([1, 2, 3], ["A", "B"]), ([1, 2, 3, 4], ["A", "B"]), ([], ["A", "B"])],
                generate=some_deal,
                count=100,
                call=names_and_hands,
                mistakes=[
                    Mistake("Cards go round one at a time, not in blocks.", in_blocks),
                    Mistake(
                        "Every seat has the whole deck. Do they share one list?",
                        lambda cards, names: [(name, cards) for name in names],
                    ),
                ],
            )
        ],
        new_rules=[Holds("a seat has a name and a hand", seats_have_fields)],
        design=[branches(0, "A slice with a step, or `%`, goes round the table without an `if`.")],
        keep=[unchanged_arguments([([1, 2, 3], ["A", "B"])])],
        hints=[
            "With three players, the second gets the cards at 1, 4, 7 and so on.",
            "That is a slice from the seat's number, with the number of seats as its step.",
        ],
    ),
    Exercise(
        "oldmaid.stuck",
        "Find the game that never ends",
        same_as_before=[TableHolds("it could really arise", is_a_real_table)],
        new_rules=[TableHolds("the original never gets any further", nobody_can_draw)],
        hints=[
            "Which players are still waiting in the output above, and who sits after each of them?",
            "The original draws only from the very next seat. What if that one is always empty?",
        ],
    ),
    Exercise(
        "oldmaid.draw_card",
        "One draw, with no hidden inputs or outputs",
        same_as_before=[
            Holds("one card moves, and a pair goes", moves_one_card),
            Holds("any card can be taken", any_card_can_go),
        ],
        new_rules=[
            Holds("the luck comes from `rng`", luck_comes_from_rng),
            Holds("nothing is printed", prints_nothing),
        ],
        design=[complexity(3, "`without_pairs` already knows how to put pairs down.")],
        builds_on=["oldmaid.discard_pairs"],
        hints=[
            "`rng` has the same functions as the `random` module.",
            "`without_pairs` returns a new list. Assign it to `drawer.hand`.",
        ],
    ),
    Exercise(
        "oldmaid.play_game",
        "Go round the table",
        same_as_before=[whole_games("games for two", [[[5], [5, 0]], [[], [0]]], (2, 2))],
        new_rules=[
            whole_games("empty seats are skipped", [[[1], [], [0, 2], [1, 2]]], None),
            whole_games("the turn always goes forwards", [[[1], [0, 2], [1, 2]]], None),
            whole_games("tables of three to eight", [[[5], [5], [0]]], (3, 8)),
        ],
        design=[
            complexity(15, "Keep only seats with cards in the queue, and the special cases go."),
            count("resets of an index", wraps_an_index, advice="A queue has no end to fall off."),
        ],
        hints=[
            "Queue up the seats that have cards. The drawer and the giver are the first two.",
            "After the draw, rotate the queue by one. Only then remove whoever has no cards.",
            "Look at the giver before the drawer. Stop when the queue holds a single seat.",
        ],
    ),
    Exercise(
        "oldmaid.losing_shares",
        "Count the losers",
        same_as_before=[
            Matches(
                "four players called A to D",
                shares,
                cases=[(["A"], list("ABCD"))],
                generate=some_losers(lambda _: list("ABCD")),
                key=rounded,
                mistakes=SHARE_SLIPS,
            )
        ],
        new_rules=[
            Matches(
                "any players",
                shares,
                cases=[(["E"], list("ABCDE")), (["me", "you", "me"], ["you", "me"])],
                generate=some_losers(lambda rng: list("PQRSTUVW"[: rng.randint(2, 8)])),
                key=rounded,
                mistakes=SHARE_SLIPS,
            )
        ],
        design=[branches(1, "Let the name be the key, so that no branch has to recognise it.")],
        keep=[unchanged_arguments([(["B", "A"], list("ABCD"))])],
        hints=[
            "You have met a tool in this chapter that counts things.",
            "Go through `names`, not through the counts, so that nobody is left out.",
        ],
    ),
]
