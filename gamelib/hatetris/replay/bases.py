"""The outer layer of a replay: bytes to Base2048 or Base65536 text, and back."""

from functools import cache

from gamelib.core import UnreadableError
from gamelib.hatetris.replay.alphabets import BASE2048, BASE2048_TAIL, BASE65536, BASE65536_TAIL

MAIN_BITS = 11
TAIL_BITS = 3


class BadCharacterError(UnreadableError):
    """The character at `index` of a text cannot stand there."""

    def __init__(self, index: int, reason: str) -> None:
        super().__init__(reason)
        self.index = index


def to_base2048(packed: bytes) -> str:
    """A character for every 11 bits.

    >>> [hex(ord(character)) for character in to_base2048(bytes.fromhex("a4c8"))]
    ['0xa39', '0x507']
    """
    bits = "".join(f"{byte:08b}" for byte in packed)
    return "".join(map(_base2048_character, _chunks(bits, MAIN_BITS)))


def from_base2048(text: str) -> bytes:
    """The bytes that a Base2048 text stands for."""
    values = _values(text, "Base2048", BASE2048, BASE2048_TAIL)
    widths = [TAIL_BITS if character in BASE2048_TAIL else MAIN_BITS for character in text]
    bits = "".join(f"{value:0{width}b}" for value, width in zip(values, widths, strict=True))
    whole = len(bits) - len(bits) % 8
    if "0" in bits[whole:]:
        raise BadCharacterError(len(text) - 1, "cannot end a Base2048 text: is some of it missing?")
    return bytes(int(byte, 2) for byte in _chunks(bits[:whole], 8))


def to_base65536(packed: bytes) -> str:
    """A character for every two bytes."""
    pairs = zip(packed[::2], packed[1::2], strict=False)
    tail = BASE65536_TAIL[packed[-1]] if len(packed) % 2 else ""
    return "".join(BASE65536[low + 256 * high] for low, high in pairs) + tail


def from_base65536(text: str) -> bytes:
    """The bytes that a Base65536 text stands for."""
    values = _values(text, "Base65536", BASE65536, BASE65536_TAIL)
    packed = b"".join(value.to_bytes(2, "little") for value in values)
    return packed[:-1] if text.endswith(tuple(BASE65536_TAIL)) else packed


def is_base65536(text: str) -> bool:
    """Whether the text is meant as Base65536, even if a stray character has got into it."""
    places = _places(BASE65536, BASE65536_TAIL)
    return 2 * sum(character in places for character in text) > len(text)


def _base2048_character(bits: str) -> str:
    if len(bits) <= TAIL_BITS:
        return BASE2048_TAIL[int(bits.ljust(TAIL_BITS, "1"), 2)]
    return BASE2048[int(bits.ljust(MAIN_BITS, "1"), 2)]


def _chunks(bits: str, size: int) -> list[str]:
    return [bits[start : start + size] for start in range(0, len(bits), size)]


def _values(text: str, name: str, main: str, tail: str) -> list[int]:
    """Each character's place in its alphabet. Only the last may come from `tail`."""
    places = _places(main, tail)
    for index, character in enumerate(text):
        if character not in places:
            raise BadCharacterError(index, f"is not a {name} character")
        if character in tail and index < len(text) - 1:
            raise BadCharacterError(index, f"can only be the last character of a {name} text")
    return [places[character] for character in text]


@cache
def _places(*alphabets: str) -> dict[str, int]:
    return {character: place for each in alphabets for place, character in enumerate(each)}
