"""Tells a gradual change from a sudden one.

Constant levels fit a slow rise as a staircase, whose steps blame innocent commits. A
ramp is flat, then a straight slope, then flat again. Neighbouring levels are replaced
by one ramp wherever that lowers the cost that levels.py defines. A ramp pays the
penalty of one change, and a little more, since it chooses two corners and a step only
one. So a step stays a step unless the data speak against it.

For given corners, a ramp is `before + rise * share(i)`, where the share goes from 0 at
the first corner to 1 at the second. Least squares then gives the rise as
cov(share, value) / var(share), and running sums give both in constant time. The corners
are sought on a coarse grid, and then in ever finer strides.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate, combinations, count, product
from operator import mul
from statistics import median
from typing import Sequence

from hops_track.history.levels import CAP, MIN_LASTING, Level, loss

# A true step passes for a ramp about once in a hundred times at this price.
_CORNER_PENALTY = 6.0
_MOST_JOINED = 4  # A ramp grows by a few levels at a time.
_GRID_POINTS = 8


@dataclass(frozen=True)
class Stretch:
    """The points from `start` up to `end`, as a ramp or as a level."""

    start: int
    end: int
    before: float
    after: float
    cost: float
    # The last point at `before` and the first at `after`. A level has none.
    corners: tuple[int, int] | None = None

    @property
    def slope(self) -> float:
        first, last = self.corners or (0, 1)
        return abs(self.after - self.before) / (last - first)


def fit_stretches(
    values: list[float], levels: Sequence[Level], penalty: float
) -> list[Stretch]:
    """The levels in order, with ramps in place of those that ramps fit better."""
    tamed = _without_outliers(values)
    kept: list[Stretch] = []

    def saving(joined: int) -> tuple[float, int, Stretch]:
        old = kept[-joined:]
        ramp = _fit_ramp(values, tamed, old[0].start, old[-1].end, penalty)
        cost = sum(each.cost for each in old) + (joined - 1) * penalty
        return cost - ramp.cost, joined, ramp

    for stretch in (
        x for each in levels for x in _pieces(values, tamed, each, penalty)
    ):
        kept.append(stretch)
        while options := [
            saving(joined)
            for joined in range(1, min(len(kept), _MOST_JOINED) + 1)
            if _could_be_ramp(kept[-joined:], penalty)
        ]:
            saved, joined, ramp = max(options)
            if saved <= 0:
                break
            kept[-joined:] = [ramp]
    return kept


def _pieces(
    values: list[float], tamed: list[float], level: Level, penalty: float
) -> list[Stretch]:
    """The level, or else two ramps, if it hides a steep rise and fall as outliers."""
    start, end = level.start, level.start + len(level.values)
    cost = sum(loss(value - level.height) for value in level.values)
    whole = [Stretch(start, end, level.height, level.height, cost)]
    peak = max(range(start, end), key=lambda index: abs(tamed[index] - level.height))
    roomy = min(peak - start, end - peak - 1) > MIN_LASTING
    if not roomy or abs(tamed[peak] - level.height) < 2 * CAP:
        return whole
    sides = (start, peak + 1), (peak + 1, end)
    ramps = [_fit_ramp(values, tamed, *side, penalty) for side in sides]
    return ramps if sum(ramp.cost for ramp in ramps) + penalty < cost else whole


def _could_be_ramp(stretches: Sequence[Stretch], penalty: float) -> bool:
    first, last = stretches[0], stretches[-1]
    if first is last:
        long = first.end - first.start > MIN_LASTING
        return long and not first.corners and first.cost > penalty + _CORNER_PENALTY
    heights = [(each.before + each.after) / 2 for each in stretches]
    return heights in (sorted(heights), sorted(heights, reverse=True))


def _without_outliers(values: list[float]) -> list[float]:
    """Puts the median of its five nearest points in the place of a wild point."""
    tamed = list(values)
    for index, value in enumerate(values):
        start = max(min(index - 2, len(values) - 5), 0)
        near = values[start : start + 5]
        centre = sorted(near)[len(near) // 2]
        if abs(value - centre) > CAP:
            # The end of a steep slope is far from that median too, and is not wild.
            slope = sorted(abs(b - a) for a, b in zip(near, near[1:]))[1]
            if abs(value - centre) > CAP + 2 * slope:
                tamed[index] = centre
    return tamed


def _fit_ramp(
    values: list[float], tamed: list[float], start: int, end: int, penalty: float
) -> Stretch:
    first, last, before, rise = _least_squares(tamed[start:end])
    errors = [
        value - before - rise * min(max((index - first) / (last - first), 0), 1)
        for index, value in enumerate(values[start:end])
    ]
    shift = median(errors)  # Outliers that were missed pull a mean, but not this.
    cost = min(sum(map(loss, errors)), sum(loss(error - shift) for error in errors))
    cost += penalty + _CORNER_PENALTY
    corners = start + first, start + last
    return Stretch(start, end, before, before + rise, cost, corners)


def _least_squares(values: list[float]) -> tuple[int, int, float, float]:
    """The best ramp's two corners, its first height and its rise."""
    size, mean = len(values), sum(values) / len(values)
    centred = [value - mean for value in values]
    sums, moments = [*accumulate(centred)], [*accumulate(map(mul, centred, count()))]

    def fit(corners: tuple[int, int]) -> tuple[float, float, float]:
        """The fall in squared error, the first height and the rise."""
        first, last = corners
        width, beyond = last - first, size - 1 - last
        if first < 0 or beyond < 0 or width < MIN_LASTING:
            return -1, mean, 0
        shares = (width + 1) / 2 + beyond
        squares = (width + 1) * (2 * width + 1) / (6 * width) + beyond
        sloped = moments[last] - moments[first] - first * (sums[last] - sums[first])
        covariance = sloped / width - sums[last]
        rise = covariance / (squares - shares * shares / size)
        return covariance * rise, mean - rise * shares / size, rise

    stride = max(size // _GRID_POINTS, 1)
    best = max(combinations([*range(0, size - 1, stride), size - 1], 2), key=fit)
    while stride:
        around = product(*((at - stride, at, at + stride) for at in best))
        better = max(((first, last) for first, last in around), key=fit)
        if fit(better)[0] > fit(best)[0]:
            best = better
        else:
            stride //= 2
    _, before, rise = fit(best)
    return (*best, before, rise)
