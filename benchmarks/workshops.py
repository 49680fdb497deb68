"""From a save to its verdict: `python -m benchmarks.workshops [WORKSHOP ...]`.

Ours is a watcher's whole answer to a save, on the clock: waiting for it to settle, the net, the
measures, the learner's tests if any, naming the step, and recording it. The peer only runs
the same program through the net's runs, in a process that is already up. Each workshop's saves are
the green steps of its worked path, first in a new history and then after 200 steps.
"""

import sys
import time
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from gamelib.running.calls import is_isolated
from gamelib.workshops.definition import Workshop
from gamelib.workshops.program import Program, read_program, write_program
from gamelib.workshops.registry import BUILT_IN, find_workshop
from gamelib.workshops.transcripts import Copy, scratch_folder
from gamelib.workshops.watching import POLL_SECONDS, Watcher
from gamelib.workshops.workspace import Workspace

LONG_HISTORY = 200


def bare(workshop: Workshop, program: Program) -> float:
    with scratch_folder() as scratch:
        copy, started = Copy.make(program, scratch), time.perf_counter()
        for run in workshop.net(workshop.phases[0]).runs:
            copy.transcribe(run)
        return time.perf_counter() - started


def answered(watcher: Watcher, program: Program) -> float:
    folder = watcher.workspace.folder
    write_program(folder, program, over=read_program(folder))
    started = time.perf_counter()
    time.sleep(POLL_SECONDS / 2)  # On average, a save comes halfway between two polls.
    while not (status := watcher.poll()):
        time.sleep(POLL_SECONDS)
    assert status.verdict.is_green
    return time.perf_counter() - started


def measure(workshop: Workshop, earlier_steps: int) -> str:
    first = [stage.id for stage in workshop.phases[0].goals]
    green = [s.program for s in workshop.path if s.stage in first and not s.is_wrong_turn]
    programs = [program for program, _ in groupby(green)]  # The way back changes nothing here.
    # A comment makes each text new, so that nothing is remembered from the other round.
    programs = [{n: f"{t}# {earlier_steps}\n" for n, t in each.items()} for each in programs]
    with TemporaryDirectory() as folder:
        workspace = Workspace(workshop, Path(folder))
        workspace.open()
        (start,) = workspace.history.steps()
        for number in range(earlier_steps):
            workspace.history.add(replace(start, name=str(number)), workspace.history.names())
        watcher = Watcher(workspace)
        times = [(answered(watcher, each), bare(workshop, each)) for each in programs]
    ours, peer = zip(*times, strict=True)
    extra = [mine - theirs for mine, theirs in times]
    return (
        f"{workshop.name}, from step {earlier_steps + 1}:"
        f" {median(ours):.2f} s (most {max(ours):.2f}),"
        f" bare {median(peer):.2f} s, so {median(extra):.2f} s more (most {max(extra):.2f}),"
        f" {median(ours) / median(peer):.1f} × the peer"
    )


if __name__ == "__main__":
    is_isolated.set(True)  # Some runs type Ctrl-C.
    for found in map(find_workshop, sys.argv[1:] or BUILT_IN):
        for steps in 0, LONG_HISTORY:
            print(measure(found, steps), flush=True)
