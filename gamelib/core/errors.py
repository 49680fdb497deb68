"""The ways in which a game says no."""

LONGEST_REASON = 300


class GameError(ValueError):
    """Input that the library refuses. The message is one line that names the cause."""


class UnreadableError(GameError):
    """The text is not a move, a position or a record at all."""


class IllegalActionError(GameError):
    """The action makes sense, but the rules do not allow it now."""


class Cancelled(Exception):  # noqa: N818 - leaving a game is a choice, not an error
    """A player raises this from `select` to end the game early."""


def one_line(text: object) -> str:
    """A message that may quote anything at all, cut down to one short line."""
    line = " ".join(str(text).split())
    return line if len(line) <= LONGEST_REASON else f"{line[:LONGEST_REASON]}…"
