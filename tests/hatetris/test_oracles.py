"""Against what qntm's own HATETRIS computes."""

from functools import lru_cache

import pytest

from gamelib.hatetris import (
    KINDS,
    Hatetris,
    Mild,
    Visits,
    decode,
    encode,
    fast,
    height,
    outcomes,
    read_replay,
)
from gamelib.hatetris.enemies import ENEMIES
from gamelib.hatetris.replay import runs

RECORD = 3711
MOST_PIECES = 110

# Many public games share an opening, so each well is searched once.
search = lru_cache(maxsize=10_000)(outcomes)
PLAIN = ENEMIES | {"hatetris": Hatetris(search=search), "mild": Mild(search=search)}


@pytest.fixture(autouse=True)
def forget_searches():
    yield
    search.cache_clear()


def facts(replay):
    end = replay.positions[-1]
    first_sight = {each.pieces: each.piece.kind for each in replay.positions if each.piece}
    return {
        "lines": end.lines,
        "game_over": end.is_over,
        "piece_count": end.pieces,
        "piece_sequence": "".join(first_sight.values()),
        "final_well": list(end.well),
        "moves_used": len("".join(map(str, replay.actions))),
    }


def assert_agrees(game, found):
    shared = game.keys() & found.keys()
    assert {key: found[key] for key in shared} == {key: game[key] for key in shared}


def test_codec(oracle):
    for case in oracle("hatetris_codec")["cases"]:
        assert runs.to_bytes(runs.to_runs(case["moves"])) == bytes.fromhex(case["bytes"])
        for encoding, decoded in [("hex", "hex"), ("base65536", "rle"), ("base2048", "rle")]:
            assert encode(list(case["moves"]), encoding) == case[encoding]
            assert "".join(decode(case[encoding], encoding)) == case[f"{decoded}_decoded"]
        assert "".join(decode(case["base65536"])) == case["rle_decoded"]
        assert "".join(decode(case["hex"])) == case["hex_autodetected"]
        assert "".join(decode(case["base2048"])) == case["base2048_autodetected"]


def test_enemy(oracle):
    for case in oracle("hatetris_enemy")["cases"]:
        found = {kind: search(tuple(case["well"]), kind) for kind in KINDS}
        assert {kind: len(found[kind]) for kind in KINDS} == case["distinct_outcomes"]
        assert {kind: min(map(height, found[kind])) for kind in KINDS} == case["best_height"]
        assert PLAIN["mild"].deal(tuple(case["well"]))[0] == case["piece"]


def test_loop_avoidance(oracle):
    for case in oracle("hatetris_enemy")["loop_cases"]:
        visits = Visits({tuple(well): 1 for well in case["earlier_wells_that_matter"]})
        assert Hatetris(visits).deal(tuple(case["well"]))[0] == case["piece"]
        assert Mild().deal(tuple(case["well"]))[0] == case["mild_piece"]


def test_random_games(oracle):
    for game in oracle("hatetris_random_games")["games"]:
        assert_agrees(game, facts(read_replay(game["moves"], enemy=PLAIN[game["enemy"]])))


def test_the_record_in_the_readable_engine(oracle):
    (record,) = [game for game in oracle("hatetris_replays")["replays"] if game["lines"] == RECORD]
    assert len(decode(record["string"])) == record["moves_decoded"]
    replay = read_replay(record["string"], enemy=PLAIN[record["enemy"]], compiled=False)
    assert replay.notes == ()
    assert_agrees(record, facts(replay))


def test_every_other_public_game(oracle):
    played = {}
    for game in oracle("hatetris_replays")["replays"]:
        if game["lines"] == RECORD:
            continue
        keys = "".join(decode(game["string"]))
        assert len(keys) == game["moves_decoded"]
        # The encodings of one game differ only in padding, after the end.
        same_game = (game["enemy"], keys[: game["moves_used"]])
        if same_game not in played:
            # The compiled enemy deals the long games. It is tested against the readable one.
            is_long = game["piece_count"] > MOST_PIECES
            enemy = fast.compile_enemy(ENEMIES[game["enemy"]]) if is_long else PLAIN[game["enemy"]]
            replay = read_replay(game["string"], enemy=enemy, compiled=False)
            assert replay.notes == ()
            played[same_game] = facts(replay)
        assert_agrees(game, played[same_game])
