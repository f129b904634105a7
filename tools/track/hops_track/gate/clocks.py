"""Time as a user feels it: running, sleeping and waiting for helper threads.

Real time has all three, but also the wait for a core, which is the machine's fault and
not the benchmark's. The kernel's account of each process tells which applies, and both
sides of a pair are always read from the same clock:

- If neither process ever slept, CPU time is all there is to feel.
- If one slept, real time counts, less the main thread's wait for a core.
- If one had helper threads, real time counts as it is. The kernel forgets a thread's
  wait for a core when the thread ends, but that wait stretches both sides alike.
"""

from __future__ import annotations

import math
import statistics
from typing import NamedTuple

from hops_track.benchmark_json import Benchmark, Sample
from hops_track.gate.matching import Match
from hops_track.gate.quantities import TIME, Quantity

FELT, CPU, REAL = Quantity(TIME), Quantity(TIME, "cpu"), Quantity(TIME, "real")

# A thread that runs for less than a time slice may not have waited for a core at all.
_SLICE_NS = 4e6


class Reading(NamedTuple):
    """What one pair of processes shows of a quantity."""

    base: float
    new: float
    waiting: float = 0.0  # By how much the time off a core grew.
    excuse: float = 0.0  # The log of the loss that a busy machine may explain.


def read_pair(pair: Match, quantity: Quantity, typical: bool = False) -> Reading | None:
    """Each side's best repetition, since noise only adds time; or its `typical` one.

    None if a side has no value.
    """
    sides = [
        [
            (value, each)
            for each in side.samples
            if 0 < (value := _value(pair, side, each, quantity)) < math.inf
        ]
        for side in pair.sides
    ]
    if not all(sides):
        return None
    # The best of many would beat the best of few, or a median.
    typical |= not all(side.repetitions for side in pair.sides)
    count = None if typical else min(map(len, sides))
    chosen = []
    for side in sides:
        ranked = sorted(side[:count], key=lambda each: each[0])
        best = -1 if quantity.more_is_better else 0
        chosen.append(ranked[len(ranked) // 2 if typical else best])
    (base, old), (new, now) = chosen
    if quantity != FELT or any(side.is_timed_by_hand for side in pair.sides):
        return Reading(base, new)
    waiting = max(new - now.cpu_ns, 0) - max(base - old.cpu_ns, 0)
    return Reading(base, new, waiting, _excuse(pair, new / base))


def _value(pair: Match, side: Benchmark, sample: Sample, quantity: Quantity) -> float:
    if quantity != FELT:
        return quantity.of(side, sample)
    usages = [each.usage for each in pair.sides if each.usage]
    if side.is_timed_by_hand or len(usages) < 2 or any(u.has_helpers for u in usages):
        return sample.real_ns
    if not (side.usage and any(usage.slept for usage in usages)):
        return sample.cpu_ns
    exposed = max(sample.cpu_ns - _SLICE_NS / max(sample.iterations, 1), 0)
    return max(sample.real_ns - exposed * side.usage.delay, sample.cpu_ns)


def _excuse(pair: Match, ratio: float) -> float:
    """Where only one side has helpers, a busy machine stretches the two differently.

    It may then explain the part of a loss that is not more work.
    """
    base, new = (side.usage for side in pair.sides)
    if not base or not new or base.has_helpers == new.has_helpers:
        return 0.0
    before, after = map(_work, pair.sides)
    unexplained = math.log(ratio * before / after) if before > 0 < after else 0.0
    return max(0.0, min(unexplained, math.log1p(max(base.delay, new.delay))))


def _work(side: Benchmark) -> float:
    """All threads' CPU time an iteration, if helpers ran while the main one waited."""
    assert side.usage
    away = side.usage.wall - side.usage.running
    share = side.usage.helping / away if away > 0 else 0.0
    return statistics.fmean(
        each.cpu_ns + max(each.real_ns - each.cpu_ns, 0) * share
        for each in side.samples
    )


def sums_cpu_of_threads(match: Match) -> bool:
    """Whether the author's clock adds up threads, so that real time can hide a loss."""
    return all(
        not side.uses_real_time
        and (side.threads > 1 or side.has_suffix("process_time"))
        for side in match.sides
    )
