"""Compares the memory that a program reports.

Google Benchmark shows a MemoryManager one extra run of 1 to 16 iterations, set-up
included, and divides only the number of allocations by that count. So the figures of
two runs can be compared only at the same count. A program is run at two counts, which
also separates the loop's allocations from those of the set-up.
"""

from __future__ import annotations

import math
import statistics
from collections import defaultdict
from typing import Callable, Dict, Iterator, NamedTuple, Sequence

from hops_track.benchmark_json import MEMORY_ITERATIONS, Benchmark, Run
from hops_track.gate.inputs import Source
from hops_track.gate.matching import Match
from hops_track.gate.program import Plan, Program
from hops_track.gate.survey import run_named
from hops_track.gate.verdicts import Limits, Result, Verdict, ratio_of

ALLOCATIONS = "allocs_per_iter"
# The counters that add up over iterations, and the least growth in one iteration that
# is more than a container's occasional doubling.
_ADDING_UP = {ALLOCATIONS: 0.5, "total_allocated_bytes": 8}
MANAGER_COUNTERS = (*_ADDING_UP, "max_bytes_used", "net_heap_growth")

_AFFORDABLE_SECONDS = 1.0  # A slower benchmark gets two iterations instead of 16.
_TRIES = 3
# What looks like a loss is measured this many times, in case it is not exact.
_ROUNDS = 5

_Totals = Dict[int, float]  # A counter's total, by the number of iterations.


class _Figure(NamedTuple):
    base: float
    new: float
    low: float  # Bounds on the loss.
    high: float


def compare_memory(
    sources: tuple[Source, Source],
    matches: Sequence[Match],
    counters: Sequence[str],
    limits_of: Callable[[str], Limits],
) -> list[Result]:
    """Results for those of the `counters` that a benchmark's base reports."""
    waiting = [m for m in matches if not m.base.counters.keys().isdisjoint(counters)]
    seen: dict[str, dict[tuple[str, str], list[_Figure]]] = {}
    results: dict[str, list[Result]] = {}
    for round_ in range(_ROUNDS):
        bases, news = (
            _runs(source, [match.sides[side] for match in waiting], again=round_ > 0)
            for side, source in enumerate(sources)
        )
        for match, base, new in zip(waiting, bases, news):
            figures = seen.setdefault(match.name, defaultdict(list))
            for counter in filter(match.base.counters.__contains__, counters):
                totals = _totals(base, counter), _totals(new, counter)
                for part, figure in _figures(counter, *totals):
                    figures[counter, part].append(figure)
            results[match.name] = [
                _result(match.name, *key, each, limits_of(match.name))
                for key, each in figures.items()
            ]
        waiting = [
            match
            for match in waiting
            if any(result.blocks(strict=True) for result in results[match.name])
        ]
    return [result for each in results.values() for result in each]


def _runs(
    source: Source, rows: Sequence[Benchmark], again: bool
) -> list[list[Benchmark]]:
    """For each row, its run of one iteration and then a longer one, or the file's."""
    if isinstance(source, Run):
        return [[row] for row in rows]
    if again:
        fresh = run_named(source, [row.run_name for row in rows], Plan()).benchmarks
        rows = [fresh.get(row.name, row) for row in rows]
    longer = _longer_runs(source, [row for row in rows if not row.has_own_length])
    return [[row, longer[row.name]] if row.name in longer else [row] for row in rows]


def _longer_runs(program: Program, rows: Sequence[Benchmark]) -> dict[str, Benchmark]:
    found: dict[str, Benchmark] = {}
    for attempt in range(_TRIES):
        groups = defaultdict(list)
        for row in rows:
            if row.times_ns and row.name not in found:
                groups[_min_time(row) * 2**attempt].append(row.run_name)
        for min_time, names in groups.items():
            for row in run_named(program, names, Plan(min_time)).benchmarks.values():
                if row.samples and row.memory_iterations(row.samples[0]) != 1:
                    found[row.name] = row
    return found


def _min_time(row: Benchmark) -> float:
    """A power of two, so that similar benchmarks share a process."""
    seconds = row.times_ns[0] / 1e9
    many = MEMORY_ITERATIONS * seconds <= _AFFORDABLE_SECONDS
    wanted = max(seconds * (MEMORY_ITERATIONS if many else 1.1), 1e-4)
    return 2.0 ** math.ceil(math.log2(wanted))


def _totals(rows: Sequence[Benchmark], counter: str) -> _Totals:
    totals = {}
    for row in rows:
        if counter in row.counters:
            # Aggregates do not tell their count, so it is taken to be the planned one.
            planned = MEMORY_ITERATIONS if row is rows[-1] else 1
            count = row.memory_iterations(row.samples[0]) or planned
            value = row.counters[counter]
            totals[count] = round(value * count) if counter == ALLOCATIONS else value
    return totals


def _slope(totals: _Totals) -> float:
    few, many = min(totals), max(totals)
    return (totals[many] - totals[few]) / (many - few)


def _at(totals: _Totals, count: int) -> float:
    if count in totals:
        return totals[count]
    return totals[min(totals)] + _slope(totals) * (count - min(totals))


def _figures(
    counter: str, base: _Totals, new: _Totals
) -> Iterator[tuple[str, _Figure]]:
    """Each way in which the two can be compared, after a phrase that names it."""

    def figure(old: float, now: float, count: int = 1) -> _Figure:
        loss = now / old if old > 0 else math.inf if now > max(old, 0) else 1.0
        divisor = count if counter == ALLOCATIONS else 1
        return _Figure(old / divisor, now / divisor, loss, loss)

    if not base or not new:
        yield "no longer reported", _Figure(math.nan, math.nan, 0, math.inf)
    elif len(base) == len(new) == 1 and base.keys() != new.keys():
        ((old_count, old),), ((count, now),) = base.items(), new.items()
        # The truth lies between all being set-up, and all being in the loop.
        losses = [figure(old, now).high]
        if counter in _ADDING_UP:
            losses.append(figure(old / old_count, now / count).high)
            # Chance would hardly make either of the two come out the same.
            losses = [1.0] if 1 in losses else losses
        shown = figure(old, old, old_count).base, figure(now, now, count).new
        yield "at unlike iteration counts", _Figure(*shown, min(losses), max(losses))
    elif len(base) == 1 or len(new) == 1:
        (count,) = base if len(base) == 1 else new
        yield "", figure(_at(base, count), _at(new, count), count)
    else:
        for part, count in ("with set-up", 1), ("", min(max(base), max(new))):
            yield part, figure(_at(base, count), _at(new, count), count)
        if counter in _ADDING_UP:
            old, now = _slope(base), _slope(new)
            grew = now - old >= _ADDING_UP[counter]
            yield "in the loop", figure(old, now) if grew else _Figure(old, now, 1, 1)


def _result(
    name: str, counter: str, part: str, figures: Sequence[_Figure], limits: Limits
) -> Result:
    bases, news, lows, highs = zip(*figures)
    low, high = min(lows), max(highs)
    base, new = statistics.median(bases), statistics.median(news)
    ratio = min(max(ratio_of(new, base), low), high)
    verdict = limits.judge(low, high)
    note = f"memory {part}".strip() if verdict is not Verdict.PASS else ""
    samples = len(figures)
    return Result(
        name, verdict, counter, base, new, ratio, low, high, samples, note=note
    )
