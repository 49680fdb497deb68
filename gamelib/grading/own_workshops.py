"""A teacher's own workshops: finding them, and taking them into the sandbox and to Gradescope."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from gamelib.core import GameError
from gamelib.files import read_text, write_whole
from gamelib.games import FOLDERS
from gamelib.grading.handins import has_history
from gamelib.grading.sandbox import PACKAGE
from gamelib.workshops.definition import SIZE_LIMIT, Workshop
from gamelib.workshops.registry import BUILT_IN, DEFINITION, find_workshop

PARTS = ("[!.]*.py", "edits.toml", "net.json", "path.toml")


def own_workshops(course: Path) -> list[Workshop]:
    """The workshop in `course`, and that in each folder inside it."""
    folders = [course, *sorted(course.glob("[!.]*"))]
    # In a learner's folder, a workshop.py is the learner's, and must not run here.
    homes = [each for each in folders if (each / DEFINITION).is_file() and not has_history(each)]
    found: dict[str, Workshop] = {}
    for home in homes:
        workshop = _load(home)
        if problem := _name_problem(workshop, [*found]) or _place_problem(workshop, home):
            raise GameError(f"{home / DEFINITION}: {problem}")
        found[workshop.name.casefold()] = workshop
    return list(found.values())


def workshop_named(name: str, own: Sequence[Workshop]) -> Workshop:
    """A built-in workshop or one of `own`. The name may be a student's, so it is never a path."""
    known = {workshop.name.casefold(): workshop for workshop in own}
    if name.casefold() in BUILT_IN:
        return find_workshop(name)
    if name.casefold() in known:
        return known[name.casefold()]
    choices = ", ".join(f"workshop.{each}" for each in (*BUILT_IN, *known))
    advice = "one of your own needs --course"
    raise GameError(f"there is no workshop {name[:40]!r} among [{choices}]; {advice}")


@cache
def definition_files(workshop: Workshop) -> dict[str, str]:
    """The text of each file that defines a teacher's own workshop. A built-in one needs none."""
    if workshop.name in BUILT_IN:
        return {}
    home = workshop.folder.resolve()
    paths = {path for pattern in PARTS for path in home.glob(pattern)}
    paths |= {path for path in [workshop.original.resolve()] if path.is_relative_to(home)}
    return {p.relative_to(home).as_posix(): read_text(p, SIZE_LIMIT) for p in sorted(paths)}


def rebuilt(files: Mapping[str, str]) -> Workshop:
    """The workshop that `files` define. They are gone before a student's code could alter them."""
    with TemporaryDirectory() as home:
        for name, text in files.items():
            write_whole(Path(home, name), text)
        return _load(Path(home))


def with_nets(workshop: Workshop) -> Workshop:
    """Read a workshop's nets now, so that an author's slip never shows as a student's."""
    for phase in workshop.phases:
        workshop.net(phase)
    return workshop


def _load(home: Path) -> Workshop:
    return with_nets(find_workshop(str(home.resolve())))


def _name_problem(workshop: Workshop, taken: Sequence[str]) -> str:
    name, goals = workshop.name, [goal.id for phase in workshop.phases for goal in phase.goals]
    if twice := [goal for goal in goals if goals.count(goal) > 1]:
        return f"two of its goals have the id {twice[0]!r}"
    if not re.fullmatch(r"[\w-]+", name):
        return f"the name {name!r} may have only letters, digits, _ and -"
    if name.casefold() in FOLDERS:
        return f"{name!r} is the name of a built-in workshop; choose another"
    return f"another workshop is called {name!r} already" if name.casefold() in taken else ""


def _place_problem(workshop: Workshop, home: Path) -> str:
    if workshop.folder.resolve() != home.resolve():
        return "`folder` must be the folder of this file"
    original = workshop.original.resolve()
    is_reachable = any(original.is_relative_to(place.resolve()) for place in (home, PACKAGE))
    return "" if is_reachable else "`original` must be inside the workshop's folder"
