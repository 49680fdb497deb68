"""`gamelib build`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from gamelib.authoring.build import orphans, targets


def command(
    chapters: Annotated[
        list[str] | None,
        typer.Argument(help="Chapters to rebuild even if their text has not changed, such as 02."),
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; exit 1 if course/ is out of step.")
    ] = False,
    everything: Annotated[bool, typer.Option("--all", help="Rebuild every chapter.")] = False,
) -> None:
    """Regenerate course/ from solutions/."""
    root = Path.cwd()
    chosen = targets(root, chapters or ())
    forced = not check and (everything or bool(chapters))
    stale = [target for target in chosen if forced or not target.is_current()]
    if check:
        faults = [f"course/{t.course.name} is out of step: run `gamelib build`" for t in stale]
        faults += [f"course/{path.name} has no notebook in solutions/" for path in orphans(root)]
        if faults:
            print(*faults, sep="\n", file=sys.stderr)
            raise typer.Exit(1)
        stale = []
    for target in stale:
        print(f"Building {target.name}", flush=True)
        target.build()
    print("course/ is in step with solutions/")
