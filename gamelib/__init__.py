"""The library behind Fewer Ifs: five games, their boards, and the course's checks.

Each name loads on first use, so importing one game does not pay for widgets or plots.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "Cancelled": "core",
    "GameError": "core",
    "IllegalActionError": "core",
    "Match": "core",
    "Player": "core",
    "State": "core",
    "UnreadableError": "core",
    "Board": "ui.board",
    "Viewer": "ui.viewer",
    "arena": "ui.arena",
    "before_and_after": "exercises",
    "check": "exercises",
    "plot_measures": "exercises",
    "use": "exercises",
    "show_source": "checking.listing",
    "measure": "checking.summary",
    "compare": "checking.differences",
    "smells": "exercises.smelling",
    "progress": "grading.progress",
}
_PACKAGES = ("ai", "birdhead", "core", "game2048", "hatetris", "oldmaid", "reversi")

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"gamelib.{_HOMES[name]}"), name)
    if name in _PACKAGES:
        return import_module(f"gamelib.{name}")
    raise AttributeError(f"module 'gamelib' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, *_PACKAGES]
