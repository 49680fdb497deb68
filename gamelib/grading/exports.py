"""Results in the forms that Canvas, Moodle and Gradescope take back."""

import json
from typing import Any

from gamelib.grading.gradebook import Gradebook, to_csv
from gamelib.grading.results import Submission
from gamelib.grading.roster import Matching

MOODLE_IDENTITIES = {"email": "Email address", "username": "Username", "number": "ID number"}


def canvas(book: Gradebook, matching: Matching) -> str | None:
    """Canvas's gradebook import, if the roster has its ids."""
    if not any(row.canvas_id or row.sis_user or row.sis_login for row, _ in matching.rows):
        return None
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *book.max_scores]
    points = ["Points Possible", "", "", "", "", *book.max_scores.values()]
    rows = [
        [row.name, row.canvas_id, row.sis_user, row.sis_login, row.section, *book.scores(student)]
        for row, student in matching.rows
    ]
    return to_csv([header, points, *rows])


def moodle(book: Gradebook, matching: Matching) -> str | None:
    """Moodle's grade import. It lists only the roster's users, as one stranger aborts it."""

    def filled(field: str) -> int:
        return sum(bool(getattr(row, field)) for row, _ in matching.rows)

    field = max(MOODLE_IDENTITIES, key=filled)
    rows = [[getattr(row, field), *book.scores(student)] for row, student in matching.rows]
    header = [MOODLE_IDENTITIES[field], *book.max_scores]
    return to_csv([header, *(row for row in rows if row[0])]) if filled(field) else None


def gradescope(book: Gradebook) -> str:
    """Gradescope's `results.json`, for one student's files."""
    tests = [test for submission in book.counted for test in _tests(submission)]
    notes = [note for student in book.students for note in book.notes(student)]
    score = sum(submission.score for submission in book.counted)
    results = {"score": score, "output": "\n".join(notes), "output_format": "text", "tests": tests}
    return json.dumps(results, indent=1) + "\n"


def _tests(submission: Submission) -> list[dict[str, Any]]:
    return [
        {
            "name": mark.id,
            "score": mark.score,
            "max_score": mark.max_score,
            "status": "passed" if mark.status == "passed" else "failed",
            "output": mark.message,
            "output_format": "text",
            "visibility": "visible",
        }
        for mark in submission.exercises
    ]
