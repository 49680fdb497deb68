"""Workshops: a whole program, taken from ugly to clean in small steps over a safety net.

A folder here with a `workshop.py` is one workshop. The names below are what that file is made of.
"""

from gamelib.workshops.definition import Phase, Stage, Workshop
from gamelib.workshops.targets import Target

__all__ = ["Phase", "Stage", "Target", "Workshop"]
