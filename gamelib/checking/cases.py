"""Generated cases: the same on every run, and shrunk to a small one when they fail.

A generator draws its luck from a tape of numbers. Shortening the tape and lowering its numbers
makes a simpler case, whatever the generator builds, so an author never writes a shrinker.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")
Case = tuple[Any, ...]
Generate = Callable[[Random], Case]
Tape = tuple[int, ...]

SPARE_DRAWS = 500
CUT_WIDTHS = (64, 16, 4, 1)
"""How many draws to try cutting out at once."""


class _Tape(Random):
    """Records a seeded generator's draws, or plays given ones back."""

    def __init__(self, seed: int, playback: Sequence[int] | None) -> None:
        super().__init__(seed)
        self.playback = playback
        self.drawn: list[int] = []

    def __new__(cls, *_: object) -> "_Tape":
        return super().__new__(cls)

    def getrandbits(self, k: int, /) -> int:
        position = len(self.drawn)
        if self.playback is None:
            value = super().getrandbits(k)
        elif position > len(self.playback) + SPARE_DRAWS:
            raise OverflowError("the generator keeps drawing")
        else:
            value = self.playback[position] % 2**k if position < len(self.playback) else 0
        self.drawn.append(value)
        return value

    def random(self) -> float:
        return self.getrandbits(16) / 2**16


def generated(generate: Generate, seed: int, tape: Tape | None = None) -> tuple[Case, Tape]:
    """A case, and the tape that makes it again."""
    rng = _Tape(seed, tape)
    return generate(rng), tuple(rng.drawn)


def shrink(
    generate: Generate, tape: Tape, fails: Callable[[Case], Generator[T, None, bool]], tries: int
) -> Iterator[T]:
    """Try ever simpler cases, keeping each that `fails`, and pass on what `fails` yields."""
    while tries > 0:
        for candidate in islice(_simpler(tape), tries):
            tries -= 1
            try:
                case, used = generated(generate, 0, candidate)
            except Exception:  # Not every tape makes a case.
                continue
            if (len(used), used) < (len(tape), tape) and (yield from fails(case)):
                tape = used
                break
        else:
            return


def _simpler(tape: Tape) -> Iterator[Tape]:
    for width in (width for width in CUT_WIDTHS if width <= len(tape)):
        for start in range(0, len(tape), width):
            yield from _without(tape[:start], tape[start : start + width], tape[start + width :])
    yield from _lowered(tape)


def _without(head: Tape, middle: Tape, tail: Tape) -> Iterator[Tape]:
    if any(middle):
        yield head + (0,) * len(middle) + tail
    # The first draw is often a length, which has to fall when an item goes.
    if head and head[0]:
        yield (head[0] - 1, *head[1:], *tail)
    yield head + tail


def _lowered(tape: Tape) -> Iterator[Tape]:
    for value in sorted(set(tape) - {0}):
        yield tuple(drawn - (drawn == value) for drawn in tape)
    for index, value in enumerate(tape):
        for lower in sorted({value // 2, value - 1}) if value > 1 else ():
            yield (*tape[:index], lower, *tape[index + 1 :])
