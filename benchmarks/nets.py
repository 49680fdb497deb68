"""How much each workshop's net sees: `python -m benchmarks.nets [WORKSHOP ...] [--choose FILE]`.

It needs `pip install mutmut`, whose mutants it uses. They are split in two by their numbers. Runs
are chosen on the even half, and the figure is the share of the odd half that they catch. A mutant
that survives counts as missed unless `survivors/WORKSHOP.toml` says why it is equivalent.

`--choose FILE` picks from the candidate runs in that file, which has the form of a `net.json`,
and writes the workshop's own `net.json`.
"""

import argparse
import hashlib
import json
import tempfile
import time
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import chdir
from dataclasses import asdict, replace
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import coverage
from libcst.metadata import ByteSpanPositionProvider, MetadataWrapper
from mutmut.mutation.file_mutation import create_mutations, deep_replace

from gamelib.running.calls import is_isolated
from gamelib.workshops import transcripts
from gamelib.workshops.definition import FORMAT, Phase, Workshop
from gamelib.workshops.program import MAIN, Program
from gamelib.workshops.registry import BUILT_IN, find_workshop
from gamelib.workshops.transcripts import Copy, Run

SURVIVORS = Path(__file__).with_name("survivors")
CACHE = Path(tempfile.gettempdir(), "fewer-ifs-mutants")
Arc = tuple[int, int]


class Mutant(NamedTuple):
    """`name` is the mutated line, with how many lines just like the original stand above it."""

    name: str
    text: str


def mutants(text: str) -> list[Mutant]:
    """All that mutmut makes of a file."""
    kept = CACHE / f"{hashlib.sha256(text.encode()).hexdigest()}.json"
    if not kept.exists():
        (CACHE / "src").mkdir(parents=True, exist_ok=True)
        with chdir(CACHE):  # mutmut insists on a project, even to mutate a string.
            module, mutations, *_ = create_mutations(MAIN, text)
        spans = MetadataWrapper(module, unsafe_skip_copy=True).resolve(ByteSpanPositionProvider)
        made = [_mutated(text, module, each, spans[each.original_node].start) for each in mutations]
        kept.write_text(json.dumps(made))
    return [
        Mutant(_name(text, each), each) for each in json.loads(kept.read_text()) if each != text
    ]


def _mutated(text: str, module: Any, mutation: Any, start: int) -> str:
    """Splicing text is a hundred times as fast as rebuilding the tree, where it can be done."""
    old, new = (
        str(module.code_for_node(n)) for n in (mutation.original_node, mutation.mutated_node)
    )
    if text.startswith(old, start):
        return text[:start] + new + text[start + len(old) :]
    tree: Any = deep_replace(module, mutation.original_node, mutation.mutated_node)
    return str(tree.code)


def _name(original: str, mutated: str) -> str:
    old, new = original.splitlines(), mutated.splitlines()
    _, at, _, start, end = next(
        code for code in SequenceMatcher(None, old, new).get_opcodes() if code[0] != "equal"
    )
    return f"{' '.join(map(str.strip, new[start:end]))} #{old[:at].count(old[at]) + 1}"


class Bench:
    """One phase's reference program, in a scratch folder."""

    def __init__(self, program: Program, scratch: Path) -> None:
        self.copy = Copy.make(program, scratch)
        self.text = program[MAIN]
        self.patience = cache(lambda run: 0.2 + 4 * self.seconds([run]))

    def pinned(self, run: Run) -> Run:
        """The run with its digest, and without any typing that the program never asks for."""
        transcript = self.copy.transcribe(run)
        return replace(run, typed=run.typed[: len(transcript.prompts)], digest=transcript.digest)

    def seconds(self, runs: Sequence[Run]) -> float:
        started = time.process_time()
        for run in runs:
            self.copy.transcribe(run)
        return time.process_time() - started

    def branches(self, runs: Sequence[Run]) -> tuple[set[Arc], set[Arc]]:
        """Those that the runs take, and those that they miss."""
        main = str(self.copy.folder / MAIN)
        meter = coverage.Coverage(data_file=None, branch=True, include=main, config_file=False)
        with meter.collect():
            self.seconds(runs)
        meter.json_report(outfile=str(report := self.copy.folder / "coverage"))
        (facts,) = json.loads(report.read_text())["files"].values()
        return set(map(tuple, facts["executed_branches"])), set(
            map(tuple, facts["missing_branches"])
        )

    def catches(self, run: Run, mutant: Mutant) -> bool:
        mutated = replace(self.copy, program={**self.copy.program, MAIN: mutant.text})
        with patch.object(transcripts, "CPU_SECONDS", self.patience(run)):  # Many never end.
            return mutated.transcribe(run).digest != run.digest

    def survivors(self, runs: Sequence[Run], among: Sequence[Mutant]) -> list[Mutant]:
        return [each for each in among if not any(self.catches(run, each) for run in runs)]


def choose(bench: Bench, candidates: Sequence[Run], among: Sequence[Mutant]) -> list[Run]:
    """Go through the candidates in their order, and keep each that adds a branch or a catch."""
    chosen, alive, taken = [], list(among), set[Arc]()
    for run in map(bench.pinned, candidates):
        left, (branches, _) = bench.survivors([run], alive), bench.branches([run])
        if len(left) < len(alive) or not branches <= taken:
            chosen.append(run)
        alive, taken = left, taken | branches
    return sorted(chosen, key=lambda run: len(bench.copy.transcribe(run).text))


def report(workshop: Workshop, phase: Phase, bench: Bench, runs: Sequence[Run]) -> Iterator[str]:
    path = SURVIVORS / f"{workshop.name}.toml"
    reasons = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    equivalent = {name for group in reasons.get("equivalent", ()) for name in group["mutants"]}
    taken, missed = bench.branches(runs)
    held_out = mutants(bench.text)[1::2]
    survivors = bench.survivors(runs, held_out)
    escaped = [each for each in survivors if each.name not in equivalent]
    caught = len(held_out) - len(survivors)
    yield (
        f"{workshop.name}, {phase.id}: {len(runs)} runs in {bench.seconds(runs):.2f} s of CPU;"
        f" {len(taken)} of {len(taken | missed)} branches; of {len(held_out)} mutants,"
        f" {caught} caught, {len(survivors) - len(escaped)} equivalent, {len(escaped)} missed:"
        f" {caught / (caught + len(escaped)):.1%}"
    )
    for start, end in sorted(missed):
        line = bench.text.splitlines()[start - 1].strip()
        reason = reasons.get("unreached", {}).get(line, "NO REASON IS GIVEN")
        yield f"  not reached, line {start} to {end}: {line}  {reason}"
    yield from (f"  missed: {each.name}" for each in escaped)


def write_net(workshop: Workshop, runs: dict[str, Sequence[Run]]) -> None:
    """A run a line. Phases that are not in `runs` keep theirs."""
    path = workshop.folder / "net.json"
    rows = json.loads(path.read_bytes())["runs"] if path.exists() else {}
    rows |= {phase: list(map(asdict, each)) for phase, each in runs.items()}
    phases = [
        f'  "{phase}": [\n' + ",\n".join(f"   {json.dumps(run)}" for run in each) + "\n  ]"
        for phase, each in rows.items()
    ]
    body = ",\n".join(phases)
    path.write_text(f'{{\n "format": {FORMAT},\n "runs": {{\n{body}\n }}\n}}\n', encoding="utf-8")


def measure(workshop: Workshop, phase: Phase, candidates: list[Any] | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(workshop.reference(phase), Path(scratch))
        if candidates:
            offered = [Run(**run | {"typed": tuple(run.get("typed", ()))}) for run in candidates]
            runs: Sequence[Run] = choose(bench, offered, mutants(bench.text)[::2])
            write_net(workshop, {phase.id: runs})
        else:
            runs = list(map(bench.pinned, workshop.net(phase).runs))
        print(*report(workshop, phase, bench, runs), sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workshops", nargs="*", default=list(BUILT_IN))
    parser.add_argument("--choose", type=Path, metavar="FILE")
    asked = parser.parse_args()
    candidates = json.loads(asked.choose.read_bytes())["runs"] if asked.choose else {}
    is_isolated.set(True)  # Some runs type Ctrl-C.
    transcripts.CPU_SECONDS = 60  # Coverage slows a run down.
    for workshop in map(find_workshop, asked.workshops):
        for phase in workshop.phases:
            if not candidates or phase.id in candidates:
                measure(workshop, phase, candidates.get(phase.id))


if __name__ == "__main__":
    main()
