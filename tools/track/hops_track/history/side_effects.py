"""Recognises the changes in a counter that only follow from something else.

Real time and rates follow the time, which has its own series. The memory counters
follow the number of iterations in the memory run. With n iterations, that run makes
`set_up + n * loop` allocations. So if only n grows, the total rises while the figure
per iteration falls, and a change in the program is certain only if both move one way.
"""

from __future__ import annotations

from dataclasses import dataclass
from statistics import median
from typing import Any, Callable, Dict, List, Sequence

from hops_track.benchmark_json import MEMORY_ITERATIONS
from hops_track.gate.quantities import is_rate
from hops_track.history.levels import MIN_LASTING
from hops_track.history.series import Series
from hops_track.history.steps import Kind, Step, apart
from hops_track.history.store import benchmark_named
from hops_track.history.table import REAL_TIME

# For each counter, a value for each point of a series of times; None where it has none.
Counters = Dict[str, List[Any]]

ALLOCS_PER_ITER = "allocs_per_iter"
MEMORY_RUN = ALLOCS_PER_ITER, "total_allocated_bytes", "net_heap_growth"

TIME_ITSELF = "follow from the time"
_ITERATIONS = "may come from another number of iterations in the memory run"
_LIBRARY = "may come from the new way in which Google Benchmark counts threads"

_LEAST_WAITING = 0.1  # Even a quiet machine moves real time by less than this.
_SHORTEST_RUN_NS = 1e8  # A fifth of the library's default.


def waiting_varies(times: Series, real_times: Sequence[Any]) -> bool:
    """Whether real time ever does anything that CPU time does not."""
    shares = [real / cpu for real, cpu in zip(real_times, times.values) if real]
    return bool(shares) and apart(min(shares), max(shares), _LEAST_WAITING)


def take_memory_iterations(times: Series, counters: Counters) -> list[Any]:
    """The iterations of each point's memory run; None where they are not known.

    Some runs hold `allocs_per_iter`, and others its two factors. This turns the factors
    into that counter, so that all runs form one series.
    """
    counts: list[Any] = counters.pop("memory_iterations", [])
    if counts and "allocations" in counters:
        printed = counters.setdefault(ALLOCS_PER_ITER, [None] * len(counts))
        for index, total in enumerate(counters.pop("allocations")):
            if counts[index] and total is not None:
                printed[index] = total / counts[index]
    if counters.keys().isdisjoint(MEMORY_RUN):
        return []
    fixed = benchmark_named(times.name).option("iterations") or ""

    def likely_count(time: float) -> int | None:
        if fixed.isdecimal():
            return min(int(fixed), MEMORY_ITERATIONS)
        quick = time * MEMORY_ITERATIONS <= _SHORTEST_RUN_NS
        return MEMORY_ITERATIONS if quick else None

    counts = counts or [None] * len(times.values)
    return [count or likely_count(time) for count, time in zip(counts, times.values)]


@dataclass(frozen=True)
class Causes:
    """What else is known at each point of a benchmark's series of times."""

    times: Series
    memory_iterations: list[Any]
    libraries: list[object]

    def of(
        self,
        counter: str,
        column: Sequence[Any],
        points: Sequence[int],
        step: Step,
        least_change: float,
    ) -> str | None:
        """What may account for a change in a counter; None if nothing does.

        The step's indexes refer to `points`, which are indexes into `column`.
        """
        old = points[: step.plausible[0]][-MIN_LASTING:]
        new = points[step.plausible[-1] :][:MIN_LASTING]

        def also_moves(value_at: Callable[[int], Any], least: float) -> bool:
            before, after = (median(map(value_at, side)) for side in (old, new))
            alike = (after > before) == (step.after > step.before)
            return alike and apart(before, after, least)

        time, counts = self.times.values, self.memory_iterations
        if counter == REAL_TIME and min(step.before, step.after) > 0:
            # Beside a large change in CPU time, a little more waiting is no news.
            least = max(max(step.ratio, 1 / step.ratio) ** (1 / 4) - 1, _LEAST_WAITING)
            waits = also_moves(lambda i: column[i] / time[i], least)
            return None if waits else TIME_ITSELF
        if counter in MEMORY_RUN:
            if not all(counts[index] for index in (*old, *new)):
                beyond = apart(step.before, step.after, MEMORY_ITERATIONS)
                return None if beyond else _ITERATIONS
            if len({counts[index] for index in (*old, *new)}) == 1:
                return None
            power = 1 if counter == ALLOCS_PER_ITER else -1
            certain = also_moves(lambda i: column[i] * counts[i] ** power, least_change)
            return None if certain else _ITERATIONS
        if is_rate(counter):
            if (
                self._is_threaded
                and len({str(self.libraries[i]) for i in (*old, *new)}) > 1
            ):
                return _LIBRARY
            if step.kind is not Kind.STEP:
                work_moves = also_moves(lambda i: column[i] * time[i], least_change)
                return None if work_moves else TIME_ITSELF
        return None

    @property
    def _is_threaded(self) -> bool:
        return benchmark_named(self.times.name).option("threads") not in (None, "1")
