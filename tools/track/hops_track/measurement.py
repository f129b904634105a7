"""A benchmark reduced to what is stored, charted and exported."""

from __future__ import annotations

import math
from functools import lru_cache
from statistics import median
from typing import NamedTuple, Sequence

from hops_track.benchmark_json import Benchmark, Run

_RACED = ("race", "sets")
_PHASES = ("prepare", "query", "floor", "batch", "stats", *_RACED)


class Measurement(NamedTuple):
    """Nanoseconds per iteration: the median, and the range of the samples."""

    time: float
    low: float
    high: float
    samples: int
    counters: dict[str, float]

    @property
    def over_budget(self) -> bool:
        """Whether it was stopped early, so that its time is a lower bound."""
        return bool(self.counters.get("over_budget"))


class RaceStanding(NamedTuple):
    """What bench decided about a row of a race: counters of which 0 means none."""

    rank: float = 0
    number: float = 0  # By which `rival` names a strategy.
    rival: float = 0
    behind: float = 0
    tied: float = 0
    winner: float = 0
    might_win: float = 0
    might_win_from: float = 0
    advised_from: float = 0
    advised_until: float = 0
    showcase: float = 0
    unbeaten: float = 0  # These two are a container's.
    partial: float = 0

    @staticmethod
    def of(row: Measurement) -> RaceStanding:
        return RaceStanding(
            *(max(row.counters.get(n, 0), 0) for n in RaceStanding._fields)
        )


class SuiteName(NamedTuple):
    """The parts of a name of the form PUZZLE/PHASE/DATASET/STRATEGY."""

    puzzle: str
    phase: str
    dataset: str
    strategy: str


@lru_cache(maxsize=None)
def split_name(name: str) -> SuiteName | None:
    parts = name.split("/")
    return SuiteName(*parts[:4]) if len(parts) >= 4 and parts[1] in _PHASES else None


def is_race(name: str) -> bool:
    """Whether it is a row of a race, of strategies or of containers."""
    parts = split_name(name)
    return parts is not None and parts.phase in _RACED


def measure(run: Run) -> tuple[dict[str, Measurement], dict[str, str]]:
    """The benchmarks that have a time, and why each of the others has none."""
    measured, unmeasured = {}, {}
    for name, benchmark in run.benchmarks.items():
        if benchmark.times_ns:
            measured[name] = _reduce(benchmark)
        elif benchmark.over_budget and benchmark.counters.get("prepare_ns", 0) > 0:
            # Stopped while it prepared, so its first answer takes at least that long.
            # Without a time, the standing in its counters would not be stored.
            least = benchmark.counters["prepare_ns"]
            measured[name] = Measurement(least, least, least, 1, benchmark.counters)
        elif benchmark.error is not None:
            unmeasured[name] = f"failed: {benchmark.error}"
        else:
            unmeasured[name] = f"skipped: {benchmark.skipped or 'no usable time'}"
    return measured, unmeasured


def _reduce(benchmark: Benchmark) -> Measurement:
    times = benchmark.times_ns
    time, low, high = median(times), min(times), max(times)
    if not benchmark.repetitions and "stddev" in benchmark.aggregates:
        deviation = benchmark.time_ns(benchmark.aggregates["stddev"])
        if 0 < deviation < math.inf:
            low, high = max(time - deviation, 0), time + deviation
    counters = benchmark.counters
    if benchmark.over_budget:
        counters["over_budget"] = 1
    # The library divides all allocations, the set-up's too, by a count that varies.
    count = benchmark.memory_iterations(benchmark.samples[0])
    if count and "allocs_per_iter" in counters:
        counters["allocations"] = round(counters.pop("allocs_per_iter") * count)
        counters["memory_iterations"] = count
    return Measurement(time, low, high, max(benchmark.repetition_count, 1), counters)


def combine(runs: Sequence[Measurement]) -> Measurement:
    """Repeated runs as one. Each has one vote, however many repetitions it holds."""
    if len(runs) == 1:
        return runs[0]
    runs = [run for run in runs if not run.over_budget] or runs
    names = dict.fromkeys(name for run in runs for name in run.counters)
    return Measurement(
        median(run.time for run in runs),
        min(run.low for run in runs),
        max(run.high for run in runs),
        sum(run.samples for run in runs),
        {n: median(r.counters[n] for r in runs if n in r.counters) for n in names},
    )
