"""What a sample of games says about all games, with 95% confidence intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev

Interval = tuple[float, float]

Z = NormalDist().inv_cdf(0.975)
SMALL_T = (12.706, 4.303, 3.182, 2.776)
"""Student's t for one to four degrees of freedom, where the series below is too rough."""
FISHER_TERMS = (
    Z,
    (Z**3 + Z) / 4,
    (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
    (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
)


def rate_interval(successes: int, trials: int) -> Interval:
    """Wilson's interval, which stays sensible for a player that never wins or never loses.

    >>> [round(end, 3) for end in rate_interval(10, 10)]
    [0.722, 1.0]
    """
    middle = (successes + Z**2 / 2) / (trials + Z**2)
    margin = Z * sqrt(successes * (trials - successes) / trials + Z**2 / 4) / (trials + Z**2)
    return middle - margin if successes else 0.0, middle + margin if successes < trials else 1.0


def mean_interval(values: Sequence[float]) -> Interval | None:
    """Student's interval for the mean. Fewer than two values give none."""
    if len(values) < 2:
        return None
    margin = _t(len(values) - 1) * stdev(values) / sqrt(len(values))
    return fmean(values) - margin, fmean(values) + margin


def _t(freedom: int) -> float:
    # SciPy has this, but is too large to install for one number. The series is Fisher's.
    if freedom <= len(SMALL_T):
        return SMALL_T[freedom - 1]
    return sum(term / freedom**power for power, term in enumerate(FISHER_TERMS))
