"""Making code that uses the global random generators repeatable."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

import numpy.random  # NumPy would otherwise load this afresh in every forked check.


def reseed(seed: int) -> None:
    """Seed the global generators of both `random` and NumPy."""
    random.seed(seed)
    numpy.random.seed(seed % 2**32)


@contextmanager
def seeded(seed: int | None) -> Iterator[None]:
    """Seed the global generators for a while, then put them back. `None` leaves them alone."""
    if seed is None:
        yield
        return
    python, arrays = random.getstate(), numpy.random.get_state()
    reseed(seed)
    try:
        yield
    finally:
        random.setstate(python)
        numpy.random.set_state(arrays)
