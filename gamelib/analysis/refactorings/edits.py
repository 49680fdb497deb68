"""Where two versions of a tree differ, as runs of statements or as the smallest pieces."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from gamelib.analysis.refactorings import trees
from gamelib.analysis.refactorings.trees import Node, block, header, is_compound

Run = tuple[Node, ...]
Key = Callable[[Node], Hashable]

SAME_HEADER: tuple[Key, ...] = (lambda statement: statement, header)
MUCH_ALIKE: tuple[Key, ...] = (
    *SAME_HEADER,
    lambda statement: (statement.kind, statement.parts[1:2] or statement),
    lambda statement: (statement.kind, statement.parts[:1]),
    lambda statement: statement.kind,
)
"""Ways to tell that two statements are versions of one, the surest first."""


@dataclass(frozen=True)
class Edit:
    """Code that was replaced. `around` has the new nodes that enclose it, up to its statement."""

    old: Node
    new: Node
    around: Run = ()

    @property
    def line(self) -> Node:
        """The new statement, or the head of it, that the edit is in."""
        return header(self.around[0]) if self.around else self.new

    @property
    def both(self) -> Node:
        """The old code and the new."""
        return Node("Tuple", "", (self.old, self.new))

    @cached_property
    def growth(self) -> Counter[str]:
        """How many more nodes of each kind there are. Fewer is negative."""
        counts = trees.kinds(self.new)
        counts.subtract(trees.kinds(self.old))
        return counts

    def gain(self, *kinds: str) -> int:
        """How many more nodes there are of these kinds together."""
        return sum(self.growth[kind] for kind in kinds)

    @property
    def keeps_control(self) -> bool:
        """Whether there are as many branches, loops and comprehensions as before."""
        return not any(map(self.gain, [*trees.CONTROL, "IfExp", "comprehension"]))


def passages(old: Node, new: Node) -> Iterator[Edit]:
    """Each run of statements that differs, inside the branches and loops that stayed."""
    if old == new:
        return
    if old.kind != "Block":
        yield Edit(old, new)
        return
    for before, after in _align(old.parts, new.parts, SAME_HEADER):
        if _is_pair(before, after) and header(before[0]) == header(after[0]):
            for inner in zip(before[0].parts, after[0].parts, strict=False):
                yield from passages(*inner)
        else:
            yield Edit(block(before), block(after))


def smallest_edits(old: Node, new: Node, around: Run = ()) -> Iterator[Edit]:
    """Each expression that differs, and the statements that have no counterpart."""
    if old == new:
        return
    if old.kind == new.kind == "Block":
        yield from _block_edits(old, new)
    elif (old.kind, old.label, len(old.parts)) == (new.kind, new.label, len(new.parts)):
        for before, after in zip(old.parts, new.parts, strict=True):
            yield from smallest_edits(before, after, (*around, new))
    else:
        yield Edit(old, new, around)


def _block_edits(old: Node, new: Node) -> Iterator[Edit]:
    for before, after in _align(old.parts, new.parts, MUCH_ALIKE):
        if _is_pair(before, after):
            yield from smallest_edits(before[0], after[0])
        else:
            yield Edit(block(before), block(after))


def _is_pair(old: Run, new: Run) -> bool:
    return len(old) == len(new) == 1 and is_compound(old[0]) == is_compound(new[0])


def _align(old: Run, new: Run, keys: Sequence[Key]) -> Iterator[tuple[Run, Run]]:
    """Pair off statements by the first key, and those that are left by the later ones."""
    if not (keys and old and new):
        yield old, new
        return
    key, *later = keys
    matcher = SequenceMatcher(None, [hash(key(s)) for s in old], [hash(key(s)) for s in new])
    for verdict, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        before, after = old[old_start:old_end], new[new_start:new_end]
        if verdict == "equal":
            yield from (((a,), (b,)) for a, b in zip(before, after, strict=True) if a != b)
        else:
            yield from _align(before, after, later)
