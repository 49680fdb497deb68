"""One way to run other people's code, whoever calls it and whatever it is inside."""

import builtins
import io
import sys
import threading
import time
from contextlib import redirect_stdout

import pytest

from gamelib import GameError
from gamelib.running.calls import run, run_aloud
from gamelib.running.errors import Stopped, TooSlow
from gamelib.running.scripted import run_original


def forever():
    while True:
        pass


def interrupt():
    raise KeyboardInterrupt


def test_a_result_has_the_value_or_the_error_and_the_printing(capsys):
    before = sys.stdout, sys.stderr, sys.stdin, builtins.input
    assert run(lambda word: print(word) or 7, "hi") == (7, None, "hi\n")
    assert isinstance(run(int, "x").error, ValueError)
    assert isinstance(run(lambda: input()).error, Stopped)
    assert (sys.stdout, sys.stderr, sys.stdin, builtins.input) == before
    assert capsys.readouterr().out == ""


def test_a_call_inside_another_keeps_its_own_printing():
    outer = run(lambda: print("outer") or run(print, "inner").printed)
    assert (outer.printed, outer.value) == ("outer\n", "inner\n")


def test_the_time_limit_of_an_outer_call_gets_through_an_inner_one():
    assert isinstance(run(lambda: run(forever), seconds=0.05).error, TooSlow)


@pytest.mark.parametrize("way", [run, run_aloud])
def test_an_interrupt_is_never_swallowed(way):
    with pytest.raises(KeyboardInterrupt):
        way(interrupt)


def test_a_call_aloud_prints_and_leaves_limits_to_its_caller(capsys):
    assert run_aloud(print, "hi").printed == ""
    assert capsys.readouterr().out == "hi\n"
    assert isinstance(run(run_aloud, lambda: input()).error, Stopped)
    with pytest.raises(GameError, match=r"^no luck: tried to exit"):
        run_aloud(sys.exit).or_refuse("no luck")


def test_a_cell_that_runs_at_the_same_time_keeps_the_real_screen(capsys):
    started, results = threading.Event(), []

    def slow():
        started.set()
        time.sleep(0.2)
        print("board")

    board = threading.Thread(target=lambda: results.append(run(slow)))
    board.start()
    started.wait()
    print("cell")
    board.join()
    assert (capsys.readouterr().out, results[0].printed) == ("cell\n", "board\n")


def test_an_original_runs_inside_a_check_and_inside_a_redirection():
    def show():
        run_original(lambda: print(input("? ")), ["a"])

    def redirected():
        with redirect_stdout(io.StringIO()) as own:
            show()
            print("end")
        return own.getvalue()

    assert run(show).printed == "? a\na\n"
    assert run(redirected) == ("? a\na\nend\n", None, "")
