"""What each option of `gamelib workshop` does."""

import json
import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import typer

from gamelib.core import GameError
from gamelib.workshops import git, net, text
from gamelib.workshops.faults import LINES_AFTER
from gamelib.workshops.handin import hand_in
from gamelib.workshops.program import read_program
from gamelib.workshops.status import Status
from gamelib.workshops.watching import POLL_SECONDS, Watcher
from gamelib.workshops.workspace import Workspace

WITH_A_STATUS = ("check", "back", "restore", "join", "next_phase", "previous_phase", "watch")


@dataclass(frozen=True)
class Options:
    """A method for each option, under its argument's name. Those that end on a step return it."""

    workspace: Workspace
    command: str
    """How the learner names this workshop at the prompt."""
    as_json: bool

    def carry_out(self, option: str, value: object) -> None:
        """Do what an option asks. A red step exits with status 1."""
        if self.as_json and option not in WITH_A_STATUS:
            raise GameError("--json goes with a check, or with an option that changes the step")
        action = getattr(self, option)
        if status := action() if value is True else action(value):
            self._report(status)
            raise typer.Exit(0 if status.verdict.is_green else 1)

    def check(self) -> Status:
        return self.workspace.check()

    def back(self) -> Status:
        return self.workspace.go_back()

    def restore(self, step: int) -> Status:
        return self.workspace.restore(step)

    def join(self, stage: str) -> Status:
        return self.workspace.join(stage)

    def next_phase(self) -> Status:
        return self.workspace.next_phase()

    def previous_phase(self) -> Status:
        return self.workspace.previous_phase()

    def watch(self) -> None:
        print(f"Watching {self.workspace.folder}. Ctrl-C stops.", file=sys.stderr)
        watcher = Watcher(self.workspace)
        while True:
            try:
                time.sleep(POLL_SECONDS)
                if status := watcher.poll():
                    print(file=sys.stderr)
                    self._report(status)
            except GameError as error:
                print(f"gamelib: {error}", file=sys.stderr)
            except KeyboardInterrupt:
                return

    def hint(self, times: int) -> None:
        _say(text.advice_lines(self.check().advice, hints=times - 1))

    def play(self) -> None:
        from gamelib.cli import play_workshop

        play_workshop.play(self.workspace.folder)

    def run(self, number: int) -> None:
        from gamelib.cli import play_workshop

        safety_net = self.workspace.workshop.net(self.workspace.phase)
        if not 1 <= number <= len(safety_net.runs):
            raise GameError(
                f"there is no run {number}; this net has runs 1 to {len(safety_net.runs)}"
            )
        run = safety_net.runs[number - 1]
        # A program that has gone astray may print for ever, and bury the line that matters.
        enough = net.play(safety_net.reference, run).text.count("\n") + LINES_AFTER
        play_workshop.repeat(self.workspace.folder, replace(run, lines=min(run.lines, enough)))

    def path(self, step: int) -> None:
        steps = len(self.workspace.workshop.path)
        if not 1 <= step <= steps:
            raise GameError(f"there is no step {step}; the worked path has steps 1 to {steps}")
        _say(text.path_lines(self.workspace.workshop, step))

    def history(self) -> None:
        _say(text.history_lines(self.check()))

    def mutants(self) -> None:
        from gamelib.workshops.mutants import hunt

        _say(text.hunt_lines(hunt(read_program(self.workspace.folder))))

    def handing_in(self) -> None:
        if not self.check().verdict.is_green:
            print("The program is not green as it stands, so this phase earns no points.")
        print(f"Hand in this file: {hand_in(self.workspace)}")

    def repository(self, folder: str) -> None:
        git.export(steps := self.check().steps, Path(folder))
        print(f"{folder} has your {len(steps)} steps as commits.")

    def _report(self, status: Status) -> None:
        main = self.workspace.main
        if self.as_json:
            _say([json.dumps({"program": str(main.resolve())} | status.summary())])
        else:
            _say([f"Your program: {main}", *text.status_lines(status, self.command)])


def _say(lines: Iterable[str]) -> None:
    print(*lines, sep="\n", flush=True)
