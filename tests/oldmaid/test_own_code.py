import pytest

from gamelib.core import IllegalActionError, Match, RandomPlayer
from gamelib.exercises.oldmaid.live import pairs_referee, record_of
from gamelib.oldmaid import JOKER, Card, Pick, Reveal, State, discard_pairs


def test_the_referee_objects_only_to_wrong_code():
    state = State(((Card.parse("5C"),), (JOKER, Card.parse("5H"))))
    step = state, Pick(1), state.apply(Pick(1))
    assert pairs_referee(discard_pairs)(*step) is None
    dispute = pairs_referee(sorted)(*step)
    assert (dispute.yours, dispute.expected) == ([5, 5], [])


def test_a_game_of_plain_ranks_becomes_a_record():
    match = Match(State.start(3), [RandomPlayer() for _ in range(3)], seed=1)
    end = match.advance()
    deal, *rest = match.record.actions
    deck = [card.rank for card in deal.deck]
    taken = [action.card.rank for action in rest if isinstance(action, Reveal)]
    assert list(record_of(deck, 3, taken).states())[-1].ranking == end.ranking
    with pytest.raises(IllegalActionError, match=f"draw {len(taken) + 1}"):
        record_of(deck, 3, [*taken, 0])
