"""The words of Reversi's notations, however they were typed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gamelib.reversi.position import plain

PATTERNS = {
    "tag": r'\[\w+\s+"[^\n]*?"\s*\]',
    # A position may be laid out in rows. A near miss is a position too, to be refused as one.
    "position": r"(?:(?:[xo-]\s*){64}[xo](?![\w-])|[xo-]{8}[^\n;]*)(?:[ \t]*;[^\n]*)?",
    "pass": r"pass|pa|ps|--",
    "square": r"[a-z]-?\d(?:\d(?![\d.)]|-\d))?",
    "result": r"1/2-1/2|\d{1,2} ?[-:] ?\d{1,2}|\*",
    "first": r"0?1[.)](?!\.)",
    "number": r"\d{1,5}[.)]+",
    # A semicolon opens a comment, unless only moves follow it.
    "space": r"[\s,.\"'|-]|;(?=(?:[ \t\d,;.\"'-]|[a-h]-?[1-8]|pass|pa|ps){0,400}$)",
    "comment": r"(?:[;#]|```)[^\n]*|\{[^{}]*\}",
    "nonsense": r"[^\s,]{1,20}",
}
TOKEN = re.compile("|".join(f"(?P<{kind}>{rule})" for kind, rule in PATTERNS.items()), re.I | re.M)
SILENT = {"space", "comment", "number"}


class Token(NamedTuple):
    """One word, of a kind in `PATTERNS`, and the number of the line that it starts on."""

    kind: str
    text: str
    line: int


def tokens(text: str) -> Iterator[Token]:
    """The words that matter, in order.

    >>> [token.text for token in tokens("2. F-5 d6PAc3 ; a comment")]
    ['F-5', 'd6', 'PA', 'c3']
    """
    line = 1
    for word in TOKEN.finditer("\n".join(plain(text).splitlines())):
        if word.lastgroup not in SILENT:
            yield Token(str(word.lastgroup), word[0], line)
        line += word[0].count("\n")
