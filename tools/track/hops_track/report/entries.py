"""One strategy's results on one dataset, from its race or else from its query row."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any, Mapping

from hops_track.measurement import Measurement, RaceStanding, SuiteName, split_name
from hops_track.report.figure import Figure
from hops_track.report.sheets import Sheet


@dataclass(frozen=True)
class Entry:
    """Whatever was not measured is None, never zero."""

    name: SuiteName
    parent: str
    change: str
    time: Figure | None  # Of one query; None if preparation ran out of budget.
    prepare: Figure | None
    index: Figure | None
    peak: Figure | None
    expanded: Figure | None  # None too if its counters count something else.
    standing: RaceStanding = RaceStanding()  # Only a race decides one.
    prepare_included: bool = False
    repeated: bool = False
    paired: Mapping[str, Figure] = field(default_factory=dict)  # By counter.

    @property
    def strategy(self) -> str:
        return self.name.strategy

    @property
    def rank(self) -> int:
        """Ties share one, and 0 is unranked."""
        return round(self.standing.rank) if self.finished else 0

    @property
    def finished(self) -> bool:
        return self.time is not None and not self.time.bound

    @property
    def query_ns(self) -> float:
        return self.time.value if self.time else float("inf")


def read_entries(sheet: Sheet) -> dict[tuple[str, str], list[Entry]]:
    """By puzzle and dataset. A race replaces all of its dataset's query rows."""
    rows = {name: v for n, v in sheet.measured.items() if (name := split_name(n))}
    raced = {
        (name.puzzle, name.dataset)
        for name, row in rows.items()
        if name.phase == "race" and "query_ns" in row.counters
    }
    found = defaultdict(list)
    for name in [*rows, *sheet.unprepared]:
        key = name.puzzle, name.dataset
        if name.phase == ("race" if key in raced else "query"):
            entry = _unraced(name, rows, sheet.context)
            found[key].append(_raced(entry, rows.get(name)) if key in raced else entry)
    return found


def _unraced(
    name: SuiteName, rows: Mapping[SuiteName, Measurement], context: Mapping[str, Any]
) -> Entry:
    query, prepare = (rows.get(name._replace(phase=p)) for p in ("query", "prepare"))
    parent, change = (
        str(context.get(f"hops_{key}/{name.puzzle}/{name.strategy}", ""))
        for key in ("parent", "change")
    )
    prepared = prepare and Figure(prepare.time, "time", bound=prepare.over_budget)
    if prepare and prepare.over_budget:
        return Entry(name, parent, change, None, prepared, None, None, None)

    def largest(counter: str) -> Figure | None:
        values = (row.counters.get(counter, 0) for row in (query, prepare) if row)
        return _measured(max(values, default=0), "bytes")

    time = peak = expanded = None
    if query:
        count, stopped = max(query.counters.get("queries", 1), 1), query.over_budget
        time = Figure(query.time / count, "time", bound=stopped)
        # Preparation's peak alone would pass for a frugal search.
        peak = largest("peak_bytes") if query.counters.get("peak_bytes") else None
        if query.counters.get("expanded") and _counts_states(name, context):
            states = query.counters["expanded"] / count
            expanded = Figure(states, "count", bound=stopped)
    index = largest("index_bytes")
    return Entry(name, parent, change, time, prepared, index, peak, expanded)


def _counts_states(name: SuiteName, context: Mapping[str, Any]) -> bool:
    return f"hops_counts/{name.puzzle}/{name.strategy}" not in context


def _raced(entry: Entry, row: Measurement | None) -> Entry:
    if row is None:
        return replace(entry, time=None)
    counters, estimated = row.counters, bool(row.counters.get("estimated"))

    def figure(counter: str, unit: str) -> Figure | None:
        value, low, high = (counters.get(counter + e, 0) for e in ("", "_low", "_high"))
        interval = (low, high) if 0 < low <= high else None
        return Figure(value, unit, interval, estimated) if value > 0 else None

    time = figure("query_ns", "time")
    if time and row.over_budget:
        time = Figure(time.value, "time", bound=True)
    ratios = ("speedup", "parent_speedup", "rival_speedup")
    finished = time is not None and not time.bound
    return replace(
        entry,
        time=time,
        prepare=_measured(counters.get("prepare_ns", 0), "time") or entry.prepare,
        index=_measured(counters.get("index_bytes", 0), "bytes") or entry.index,
        peak=_measured(counters.get("peak_bytes", 0), "bytes") or entry.peak,
        standing=RaceStanding.of(row),
        prepare_included=bool(counters.get("prepare_included")),
        repeated=bool(counters.get("repeated")),
        paired={n: f for n in ratios if finished and (f := figure(n, "factor"))},
    )


def _measured(value: float, unit: str) -> Figure | None:
    return Figure(value, unit) if value > 0 else None
