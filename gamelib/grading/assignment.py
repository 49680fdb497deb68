"""What a teacher has set: chapters and workshops, each under the name that results give it."""

from collections.abc import Sequence
from dataclasses import dataclass

from gamelib.checking.registry import Chapter
from gamelib.core import GameError
from gamelib.workshops.definition import Workshop


@dataclass(frozen=True)
class Assignment:
    """The work that was set. With none, any chapter or workshop is welcome."""

    chapters: Sequence[Chapter] = ()
    workshops: Sequence[Workshop] = ()
    own_workshops: Sequence[Workshop] = ()
    """The teacher's own, whether or not they were set."""

    @property
    def names(self) -> list[str]:
        """What `--chapter` calls each."""
        return [chapter.name for chapter in self.chapters] + [each.id for each in self.workshops]

    @property
    def max_score(self) -> int:
        """The points to be had in all."""
        exercises = [each for chapter in self.chapters for each in chapter.exercises.values()]
        phases = [phase for workshop in self.workshops for phase in workshop.phases]
        return sum(each.max_score for each in exercises) + sum(len(each.goals) for each in phases)

    def admit(self, name: str) -> None:
        """Refuse a chapter or a workshop that was not set."""
        if self.names and name not in self.names:
            raise GameError(f"it is {name}, which was not set")
