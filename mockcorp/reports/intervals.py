"""95% intervals that allow for trials of one task being alike."""

from collections.abc import Sequence
from math import fsum, inf, sqrt
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)
_FIRST_T = (inf, 12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912)
_WARY = 2
"""How many tasks' weight is given to the worst case, in which a task's trials always agree."""

Cluster = tuple[float, int]
"""The sum of a task's values, and how many there are."""


def student_t(freedom: int) -> float:
    """The 97.5th percentile. Past the table, Fisher's series is right to four decimals."""
    if freedom < len(_FIRST_T):
        return _FIRST_T[freedom]
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return fsum(term / freedom**power for power, term in enumerate(terms))


def wilson(rate: float, size: float) -> list[float]:
    pull = Z * Z / size
    middle = (rate + pull / 2) / (1 + pull)
    half = sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull)
    return [middle - half if rate > 0 else 0.0, middle + half if rate < 1 else 1.0]


def rate_interval(tasks: Sequence[Cluster]) -> list[float]:
    """Wilson's interval, on as many independent trials as these are worth."""
    rate, variance, fewest = _spread(tasks)
    if not 0 < rate < 1:
        return wilson(rate, fewest)
    freedom, of_one = len(tasks) - 1, rate * (1 - rate)
    # A sample that misses the rare, extreme tasks understates how alike the trials are.
    variance = (freedom * variance + _WARY * of_one / fewest) / (freedom + _WARY)
    worth = min(of_one / variance, sum(size for _, size in tasks))
    # A variance from few tasks is itself unsure.
    return wilson(rate, max(worth * (Z / student_t(freedom)) ** 2, fewest))


def difference_interval(tasks: Sequence[Cluster], span: float = 1.0) -> list[float]:
    """For a mean of paired differences, each of which lies between -span and span."""
    if len(tasks) < 2:
        return [-span, span]
    difference, variance, fewest = _spread(tasks)
    half = student_t(len(tasks) - 1) * sqrt(variance)
    # Tasks that all agree show no variance, yet this share of tasks could differ and not be drawn.
    unseen = 1 - 0.025 ** (1 / fewest)
    return [
        max(difference - max(half, unseen * (span + difference)), -span),
        min(difference + max(half, unseen * (span - difference)), span),
    ]


def _spread(tasks: Sequence[Cluster]) -> tuple[float, float, float]:
    """The mean, its cluster-robust variance, and Kish's number of equal tasks."""
    count = sum(size for _, size in tasks)
    mean = fsum(total for total, _ in tasks) / count
    squares = fsum((total - mean * size) ** 2 for total, size in tasks)
    variance = len(tasks) / max(len(tasks) - 1, 1) * squares / count**2
    return mean, variance, count**2 / sum(size**2 for _, size in tasks)
