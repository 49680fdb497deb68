"""What the safety net lets through, and what it says of the rest."""

import os
import random
import sys
from pathlib import Path

import pytest

from gamelib.workshops import transcripts
from gamelib.workshops.edits import edited
from gamelib.workshops.faults import OTHER_DRAWS, OTHER_ORDER, SPACES_ONLY
from gamelib.workshops.net import STORED_OUTPUT, Net, RuleChange, play
from gamelib.workshops.transcripts import LINE_LIMIT, Run

ORIGINAL = {
    "main.py": """\
import random

while True:
    try:
        word = input("Word: ")
    except (EOFError, KeyboardInterrupt):
        break
    die = random.randint(1, 6)
    coin = random.random() < 0.5
    print(word.upper(), die, coin)
print("bye")
"""
}
RUNS = [Run(1, ("a",)), Run(2, ("b", "^C")), Run(3, tuple("cdefghijklmnop"))]
DIE, COIN = "    die = random.randint(1, 6)\n", "    coin = random.random() < 0.5\n"
SHOW = "    print(word.upper(), die, coin)\n"


def changed(*pairs, **files):
    edits = [{"old": old, "new": new} for old, new in zip(pairs[::2], pairs[1::2], strict=True)]
    return {**edited(ORIGINAL, edits), **{f"{name}.py": text for name, text in files.items()}}


def fault_of(program, seconds=60, rules=()):
    return Net(ORIGINAL, RUNS, rules).check(program, seconds)


@pytest.mark.parametrize(
    "program",
    [
        ORIGINAL,
        changed("randint(1, 6)", "randrange(6) + 1"),
        changed("randint(1, 6)", "choice([1, 2, 3, 4, 5, 6])"),
        changed("import random", "from random import Random\nrandom = Random()"),
        changed("random.randint", "random.Random().randint"),
        changed("import random", "import random\nrandom.seed()"),
        changed(DIE, "    __import__('copy').deepcopy(random.Random()).random()\n" + DIE),
        changed('print("bye")', "import sys\nsys.stdout.write('bye\\n')\nsys.exit(0)"),
        changed('print("bye")', "import sys\nprint('debug', file=sys.stderr)\nprint('bye')"),
        changed('word = input("Word: ")', 'print("Word: ", end="", flush=True); word = input()'),
        changed(
            "import random",
            "import random, code",
            "word.upper()",
            "code.up(word)",
            code="up = str.upper",
        ),
        {**changed('"bye"', "open('end.txt').read()"), "end.txt": "bye"},
        {
            **changed('"bye"', "bye", "import random", "import random\nfrom a.b import bye"),
            "a/b.py": "bye = 'bye'",
        },
    ],
)
def test_whatever_prints_the_same_is_green(program, any_back_end):
    before = random.Random, random.getstate(), sys.path[:], Path.cwd(), sys.modules.get("code")
    assert fault_of(program) is None
    after = random.Random, random.getstate(), sys.path, Path.cwd(), sys.modules.get("code")
    assert after == before


def test_a_module_starts_afresh_in_each_run():
    program = changed("import random", "import random, once\nonce.runs.pop()", once="runs = [1]")
    assert fault_of(program) is None


def test_the_shortest_run_that_differs_is_shown_up_to_its_first_differing_line():
    fault = fault_of(changed("word.upper()", "word.upper().replace('E', '3').replace('B', '8')"))
    assert (fault.run, fault.message) == (2, "Line 2 of the output differs.")
    assert (fault.difference.seed, fault.difference.typed) == (2, ("b",))
    ((number, expected, yours),) = fault.difference.rows(around=0)
    assert (number, expected[0], yours[0], fault.notes) == (2, "B", "8", ())


@pytest.mark.parametrize(
    ("program", "note"),
    [
        (changed(DIE + COIN, COIN + DIE), OTHER_ORDER),
        (changed(DIE, "    random.random()\n" + DIE), OTHER_DRAWS),
        (changed('"bye"', '"bye "'), SPACES_ONLY),
    ],
)
def test_an_expected_cause_is_named(program, note):
    assert fault_of(program).notes[0] == note


def test_the_first_differing_line_comes_before_a_failure_that_follows_from_it():
    fault = fault_of(changed("word.upper()", "word", 'print("bye")', "print(1 / 0)"))
    assert fault.message.startswith("Line 2 of the output differs. Later, your program raised Zero")


def test_luck_is_not_blamed_for_a_line_that_comes_before_the_draw():
    assert fault_of(changed(DIE, "    print('extra')\n" + DIE)).notes == ()


def test_an_import_error_names_the_learners_file_and_no_scratch_folder():
    fault = fault_of(changed("import random", "from rules import gone", rules=" "))
    assert fault.message.endswith("cannot import name 'gone' from 'rules' (rules.py).")


def test_a_rule_that_a_chapter_changed_is_named_however_it_is_written():
    rules = [RuleChange("The coin is bent.", changed("0.5", "0.1"))]
    assert fault_of(changed("< 0.5", "* 10 < 1"), rules=rules).notes == ("The coin is bent.",)
    assert fault_of(changed("0.5", "0.9"), rules=rules).notes == ()


@pytest.mark.parametrize(
    ("program", "cause", "line"),
    [
        (changed("word.upper()", "word.shout()"), "raised AttributeError", 10),
        (changed(SHOW, "    while True: print(die)\n"), "prints without end", None),
        (changed(SHOW, "    while True: print('x' * 999, end='')\n"), "prints without end", 10),
        (changed(SHOW, "    breakpoint()\n"), "breakpoint()", 10),
        (changed('print("bye")', "print('bye'); raise SystemExit(3)"), "exited with 3", 11),
        (changed('print("bye")', "def again(): again()\nagain()"), "calls itself without end", 11),
        (
            changed("(EOFError, KeyboardInterrupt):\n        break", ":\n        continue"),
            "bare `except`",
            None,
        ),
    ],
)
def test_a_runaway_gets_one_message(program, cause, line, any_back_end):
    fault = fault_of(program)
    assert cause in fault.message
    assert line is None or fault.spot.line == line


@pytest.mark.skipif(not hasattr(os, "fork"), reason="only a child process has signals")
@pytest.mark.parametrize("loop", ["pass", "\n        try: sum(range(99))\n        except: pass"])
def test_an_endless_loop_is_stopped_at_its_line(loop, monkeypatch):
    monkeypatch.setattr(transcripts, "CPU_SECONDS", 0.2)
    fault = fault_of(changed(SHOW, f"    while True:{loop}\n"))
    assert "never ends" in fault.message
    assert fault.spot.line in (10, 11, 12)


def test_a_program_that_sleeps_is_stopped_by_the_clock(any_back_end):
    fault = fault_of(changed(SHOW, "    while True: __import__('time').sleep(0.01)\n"), seconds=2)
    assert (fault.message, fault.run) == ("Your program was still running after 2 s.", 1)


def test_printing_for_ever_is_behaviour_to_pin():
    endless = {"main.py": "n = 0\nwhile True:\n    n += 1\n    print(n)"}
    twice = "try: print(f'{n - 1}\\n{n}')\n    except: pass"
    stubborn = {"main.py": f"n = 0\nwhile True:\n    n += 2\n    {twice}"}
    transcript = play(endless, Run(0, lines=3))
    assert (transcript.text, transcript.ending) == ("1\n2\n3\n", LINE_LIMIT)
    net = Net(endless, [Run(0, lines=3)])
    assert net.check(stubborn, 60) is None
    assert "stops too soon" in net.check({"main.py": "print(1)"}, 60).message


def test_stored_output_is_found_out():
    stored = {random.Random(run.seed).random(): play(ORIGINAL, run).text for run in RUNS}
    parrot = {"main.py": f"import random\nprint({stored}.get(random.random()), end='')"}
    assert fault_of(parrot).notes == (STORED_OUTPUT,)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="only a child process has a pipe")
def test_what_a_program_writes_to_the_pipe_is_neither_believed_nor_run(tmp_path):
    mkdir = b"cos\nmkdir\n(V%b\ntR." % os.fsencode(tmp_path / "made")
    for message in b"N.", mkdir:
        forger = f"""\
import os, stat
for pipe in range(3, 99):
    try:
        if stat.S_ISFIFO(os.fstat(pipe).st_mode) and os.fstat(pipe).st_ino not in {open_already()}:
            os.write(pipe, {message!r})
    except OSError:
        pass
os._exit(0)
"""
        assert "the process died" in fault_of({"main.py": forger}).message
    assert not (tmp_path / "made").exists()


def open_already():
    """So that the forger writes to no pipe but the one that the net makes for it."""
    return [os.fstat(n).st_ino for n in range(99) if Path(f"/proc/self/fd/{n}").exists()]
