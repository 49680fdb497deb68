"""Reading text files as people really save them."""

import codecs
from pathlib import Path

from gamelib.core.errors import GameError

# UTF-32's little-endian mark begins with UTF-16's, so it has to be tried first.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_text(path: Path, limit: int) -> str:
    """The text of a file of at most `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise GameError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > limit:
        raise GameError(f"{path} is larger than the limit of {limit:,} bytes")
    return decode_text(data)


def decode_text(data: bytes) -> str:
    r"""Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with plain line ends and no mark.

    >>> decode_text("f5\r\nd6".encode("utf-16"))
    'f5\nd6'
    """
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows itself by the zero half of each Latin letter.
    even, odd = data[0:200:2].count(0), data[1:200:2].count(0)
    if even == odd:
        return "utf-8"
    return "utf-16-be" if even > odd else "utf-16-le"
