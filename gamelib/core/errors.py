"""The ways in which a game says no."""


class GameError(ValueError):
    """Bad input of any kind. The message is one line that names the cause."""


class UnreadableError(GameError):
    """The text is not a move, a position or a record at all."""


class IllegalActionError(GameError):
    """The action makes sense, but the rules do not allow it now."""


class Cancelled(Exception):  # noqa: N818 - leaving a game is a choice, not an error
    """A player raises this from `select` to end the game early."""
