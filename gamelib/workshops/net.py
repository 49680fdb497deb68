"""The safety net: does a program print what the original prints?"""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from gamelib.analysis.code import Spot
from gamelib.running.errors import CRASHED, Stopped
from gamelib.running.isolation import run_isolated, started
from gamelib.workshops.faults import Difference, Fault, compare
from gamelib.workshops.program import Program
from gamelib.workshops.transcripts import Copy, Run, Transcript, scratch_folder

SECONDS = 10
"""For all of a net's runs, on the clock."""
FAULT_PARTS = Fault, Difference, Spot
SURPRISES, SURPRISE_KEYS, SURPRISE_LINES = 3, 3, 120
STORED_OUTPUT = "It is right in the net's own runs, and in no other. Work the output out."


class RuleChange(NamedTuple):
    """The original with a rule that a chapter changed on purpose, and what to say about it."""

    message: str
    program: Program


@dataclass(frozen=True)
class Net:
    """A program that is right, and the runs on which others are compared with it."""

    reference: Program
    runs: Sequence[Run]
    """The shortest first."""
    rule_changes: Sequence[RuleChange] = ()

    def check(self, program: Program, seconds: float = SECONDS) -> Fault | None:
        """The first thing that `program` does differently, if there is one."""
        with self.checking(program, seconds) as finish:
            return finish()

    @contextmanager
    def checking(self, program: Program, seconds: float) -> Iterator[Callable[[], Fault | None]]:
        """`check` in two halves: the runs start now, and the function waits for them."""
        with scratch_folder() as scratch:
            events = _Comparison(self, program, scratch).events
            with started(events, seconds, only=FAULT_PARTS) as finish:
                yield lambda: self._fault(*finish())

    def _fault(self, events: list[int | Fault], stop: Stopped | None) -> Fault | None:
        last = events[-1] if events else 1
        if isinstance(last, Fault):
            return last
        if stop or events != [*range(1, len(self.runs) + 1)]:  # Green needs every run to have run.
            return Fault(f"Your program {stop or CRASHED}.", run=last, has_stopped=True)
        return None


def play(program: Program, run: Run) -> Transcript:
    """One run of a program, for showing."""
    with scratch_folder() as scratch:
        transcribe = partial(Copy.make(program, scratch).transcribe, run)
        transcripts, stop = run_isolated(lambda: [transcribe()], SECONDS, only=(Transcript, Spot))
    return transcripts[0] if transcripts else Transcript("", str(stop))


class _Comparison:
    def __init__(self, net: Net, program: Program, scratch: Path) -> None:
        self.net, self.scratch = net, scratch
        self.yours = Copy.make(program, scratch / "yours")

    @cached_property
    def reference(self) -> Copy:
        return Copy.make(self.net.reference, self.scratch / "reference")

    def events(self) -> Iterator[int | Fault]:
        """Each run's number as it starts, so that one that hangs can be named. Then any fault."""
        for number, run in enumerate(self.net.runs, start=1):
            yield number
            yours = self.yours.transcribe(run)
            if yours.digest != run.digest and (fault := self._fault(run, yours)):
                yield replace(fault, run=number, notes=self._rule_change(run, yours) or fault.notes)
                return
        if fault := self._only_knows_the_net():
            yield replace(fault, notes=(STORED_OUTPUT,))

    def _fault(self, run: Run, yours: Transcript) -> Fault | None:
        expected = self.reference.transcribe(run)
        return None if yours.digest == expected.digest else compare(run, yours, expected)

    def _rule_change(self, run: Run, yours: Transcript) -> tuple[str, ...]:
        for number, (message, program) in enumerate(self.net.rule_changes):
            changed = Copy.make(program, self.scratch / f"rule{number}")
            if changed.transcribe(run).digest == yours.digest:
                return (message,)
        return ()

    def _only_knows_the_net(self) -> Fault | None:
        """Runs that depend on the program's own text cannot be stored in it. One right will do."""
        rng = Random(zlib.crc32(ascii(sorted(self.yours.program.items())).encode()))
        fault = None
        for _ in range(SURPRISES):
            run = self._surprise(rng)
            if not (fault := self._fault(run, self.yours.transcribe(run))):
                break
        return fault

    def _surprise(self, rng: Random) -> Run:
        """The opening of the longest run, with other luck, and with a line of input made up."""
        longest = max((run.typed for run in self.net.runs), key=len)
        letters = "".join(longest)
        made_up = "".join(rng.sample(letters, min(len(letters), 2 * SURPRISE_KEYS)))
        return Run(rng.getrandbits(32), (*longest[:SURPRISE_KEYS], made_up), SURPRISE_LINES)
