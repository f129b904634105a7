"""Finds a change at the newest commits, which is too young to count as lasting."""

from __future__ import annotations

import math
from statistics import median
from typing import Sequence

from hops_track.history.levels import CAP, MIN_LASTING, noise_of
from hops_track.history.steps import Kind, Step, apart

# One noisy measurement says little unless it is this far off, as in the gate.
LEAST_ALONE = 0.1

_RECENT = 20  # This many earlier points give the level and the noise.
_DEVIATIONS_ALONE = 4.0


def find_pending(
    values: Sequence[float], steps: Sequence[Step], least_change: float
) -> list[Step]:
    """The change, if the newest points have all left the level on the same side.

    `steps` are the lasting changes, the last of which set that level.
    """
    if len(values) < 2:
        return []
    settled = max(len(values) - (MIN_LASTING - 1), 1)
    earlier = values[max(settled - _RECENT, 0) : settled]
    level, oldest = median(earlier), 1
    if steps:
        last = steps[-1]
        level = last.after
        oldest = 1 + (last.plausible[-1] if last.kind is Kind.DRIFT else last.index)
    if not apart(level, values[-1], least_change):
        return []

    known = len(earlier) >= MIN_LASTING
    noise = noise_of(earlier) if known else 0
    exact = known and not noise
    if exact and values[-1] in earlier:  # A count that flickers has been there before.
        return []
    side = math.copysign(1, values[-1] - level)

    def has_left(value: float, deviations: float, least: float) -> bool:
        far = (value - level) * side > deviations * noise
        return far and apart(level, value, least)

    large = max(least_change, LEAST_ALONE)
    start = len(values)
    while start > oldest and has_left(
        values[start - 1], CAP, least_change if known else large
    ):
        start -= 1
    doubtful = start == len(values) - 1 and not exact
    if start == len(values) or (
        doubtful and not has_left(values[-1], _DEVIATIONS_ALONE, large)
    ):
        return []
    return [Step(start, level, values[-1], range(start, start + 1), Kind.PENDING)]
