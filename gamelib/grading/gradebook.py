"""A class's results by student, and as tables for a spreadsheet."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Sequence

from gamelib.grading.results import Student, Submission

FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


class Gradebook:
    """Every student's counted submission of every chapter."""

    def __init__(self, submissions: Sequence[Submission]) -> None:
        self.submissions = submissions
        self.files: dict[Student, list[Submission]] = defaultdict(list)
        for submission in submissions:
            self.files[submission.student].append(submission)
        self.students = sorted(self.files, key=lambda student: student.name.casefold())
        self.counted = [each for each in submissions if each.counted]
        self.max_scores = dict(sorted({str(s.chapter): s.max_score for s in self.counted}.items()))

    def scores(self, student: Student | None) -> list[int | None]:
        """A score for each chapter: None where there is nothing to grade, never a silent zero."""
        files = self.files.get(student, []) if student else []
        counted = {each.chapter: each.score for each in files if each.counted}
        return [counted.get(chapter) for chapter in self.max_scores]

    def total(self, student: Student) -> int | None:
        """The sum of a student's scores, if there are any."""
        scores = [score for score in self.scores(student) if score is not None]
        return sum(scores) if scores else None

    def notes(self, student: Student) -> list[str]:
        """What the teacher should know about a student's files."""
        return [
            f"{each.file}: {'unreadable: ' * (not each.chapter)}{each.message}"
            for each in self.files[student]
            if each.message
        ]

    def to_csv(self) -> str:
        """A row a student: the total, each chapter, then each exercise."""
        exercises = list(
            {m.id: None for s in sorted(self.counted, key=_chapter) for m in s.exercises}
        )
        rows: list[Sequence[object]] = [
            ["student", "id", "score", "max_score", *self.max_scores, *exercises, "notes"]
        ]
        for student in self.students:
            marks = {m.id: m.score for s in self.files[student] if s.counted for m in s.exercises}
            rows.append(
                [
                    student.name,
                    student.canvas_id or student.moodle_id,
                    self.total(student),
                    sum(self.max_scores.values()),
                    *self.scores(student),
                    *map(marks.get, exercises),
                    " | ".join(self.notes(student)),
                ]
            )
        return "\ufeff" + to_csv(rows)  # Without the mark, Excel garbles names.


def to_csv(rows: Iterable[Sequence[object]]) -> str:
    """Rows as CSV in which no text can be taken for a formula."""
    file = io.StringIO()
    csv.writer(file).writerows([_as_text(cell) for cell in row] for row in rows)
    return file.getvalue()


def _as_text(cell: object) -> object:
    is_risky = isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_SIGNS)
    return f"'{cell}" if is_risky else cell


def _chapter(submission: Submission) -> str:
    return submission.chapter or ""
