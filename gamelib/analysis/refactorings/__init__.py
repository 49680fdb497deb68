"""Name the refactoring that an edit made, given that the program still behaves the same.

`parsing` and `programs` read both versions, and `changes` finds where they differ. `naming` then
asks each kind of refactoring whether it accounts for the whole change.
"""

from gamelib.analysis.refactorings.naming import NAMES, name_refactoring

__all__ = ["NAMES", "name_refactoring"]
