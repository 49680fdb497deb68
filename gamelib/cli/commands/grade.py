"""`gamelib grade`."""

import signal
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from tqdm import tqdm

from gamelib.cli.chapter_options import Chapters, Course, read_assignment
from gamelib.core import GameError
from gamelib.files import write_whole
from gamelib.grading import exports, outputs, summary
from gamelib.grading.assignment import Assignment
from gamelib.grading.gradebook import Gradebook
from gamelib.grading.grader import Grader, Handed, choose_counted, gather, unreadable
from gamelib.grading.results import Submission, to_json
from gamelib.grading.roster import match, read_roster
from gamelib.grading.sandbox import Sandbox, bubblewrap_problem
from gamelib.grading.store import Store


def command(
    paths: Annotated[list[Path], typer.Argument(help="Notebooks, hand-ins, folders and zips.")],
    out: Annotated[Path | None, typer.Option(help="Where to write marks and feedback.")] = None,
    timeout: Annotated[
        float | None,
        typer.Option(min=0.1, max=3600, help="Seconds for each cell, exercise and net."),
    ] = None,
    roster: Annotated[Path | None, typer.Option(help="A class list as CSV.")] = None,
    chapter: Chapters = None,
    course: Course = None,
    fail_under: Annotated[
        float | None, typer.Option(min=0, max=100, help="Exit 1 if anyone is under this percent.")
    ] = None,
    gradescope: Annotated[Path | None, typer.Option(help="Write results.json here.")] = None,
    no_sandbox: Annotated[bool, typer.Option("--no-sandbox", help="Skip bubblewrap.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the grade file.")] = False,
) -> None:
    """Grade notebooks and workshops: a whole class's, or your own."""
    assignment = read_assignment(chapter, course)
    enrolled = read_roster(roster) if roster else None
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with TemporaryDirectory(prefix="gamelib-") as scratch:
        handed = _gather(paths, Path(scratch), out, gradescope, assignment)
        store = Store(out / ".cache" if out else Path(scratch, "cache"))
        store.folder.mkdir(parents=True, exist_ok=True)
        private = [path for path in (*paths, out, roster, Path(scratch)) if path]
        grader = Grader(store, _sandbox(private, wanted=not no_sandbox), timeout, assignment)
        book = _grade(grader, handed, out)
        matching = None if enrolled is None else match(enrolled, book.students)
        if out:
            outputs.write_all(out, book, store, matching)
    if gradescope:
        write_whole(gradescope, exports.gradescope(book))
    print(to_json(book.submissions) if as_json else summary.table(book), end="")
    print(summary.remarks(matching, out), end="", file=sys.stderr if as_json else sys.stdout)
    if fail_under is not None:
        _require(fail_under, book, assignment)


def _gather(
    paths: Sequence[Path],
    scratch: Path,
    out: Path | None,
    gradescope: Path | None,
    assignment: Assignment,
) -> list[Handed]:
    ignored, own = [out] if out else [], assignment.own_workshops
    try:
        return gather(paths, scratch, ignored, one_student=bool(gradescope), own_workshops=own)
    except GameError as error:
        if not gradescope:
            raise
        # On Gradescope only the student is watching, and only through the results.
        return [unreadable(str(error))]


def _sandbox(private: Sequence[Path], *, wanted: bool) -> Sandbox:
    if reason := bubblewrap_problem() if wanted else "--no-sandbox was given":
        print(f"No sandbox, as {reason}: students' code can reach your files.", file=sys.stderr)
    return Sandbox(bubblewrap=not reason, private=private)


def _grade(grader: Grader, handed: Sequence[Handed], out: Path | None) -> Gradebook:
    graded: list[Submission] = []
    try:
        with closing(grader.grade(handed)) as results:
            for result in tqdm(results, total=len(handed), unit="file", disable=None, leave=False):
                graded.append(result)
    except KeyboardInterrupt:
        book = Gradebook(choose_counted(graded))
        if out:
            outputs.write_partial(out, book)
        kept = "Run the same command to carry on.\n" if out else summary.table(book)
        print(
            f"Stopped after {len(graded)} of {len(handed)} files.\n{kept}", end="", file=sys.stderr
        )
        raise typer.Abort from None
    return Gradebook(choose_counted(graded))


def _require(percent: float, book: Gradebook, assignment: Assignment) -> None:
    # A chapter that was set and that nobody handed in still has its points to lose.
    possible = assignment.max_score or sum(book.max_scores.values())
    short = [s for s in book.students if 100 * (book.total(s) or 0) < percent * max(possible, 1)]
    unread = [each for each in book.submissions if not each.chapter and not assignment.names]
    if short or (unread and percent):
        names = dict.fromkeys(map(str, [*short, *(each.student for each in unread)]))
        print(f"Under {percent:g}%, or unreadable: {', '.join(names)}", file=sys.stderr)
        raise typer.Exit(1)
