"""Finds the steps and the drifts in a series of times or of a counter.

Timing noise grows with the time, so the series is fitted on a log scale, first as
levels (levels.py) and then with ramps where those fit better (ramps.py). A jump between
two stretches is a step if it is large enough to report. The ramps and the smaller jumps
that lie between two steps are added up, and are a drift if their total is large enough.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from enum import Enum
from itertools import groupby
from operator import sub, truediv
from typing import Iterator, Sequence

from hops_track.history.levels import (
    CAP,
    GRID,
    MIN_LASTING,
    fit_levels,
    is_flat,
    loss,
    noise_of,
    penalty_for,
)
from hops_track.history.ramps import Stretch, fit_stretches

LEAST_NOISE = 0.002  # Keeps a series of identical values from dividing by zero.

_DOUBT = 2 * math.log(20)  # The extra loss of a fit that is a twentieth as likely.
_POWER = 2.0  # Deviations to spare, for luck and for the error in the noise itself.


class Kind(Enum):
    STEP = "step"  # A lasting change at one commit.
    DRIFT = "drift"  # A lasting change that is spread over many.
    PENDING = "pending"  # A change at the newest commits, which has not yet lasted.
    SUSPECTED = "suspected"  # A drift that luck could give one series out of many.


@dataclass(frozen=True)
class Step:
    """A change of any kind, placed by the indexes of a series' points."""

    index: int  # The first point that has left the old level.
    before: float
    after: float
    # Where else a step could lie, given the noise, or the points that a drift spans.
    plausible: range
    kind: Kind = Kind.STEP

    @property
    def ratio(self) -> float:
        return self.after / self.before


def find_steps(
    times: Sequence[float], least_change: float, least_noise: float = LEAST_NOISE
) -> list[Step]:
    """The steps and drifts of at least `least_change` (0.02 is 2%), oldest first."""
    if len(times) < 2 * MIN_LASTING or max(times) < min(times) * (1 + least_change):
        return []
    logs = list(map(math.log, times))
    noise = max(noise_of(logs), least_noise)
    values = [value / noise for value in logs]
    penalty = penalty_for(len(values))
    if is_flat(values, penalty):
        return []
    least_gap = math.log1p(least_change) / noise
    stretches = fit_stretches(values, fit_levels(values, penalty), penalty)

    def is_step(move: Step) -> bool:
        return move.kind is Kind.STEP and abs(move.after - move.before) >= least_gap

    found: list[Step] = []
    for are_steps, moves in groupby(_moves(values, stretches), is_step):
        found += moves if are_steps else _drifts(list(moves), least_gap)
    return [
        replace(s, before=math.exp(s.before * noise), after=math.exp(s.after * noise))
        for s in found
    ]


def _moves(values: list[float], stretches: Sequence[Stretch]) -> Iterator[Step]:
    """Every ramp, and every jump between two stretches, however small."""
    for old, new in zip([None, *stretches], stretches):
        if old:
            yield _jump(values, old, new)
        if new.corners:
            span = range(new.corners[0] + 1, new.corners[1] + 1)
            yield Step(span.start, new.before, new.after, span, Kind.DRIFT)


def _jump(values: list[float], old: Stretch, new: Stretch) -> Step:
    # A ramp's end is known only to a few points, so a small jump there belongs to it.
    slope = max(old.slope, new.slope)
    if slope and abs(new.before - old.after) < CAP + 2 * slope:
        here = range(new.start, new.start + 1)
        return Step(new.start, old.after, new.before, here, Kind.DRIFT)
    earliest = _doubt(values[old.start : old.end][::-1], old.after, new.before)
    latest = _doubt(values[new.start : new.end], new.before, old.after)
    plausible = range(new.start - earliest, new.start + latest + 1)
    return Step(new.start, old.after, new.before, plausible)


def _doubt(inwards: Sequence[float], own: float, other: float) -> int:
    """How many points, counted from a step, could as well lie on its other side."""
    extra, most = 0.0, 0
    for count, value in enumerate(inwards[:-MIN_LASTING], 1):
        extra += loss(value - other) - loss(value - own)
        if extra < _DOUBT:
            most = count
    return most


def _drifts(moves: Sequence[Step], least_gap: float) -> list[Step]:
    """The largest rise or fall over consecutive moves, then those on either side."""
    if not moves:
        return []
    heights = [moves[0].before, *(move.after for move in moves)]
    first, last = sorted(heights.index(pick(heights)) for pick in (min, max))
    if first == last or abs(heights[last] - heights[first]) < least_gap:
        return []
    span = range(moves[first].plausible.start, moves[last - 1].plausible.stop)
    drift = Step(span.start, heights[first], heights[last], span, Kind.DRIFT)
    earlier, later = (_drifts(m, least_gap) for m in (moves[:first], moves[last:]))
    return [*earlier, drift, *later]


def find_counter_steps(values: Sequence[float], least_change: float) -> list[Step]:
    """Like find_steps, for values that may be exact, coarse, zero or negative."""
    low, high = min(values, default=0), max(values, default=0)
    if low == high:
        return []
    if len(set(values)) <= len(values) // 2:
        lengths = [(value, len(list(same))) for value, same in groupby(values)]
        brief = sum(length for _, length in lengths if length < MIN_LASTING)
        if brief <= max(MIN_LASTING - 1, len(values) // 10):
            return _exact_steps(lengths, least_change)
    # The fit takes logarithms, so values that are not all positive are lifted first.
    shift = 0 if low > 0 else high - 2 * low
    shifted = [value + shift for value in values] if shift else values
    if not 0 < low + shift <= high + shift < math.inf:
        return []
    # A count that flickers between two values is no more exact than their gap.
    distinct = sorted(set(shifted))
    grain = math.log(min(map(truediv, distinct[1:], distinct), default=1))
    steps = find_steps(shifted, least_change, max(grain / 2, LEAST_NOISE))
    return [replace(s, before=s.before - shift, after=s.after - shift) for s in steps]


def _exact_steps(
    lengths: Sequence[tuple[float, int]], least_change: float
) -> list[Step]:
    """The steps of a counter without noise, given each value and how long it held.

    Steps below `least_change` add up until they reach it.
    """
    steps: list[Step] = []
    level, level_end, start = None, 0, 0
    for value, length in lengths:
        if length >= MIN_LASTING:
            if level is None:
                level = value
            elif apart(level, value, least_change):
                steps.append(Step(start, level, value, range(level_end, start + 1)))
                level = value
            level_end = start + length
        start += length
    return steps


def apart(first: float, second: float, least_change: float) -> bool:
    gap = abs(first - second)
    return gap > 0 and gap >= least_change * min(abs(first), abs(second))


def relative_noise(times: Sequence[float]) -> float:
    """The standard deviation of one point's logarithm."""
    return max(noise_of(list(map(math.log, times))), LEAST_NOISE)


def hidden_step(times: Sequence[float], steps: Sequence[Step]) -> float:
    """How large a further step must be (0.1 is 10%) to be found nine times in ten.

    That holds for a step in the middle half of the longest level. A gap g between
    levels of a and b points lowers the loss by g * g * a * b / (a + b), which has to
    exceed the penalty with room for bad luck.
    """
    ends = [0, *(step.index for step in steps), len(times)]
    length = max(map(sub, ends[1:], ends))
    if length < 2 * MIN_LASTING:
        return math.inf
    shorter = max(length / 4, MIN_LASTING)
    weight = shorter * (length - shorter) / length
    gap = (math.sqrt(penalty_for(len(times))) + _POWER) / math.sqrt(weight) + GRID / 2
    return math.expm1(min(gap * relative_noise(times), 700))
