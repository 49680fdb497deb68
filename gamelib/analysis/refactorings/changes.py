"""What one step did to a program's definitions."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from gamelib.analysis.refactorings.edits import Edit, passages, smallest_edits
from gamelib.analysis.refactorings.flow import flow
from gamelib.analysis.refactorings.programs import Definition, Program
from gamelib.analysis.refactorings.trees import VARIABLES, block, calls


@dataclass(frozen=True)
class Revision:
    """Two versions of one definition."""

    old: Definition
    new: Definition

    @cached_property
    def edits(self) -> list[Edit]:
        """The smallest pieces of the body that differ."""
        return list(smallest_edits(self.old.body, self.new.body))

    @cached_property
    def passages(self) -> list[Edit]:
        """The runs of statements that differ."""
        return list(passages(self.old.body, self.new.body))

    @cached_property
    def whole(self) -> Edit:
        """The old body and the new."""
        return Edit(self.old.body, self.new.body)

    @property
    def fresh(self) -> set[str]:
        """The variables that only the new version has."""
        return self.new.variables - self.old.variables

    @property
    def vanished(self) -> set[str]:
        """The variables that only the old version has."""
        return self.old.variables - self.new.variables

    @property
    def gained_parameters(self) -> set[str]:
        """The parameters that only the new version has."""
        return set(self.new.parameters) - set(self.old.parameters)

    @property
    def lost_parameters(self) -> set[str]:
        """The parameters that only the old version has."""
        return set(self.old.parameters) - set(self.new.parameters)

    @property
    def keeps_signature(self) -> bool:
        """Whether the parameters and their defaults, or a class's bases, are as they were."""
        return self.old.tree.parts[0] == self.new.tree.parts[0]

    @cached_property
    def keeps_flow(self) -> bool:
        """Whether the same tests lead to the same actions, however the `if`s are laid out."""
        return flow(self.old.body) == flow(self.new.body)

    @property
    def renames_a_variable(self) -> bool:
        """Whether a new variable stands where another stood, on a line that is otherwise kept."""
        swaps = [edit for edit in self.edits if {edit.old.kind, edit.new.kind} <= VARIABLES]
        rewritten = {edit.line for edit in self.edits if edit.new.kind not in VARIABLES}
        return any(
            edit.new.label in self.fresh
            and (edit.old.label in self.vanished or edit.new.kind == "Target")
            for edit in swaps
            if edit.line not in rewritten
        )


@dataclass(frozen=True)
class Change:
    """A program, before and after a step."""

    old: Program
    new: Program

    @cached_property
    def added(self) -> list[Definition]:
        """The definitions that only the new program has."""
        return [definition for key, definition in self.new.items() if key not in self.old]

    @cached_property
    def removed(self) -> list[Definition]:
        """The definitions that only the old program has."""
        return [definition for key, definition in self.old.items() if key not in self.new]

    @cached_property
    def kept(self) -> list[Revision]:
        """The definitions that both programs have."""
        return [Revision(old, self.new[key]) for key, old in self.old.items() if key in self.new]

    @cached_property
    def revised(self) -> list[Revision]:
        """The definitions whose code changed."""
        return [each for each in self.kept if each.old.tree != each.new.tree]

    @cached_property
    def redeclared(self) -> list[Revision]:
        """The definitions whose signature changed."""
        return [each for each in self.revised if not each.keeps_signature]

    @cached_property
    def relocated(self) -> list[Revision]:
        """The definitions that are now in another module."""
        return [each for each in self.kept if each.old.module != each.new.module]

    @cached_property
    def reversed(self) -> "Change":
        """The step that undoes this one."""
        return Change(self.new, self.old)

    @cached_property
    def called_more(self) -> set[str]:
        """The functions and methods that some revised definition calls more often than it did."""
        return {name for each in self.revised for name in _more_calls(each)}

    @property
    def keeps_definitions(self) -> bool:
        """Whether nothing was defined and nothing deleted."""
        return not self.added and not self.removed

    @property
    def only_in_bodies(self) -> bool:
        """Whether the same definitions are there, with the same signatures."""
        return self.keeps_definitions and not self.redeclared

    def every(self, holds: Callable[[Revision], object]) -> bool:
        """Whether something was revised, and `holds` is true of all that was."""
        return bool(self.revised) and all(map(holds, self.revised))


def named(definitions: Iterable[Definition]) -> set[str]:
    """The names of the definitions."""
    return {definition.name for definition in definitions}


def _more_calls(revision: Revision) -> set[str]:
    old = block(passage.old for passage in revision.passages)
    new = block(passage.new for passage in revision.passages)
    return set(calls(new) - calls(old))
