import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelib.core import GameError, UnreadableError
from gamelib.hatetris import decode, encode
from gamelib.hatetris.replay import alphabets, bases
from gamelib.hatetris.replay.codec import MAX_CHARACTERS

KNOWN = {"raw": "DDDRUD", "hex": "A9E", "base65536": "\U00024ea4", "base2048": "\u0a39\u0507"}
PADDING = {"raw": "", "hex": "D", "base65536": "L", "base2048": "L"}
LONG = "LLLUDDDDDDDDDDDDDDDDRRUUDDDDDDDDDDDDDDDR" * 3


@pytest.mark.parametrize("encoding", KNOWN)
def test_a_known_answer(encoding):
    assert encode(list("DDDRUD"), encoding) == KNOWN[encoding]
    assert decode(KNOWN[encoding]) == list("DDDRUD")


@pytest.mark.parametrize("encoding", KNOWN)
@given(keys=st.text("LRDU"))
def test_keys_come_back_with_at_most_the_padding(encoding, keys):
    assert "".join(decode(encode(keys, encoding), encoding)) in (keys, keys + PADDING[encoding])


@given(st.binary())
def test_bytes_come_back_exactly(data):
    assert bases.from_base2048(bases.to_base2048(data)) == data
    assert bases.from_base65536(bases.to_base65536(data)) == data


def test_the_alphabets_are_whole_and_apart():
    both = alphabets.BASE2048 + alphabets.BASE65536
    assert (len(alphabets.BASE2048), len(set(both))) == (2048, 2048 + 65536)


@pytest.mark.parametrize("encoding", KNOWN)
@pytest.mark.parametrize("gap", [" ", "\r\n", "\t", "\xa0", "\ufeff", "\u200e", "\u3000"])
def test_wrapping_and_padding_change_nothing(encoding, gap):
    text = encode(LONG, encoding)
    assert decode(gap + gap.join(text) + gap) == decode(text)


def test_hex_has_a_space_after_each_group_and_reads_in_either_case():
    assert encode("D" * 16, "hex") == "AAAA AAAA "
    assert decode("aaaa aaaa") == decode("AAAA#AAAA") == ["D"] * 16


def test_naming_the_encoding_settles_a_short_text():
    assert encode("L") == "F"
    assert (decode("F"), decode("F", "Base2048")) == (["U", "U"], ["L", "L"])


@pytest.mark.parametrize(
    ("text", "encoding", "message"),
    [
        ("௨ට!ໃݹ", None, r"'!' \(U\+0021\) at position 3 is not a Base2048"),
        (" ௨ට\n!ໃݹ", None, "at position 5 "),
        ("中௨ටໃݹ", None, "'中' .* at position 1 is not a Base2048"),
        ("௨3ໃݹ", None, "position 2 can only be the last"),
        ("௨ට", None, "position 2 cannot end"),
        ("𤆻𤆻?𤆻", None, "position 3 is not a Base65536"),
        ("\u1500𤆻", "base65536", "position 1 can only be the last"),
        ("02AA AAOA AAAA", None, "'O' .* position 8 is not a hex digit"),
        ("DDDD,DDDD", None, "',' .* position 5 is not L, R, D or U"),
        ("LLX", "raw", "'X' .* position 3"),
        ("\ud800", None, r"U\+D800"),
    ],
)
def test_a_bad_character_is_named_with_its_position(text, encoding, message):
    with pytest.raises(UnreadableError, match=message):
        decode(text, encoding)


def test_other_bad_input():
    with pytest.raises(GameError, match="'X' at position 2"):
        encode(["L", "X"])
    with pytest.raises(GameError, match="choose from raw, hex"):
        decode("A9E", "base64")
    with pytest.raises(GameError, match="limit"):
        decode("D" * (MAX_CHARACTERS + 1))
