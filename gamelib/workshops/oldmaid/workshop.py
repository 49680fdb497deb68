"""The phases and stages of the Old Maid workshop."""

from dataclasses import replace
from pathlib import Path

from gamelib.workshops import Phase, Stage, Workshop, targets
from gamelib.workshops.oldmaid.hands import draw
from gamelib.workshops.oldmaid.targets import (
    numbered_parts,
    patched_indexes,
    sentinels,
    typed_values,
)

HERE = Path(__file__).parent

ONE_COPY = replace(
    targets.repeats(0, smallest=35),
    refactoring="Replace Inline Code with Function Call",
    chapter=None,
    advice=(
        "An earlier block has the same shape as this one. If that block is a function's whole job,"
        " call the function here. If not, use Extract Function on it first."
    ),
)

PAIRS = Stage(
    "pairs",
    "Pairs are found in one place, with no sentinel",
    [ONE_COPY, sentinels()],
    hints=[
        "If the search for pairs is still written twice, get down to one copy first. Once there is"
        " one, that is the only place to rewrite.",
        "The cards that stay keep their order, and of three of a kind the last stays. Go through"
        " the cards once: each either removes its partner from those kept so far, or joins them.",
        "Keep a dict from rank to card. If a card's rank is in it, delete that entry; if not, add"
        " the card. The dict's values are the new hand, in the right order.",
    ],
)
TURNS = Stage(
    "turns",
    "No index has to be patched",
    [patched_indexes()],
    hints=[
        "Keep the bug. Every seat has its turn in order, and only ever looks at the very next"
        " seat, even if that one is empty.",
        "If you still delete a player from the list, you can stop: with four players, it makes no"
        " difference to what is printed. With everyone seated, the list never changes length.",
        "Among `n` seats, the one after `i` is `(i + 1) % n`. In the deal, seat `i` gets"
        " `cards[i::n]`.",
    ],
)
DECK = Stage(
    "deck",
    "The deck is built, not typed",
    [typed_values(40)],
    hints=[
        "The same shuffle of another order is another deal. Keep the order: spades, hearts,"
        " diamonds and clubs, each from ace to king, and then the joker.",
        "A card prints as its suit's letter and then its rank. Use a comprehension with two `for`"
        " parts, the suits first, and add the joker at the end.",
    ],
)
PARTS = Stage(
    "parts",
    "Cards and players have parts with names",
    [numbered_parts(4)],
    hints=[
        "A card is a label and a rank, and a player is a name and a hand. If neither has a class"
        " yet, start with the card, which is the smaller job.",
        "If a player is still a list, first move the lines that know about index 0 into a few"
        " small functions. Then only those have to change.",
        "Once the name is out of the hand, the cards start at index 0. Pick one with"
        " `random.randrange(len(hand))`, which makes the same random draw.",
    ],
)
FUNCTIONS = Stage(
    "functions",
    "Small functions, and names that say what they hold",
    [targets.longest_function(70), targets.complexity(8), targets.poor_names()],
    hints=[
        "If a name is mysterious, see where its value comes from: a loop over a hand gives cards."
        " If a function is too large or tangled, look for the parts of a game in it: the deal, the"
        " opening, one turn, going round the table, and the result.",
        "For a name, try the game's own words: `card`, `rank`, `hand`, `player`, `drawer` or"
        " `giver`. For a turn that does too much, let one function decide who draws from whom, and"
        " another move the card. The fix will then touch only the first.",
    ],
)
FIX = Phase(
    "fix",
    "Fix the game that never ends",
    request=(
        "Nobody waits any more. The drawer takes a card from the next player round the table who"
        " still has cards, passing over any who are out. After Player 3 comes Player 0. Then the"
        " turn goes to the next player after the drawer who still has cards. No `waits with` line"
        " is printed, and every other kind of line is as before."
    ),
    hints=[
        "Find the line that chooses the giver. The bug is to take the very next seat, with cards or"
        " without.",
        "Start at the seat after the drawer's, and go on round the table until you come to one"
        " with cards. While the game lasts, there always is one. If `next` raises"
        " `StopIteration`, it found nobody: check that your search goes on from Player 3 to"
        " Player 0.",
        "Once the giver always has cards, the code that prints `waits with` can go.",
    ],
)

WORKSHOP = Workshop(
    name="oldmaid",
    title="Old Maid",
    folder=HERE,
    original=HERE.parents[1] / "originals" / "oldmaid.py",
    phases=[
        Phase("refactor", "Refactor, and keep the bug", [PAIRS, TURNS, DECK, PARTS, FUNCTIONS]),
        FIX,
    ],
    after_chapter=5,
    lines_around=4,
    draw=draw,
)
