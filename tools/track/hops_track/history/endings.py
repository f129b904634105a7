"""Finds the series that stop before the newest commit, where a loss could hide."""

from __future__ import annotations

from collections import defaultdict
from typing import Iterator, Sequence

from hops_track.gate.quantities import TIME
from hops_track.history.comparisons import StoredComparison
from hops_track.history.series import Ending, Series
from hops_track.history.store import StoredRun
from hops_track.history.table import REAL_TIME
from hops_track.history.timeline import Timeline


def find_endings(
    all_series: Sequence[Series],
    runs: Sequence[StoredRun],
    comparisons: Sequence[StoredComparison],
    timeline: Timeline,
) -> list[Ending]:
    """Newest first. Runs and comparisons are each held to the newest of their kind."""

    def slot(record: StoredRun | StoredComparison) -> int:
        left_out = timeline.left_out(record.commit, record.dirty)
        return -1 if left_out else timeline.slot(record.commit)

    newest_run = max(map(slot, runs), default=-1)
    newest_pair = max(map(slot, comparisons), default=-1)
    reasons = {}
    for run in (run for run in runs if slot(run) == newest_run):
        reasons.update(run.unmeasured)
        reasons.update(
            (n, "over budget") for n, m in run.measured.items() if m.over_budget
        )

    unpaired = [s for s in all_series if not s.paired and s.analysed]
    times = [series for series in unpaired if series.quantity == TIME]
    found = [*_of_times(times, newest_run, reasons), *_of_counters(unpaired, times)]
    ended = {ending.series.name for ending in found if ending.series.quantity == TIME}
    paired = [series for series in all_series if series.links]
    found += (e for e in _of_pairs(paired, newest_pair) if e.series.name not in ended)
    return sorted(found, key=lambda ending: -ending.slot)


def _span(series: Series) -> tuple[int, int]:
    """The slots of the first and the last point that count."""
    slots = [x.slot for x in series.links] or series.counted(series.slots)
    return slots[0], slots[-1]


def _ending(series: Series, reason: str, successors: Sequence[Series] = ()) -> Ending:
    value = (series.counted(series.values) or series.values)[-1]
    return Ending(series, _span(series)[1], value, reason, list(successors))


def _of_times(
    times: Sequence[Series], newest: int, reasons: dict[str, str]
) -> Iterator[Ending]:
    namesakes, starting = defaultdict(list), defaultdict(list)
    for series in times:
        namesakes[series.name, series.binary].append(series)
    for group in namesakes.values():
        oldest = min(group, key=_span)
        starting[_span(oldest)[0]].append(oldest)
    measured = sorted(
        {slot for series in times for slot in series.counted(series.slots)}
    )
    following = dict(zip(measured, measured[1:]))

    for (name, _), group in namesakes.items():
        latest = max(group, key=lambda series: _span(series)[1])
        last = _span(latest)[1]
        if last < newest:
            # A name that comes just as another goes may be that one, renamed.
            successors = [] if name in reasons else starting[following.get(last, -1)]
            yield _ending(latest, reasons.get(name, "no longer run"), successors)
        for series in group:
            # Testbeds that take turns overlap, and so no commit goes unwatched.
            end = _span(series)[1]
            later = [other for other in group if _span(other)[1] > end]
            if later and all(_span(other)[0] > end for other in later):
                reason = "continues on another testbed or other data"
                yield _ending(series, reason, [min(later, key=_span)])


def _of_counters(
    unpaired: Sequence[Series], times: Sequence[Series]
) -> Iterator[Ending]:
    def identity(series: Series) -> object:
        return (
            series.name,
            series.testbed,
            series.binary,
            series.digest,
            series.baseline,
        )

    ends = {identity(series): _span(series)[1] for series in times}
    for series in unpaired:
        # Real time stops being a counter when a benchmark comes to be timed by it.
        if series.quantity != REAL_TIME and _span(series)[1] < ends[identity(series)]:
            yield _ending(series, "no longer reported")


def _of_pairs(paired: Sequence[Series], newest: int) -> Iterator[Ending]:
    """A comparison holds one quantity of a benchmark, so any of them continues it."""
    latest = {
        series.name: series for series in sorted(paired, key=lambda s: _span(s)[1])
    }
    # The comparison across a rename has neither name, so the new one starts after it.
    starting, older = defaultdict(list), set()
    for series in sorted(paired, key=_span):
        if series.name not in older:
            starting[series.links[0].base].append(series)
        older.add(series.name)
    for series in latest.values():
        if (last := _span(series)[1]) < newest:
            successors = starting[last + 1] or starting[last]
            yield _ending(series, "no longer compared", successors)
