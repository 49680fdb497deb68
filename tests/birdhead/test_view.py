import gc
from collections import Counter
from random import Random

from gamelib.birdhead import Deal, State, Trick, discard, guess, play
from gamelib.core import CHANCE, Match, RandomPlayer

MINE = (2, 3, 4, 5, 6, 7, 8, 9, 10, 11)
LOW, HIGH = (2, 2, 3, 3, 4, 4, 5, 5, 6, 6), (2, 7, 7, 8, 8, 9, 9, 10, 10, 11)
OTHER = (2, 3, 4, 5, 6, 7, 8, 9, 11, 11)


def match_after(hands):
    match = Match(State(), [RandomPlayer() for _ in range(4)])
    for action in Deal(hands, 0), play(11), discard(2), discard(2):
        match.play(action)
    return match


def test_two_deals_that_differ_only_in_hidden_cards_give_equal_views():
    one, other = match_after((MINE, LOW, HIGH, MINE)), match_after((MINE, HIGH, LOW, OTHER))
    assert one.state != other.state
    mine, also_mine = one.state.view(0), other.state.view(0)
    assert mine == also_mine
    assert str(mine) == str(also_mine)
    assert mine.motion(one.steps) == also_mine.motion(other.steps)
    assert one.state.view(3) != other.state.view(3)


def test_nothing_that_a_view_refers_to_is_hidden():
    state = match_after((MINE, LOW, HIGH, OTHER)).state
    reached, queue = [], [state.view(0)]
    while queue:
        reached.append(thing := queue.pop())
        queue += [each for each in gc.get_referents(thing) if not isinstance(each, type)]
    assert state.hands[0] in reached
    assert not any(hand in reached for hand in (*state.hands[1:], LOW, HIGH, OTHER))
    assert not any(isinstance(thing, State | Deal) for thing in reached)


def test_only_the_seat_to_act_is_offered_actions():
    state = match_after((MINE, LOW, HIGH, OTHER)).state
    assert [state.view(seat).actions() for seat in range(4)] == [(), (), (), state.actions()]


def test_a_guess_gives_the_same_view_and_uses_only_unseen_cards(steps):
    rng = Random(0)
    for view in (state.view(state.turn) for state, _ in steps if state.turn != CHANCE):
        guessed = guess(view, rng)
        assert guessed.view(view.seat) == view
        assert Counter(sum(guessed.hands, ())) <= Counter(view.unseen + view.hand)


def test_a_guess_remembers_that_a_discard_was_the_weakest():
    trick = Trick(1, (play(11), discard(9), discard(4)))
    view = State(((2, 3, 4), (2, 2), (9, 10), (4, 5)), trick).view(0)
    guesses = [guess(view, Random(seed)).hands for seed in range(100)]
    assert [min(hands[seat][0] for hands in guesses) for seat in (1, 2, 3)] == [2, 9, 4]


def test_narration_tells_what_is_public_and_never_the_deal():
    start = State(((2, 5, 6), (3, 4, 7), (2, 3, 9), (4, 7, 8)))
    match = Match(start, [RandomPlayer() for _ in range(4)])
    for text in "5", "7", "d", "d", "3", "3", "7", "d":
        match.play(match.state.parse(text))
    match.step()
    told = [match.state.view(0).narrate(step) for step in match.steps]
    assert told[0] == "Robin plays 5."
    assert told[3] == "Heron discards 4. Wren takes the trick."
    assert told[7].endswith("Last cards: Robin 6, Wren 4, Finch 9, Heron 8. Finch pays 9.")
    assert told[8] == "A new round: Heron leads."
