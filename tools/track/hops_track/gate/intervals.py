"""Confidence bounds. All values here are logarithms of times or of ratios."""

from __future__ import annotations

import math
import statistics
from dataclasses import dataclass
from functools import lru_cache
from typing import Sequence


def upper_bound(values: Sequence[float], risk: float) -> float:
    """A bound on the median of independent values, whatever their distribution.

    It is ever wrong with probability at most `risk`, however often it is computed
    while the values arrive. Too few values give an infinite bound.
    """
    dissent = _allowed_dissent(len(values), risk)
    return sorted(values)[-1 - dissent] if dissent >= 0 else math.inf


def quick_upper_bound(values: Sequence[float], risk: float) -> float:
    """Like `upper_bound`, but finite after the fewest possible values.

    The first n values all lie below the median with a chance of 2^-n. So the largest
    of them is a bound as soon as that chance is within the risk, which takes seven
    values for 1%. The rest of the risk goes to the later looks.
    """
    first = math.floor(-math.log2(risk)) + 1
    early = max(values[:first]) if len(values) >= first else math.inf
    return min(early, upper_bound(values, risk - 2.0**-first))


@lru_cache(maxsize=None)
def _allowed_dissent(n: int, risk: float) -> int:
    """How many of n values may lie below a point that is proved below the median.

    A sequential sign test. If k of n values are below the true median, their
    likelihood ratio, averaged over every chance q < 1/2 of being below, is

        2 * integral of (2q)^k (2 - 2q)^(n-k) dq
            = sum(C(n+1, j), j > k) / ((n+1) C(n, k)).

    It is a martingale in n with mean 1, so by Ville's inequality the chance that
    it ever reaches 1 / risk is at most risk.
    """
    tail, ways, k = 2 ** (n + 1) - 1, 1, 0
    while k < n / 2 and math.log(tail) - math.log((n + 1) * ways) >= -math.log(risk):
        tail -= ways * (n + 1) // (k + 1)
        ways = ways * (n - k) // (k + 1)
        k += 1
    return k - 1


def mean_bounds(values: Sequence[float], risk: float) -> tuple[float, float]:
    """Student's bounds on the mean, each wrong with probability `risk`."""
    error = statistics.stdev(values) / math.sqrt(len(values))
    mean, margin = statistics.fmean(values), student_quantile(len(values) - 1, risk)
    return mean - margin * error, mean + margin * error


@dataclass(frozen=True)
class Estimate:
    """Where a set of repetitions is centred, and how well that is known."""

    centre: float
    variance: float
    freedom: int

    @staticmethod
    def trimmed(values: Sequence[float]) -> Estimate:
        """Yuen's 20% trimmed mean, which a few stalled repetitions do not move."""
        ordered, cut = sorted(values), len(values) // 5
        kept = ordered[cut : len(ordered) - cut]
        clamped = [kept[0]] * cut + kept + [kept[-1]] * cut
        squares = statistics.pvariance(clamped) * len(clamped)
        freedom = len(kept) - 1
        return Estimate(statistics.fmean(kept), squares / len(kept) / freedom, freedom)

    @staticmethod
    def from_moments(mean: float, deviation: float, count: int) -> Estimate:
        """From aggregates, which are of plain values rather than logarithms."""
        return Estimate(math.log(mean), (deviation / mean) ** 2 / count, count - 1)


def difference_bounds(
    base: Estimate, new: Estimate, risk: float
) -> tuple[float, float]:
    """Welch's bounds on new minus base, each wrong with probability `risk`."""
    difference, variance = new.centre - base.centre, base.variance + new.variance
    if variance == 0:
        return difference, difference
    freedom = 1 / sum((e.variance / variance) ** 2 / e.freedom for e in (base, new))
    margin = student_quantile(max(1, int(freedom)), risk) * math.sqrt(variance)
    return difference - margin, difference + margin


@lru_cache(maxsize=None)
def student_quantile(freedom: int, risk: float) -> float:
    """The value that Student's t exceeds with probability `risk`."""
    low, high = 0.0, math.pi / 2
    for _ in range(60):
        angle = (low + high) / 2
        if _student_within(angle, freedom) < 1 - 2 * risk:
            low = angle
        else:
            high = angle
    return math.sqrt(freedom) * math.tan(high)


def _student_within(angle: float, freedom: int) -> float:
    """P(|t| < sqrt(freedom) tan(angle)), a finite series in the cosine."""
    odd = freedom % 2
    total, term = 0.0, math.cos(angle) ** odd
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    total *= math.sin(angle)
    return (angle + total) * 2 / math.pi if odd else total
