"""Which cells the grader runs, and where it checks."""

from gamelib.checking.registry import AnswerCell, Chapter
from gamelib.grading.notebooks import Notebook
from gamelib.grading.plan import plan

CHAPTER = Chapter("99_toy", "Toy", (AnswerCell("toy.f", "f", "", "", ()),))
CHECK = 'check("toy.f", f)'


def planned(cells, course=()):
    return [t.code or t.exercise for t in plan(Notebook(cells), CHAPTER, Notebook(course))]


def test_a_course_cell_runs_when_an_answer_needs_a_name_that_it_also_uses_locally():
    answer = "def f(rows):\n    return size, [size for size in rows]"
    course = ("size = 4", "show()")
    assert planned((*course, answer, CHECK), course) == ["size = 4", answer, "toy.f"]


def test_an_answer_that_a_later_function_replaces_is_checked_again():
    later = "def mend():\n    global f\n    f = len\nmend()"
    assert planned(("f = abs", CHECK, later)) == ["f = abs", "toy.f", later, "toy.f"]


def test_a_course_cell_of_an_earlier_release_is_known_despite_its_imports():
    old, new = (f"from gamelib.{home} import bars\n\nbars(slow())" for home in ("ui", "rendering"))
    assert planned((old, "f = abs", CHECK), (new,)) == ["f = abs", "toy.f"]


def test_a_cell_is_split_at_its_check_among_magics():
    cell = f"if True:\n    %pwd\nf = abs\n{CHECK}\nx = 1"
    assert planned((cell,)) == ["if True:\n    %pwd\nf = abs", "toy.f", "x = 1"]
