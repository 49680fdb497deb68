"""Targets: measures of a whole program, each with the smell that it finds and that smell's cure."""

import ast
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from gamelib.analysis import measures, whole
from gamelib.analysis.measures import Measure


@dataclass(frozen=True)
class Target:
    """A measure that must come down to `at_most`."""

    title: str
    measure: Measure
    at_most: int
    smell: str
    refactoring: str
    chapter: int | None
    """The chapter that teaches the refactoring, or None if the workshop's own notebook does."""
    advice: str
    """How to go about it, in any program."""


def count(
    title: str,
    where: Callable[[ast.AST], bool],
    at_most: int,
    cure: tuple[str, str, int | None],
    advice: str,
) -> Target:
    """The syntax nodes that `where` picks out. `cure` is the smell, refactoring and chapter."""
    return Target(title, partial(measures.occurrences, where=where), at_most, *cure, advice)


def repeats(at_most: int, smallest: int = 14) -> Target:
    """Statements of at least size `smallest` that have the shape of an earlier one."""
    advice = (
        "An earlier block has the same shape as this one. Make the two exactly alike, with what"
        " differs in variables. Then put one in a function, and call it from both places."
    )
    measure = partial(measures.repeats, smallest=smallest)
    title = "repeated blocks" if smallest == 14 else f"repeated blocks of size {smallest} or more"
    return Target(title, measure, at_most, "Duplicated code", "Extract Function", 1, advice)


def size(at_most: int) -> Target:
    """Names, values, operations and statements, in the whole program."""
    advice = (
        "This is the largest part. Look for cases that are written out one by one, and find the"
        " rule that covers them. Comments, docstrings and long names cost nothing."
    )
    cure = "Too much code", "Substitute Algorithm", 2
    return Target("size of the program", measures.size, at_most, *cure, advice)


def longest_function(at_most: int) -> Target:
    """The size of the largest function. Code outside any function counts as one."""
    advice = (
        "Find a few lines here that do one job, and move them into a function named after it. The"
        " variables that they read become its arguments, and the one that they set, its result."
    )
    cure = "Long function", "Extract Function", 1
    return Target("size of the largest function", whole.largest_function, at_most, *cure, advice)


def complexity(at_most: int) -> Target:
    """The cognitive complexity of the most tangled function."""
    advice = (
        "This is the deepest line of the most tangled function. Give an inner loop or branch a"
        " function of its own, or find one rule that covers several branches."
    )
    measure = partial(whole.worst, measures.complexity)
    cure = "High complexity", "Extract Function", 1
    return Target("complexity of the worst function", measure, at_most, *cure, advice)


def nesting(at_most: int) -> Target:
    """The depth of branches and loops inside each other."""
    advice = (
        "Deal with the odd case first, and leave at once with `return` or `continue`. The usual"
        " case can then move a level to the left. An inner loop may need a function of its own."
    )
    return Target("nesting", measures.nesting, at_most, "Deep nesting", "Guard Clauses", 1, advice)


def magic_numbers(at_most: int, plain: Collection[float] = (0, 1, 2)) -> Target:
    """Numbers inside functions, other than the `plain` ones and arguments' defaults."""
    advice = (
        "Give this number a name in capitals, at the top of the file. Say what it means: `SIZE`"
        " does, and `FOUR` does not."
    )
    measure = partial(whole.magic_numbers, plain=plain)
    return Target(
        "magic numbers", measure, at_most, "Magic number", "Replace Magic Number", 2, advice
    )


def poor_names(at_most: int = 0, fine: Collection[str] = "ijn") -> Target:
    """Different names such as `flag`, `tmp` and `b2`, or of one letter that is not `fine`."""
    advice = "Say in a few words what this holds or does. Those words are its name."
    measure = partial(whole.poor_names, fine=fine)
    return Target("mysterious names", measure, at_most, "Mysterious name", "Rename", 2, advice)


def global_changes(at_most: int = 0) -> Target:
    """Places where a function changes something that lives outside all functions."""
    advice = "Let the function return the change to its caller, or keep the value in an object."
    cure = "Global data", "Replace Global with Parameter", None
    return Target("changes to global data", whole.global_changes, at_most, *cure, advice)


def flag_arguments(at_most: int = 0) -> Target:
    """Arguments that callers set to 0, 1, True or False, to switch part of a function off."""
    advice = (
        "This function does two jobs, and an argument picks one. Keep the part that both need, let"
        " it return what it found, and leave the rest to the caller that wants it."
    )
    cure = "Flag argument", "Remove Flag Argument", 4
    return Target("flag arguments", whole.flag_arguments, at_most, *cure, advice)


def parameters(at_most: int) -> Target:
    """The arguments of the function that takes most, not counting `self`."""
    advice = "Arguments that always travel together are one thing. Give that thing a class."
    cure = "Long parameter list", "Parameter Object", None
    return Target("most arguments of a function", whole.most_parameters, at_most, *cure, advice)


def largest_file(at_most: int) -> Target:
    """The size of the largest file."""
    advice = (
        "Pick functions that belong together, cut them into a new file in the same folder, and"
        " import them back. Start with those that call nothing else of yours."
    )
    cure = "Large module", "Move Function", None
    return Target("size of the largest file", whole.largest_file, at_most, *cure, advice)


def longest_statement(at_most: int) -> Target:
    """The size of the largest statement or condition. A table of plain values is not one."""
    advice = "This says too much at once. Work a part of it out first, under a name of its own."
    cure = "Squeezed code", "Extract Variable", None
    return Target("size of the largest statement", whole.largest_statement, at_most, *cure, advice)


def tricks(at_most: int = 0) -> Target:
    """Ways to hide an `if` or a line from the measures."""
    advice = (
        "Code such as `[a, b][x > 0]`, `total += (x > 0) * 5`, `ok and print(x)` or `a = 1; b = 2`"
        " hides a decision or a line, which makes the measures fall and the code no simpler."
        " Write the plain `if`, with each statement on a line of its own."
    )
    cure = "Squeezed code", "Write it out", None
    return Target("hidden branches and lines", whole.tricks, at_most, *cure, advice)


NOT_SQUEEZED = (longest_statement(45), tricks())
