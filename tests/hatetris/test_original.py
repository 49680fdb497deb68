import subprocess
import sys

from hypothesis import given
from hypothesis import strategies as st

from gamelib.hatetris import KINDS, Piece, cells, decode, encode, landings, parse_well, read_replay
from gamelib.originals import hatetris as original


def test_the_hand_typed_shapes_are_right():
    for kind in KINDS:
        for turns in range(4):
            assert original.shape_of(kind, turns) == cells(Piece(kind, 0, 0, turns))


@given(st.lists(st.sampled_from(["L", "R", "D", "U", "DDDDD"])).map("".join))
def test_the_tangled_codec_agrees_with_the_layered_one(keys):
    assert original.save_replay(keys) == encode(keys)
    assert list(original.load_replay(encode(keys))) == decode(encode(keys), "base2048")


def test_its_search_misses_a_deep_tuck():
    well = parse_well("####...... .......... ..........")
    assert original.landing_spots(well, "O") < set(landings(well, Piece("O")))


def test_it_plays_to_the_end_and_prints_a_replay():
    command = [sys.executable, "-m", "gamelib.originals.hatetris"]
    ran = subprocess.run(
        command, input="\n" * 20, capture_output=True, encoding="utf-8", check=True
    )
    end = read_replay(ran.stdout.split("Replay: ")[1]).positions[-1]
    assert (end.is_over, end.pieces) == (True, 9)
