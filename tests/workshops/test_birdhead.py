"""The BirdHead workshop's own measures, its drawing, and its messages about chapter 8's answers."""

import json
from pathlib import Path

import pytest

from gamelib.workshops.birdhead import targets
from gamelib.workshops.birdhead.workshop import (
    ACTIONS,
    INLINE,
    LEAVING,
    NUMBERS,
    SHARE,
    WORKSHOP,
    draw,
)
from gamelib.workshops.edits import edited
from gamelib.workshops.reading import code_of

CHAPTER_8 = Path(__file__).parents[2] / "solutions" / "08_birdhead_actions.ipynb"
NET = WORKSHOP.net(WORKSHOP.phases[0])


def reading(target, text):
    return target.measure(code_of({"main.py": text})).value


def unmet(program, stage=INLINE):
    code = code_of(program)
    return [each.title for each in stage.targets if each.measure(code).value > each.at_most]


@pytest.mark.parametrize(
    ("test", "call"),
    [
        ('how == "lead"', 'find(hand, "lead")'),
        ('"lead" != how', 'find(hand, how="lead")'),
        ('how in ("lead", "run")', 'game.find(hand, "lead")'),
        ("hand and not how", "find(hand, True)"),
        ("how is Mode.LEAD", "find(hand, Mode.LEAD)"),
        ("how == LEAD", "find(hand, LEAD)"),
        ("how.keep_one", "find(hand, Options(keep_one=True))"),
        ('how["keep_one"]', 'find(hand, {"keep_one": True})'),
        ("RULES[how](hand)", 'find(hand, "lead")'),
        ("not how", "find(hand, [])"),
        ("how == 1", "job = 1\n    find(hand, job)"),
    ],
)
def test_a_mode_argument_is_found_however_it_is_spelled(test, call):
    text = f"def find(hand, how):\n    if {test}:\n        return hand\ndef lead(hand):\n    {call}"
    assert reading(targets.MODE_ARGUMENTS, text) == 1


@pytest.mark.parametrize(
    ("test", "call"),
    [
        ("how < len(hand)", "find(hand, 3)"),
        ("len(hand) == how", "find(hand, LONGEST)"),
        ("not how", "find(hand, game.table)"),
        ('how == "play"', "find(hand, words[0])"),
        ("how", "found = []\n    found.append(1)\n    find(hand, found)"),
    ],
)
def test_an_argument_that_is_data_is_no_mode(test, call):
    text = f"def find(hand, how):\n    if {test}:\n        return hand\ndef lead(hand):\n    {call}"
    assert reading(targets.MODE_ARGUMENTS, text) == 0


def test_a_mode_that_is_handed_on_to_a_smaller_helper_is_still_found():
    text = (
        "def fits(job):\n    match job:\n        case 'lead':\n            return 1\n"
        "def find(mode):\n    return fits(mode)\n"
        "find('lead')"
    )
    assert reading(targets.MODE_ARGUMENTS, text) == 1


@pytest.mark.parametrize(
    ("body", "count"),
    [
        ("mode = 'lead'\n    if mode == 'lead': go()", 1),
        ("mode, keep = 'lead', True\n    if keep: go()", 1),
        ("if 'lead' == 'follow': go()", 1),
        ("if False: go()", 1),
        ("while True: go()", 0),
        ("seen = False\n    if go(): seen = True\n    if seen: go()", 0),
        ("found = []\n    go(found)\n    if found: go()", 0),
    ],
)
def test_a_test_is_settled_only_if_it_cannot_come_out_another_way(body, count):
    assert reading(targets.SETTLED_TESTS, f"def lead():\n    {body}") == count


def test_a_question_about_a_variable_that_changes_may_be_asked_again():
    text = "def f(line):\n    if not line: go()\n    {}\n    if line: go()"
    assert reading(targets.REPEATED_TESTS, text.format("go()")) == 1
    assert reading(targets.REPEATED_TESTS, text.format("line = go()")) == 0


def test_renaming_the_helper_and_its_arguments_does_not_pass_the_first_stage():
    words = {"find_actions": "options", "mode": "job", "keep_one": "a", "weakest_only": "b"}
    renamed = edited(WORKSHOP.starter, [{"word": old, "new": new} for old, new in words.items()])
    assert targets.MODE_ARGUMENTS.title in unmet(renamed)


def test_keeping_the_mode_in_an_object_does_not_either():
    text = (
        "class Finder:\n    def find(self):\n"
        "        if self.mode == 'lead': go()\n        if self.mode != 'lead': stop()"
    )
    assert unmet({"main.py": text}) == [targets.REPEATED_TESTS.title]


def test_the_first_stage_is_passed_only_when_the_last_copy_is_pruned():
    *earlier, last = [step.program for step in WORKSHOP.path if step.stage == INLINE.id]
    assert all(map(unmet, earlier))
    assert unmet(last) == []


def test_loops_repeat_whatever_their_names_unless_they_are_tiny():
    loop = "for {0} in action[1]:\n    game.hands[turn].remove({0})\n"
    assert reading(targets.REPEATED_LOOPS, loop.format("card") + loop.format("each")) == 1
    assert reading(targets.REPEATED_LOOPS, "for card in hand:\n    print(card)\n" * 2) == 0


def test_only_a_written_number_picks_by_position():
    assert reading(targets.picks_by_position(0), "a[0], a[1][seat], a[1:], a['kind']") == 2


def test_the_hint_points_at_what_is_picked_from_most():
    code = code_of({"main.py": "hand[0]\naction[0]\naction[1]"})
    assert targets.picks_by_position(0).measure(code).spot.line == 2


def test_an_error_code_is_none_beside_a_result():
    text = "def f(x):\n    if x:\n        {}\n    {}"
    endings = [("return None", "return x"), ("return", "return x"), ("return", "print(x)")]
    assert [reading(targets.error_codes(0), text.format(*each)) for each in endings] == [1, 1, 0]


def path_of(stage):
    return [s.program for s in WORKSHOP.path if s.stage == stage.id and not s.is_wrong_turn]


def test_naming_the_positions_of_a_list_does_not_name_an_actions_parts():
    text = WORKSHOP.starter["main.py"].replace("[0]", "[KIND]").replace("[1]", "[CARDS]")
    assert unmet({"main.py": f"KIND, CARDS = 0, 1\n{text}"}, ACTIONS) == [
        targets.BARE_ACTIONS.title
    ]


@pytest.mark.parametrize(
    "text",
    [
        "kind, cards = ['play', list(picked)]",
        "actions = [('discard', hand[:size])]",
        "PUT = 'play'\ndef lead(cards):\n    return [PUT, cards]",
        "action = Kind.PLAY, cards",
        "def f(cards):\n    kind = 'play' if cards else 'discard'\n    return kind, cards",
        "def action(kind, cards):\n    return [kind, cards]\naction('play', picked)",
    ],
)
def test_an_action_that_is_a_bare_pair_is_found(text):
    assert reading(targets.BARE_ACTIONS, text) == 1


@pytest.mark.parametrize(
    "text",
    [
        "kind, cards = Action('play', picked)",
        "kinds = ('play', 'discard'), (PLAY, DISCARD), (Kind.PLAY, Kind.DISCARD)",
        "def plays(): ...\nkinds = [('play', plays), ('discard', Discard)]",
        "print(['play', cards], f'{[PLAY, cards]}')",
        "def __repr__(self):\n    shown = ['play', sorted(self.cards)]",
        "def as_list(self):\n    return ['play', list(self.cards)]",
        "def force(action):\n    return action.kind == 'play', len(action.cards)",
    ],
)
def test_other_pairs_are_not_actions(text):
    assert reading(targets.BARE_ACTIONS, text) == 0


@pytest.mark.parametrize(
    ("name", "number"), [("VALUES", "range(2, 12)"), ("range(1, longest + 1)", "(1, 2, 3)")]
)
def test_one_number_of_the_rules_left_in_a_function_is_too_many(name, number):
    assert unmet(
        edited(path_of(NUMBERS)[-1], [{"old": f"in {name}", "new": f"in {number}"}]), NUMBERS
    )


def test_the_hint_points_at_the_way_of_leaving_and_then_at_the_dead_tests():
    (target,) = LEAVING.targets
    before, after = (
        target.measure(code_of(p)).spot for p in (WORKSHOP.starter, path_of(LEAVING)[0])
    )
    assert before.text in ("except EOFError:", 'if words == ["quit"]:')
    assert after.text == "if action is None:"
    assert "dead code: delete it" in target.advice


def leaving_with(code):
    text = WORKSHOP.starter["main.py"].replace("return None", f"return {code}")
    for name in ("action", "winner", "minus_points", "points"):
        text = text.replace(f"if {name} is None", f"if {name} == {code}")
    return text


@pytest.mark.parametrize("code", ['"quit"', "False", "-1", "[]", "STOP", "Signal.STOP"])
def test_another_code_in_place_of_none_is_still_an_error_code(code):
    found = LEAVING.targets[0].measure(code_of({"main.py": leaving_with(code)}))
    assert (found.value, found.spot.definition) == (4, "select")


@pytest.mark.parametrize("code", ['"quit"', "False"])
def test_the_dead_tests_for_another_code_must_go_too(code):
    deepest = f"\n{' ' * 16}"
    text = leaving_with(code).replace(f"{deepest}return {code}", f"{deepest}raise Left")
    assert reading(LEAVING.targets[0], text) == 3


@pytest.mark.parametrize(
    "text",
    [
        "def fits(a, b):\n    if len(a) != len(b): return False\n    return a >= b",
        "def discards(hand):\n    if beats(hand): return []\n    return [hand]",
        "def read():\n    try: return input()\n    except EOFError: return 'quit'\n"
        "def select():\n    line = read()\n    if line == 'quit': raise Left\n"
        "    if line: return line\n    return select()",
    ],
)
def test_a_fixed_result_is_no_error_code(text):
    assert reading(LEAVING.targets[0], text) == 0


def test_sharing_starts_with_the_three_copies():
    spot = SHARE.targets[0].measure(code_of(path_of(INLINE)[-1])).spot
    assert spot.definition in ("leads", "plays", "discards")


def test_a_chapter_is_cited_only_if_it_names_the_refactoring():
    cited = [t for stage in WORKSHOP.phases[0].stages for t in stage.targets if t.chapter]
    for target in cited:
        (notebook,) = CHAPTER_8.parent.glob(f"{target.chapter:02}_*.ipynb")
        assert target.refactoring.lower() in notebook.read_text(encoding="utf-8").lower()


def test_the_latest_hand_is_drawn():
    lines = ["Your hand: [2, 9, 11]", "Seat 0 (You): ['play', [9]]", "Your hand: [2, 11]"]
    drawn = [draw(lines, index).description for index in (0, 1, 2, 50)]
    assert drawn == ["cards 2 9 11", "cards 2 9 11", "cards 2 11", "cards 2 11"]


@pytest.mark.parametrize("line", ["", "Your hand: []", "Your hand: (2, 3)", "Your hand: [2, x]"])
def test_what_is_not_a_hand_is_not_drawn(line):
    assert draw([line], 0) is None
    assert draw(["Your hand: [2]", f"Your hand: {line}"], 1) is None
    assert draw([], 0) is None


def answer(marker):
    """The last cell of chapter 8 that has this text, which is the model answer."""
    cells = json.loads(CHAPTER_8.read_text(encoding="utf-8"))["cells"]
    return [text for cell in cells if marker in (text := "".join(cell["source"]))][-1] + "\n"


def note_on(pasted, *edits):
    paste = {"old": "class Game:\n", "new": f"{pasted}class Game:\n"}
    (note,) = NET.check(edited(WORKSHOP.starter, [paste, *edits]), 60).notes
    return note


def action_classes():
    return (
        f"from dataclasses import dataclass\n{answer('class CardAction:')}"
        "def value(action):\n"
        "    return {'play': Play, 'discard': Discard}[action[0]](tuple(sorted(action[1])))\n"
    )


def test_pasting_same_action_says_what_else_the_old_one_did():
    assert "sort the cards where they are typed" in note_on(answer("def same_action"))


def test_pasting_the_action_classes_says_how_they_must_print():
    printed = {"old": '.name}):", action)', "new": '.name}):", value(action))'}
    legal = "game.legal_actions()"
    listed = {"old": f'from", {legal}', "new": f'from", [*map(value, {legal})]'}
    assert "`__repr__`" in note_on(action_classes(), printed, listed)


def test_pasting_their_guard_says_that_any_number_of_cards_may_be_typed():
    loop = "for legal in game.legal_actions():"
    build = f"if words[0] in ('play', 'discard'): value(action)\n{' ' * 20}{loop}"
    assert "more than three cards" in note_on(action_classes(), {"old": loop, "new": build})


def test_pasting_choices_says_that_the_order_matters():
    choices = answer("def choices").replace("birdhead.play", "Play")
    choices = choices.replace("birdhead.discard", "Discard")
    call = {
        "old": "plays(hand, self.table) + discards(hand, self.table)",
        "new": "[[type(a).__name__.lower(), [*a.cards]] for a in choices((*hand,), self.table)]",
    }
    assert "returns a set" in note_on(action_classes() + choices, call)
