"""Playing a program without waiting for input: each new line runs it again from the start."""

from dataclasses import dataclass
from typing import Self

from gamelib.workshops import net
from gamelib.workshops.program import Program
from gamelib.workshops.transcripts import Run, Transcript

MOST_LINES, LINES_SHOWN = 20_000, 200


@dataclass(frozen=True)
class Game:
    """A seed and the lines typed so far, with what the program made of them."""

    run: Run
    transcript: Transcript

    @classmethod
    def of(cls, program: Program, seed: int, typed: tuple[str, ...] = ()) -> Self:
        run = Run(seed, typed, MOST_LINES)
        return cls(run, net.play(program, run))

    @property
    def is_waiting(self) -> bool:
        """Whether the program has asked for a line that is not typed yet."""
        return len(self.transcript.prompts) > len(self.run.typed)

    @property
    def screen(self) -> str:
        """The last of what it has printed, up to that question."""
        end = self.transcript.prompts[len(self.run.typed)] if self.is_waiting else None
        return "\n".join(self.transcript.text[:end].split("\n")[-LINES_SHOWN:])
