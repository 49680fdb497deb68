"""The Old Maid workshop: its pinned bug, its targets, its picture and its rule messages."""

import json
from pathlib import Path

import pytest

from gamelib.workshops import net
from gamelib.workshops.changes import cost
from gamelib.workshops.edits import edited
from gamelib.workshops.oldmaid import targets
from gamelib.workshops.oldmaid.hands import draw
from gamelib.workshops.oldmaid.workshop import WORKSHOP
from gamelib.workshops.program import MAIN
from gamelib.workshops.reading import code_of
from gamelib.workshops.transcripts import LINE_LIMIT, Run

CHAPTER = Path(__file__).parents[2] / "solutions" / "05_old_maid.ipynb"
REFACTOR, FIX = WORKSHOP.phases
PATIENT = 120
IMPORTS = """
import random
from collections import Counter, deque
from dataclasses import dataclass
from enum import Enum
"""


def fault_of(program, phase=REFACTOR):
    return WORKSHOP.net(phase).check(program, PATIENT)


def model_answer(function):
    cells = json.loads(CHAPTER.read_text(encoding="utf-8"))["cells"]
    answers = ["".join(c["source"]) for c in cells if "answer" in c["metadata"].get("tags", ())]
    (answer,) = [each for each in answers if f"def {function}(" in each]
    return answer


def pasted(function, glue, program=WORKSHOP.starter):
    """The program with a chapter's answer in it, and the glue that makes it use the answer."""
    guard = 'if __name__ == "__main__":'
    text = "\n".join([IMPORTS, model_answer(function), glue, guard])
    return edited(program, [{"old": guard, "new": text}])


def endings(phase):
    return {net.play(WORKSHOP.reference(phase), run).ending for run in WORKSHOP.net(phase).runs}


def test_the_first_net_pins_games_that_never_end_and_the_second_has_none():
    assert endings(REFACTOR) == {"", LINE_LIMIT}
    assert endings(FIX) == {""}


def test_stopping_a_stuck_game_is_red():
    waits = '"waits with", " ".join([x[0] for x in players[i][1:]]))\n'
    gives_up = "            if len(players[i - 1]) == 1:\n                return\n"
    fault = fault_of(edited(WORKSHOP.starter, [{"old": waits, "new": waits + gives_up}]))
    assert "stops too soon" in fault.message
    run = WORKSHOP.net(REFACTOR).runs[fault.run - 1]
    assert net.play(WORKSHOP.starter, run).ending == LINE_LIMIT


@pytest.mark.parametrize("phase", WORKSHOP.phases, ids=lambda phase: phase.id)
def test_the_giver_goes_out_before_the_drawer(phase):
    program = WORKSHOP.path_before("fix") if phase is REFACTOR else WORKSHOP.path[-1].program
    giver, drawer = "        self.note_if_out(giver)\n", "        self.note_if_out(drawer)\n"
    assert fault_of(edited(program, [{"old": giver + drawer, "new": drawer + giver}]), phase)


def test_the_fix_costs_less_than_half_as_much_after_refactoring():
    clean = cost(WORKSHOP.path_before("fix"), WORKSHOP.path[-1].program)
    tangled = cost(WORKSHOP.starter, WORKSHOP.reference(FIX))
    assert 2 * clean.lines < tangled.lines
    assert clean.places < tangled.places


@pytest.mark.parametrize(
    ("kept", "words"),
    [
        ("[hand[1 + ranks.index(rank)] for rank in left]", "keep their order"),
        ("[{card[1]: card for card in hand[1:]}[rank] for rank in left]", "keep their order"),
        ("[card for card in hand[1:] if card[1] in left]", "only one card stays"),
    ],
)
def test_the_chapters_pairs_are_explained(kept, words):
    glue = f"""
def first_discard(hand):
    ranks = [card[1] for card in hand[1:]]
    left = discard_pairs(ranks)
    return hand[:1] + {kept}
"""
    assert words in fault_of(pasted("discard_pairs", glue)).notes[0]


@pytest.mark.parametrize(
    ("suit", "deck", "words"),
    [
        ("value", "new_deck()", "prints as its letter"),
        ("name[0]", "[JOKER, *new_deck()[:-1]]", "the order decides the deal"),
        ("name[0]", "sorted(new_deck(), key=lambda c: c.rank or 14)", "the order decides the deal"),
    ],
)
def test_the_chapters_deck_is_explained(suit, deck, words):
    glue = f"""
FACES = ["", "A", *map(str, range(2, 11)), "J", "Q", "K"]
CARDS = [(c.suit.{suit} + FACES[c.rank] if c.suit else "Joker", c.rank) for c in {deck}]
"""
    assert words in fault_of(pasted("new_deck", glue)).notes[0]


def test_the_chapters_shuffle_is_explained():
    sample = {"old": "random.shuffle(cards)", "new": "cards = random.Random().sample(cards, 53)"}
    assert "keep `shuffle`" in fault_of(edited(WORKSHOP.starter, [sample])).notes[0]


@pytest.mark.parametrize(
    ("pick", "words"),
    [
        ("randint(1, len(giver.hand) - 1)", "never takes the giver's first card"),
        ("randrange(1, len(giver.hand))", "never takes the giver's first card"),
        ("randint(1, len(giver.hand))", "one place too far"),
        ("randint(0, len(giver.hand))", "one place too many"),
    ],
)
def test_a_pick_that_is_off_by_one_is_explained(pick, words):
    slip = {"old": "randrange(len(giver.hand))", "new": pick}
    assert words in fault_of(edited(WORKSHOP.path_before("fix"), [slip])).notes[0]


@pytest.mark.parametrize(
    "marker", ['"Delete"', "None", "0", "False", "()", '("Delete", -1)', 'Card("", 0)', "object()"]
)
@pytest.mark.parametrize(
    "source",
    [
        "def mark(hand, a, b):\n    if hand[a][1]:\n        hand[a], hand[b] = {0}, {0}",
        "def mark(hand, a):\n    gone = {0}\n    if hand[a][1]:\n        hand[a] = gone",
        "gone = {0}\ndef mark(hand, a):\n    if hand[a].rank:\n        hand[a] = gone",
    ],
)
def test_a_marker_is_a_sentinel_with_a_name_or_without(source, marker):
    assert targets.sentinels().measure(code_of({MAIN: source.format(marker)})).value == 1


@pytest.mark.parametrize(
    "source",
    [
        "def keep(hand):\n    card = None\n    for card in hand:\n        kept[card.rank] = card",
        "card = 'SA'\ndef keep(kept, card):\n    kept[card.rank] = card",
        "def group(card):\n    groups[card.rank] = []\n    groups[card.rank].append(card)",
        "def tally(rank):\n    start = 0\n    counts[rank] = start\n    odd[rank] = False",
        "if hand[a].rank == hand[b].rank:\n    hand[a], hand[b] = hand[b], hand[a]",
        "if hands[i] != ():\n    hands[i] = without_pairs(hands[i])",
        "ranks['Joker'] = -1\ncards[52] = JOKER",
    ],
)
def test_an_honest_entry_is_no_sentinel(source):
    assert targets.sentinels().measure(code_of({MAIN: source})).value == 0


@pytest.mark.parametrize("marker", ["hand[a][:0]", "tuple()", "[]", "{}", "hand[a] * 0", "hand[0]"])
def test_whatever_overwrites_a_paired_card_is_a_sentinel(marker):
    source = f"def mark(hand, a, b):\n    if hand[a][1] == hand[b][1]:\n        hand[a] = {marker}"
    assert targets.sentinels().measure(code_of({MAIN: source})).value == 1


@pytest.mark.parametrize(
    ("above", "inside", "expected"),
    [
        ("ZERO = 0\nONE = 1", "player[ZERO], player[ONE:]", 2),
        ("NAME, CARDS = 0, 1", "player[NAME], player[CARDS:]", 2),
        ("NAME: int = 0", "player[NAME]", 1),
        ("", "first = 0\n    player[first]", 1),
        ("", "seat = 0\n    player[seat]\n    seat += 1", 0),
        ("i = 0", "player[i]", 0),
        ("turn = 0\ndef go_on():\n    global turn\n    turn += 1", "player[turn]", 0),
        ("NAME = 'name'\nSEATS = 4", "player[NAME], player[i::SEATS]", 0),
    ],
)
def test_a_fixed_number_picks_a_part_with_a_name_or_without(above, inside, expected):
    source = f"{above}\ndef show(player, i):\n    {inside}"
    assert targets.numbered_parts(0).measure(code_of({MAIN: source})).value == expected


def test_the_workshops_own_targets_cite_only_a_chapter_that_names_their_refactoring():
    chapter = CHAPTER.read_text(encoding="utf-8").lower()
    for target in [target for stage in REFACTOR.stages[:-1] for target in stage.targets]:
        assert target.chapter == (5 if target.refactoring.lower() in chapter else None)


def test_the_notebook_names_the_count_of_repeats_as_the_stage_does():
    notebook = CHAPTER.with_name("05b_workshop_old_maid.ipynb").read_text(encoding="utf-8")
    assert REFACTOR.stages[0].targets[0].title in notebook


def test_the_chapters_loop_is_the_fix_and_must_wait_for_its_phase():
    glue = """
def main():
    game = Game(deal(4), [])
    for player in game.players:
        game.open_hand(player)
    play_game(game.players, game.take_turn)
    game.print_result()
"""
    program = pasted("play_game", glue, WORKSHOP.path_before("fix"))
    assert "Keep the bug for now" in fault_of(program).notes[0]
    assert fault_of(program, FIX) is None


@pytest.mark.parametrize(
    ("target", "source", "expected"),
    [
        (targets.sentinels(), "hand[a] = 'Gone'\nhand[b] = None\nhand[c] = -1", 3),
        (targets.sentinels(), "hand[a] = hand[b] = GONE", 1),
        (targets.sentinels(), "kept[rank] = card\ncounts[rank] = 0\nname = 'A'", 0),
        (targets.patched_indexes(), "if last:\n    i = -1\nseats[i + 1]", 1),
        (targets.patched_indexes(), "if out:\n    i = i - 1\nelse:\n    i += 1\nseats[i]", 2),
        (targets.patched_indexes(), "if last:\n    self.turn = 0\nself.seats[self.turn]", 1),
        (targets.patched_indexes(), "if drew:\n    i = (i + 1) % n\nseats[i]", 0),
        (targets.patched_indexes(), "if out:\n    gone += 1\ni += 1\nseats[i]", 0),
        (targets.numbered_parts(0), "card[1], player[0], player[1:]", 3),
        (targets.numbered_parts(0), "cards[i::n], cards[:], seats[i], card['rank']", 0),
        (targets.typed_values(0), "CARDS = [('SA', 1), ('S2', 2)]", 6),
    ],
)
def test_a_target_counts_what_it_says(target, source, expected):
    assert target.measure(code_of({MAIN: source})).value == expected


GAME = [
    "Player 0 starts with S5 H10",
    "Player 1 starts with D5 Joker C10",
    "Player 0 takes Joker from Player 1",
    "Player 1 takes S5 from Player 0",
]


@pytest.mark.parametrize(
    ("index", "description"),
    [
        (0, "Player 0 5♠ 10♥"),
        (2, "Player 0 5♠ 10♥ Joker; Player 1 5♦ 10♣"),
        (3, "Player 0 10♥ Joker; Player 1 10♣"),
        (99, "Player 0 10♥ Joker; Player 1 10♣"),
    ],
)
def test_the_picture_follows_the_draws(index, description):
    assert draw(GAME, index).description == description


@pytest.mark.parametrize("seed", [9, 15354])
def test_a_finished_game_is_drawn_with_only_the_joker_left(seed):
    lines = net.play(WORKSHOP.reference(FIX), Run(seed)).text.splitlines()
    hands = draw(lines, len(lines) - 1).description.split("; ")
    assert sorted(hand[len("Player 0 ") :] for hand in hands) == ["Joker", *["no cards"] * 3]


@pytest.mark.parametrize(
    "lines",
    [
        [],
        ["Player 0 starts with S14"],
        ["Player 0 starts with ['S5']"],
        [*GAME, "Player 0 takes SK from Player 1"],
        [*GAME, "Player 2 takes C10 from Player 1"],
        [*GAME, "Player 0 takes C10 from Player 3"],
    ],
)
def test_lines_that_tell_of_no_game_have_no_picture(lines):
    assert draw(lines, len(lines)) is None
