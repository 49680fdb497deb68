"""A learner's own tests: do they pass, and which branches do they reach?"""

from dataclasses import dataclass

from gamelib.analysis.code import Spot
from gamelib.workshops.program import Program


@dataclass(frozen=True)
class OwnTests:
    """What came of running the tests in a learner's folder."""

    passed: int = 0
    problem: str = ""
    """Why they are no net yet, in a sentence: there are none, or one fails or asserts nothing."""
    spot: Spot | None = None
    """Where the problem is."""
    branches: int = 0
    missed: tuple[Spot, ...] = ()
    """For each branch that no test takes, the line that it starts from."""

    @property
    def coverage(self) -> int:
        """The percentage of the program's branches that the tests take, rounded down."""
        return 100 * (self.branches - len(self.missed)) // self.branches if self.branches else 0

    def reach(self, percent: int) -> bool:
        """Whether they all pass, and take so many of the branches."""
        return not self.problem and self.coverage >= percent


def run_own_tests(program: Program, seconds: float) -> OwnTests:
    """Run the folder's tests with pytest, measuring branch coverage."""
    raise NotImplementedError
