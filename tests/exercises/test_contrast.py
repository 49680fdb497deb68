"""A report can say where two long results differ."""

from gamelib.analysis.code import Code
from gamelib.checking import Matches
from gamelib.checking.exercise import Trial


def differences(answer):
    rule = Matches("a list", lambda: [1, 2], cases=[()], contrast=lambda a, b: f"{a[1]} for {b[1]}")
    *_, finding = rule.judge(Trial("f", answer, Code(()), lambda: None))
    return [each.text for each in finding.exhibits if each.label == "differs"]


def test_the_difference_is_shown():
    assert differences(lambda: [1, 3]) == ["3 for 2"]


def test_a_result_that_cannot_be_contrasted_is_reported_without_it():
    assert differences(lambda: None) == []
