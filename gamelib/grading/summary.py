"""What `gamelib grade` prints."""

from pathlib import Path

from gamelib.grading.gradebook import Gradebook
from gamelib.grading.results import Submission
from gamelib.grading.roster import Matching


def table(book: Gradebook) -> str:
    """A line a file. For a single student, each exercise that has been tried and not passed."""
    width = min(32, max((len(student.name) for student in book.students), default=0))
    lines = []
    for student in book.students:
        for each in book.files[student]:
            lines.append(f"{student.name:<{width}}  {_result(each)}")
            unmet = [m for m in each.exercises if m.status not in ("passed", "not_attempted")]
            if len(book.students) == 1:
                lines += [f"    {mark.id}: {mark.status}. {mark.message}" for mark in unmet]
    return _printable(lines)


def remarks(matching: Matching | None, out: Path | None) -> str:
    """Who does not line up with the roster, and where the results are."""
    lines = []
    if matching and matching.absent:
        lines.append(f"On the roster, without a file: {'; '.join(map(str, matching.absent))}")
    if matching and matching.strangers:
        names = "; ".join(map(str, matching.strangers))
        lines.append(f"With a file, but matching no one row of the roster: {names}")
    if out:
        lines.append(f"The marks are in {out}. Start with {out / 'index.html'}.")
    return _printable(lines)


def _result(submission: Submission) -> str:
    if not submission.chapter:
        return f"unreadable: {submission.file}: {submission.message}"
    points = f"{submission.score:>3} of {submission.max_score:<3}"
    return f"{submission.chapter:<24} {points} {submission.message}".rstrip()


def _printable(lines: list[str]) -> str:
    """A student's text must not move the cursor or recolour the teacher's terminal."""
    return "".join("".join(c if c.isprintable() else " " for c in line) + "\n" for line in lines)
