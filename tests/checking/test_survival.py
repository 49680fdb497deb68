"""No answer makes a check raise, hang or flood the page."""

import sys

import pytest

from gamelib.checking import attempt
from gamelib.running import forks

needs_fork = pytest.mark.skipif(not forks.can_fork(), reason="only a child process can do this")


def tiles(*lines):
    return attempt("toy.tiles", "\n    ".join(["def tiles(row):", *lines]))


@pytest.mark.parametrize(
    ("lines", "status", "cause"),
    [
        (["return row[9]"], "error", "line 2: return row[9]"),
        (["raise SystemExit(3)"], "error", "tried to exit"),
        (["raise KeyboardInterrupt"], "error", "KeyboardInterrupt"),
        (["return input('row? ')"], "error", "waits for input()"),
        (["return tiles(row)"], "error", "calls itself without end"),
        (["while True: print('x' * 9999)"], "error", "prints without end"),
        (["while True: pass"], "timeout", "tiles([0, 0, 0, 0])"),
        (["import time", "time.sleep(60)"], "timeout", "still running after 2 s"),
    ],
)
def test_a_runaway_answer_is_named(any_system, capsys, lines, status, cause):
    streams = sys.stdout, sys.stdin
    report = tiles(*lines)
    assert (report.status, report.score) == (status, 0)
    assert cause in str(report)
    assert (sys.stdout, sys.stdin) == streams
    assert capsys.readouterr().out == ""


def test_stray_prints_do_not_fail_a_good_answer(any_system):
    assert tiles("print(row)", "return [tile for tile in row if tile]").passed


def test_an_answer_that_never_returns_is_still_measured():
    assert "complexity 4 → 1" in str(tiles("while True: pass"))


@needs_fork
@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["import os", "os._exit(0)"], "the process died"),
        (["import itertools", "return sum(itertools.count())"], "still running"),
        (["return bytearray(2**32)"], "out of memory"),
    ],
)
def test_even_the_interpreter_may_be_lost(lines, cause):
    assert cause in str(tiles(*lines))
