"""The refactorings that can be named, and the order in which they are tried."""

from collections.abc import Callable, Mapping

from gamelib.analysis.refactorings import (
    functions,
    logic,
    renames,
    statements,
    structures,
    variables,
)
from gamelib.analysis.refactorings.changes import Change
from gamelib.analysis.refactorings.programs import read_programs

Recogniser = tuple[str, Callable[[Change], bool]]

ACROSS_MODULES: tuple[Recogniser, ...] = (
    ("Rename", renames.rename),
    ("Move Function", structures.move_to_module),
)
"""All that a step can be if it put a definition into another module."""

RECOGNISERS: tuple[Recogniser, ...] = (
    ("Rename", renames.rename),
    ("Split Variable", renames.split_variable),
    ("Replace Magic Number", variables.replace_magic_number),
    ("Extract Variable", variables.extract_variable),
    ("Inline", variables.inline_variable),
    ("Extract Function", functions.extract_function),
    ("Replace Inline Code with Function Call", functions.call_existing_function),
    ("Inline", functions.inline_function),
    ("Extract Function", functions.extract_from_near_copies),
    ("Parameterize Function", functions.parameterize_function),
    ("Remove Flag Argument", functions.remove_flag_argument),
    ("Move Statements", functions.move_statements),
    ("Guard Clauses", statements.guard_clauses),
    ("Consolidate Conditional", statements.consolidate_conditional),
    ("Split Loop", statements.split_loop),
    ("Slide Statements", statements.slide_statements),
    ("Remove Dead Code", statements.remove_dead_code),
    ("Move Function", structures.move_to_class),
    ("Extract Class", structures.extract_class),
    ("Parameter Object", structures.parameter_object),
    ("Replace Primitive with Object", structures.primitive_to_object),
    ("Replace Global with Parameter", structures.global_to_parameter),
    ("Change Function Declaration", structures.change_declaration),
    ("Replace Error Code with Exception", logic.error_code_to_exception),
    ("Replace Conditional with Polymorphism", logic.conditional_to_polymorphism),
    ("Replace Loop with Comprehension", logic.loop_to_comprehension),
    ("Remove Control Flag", logic.remove_control_flag),
    ("Replace Copies with Loop", logic.copies_to_loop),
    ("Replace Inline Code with Function Call", logic.call_builtin),
    ("Replace Conditional with Lookup", logic.conditional_to_lookup),
    ("Replace Conditional with Loop", logic.conditional_to_loop),
    ("Change Representation", structures.change_representation),
    ("Substitute Algorithm", logic.substitute_algorithm),
)
"""Those that are checked by undoing them come first, and the most general last."""

NAMES = tuple(dict.fromkeys(name for name, _ in RECOGNISERS))


def name_refactoring(before: Mapping[str, str], after: Mapping[str, str]) -> str:
    """The name of the one refactoring that leads from `before` to `after`, or "" when unsure.

    Each maps a program's paths to their source. The two are taken to behave the same.

    >>> name_refactoring({"game.py": "print(4 * 4)"}, {"game.py": "SIZE = 4; print(SIZE * SIZE)"})
    'Replace Magic Number'
    """
    try:
        return _name(Change(*read_programs(before, after)))
    except (RecursionError, MemoryError, OverflowError, ValueError):
        # The code is too deep or too large, or has a number too long to write out.
        return ""


def _name(change: Change) -> str:
    recognisers = ACROSS_MODULES if change.relocated else RECOGNISERS
    return next((name for name, recognises in recognisers if recognises(change)), "")
