from itertools import combinations
from random import Random

import numpy as np
import pytest

from gamelib import birdhead
from gamelib.birdhead import Deal, State, Trick, discard, legal_actions, play
from gamelib.birdhead.cards import DECK
from gamelib.core import CHANCE, GameError, IllegalActionError, Outcome, UnreadableError


def after(state, *actions):
    for action in actions:
        state = state.apply(action)
    return state


def final_trick(last_cards, winner=0, penalties=((),) * 4):
    """The state after a final trick that `winner` leads with an 11, and takes."""
    hands = [(11 if seat == winner else 2, card) for seat, card in enumerate(last_cards)]
    state = State(hands, Trick(winner), penalties=penalties)
    return after(state, play(11), discard(2), discard(2), discard(2))


@pytest.mark.parametrize(
    ("hand", "to_beat", "expected"),
    [
        ((4, 4, 4, 4, 9), (), [play(4), play(4, 4), play(4, 4, 4), play(9)]),
        ((7, 7, 7), (), [play(7), play(7, 7)]),
        ((7, 7), (), [play(7)]),
        ((2, 9, 10), (8, 8), [play(9, 10), discard(2, 9)]),
        ((2, 7, 11), (8, 8), [discard(2, 7)]),
        ((8, 8, 9), (8, 8), [play(8, 8), play(8, 9)]),
        ((3, 5, 9), (4, 9), [play(5, 9), discard(3, 5)]),
    ],
)
def test_legal_actions(hand, to_beat, expected):
    assert list(legal_actions(hand, to_beat)) == expected


def test_the_last_play_takes_the_trick_and_a_discard_sets_no_bar():
    state = State(((2, 5, 6), (3, 4, 7), (2, 3, 9), (4, 7, 8)), Trick(0))
    state = after(state, play(5), play(7), discard(2))
    assert state.actions() == (play(7), play(8), discard(4))
    state = after(state, play(7))
    assert (state.turn, state.hands) == (3, ((2, 6), (3, 4), (3, 9), (4, 8)))
    assert state.view(0).shown == (2, 5, 7, 7)
    assert state.feedback() is None


@pytest.mark.parametrize(
    ("cards", "winner", "paid", "leader"),
    [
        ((3, 9, 4, 5), 0, [0, 9, 0, 0], 2),
        ((3, 4, 5, 9), 1, [0, 0, 0, 9], 0),
        ((3, 9, 4, 9), 0, [0, 9, 0, 9], 0),
        ((3, 9, 4, 9), 2, [0, 9, 0, 9], 2),
        ((3, 9, 4, 9), 3, [0, 9, 0, 9], 2),
        ((6, 6, 6, 6), 1, [6, 6, 6, 6], 1),
    ],
)
def test_the_highest_last_card_pays_and_sets_the_next_leader(cards, winner, paid, leader):
    state = final_trick(cards, winner)
    assert (state.turn, state.feedback()) == (CHANCE, paid)
    assert state.scores() == [-points for points in paid]
    assert sum(state.deck) == sum(DECK) - sum(paid)
    dealt = after(state, state.roll(Random(1)))
    assert (dealt.turn, dealt.feedback(), dealt.view(0).shown) == (leader, None, ())


def test_the_game_ends_at_22_and_ties_share_the_win():
    assert not final_trick((9, 3, 3, 3), penalties=((6, 6), (), (), (5,))).is_over
    state = final_trick((10, 3, 3, 3), penalties=((6, 6), (), (), (5,)))
    assert state.is_over
    assert state.actions() == ()
    assert [state.outcome(seat).value for seat in range(4)] == ["loss", "win", "win", "loss"]
    assert "Wren and Finch share the win" in str(state)
    with pytest.raises(IllegalActionError, match="the game is over"):
        state.validate(play(3))
    level = final_trick((9, 9, 9, 9), penalties=((6, 7),) * 4)
    assert {level.outcome(seat) for seat in range(4)} == {Outcome.WIN}


@pytest.mark.parametrize(("gone", "size"), [(0, 10), (10, 10), (11, 9), (14, 9), (15, 8)])
def test_hands_shrink_with_the_deck(gone, size):
    state = State(penalties=tuple(DECK[seat:gone:4] for seat in range(4)))
    assert [len(hand) for hand in after(state, state.roll(Random(0))).hands] == [size] * 4


def test_anyone_may_lead_first():
    assert {State().roll(Random(seed)).leader for seed in range(30)} == {0, 1, 2, 3}


FOLLOWING = State(((2, 3), (3, 5, 8, 9), (2, 4, 6, 7), (4, 5, 6, 7)), Trick(0, (play(8, 8),)))
LEADING = State(((4, 4, 4, 4, 5),) + ((2, 3, 6, 7, 8),) * 3)
HANDS = tuple(DECK[seat:40:4] for seat in range(4))


@pytest.mark.parametrize(
    ("state", "action", "reason"),
    [
        (FOLLOWING, play(9, 9), "your hand is 3 5 8 9"),
        (FOLLOWING, play(9), "as many cards as were led, which is 2"),
        (FOLLOWING, play(5, 9), "match or beat 8 8"),
        (FOLLOWING, discard(3, 8), "your weakest cards, 3 5"),
        (FOLLOWING, "play 8 9", "a Play or a Discard"),
        (State(((2,), (3, 4), (3, 4), (3, 4)), Trick(0, (play(3),))), discard(3), "must play"),
        (LEADING, play(4, 5), "of one value"),
        (LEADING, play(4, 4, 4, 4), "one, two or three"),
        (LEADING, discard(4), "the leader plays"),
        (LEADING, play(11), "your hand is 4 4 4 4 5"),
        (State(((7, 7),) * 4), play(7, 7), "keeps at least one"),
        *[(LEADING, junk, "a Play or a Discard") for junk in (None, 4, [4], Deal(None, None))],
        (LEADING, Deal(HANDS, 0), "a Play or a Discard"),
        (final_trick((11, 3, 3, 3), penalties=((11,), (), (), ())), Deal(HANDS, 1), "is over"),
        *[(State(), Deal(HANDS, junk), "the leader's seat") for junk in (True, 1.0, "1", [])],
        *[(State(), Deal(junk, 0), "tuple of hands") for junk in (None, "2345", (2, 3, 4, 5))],
        *[
            (State(), Deal(((junk, *HANDS[0][1:]), *HANDS[1:]), 0), "tuple of ints")
            for junk in (2.0, "2", None, [2])
        ],
        (State(), None, "a deal comes first"),
        (State(), play(4), "a deal comes first"),
        (State(), Deal(HANDS[:3], 0), "4 hands of 10"),
        (State(), Deal((HANDS[0],) * 4, 0), "does not hold"),
        (State(), Deal(HANDS, 4), "does not lead"),
        (final_trick((3, 11, 4, 5)), Deal(HANDS, 1), "does not lead"),
    ],
)
def test_an_illegal_action_is_refused_with_the_reason(state, action, reason):
    for method in state.validate, state.apply:
        with pytest.raises(IllegalActionError, match=reason):
            method(action)


def test_lists_will_do_for_hands_and_a_numpy_int_for_the_leader():
    loose = Deal([list(reversed(hand)) for hand in HANDS], np.int64(1))
    assert State().apply(loose) == State().apply(Deal(HANDS, 1))


@pytest.mark.parametrize("state", [State(), final_trick((3, 11, 4, 5))])
def test_deals_are_too_many_to_list(state):
    with pytest.raises(GameError, match="too many"):
        state.chances()


@pytest.mark.parametrize(
    ("text", "action"),
    [
        *[(text, play(8, 9)) for text in ("8 9", " PLAY 9,8 ", "p8\t9", "play(8, 9)", "８ ９")],
        *[(text, discard(3, 5)) for text in ("d", "Discard", "discard 5 3", "3 5")],
    ],
)
def test_actions_are_read_as_people_type_them(text, action):
    assert FOLLOWING.view(1).parse(text) == action


@pytest.mark.parametrize("text", ["", "play", "8 x", "-8", "8.5", "9" * 5000, "deal 1"], ids=len)
def test_nonsense_is_unreadable(text):
    with pytest.raises(UnreadableError):
        FOLLOWING.parse(text)


def test_every_step_of_random_games_reads_back_and_keeps_the_cards(steps):
    for state, action in steps:
        assert state.parse(str(action)) == action
        if state.turn != CHANCE:
            view = state.view(state.turn)
            hidden = sum(view.hand_sizes) - len(view.hand)
            assert len(view.unseen) - hidden == len(state.deck) - 4 * min(10, len(state.deck) // 4)


def test_a_repr_rebuilds_its_state(steps):
    for state, _ in steps[::10]:
        assert {eval(repr(state), vars(birdhead))} == {state}


def test_every_legal_action_can_be_picked_on_the_table(steps):
    for state, _ in steps[::7]:
        view = state.view(state.trick.turn)
        picture = view.picture()
        picks = [sprite.pick for sprite in picture.sprites if sprite.pick]
        sent = {
            view.parse(" ".join([control.command, *chosen]))
            for control in picture.controls
            for size in {len(action.cards) for action in view.actions()}
            for chosen in set(combinations(picks, size))
        }
        assert sent >= set(view.actions())
