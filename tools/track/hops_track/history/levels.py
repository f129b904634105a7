"""Cuts a noisy series into stretches that each stay at one level.

The method is Fearnhead and Rigaill's, "Changepoint detection in the presence of
outliers" (2019). All values are in units of the noise's standard deviation.

A point at a distance d from its level has the loss min(d, CAP) ** 2. Without the cap,
this would be least squares, where one wild point can pay for two changes of level.
With it, a wild point costs CAP ** 2 however wild it is. A fit costs the sum of its
points' losses, plus a penalty for each change. Noise alone can lower the loss by about
2 log(n) at the luckiest of n places, so the penalty is that, plus a margin.

The fit of least cost comes from dynamic programming. Let best(i, h) be the least cost
of the first i points, given that the last of them is at height h. That point either
continues a level, or starts one:

    best(i, h) = loss(point i, h) + min(best(i - 1, h), penalty + min best(i - 1, any))

The heights are taken from a grid. The code maximises the gain, CAP ** 2 minus the loss,
which is the same thing. The gain is zero at every height far from a point, so a point
updates only the few heights around it, and the time is linear. Each change is then
tested again with exact heights.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from itertools import accumulate
from operator import mul, sub
from statistics import median
from typing import Sequence

MIN_LASTING = 3  # A level must hold for this many points.
CAP = 3.0
GRID = 0.5

_MEDIAN_GAP = 0.6745  # The median size of a normal value, in standard deviations.
_SCREENED = 100  # From this many points, a quick test is cheaper than the fit.
# The quick test tries only some stretches, so it asks for only part of the penalty.
_SCREEN_SHARE = 0.55


class Level:
    """Consecutive points, and the mean height of those that lie near a centre."""

    def __init__(self, start: int, values: list[float], centre: float) -> None:
        self.start = start
        self.values = values
        near = [value for value in values if abs(value - centre) <= CAP]
        self.height = sum(near) / len(near) if near else centre
        self.support = len(near)


def loss(error: float) -> float:
    return min(error * error, CAP * CAP)


def penalty_for(length: int) -> float:
    return 2 * math.log(length) + 9


def noise_of(values: Sequence[float]) -> float:
    """The standard deviation of one point, in the values' own unit.

    It is judged by the gaps between neighbours, since a step widens only one of them.
    """
    gaps = sorted([abs(b - a) for a, b in zip(values, values[1:])])
    spread = median(gaps) / _MEDIAN_GAP
    for _ in range(2):
        usual = gaps[: bisect_right(gaps, CAP * spread)]
        spread = math.sqrt(sum(map(mul, usual, usual)) / len(usual))
    # Few points can look calm by luck, so err towards more noise.
    return spread / math.sqrt(2) * (1 + 2 / len(values))


def is_flat(values: Sequence[float], penalty: float) -> bool:
    """Whether a long series surely has one level, which spares it the fit.

    That is so if no stretch lies far enough from the mean to pay for a change.
    """
    if len(values) < _SCREENED:
        return False
    centre = median(values)
    low, high = centre - CAP, centre + CAP
    capped = (low if v < low else high if v > high else v for v in values)
    sums = [0.0, *accumulate(capped)]
    mean, width = sums[-1] / len(values), MIN_LASTING
    while width < len(values):
        # At either end, a level pays for one change; between them, for two.
        ends = [sums[width], sums[-1] - sums[-1 - width]]
        stride = width // 2
        inner = list(map(sub, sums[width::stride], sums[::stride]))
        weight = width * (1 - width / len(values))
        for changes, totals in ((1, ends), (2, inner)):
            far = max(max(totals) - mean * width, mean * width - min(totals))
            if far * far > _SCREEN_SHARE * changes * penalty * weight:
                return False
        width += stride
    return True


def fit_levels(values: list[float], penalty: float) -> list[Level]:
    """The levels in order, without the changes that are brief or due to the grid."""
    kept: list[Level] = []
    for level in _partition(values, penalty):
        while kept and not _differ(kept[-1], level, penalty):
            earlier = kept.pop()
            centre = max(earlier, level, key=lambda each: each.support).height
            level = Level(earlier.start, earlier.values + level.values, centre)
        kept.append(level)
    return kept


def _partition(values: list[float], penalty: float) -> list[Level]:
    """The partition of least cost whose heights lie on the grid."""
    reach = round(CAP / GRID)
    gains: dict[int, float] = {}  # For each height, the best fit that ends there,
    starts: dict[int, int] = {}  # and where that fit's last level starts.
    best, best_last = 0.0, (0, 0)
    last_levels = (
        []
    )  # For each point, the start and height of the best fit's last level.
    for index, value in enumerate(values):
        fresh = best - penalty
        below = math.floor(value / GRID)
        for height in range(below - reach + 1, below + reach + 1):
            gain = gains.get(height, 0.0)
            if gain < fresh:
                gain = fresh
                starts[height] = index
            error = value - height * GRID
            gains[height] = gain = gain + CAP * CAP - error * error
            if gain > best:
                best, best_last = gain, (starts.get(height, 0), height)
        last_levels.append(best_last)
    levels = []
    end = len(values)
    while end:
        start, height = last_levels[end - 1]
        levels.append(Level(start, values[start:end], height * GRID))
        end = start
    return levels[::-1]


def _differ(old: Level, new: Level, penalty: float) -> bool:
    """Whether two heights, in place of one, lower the loss by more than the penalty."""
    if min(old.support, new.support) < MIN_LASTING:
        return False
    weight = old.support * new.support / (old.support + new.support)
    return weight * (new.height - old.height) ** 2 > penalty
