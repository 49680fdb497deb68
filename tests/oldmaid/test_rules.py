import re
from collections import Counter

import numpy as np
import pytest

from gamelib import oldmaid
from gamelib.core import CHANCE, GameError, IllegalActionError, Match, Outcome, RandomPlayer, Step
from gamelib.oldmaid import DECK, JOKER, Card, Deal, Pick, Reveal, State, discard_pairs


def table(*hands, **fields):
    return State(tuple(tuple(map(Card.parse, hand.split())) for hand in hands), **fields)


def draw(state, card):
    return state.apply(Pick(1)).apply(Reveal(Card.parse(card)))


def played(seats, seed):
    match = Match(State.start(seats), [RandomPlayer() for _ in range(seats)], seed=seed)
    match.advance()
    return match


@pytest.mark.parametrize(("count", "left"), [(1, [5]), (2, []), (3, [5]), (4, [])])
def test_pairs_go(count, left):
    assert discard_pairs([5] * count) == left


def test_the_deal_goes_round_singly_from_seat_0():
    state = State.start(4).apply(Deal(DECK))
    assert [len(hand) for hand in state.hands] == [14, 13, 13, 13]
    assert {card.suit for card in state.hands[1]} == {oldmaid.Suit.CLUBS}
    assert (state.turn, state.giver) == (0, 1)


def test_a_hand_that_pairs_off_in_the_deal_is_out_at_once():
    state = State.start(2).apply(Deal((*DECK[1:], JOKER)))
    assert (state.is_over, state.ranking, state.hands) == (True, (1, 0), ((JOKER,), ()))


def test_empty_seats_are_skipped():
    state = draw(table("5C", "", "5H Joker", "", out=(1, 3)), "Joker")
    assert (state.turn, state.giver) == (2, 0)
    assert draw(state, "5C").ranking == (1, 3, 2, 0)


def test_the_turn_goes_forwards_when_the_last_seat_goes_out():
    state = draw(table("5C 6C", "6H Joker", "5H", drawer=2), "5C")
    assert (state.out, state.turn) == ((2,), 0)


def test_when_both_hands_empty_the_giver_ranks_first():
    state = draw(table("5C", "5H", "Joker"), "5H")
    assert (state.ranking, state.scores()) == ((1, 0, 2), [1, 2, 0])
    assert list(map(state.outcome, range(3))) == [Outcome.DRAW, Outcome.WIN, Outcome.LOSS]


@pytest.mark.parametrize("seats", range(2, 9))
def test_whole_games_keep_the_rules(seats):
    match = played(seats, seed=seats)
    for before, action in match.steps[1:]:
        held = Counter(card.rank for hand in before.hands for card in hand)
        assert held.pop(0) == 1
        assert set(held.values()) <= {2, 4}
        assert before.parse(str(action)) == action
        assert before.turn == CHANCE or before.view(before.turn).actions() == before.actions()
    assert sorted(match.state.ranking) == list(range(seats))
    assert match.state.hands[match.state.ranking[-1]] == (JOKER,)
    assert eval(repr(before), vars(oldmaid)) == before


@pytest.mark.parametrize(
    ("state", "text", "message"),
    [
        (table("5C", "5H Joker"), "3", "from 1 to 2"),
        (table("5C", "5H Joker"), "0", "from 1 to 2"),
        (table("5C", "5H Joker"), "reveal 5H", "from 1 to 2"),
        (table("5C", "5H Joker", picked=1), "reveal 5S", "one that Seat 1 holds"),
        (table("5C", "5H Joker", picked=1), "reveal 5C", "one that Seat 1 holds"),
        (table("5C", "5H Joker", picked=1), "1", "one that Seat 1 holds"),
        (table("5C", "5H Joker"), "99", "from 1 to 2"),
        (table("5C", "5H Joker"), str(Deal(DECK)), "from 1 to 2"),
        (State.start(2), "1", "begins with a deal"),
        (State.start(2), "reveal 5H", "begins with a deal"),
        (State.start(2), str(Deal((*DECK, JOKER))), "all 53 cards"),
        (table("", "Joker", out=(0,)), "1", "the game is over"),
        (State.start(2), "deal 5C 5H", "all 53 cards"),
        (State.start(2), str(Deal((*DECK[1:], DECK[1]))), "all 53 cards"),
    ],
)
def test_an_illegal_action_is_explained(state, text, message):
    for method in state.validate, state.apply:
        with pytest.raises(IllegalActionError, match=message):
            method(state.parse(text))


def test_a_deck_may_be_an_array():
    assert State.start(2).apply(Deal(np.array(DECK))) == State.start(2).apply(Deal(DECK))


@pytest.mark.parametrize(
    "state", [State.start(2), table("5C", "5H Joker"), table("5C", "5H Joker", picked=1)]
)
@pytest.mark.parametrize(
    "junk",
    [
        *(None, 1, "1", [], JOKER),
        *map(Pick, (True, 1.0, "1", None, [1])),
        *map(Reveal, (5, "5H", None, [JOKER])),
        *map(Deal, (None, 53, set(DECK), (*DECK[1:], 0), (*DECK[1:], []))),
    ],
)
def test_junk_is_no_action_at_any_moment(state, junk):
    for method in state.validate, state.apply:
        with pytest.raises(IllegalActionError, match="not an action of Old Maid"):
            method(junk)


def test_a_list_will_do_for_a_deck_and_a_numpy_int_for_a_place():
    dealt = State.start(4).apply(Deal(list(DECK)))
    assert dealt.apply(Pick(np.int64(2))) == State.start(4).apply(Deal(DECK)).apply(Pick(2))


@pytest.mark.parametrize(
    "nonsense",
    [
        lambda: State.start(9),
        lambda: Card(14),
        lambda: Card(True, oldmaid.Suit.CLUBS),
        lambda: Card(5, "clubs"),
        lambda: Card(0, []),
        lambda: Card.parse("1X"),
        lambda: State.start().parse("²"),
    ],
)
def test_nonsense_is_refused(nonsense):
    with pytest.raises(GameError):
        nonsense()


def test_tables_that_differ_only_in_hidden_cards_look_the_same():
    def seen(state, card):
        picked = state.apply(Pick(2))
        steps = [Step(state, Pick(2)), Step(picked, Reveal(Card.parse(card)))]
        view = picked.apply(steps[1].action).view(2)
        return view, view.motion(steps), view.narrate(steps[1])

    one = seen(table("3C", "Joker 5H 9H", "3H 5C 9C"), "Joker")
    other = seen(table("Joker", "3C 5H 9H", "3H 5C 9C"), "9H")
    assert one == other
    assert one[2] == "Seat 0 took a card from Seat 1."


def test_only_the_drawer_can_click_and_only_the_neighbours_cards():
    state = table("3C", "Joker 5H", "3H 5C")
    views = [state.view(seat).picture().sprites for seat in range(3)]
    commands = [[sprite.command for sprite in sprites if sprite.command] for sprites in views]
    assert commands == [["1", "2"], [], []]


@pytest.mark.parametrize("seats", [2, 8])
def test_every_moment_is_drawn_within_the_table(seats):
    match = played(seats, seed=1)
    for step in match.steps:
        picture = step.before.apply(step.action).view(1).motion([step])
        keys = [sprite.key for sprite in picture.sprites if sprite.key]
        assert len(keys) == len(set(keys))
        assert all(0 <= sprite.x < picture.width for sprite in picture.sprites)
    assert re.search(r"Ranking: .* Left with the joker", picture.status)
