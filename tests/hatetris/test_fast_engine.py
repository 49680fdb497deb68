"""The compiled engine against the readable one, and against qntm's game."""

from random import Random

import numpy as np
import pytest

from gamelib import hatetris
from gamelib.hatetris import EMPTY, KINDS, Hatetris, Lovetris, Mild, Piece, Visits, fast, new_game
from gamelib.hatetris.fast import engine
from gamelib.hatetris.fast.routes import keys_to
from gamelib.hatetris.replay.notation import read_replay
from gamelib.hatetris.rules import steer


def rough_well(seed):
    """Caves, floating cells, empty rows and nearly full ones, up to the bar."""
    rng = Random(seed)
    rows = [
        rng.choice(
            [
                rng.getrandbits(10) & rng.getrandbits(10) & rng.getrandbits(10),
                1023 & ~(rng.choice([1, 3, 7, 15]) << rng.randrange(10)),
                1023 & ~(63 << rng.randrange(5)),
            ]
        )
        for _ in range(rng.choice([1, 3, 6, 14, 15, 16]))
    ]
    return EMPTY[len(rows) :] + tuple(rows)


def locks_of(found, kind):
    locks = np.empty(engine.MOST_LOCKS, np.int64)
    return locks[: engine.list_locks(found, kind, locks)].tolist()


def piece_at(kind, lock):
    return Piece(KINDS[kind], x=lock % 16 - 2, y=lock // 64, turns=lock // 16 % 4)


def surveyed(well):
    found = engine.new_survey()
    return KINDS[engine.survey(engine.padded(well), found)], found


def test_an_empty_well():
    dealt, found = surveyed(EMPTY)
    assert (dealt, found.heights.tolist()) == ("S", [2, 2, 2, 1, 2, 2, 2])
    assert [len(fast.outcomes(EMPTY, kind)) for kind in KINDS] == [17, 17, 9, 17, 34, 34, 34]


@pytest.mark.parametrize("seed", range(40))
def test_every_lock_matches_the_readable_engine(seed):
    well = rough_well(seed)
    rows, after = engine.padded(well), engine.padded(well)
    _, found = surveyed(well)
    for kind, name in enumerate(KINDS):
        settled = {}
        for lock in locks_of(found, kind):
            lines = engine.settle(rows, kind, lock, after)
            settled[piece_at(kind, lock)] = tuple(after[:20].tolist()), lines
        landings = hatetris.landings(well, Piece(name))
        assert settled == {piece: hatetris.lock(well, piece) for piece in landings}
        assert found.heights[kind] == min(hatetris.height(well) for well, _ in settled.values())
        assert fast.outcomes(well, name) == {well for well, _ in settled.values()}


@pytest.mark.parametrize("seed", range(7))
def test_the_keys_lead_to_the_lock(seed):
    well, kind = rough_well(seed), seed
    for lock in locks_of(surveyed(well)[1], kind):
        keys = keys_to(engine.padded(well), kind, lock)
        placement = steer(well, Piece(KINDS[kind]), keys)
        assert placement == hatetris.Placement(piece_at(kind, lock), keys)


def dealt_with_past(well, past):
    digests = np.array([engine.digest(engine.padded(each)) for each in past], np.int64)
    room = engine.new_survey(), np.empty(engine.MOST_LOCKS, np.int64)
    return KINDS[engine.deal(engine.padded(well), digests, *room)]


@pytest.mark.parametrize("seed", range(20))
def test_loops_are_avoided_as_the_readable_enemy_does(seed):
    well, rng = rough_well(seed), Random(seed)
    firsts = [min(fast.outcomes(well, kind)) for kind in KINDS]
    past = [each for each in firsts for _ in range(rng.choice([0, 1, 1, 1, 2, 3]))]
    readable = Hatetris(Visits({each: past.count(each) for each in past}))
    expected = readable.deal(well)
    assert fast.compile_enemy(readable).deal(well) == expected
    assert dealt_with_past(well, past) == expected[0]


def test_a_quick_enemy_remembers_its_own_past_and_not_what_was_undone():
    _, start = fast.compile_enemy(Hatetris()).deal(rough_well(0))
    _, after = start.deal(min(fast.outcomes(EMPTY, "S")))
    assert (after.deal(EMPTY)[0], start.deal(EMPTY)[0]) == ("Z", "S")


def test_a_quick_game_equals_the_readable_one():
    for enemy in Hatetris(), Mild():
        quick, readable = new_game(fast.compile_enemy(enemy)), new_game(enemy)
        assert (quick, hash(quick), repr(quick)) == (readable, hash(readable), repr(readable))
    assert fast.compile_enemy(Mild()) != Hatetris()
    assert fast.compile_enemy(Lovetris()) == Lovetris()


@pytest.mark.parametrize("well", [(*EMPTY[1:], 1023), (0, 0, 0, *[1] * 17)])
def test_wells_that_no_game_goes_on_in_fall_to_the_readable_engine(well):
    assert fast.outcomes(well, "T") == hatetris.outcomes(well, "T")
    for enemy in Hatetris(), Mild():
        assert fast.compile_enemy(enemy).deal(well) == enemy.deal(well)


def test_the_oracle_wells(oracle):
    for case in oracle("hatetris_enemy")["cases"]:
        well = tuple(case["well"])
        dealt, found = surveyed(well)
        assert dealt == fast.compile_enemy(Mild()).deal(well)[0] == case["piece"]
        assert dict(zip(KINDS, found.heights, strict=True)) == case["best_height"]
        assert {kind: len(fast.outcomes(well, kind)) for kind in KINDS} == case["distinct_outcomes"]


def test_the_oracle_loops(oracle):
    for case in oracle("hatetris_enemy")["loop_cases"]:
        assert dealt_with_past(case["well"], case["earlier_wells_that_matter"]) == case["piece"]


def test_the_record_is_dealt_piece_for_piece(oracle):
    record = max(oracle("hatetris_replays")["replays"], key=lambda replay: replay["lines"])
    *playing, end = read_replay(record["string"], enemy=fast.compile_enemy(Hatetris())).positions
    assert "".join(position.piece.kind for position in playing) == record["piece_sequence"]
    assert (end.lines, list(end.well)) == (3711, record["final_well"])
