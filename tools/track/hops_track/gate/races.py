"""What the rows of a race prove about two strategies' times."""

from __future__ import annotations

import math
from dataclasses import replace

from hops_track.benchmark_json import Benchmark, Run
from hops_track.lineage import ancestors
from hops_track.measurement import RaceStanding, measure
from hops_track.older_races import migrate


def time_ratio(first: Benchmark, second: Benchmark, run: Run) -> tuple[float, float]:
    """Bounds on the first's time over the second's: the race's paired 95% interval
    if it has one for these two, else the widest that their own intervals allow."""
    if not first.over_budget and not second.over_budget:
        if speedup := _paired_speedup(second, first, run):
            return speedup
        if speedup := _paired_speedup(first, second, run):
            return 1 / speedup[1], 1 / speedup[0]
    (low, high), (other_low, other_high) = _time(first), _time(second)
    return low / other_high, high / other_low if other_low else math.inf


def _interval(row: Benchmark, counter: str) -> tuple[float, float] | None:
    low, high = (row.counters.get(f"{counter}_{end}", 0) for end in ("low", "high"))
    return (low, high) if 0 < low <= high else None


def _time(row: Benchmark) -> tuple[float, float]:
    if row.over_budget:
        return row.counters.get("query_ns", 0), math.inf
    return _interval(row, "query_ns") or (0, math.inf)


def _paired_speedup(
    row: Benchmark, over: Benchmark, run: Run
) -> tuple[float, float] | None:
    if _race_of(row) != _race_of(over):
        return None
    puzzle = _race_of(row)[0]
    partners = {
        "speedup": run.context.get("hops_race_baseline"),
        "parent_speedup": next(
            iter(ancestors(puzzle, _strategy(row), run.context)), None
        ),
        "rival_speedup": _rival(row, run),
    }
    known = (
        _interval(row, c) for c, name in partners.items() if name == _strategy(over)
    )
    return next(filter(None, known), None)


def _race_of(row: Benchmark) -> list[str]:
    return row.name.split("/")[:3]


def _strategy(row: Benchmark) -> str:
    return row.name.split("/")[3]


def _rival(row: Benchmark, run: Run) -> str | None:
    """The strategy that its `rival_speedup` is over, if that has a row."""
    puzzle, _, dataset = _race_of(row)
    rows = {n: b for n, b in run.benchmarks.items() if _race_of(b) == _race_of(row)}
    measured, _ = measure(replace(run, benchmarks=rows))
    race = migrate(puzzle, dataset, measured, dict(run.context))
    number = RaceStanding.of(race[row.name]).rival if row.name in race else 0
    rivals = (
        rows[n] for n, each in race.items() if RaceStanding.of(each).number == number
    )
    rival = next(rivals, None)
    # An older race cannot tell that its true rival's row was filtered out.
    low, high = _interval(row, "rival_speedup") or (0, 0)
    own = row.counters.get("query_ns", 0)
    fits = rival and low * own <= rival.counters.get("query_ns", math.inf) <= high * own
    return _strategy(rival) if rival and fits else None
