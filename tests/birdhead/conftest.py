import pytest

from gamelib.birdhead import State
from gamelib.core import Match, RandomPlayer


@pytest.fixture(scope="session")
def steps():
    """Every step of a few whole games between random players."""
    matches = [Match(State(), [RandomPlayer() for _ in range(4)], seed=seed) for seed in range(8)]
    for match in matches:
        match.advance()
    return [step for match in matches for step in match.steps]
