"""Turns recorded runs into series of times and of counters, and finds their changes."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import compress, count, groupby, zip_longest
from operator import attrgetter
from typing import Iterator, Sequence, TypeVar

from hops_track.gate.quantities import MEMORY_COUNTERS, TIME
from hops_track.history import side_effects
from hops_track.history.levels import MIN_LASTING
from hops_track.history.pending import find_pending
from hops_track.history.series import Change, Series
from hops_track.history.side_effects import Counters
from hops_track.history.steps import (
    Kind,
    Step,
    find_counter_steps,
    find_steps,
    hidden_step,
)
from hops_track.history.store import StoredRun
from hops_track.history.table import FIRST_COUNTER, REAL_TIME, Table
from hops_track.history.timeline import Timeline
from hops_track.measurement import RaceStanding, combine, is_race, split_name
from hops_track.testbed import Testbed, digest_of

T = TypeVar("T")

_LOW, _HIGH = "_low", "_high"
# These counters of a race only describe its other figures, or repeat its time.
_RACE_NOTES = (
    "queries",
    "query_ns",
    *RaceStanding._fields,
    "estimated",
    "repeated",
    "prepare_included",
)


@dataclass(frozen=True)
class _Placed:
    """A run's measurements, at its place in the history."""

    slot: int
    left_out: str
    table: Table
    library: object  # Google Benchmark's version.


def series_of(
    runs: Sequence[StoredRun], timeline: Timeline, least_change: float
) -> list[Series]:
    shared = _names_of_several_binaries(runs)
    grouped: dict[Testbed, dict[tuple[str, str, str, str], list[_Placed]]] = {}
    for run in sorted(runs, key=lambda run: timeline.slot(run.commit)):
        left_out = timeline.left_out(run.commit, run.dirty)
        library = run.context.get("library_version")
        placed = _Placed(timeline.slot(run.commit), left_out, run.measured, library)
        on_testbed = grouped.setdefault(run.testbed, defaultdict(list))
        baseline = str(run.context.get("hops_race_baseline", ""))
        for name in run.measured:
            key = (
                name,
                run.binary if name in shared else "",
                digest_of(name, run.context),
                baseline if baseline and is_race(name) else "",
            )
            on_testbed[key].append(placed)

    found = []
    for testbed, on_testbed in grouped.items():
        for (name, *identity), points in on_testbed.items():
            times = Series(name, TIME, testbed)
            times.binary, times.digest, times.baseline = identity
            points, times.runs = _join_repeats(name, points)
            counters = _fill(times, points)
            causes = side_effects.Causes(
                times,
                side_effects.take_memory_iterations(times, counters),
                [point.library for point in points],
            )
            found += [times, *_counter_series(times, counters, causes, least_change)]
            _find_time_changes(times, counters, least_change)
    return found


def _names_of_several_binaries(runs: Sequence[StoredRun]) -> set[str]:
    """The names that two binaries use at one commit, and that so need a series each.

    Other names keep their series when a binary is renamed.
    """
    by_commit = defaultdict(list)
    for run in runs:
        by_commit[run.commit.hash, run.testbed].append(run)
    shared = set()
    for together in by_commit.values():
        owners: dict[str, str] = {}
        for run in together if len(together) > 1 else []:
            for name in run.measured:
                if owners.setdefault(name, run.binary) != run.binary:
                    shared.add(name)
    return shared


def _fill(times: Series, points: list[_Placed]) -> Counters:
    """Gives a series of times its points, and returns the counters at each."""
    name = times.name
    times.slots, times.last = [point.slot for point in points], points[-1].table[name]
    counters: Counters = {}
    for names, alike in groupby((p.table for p in points), attrgetter("counters")):
        start, rows = len(times.values), [table.rows[name] for table in alike]
        columns = list(zip_longest(*rows))
        for target, column in zip((times.values, times.lows, times.highs), columns):
            target += column
        for counter, column in zip(names, columns[FIRST_COUNTER:]):
            if counter not in counters:
                counters[counter] = [None] * len(points)
            counters[counter][start : start + len(rows)] = column
    times.left_out = {i: p.left_out for i, p in enumerate(points) if p.left_out}
    for index in compress(count(), counters.get("over_budget", ())):
        times.left_out[index] = "over budget"
    if is_race(name):
        _take_intervals(times, counters, "query_ns", range(len(points)))
    return counters


def _join_repeats(
    name: str, points: list[_Placed]
) -> tuple[list[_Placed], dict[int, int]]:
    """Makes one point of a commit's runs. Also returns Series.runs for the points."""
    if len({point.slot for point in points}) == len(points):
        return points, {}
    together = defaultdict(list)
    for point in points:
        together[point.slot, point.left_out].append(point)
    joined, counts = [], {}
    for index, (point, *others) in enumerate(together.values()):
        if others:
            counts[index] = 1 + len(others)
            value = combine([each.table[name] for each in (point, *others)])
            point = replace(point, table=Table.of({name: value}))
        joined.append(point)
    return joined, counts


def _take_intervals(
    series: Series, counters: Counters, name: str, kept: Sequence[int]
) -> None:
    """A race gives a figure's interval in two more counters."""
    if name + _LOW in counters and name + _HIGH in counters:
        series.lows, series.highs = (
            [counters[name + end][i] or value for i, value in zip(kept, series.values)]
            for end in (_LOW, _HIGH)
        )


def _counter_series(
    times: Series, counters: Counters, causes: side_effects.Causes, least_change: float
) -> Iterator[Series]:
    race = is_race(times.name)
    for name, column in counters.items():
        noted = race and (name in _RACE_NOTES or name.endswith((_LOW, _HIGH)))
        if name in ("over_budget", TIME) or noted:
            continue
        if name == REAL_TIME and not side_effects.waiting_varies(times, column):
            continue
        # bench writes 0 for what it did not measure.
        optional = race or (name in MEMORY_COUNTERS and split_name(times.name))
        missing = {None, 0} if optional else {None}
        series = replace(times, quantity=name, lows=[], highs=[], changes=[])
        series.values, series.set_aside = column, []
        kept: Sequence[int] = range(len(column))
        if not missing.isdisjoint(column):
            kept = [index for index in kept if column[index] not in missing]
            series.values = [column[index] for index in kept]
            series.slots = [times.slots[index] for index in kept]
            series.runs = _renumbered(times.runs, kept)
            series.left_out = _renumbered(times.left_out, kept)
        if race:
            _take_intervals(series, counters, name, kept)
        slots, values = series.counted(series.slots), series.counted(series.values)
        steps = find_counter_steps(values, least_change)
        for step in steps + find_pending(values, steps, least_change):
            points = series.counted(list(kept))
            cause = causes.of(name, column, points, step, least_change)
            if cause is None:
                series.changes.append(_change(step, slots))
            elif cause != side_effects.TIME_ITSELF:
                series.set_aside.append((_change(step, slots), cause))
        if kept:
            yield series


def _renumbered(by_index: dict[int, T], kept: Sequence[int]) -> dict[int, T]:
    return {new: by_index[old] for new, old in enumerate(kept) if old in by_index}


def _change(step: Step, slots: Sequence[int]) -> Change:
    good, bad = slots[step.plausible[0] - 1], slots[step.plausible[-1]]
    return Change(step.before, step.after, slots[step.index], good, bad, step.kind)


def _find_time_changes(series: Series, counters: Counters, least_change: float) -> None:
    slots, times = series.counted(series.slots), series.counted(series.values)
    steady = {
        name: series.counted(column)
        for name, column in counters.items()
        if name != REAL_TIME and name not in side_effects.MEMORY_RUN
    }
    steps = find_steps(times, least_change)
    series.hidden_step = max(hidden_step(times, steps), least_change)
    for step in steps + find_pending(times, steps, least_change):
        moved = {}
        if step.kind is Kind.STEP:
            step = _placed_by_counters(step, steady, len(times))
            moved = _moved_counters(steady, step.index)
        series.changes.append(replace(_change(step, slots), counters=moved))


def _placed_by_counters(step: Step, counters: Counters, length: int) -> Step:
    """An exact counter that steps nearby knows the commit better than the times do."""
    low, high = step.plausible[0] - 2, step.plausible[-1] + 2
    nearby = range(max(low, MIN_LASTING), min(high, length - MIN_LASTING) + 1)
    exact = [index for index in nearby if _moved_counters(counters, index)]
    if not exact:
        return step
    index = min(exact, key=lambda each: abs(each - step.index))
    return replace(step, index=index, plausible=range(index, index + 1))


def _moved_counters(counters: Counters, index: int) -> dict[str, tuple[float, float]]:
    """The counters that step at a point, and are constant on both sides of it."""
    moved = {}
    for name, column in counters.items():
        before = set(column[index - MIN_LASTING : index])
        after = set(column[index : index + MIN_LASTING])
        if len(before) == len(after) == 1 and len((before | after) - {None}) == 2:
            moved[name] = column[index - 1], column[index]
    return moved
