"""One strategy's results on one dataset, from its race or else from its query row."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Mapping

from hops_track.measurement import Measurement, RaceStanding, SuiteName, split_name
from hops_track.report.figure import Figure, figure_of
from hops_track.report.sheets import Sheet

_RATIOS = (
    *("speedup", "parent_speedup", "rival_speedup"),
    *("parent_fewer_states", "parent_cheaper_states"),
    *("rival_fewer_states", "rival_cheaper_states"),
)


@dataclass(frozen=True)
class Entry:
    """Whatever was not measured is None, never zero."""

    name: SuiteName
    parent: str
    change: str
    prepare: Figure | None
    time: Figure | None = None  # Of one query; None if preparation ran out of budget.
    search: Figure | None = None  # The same, without any share of the preparation.
    index: Figure | None = None
    peak: Figure | None = None
    allocations: Figure | None = None
    # These two are None too if its counters count something other than states.
    expanded: Figure | None = None
    per_state: Figure | None = None
    standing: RaceStanding = RaceStanding()  # Only a race decides one.
    advised_from: Figure | None = None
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
            if key in raced:
                entry = _raced(entry, rows.get(name), sheet.context)
            found[key].append(entry)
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
        return Entry(name, parent, change, prepared)

    def largest(counter: str) -> Figure | None:
        values = (row.counters.get(counter, 0) for row in (query, prepare) if row)
        return _measured(max(values, default=0), "bytes")

    entry = Entry(name, parent, change, prepared, index=largest("index_bytes"))
    if not query:
        return entry
    count, stopped = max(query.counters.get("queries", 1), 1), query.over_budget
    time = Figure(query.time / count, "time", bound=stopped)
    # Preparation's peak alone would pass for a frugal search.
    peak = largest("peak_bytes") if query.counters.get("peak_bytes") else None
    entry = replace(entry, time=time, search=time, peak=peak)
    states = query.counters.get("expanded", 0)
    if states <= 0 or not _counts_states(name, context):
        return entry
    expanded = Figure(states / count, "count", bound=stopped)
    per_state = _measured(query.time / states, "time")
    return replace(entry, expanded=expanded, per_state=per_state)


def _counts_states(name: SuiteName, context: Mapping[str, Any]) -> bool:
    return f"hops_counts/{name.puzzle}/{name.strategy}" not in context


def _raced(entry: Entry, row: Measurement | None, context: Mapping[str, Any]) -> Entry:
    if row is None:  # With no time at all, it was not shown to be slower.
        return replace(
            entry, time=None, search=None, standing=RaceStanding(might_win=1)
        )
    counters, estimated = row.counters, bool(row.counters.get("estimated"))

    figure = partial(figure_of, counters)

    def bounded(found: Figure | None, bound: bool) -> Figure | None:
        return Figure(found.value, found.unit, bound=True) if found and bound else found

    time, search = (
        bounded(figure(counter, "time", estimated), row.over_budget)
        for counter in ("query_ns", "search_ns")
    )
    included = bool(counters.get("prepare_included"))
    finished = time is not None and not time.bound
    expanded = bounded(figure("expanded_per_query", "count"), row.over_budget)
    if expanded and _counts_states(entry.name, context):
        per_state = figure("ns_per_state", "time")
        entry = replace(entry, expanded=expanded, per_state=per_state)
    # They are counted along with the peak, so beside one, 0 is a figure.
    if "allocations_per_query" in counters and counters.get("peak_bytes"):
        allocations = Figure(counters["allocations_per_query"], "count")
        entry = replace(entry, allocations=allocations)
    return replace(
        entry,
        time=time,
        search=search or (None if included else time),
        prepare=bounded(figure("prepare_ns", "time"), time is None) or entry.prepare,
        index=figure("index_bytes", "bytes") or entry.index,
        peak=figure("peak_bytes", "bytes") or entry.peak,
        standing=RaceStanding.of(row),
        advised_from=figure("advised_from", "queries"),
        prepare_included=included,
        repeated=bool(counters.get("repeated")),
        paired={
            n: f for n in _RATIOS if finished and (f := figure(n, "factor", estimated))
        },
    )


def _measured(value: float, unit: str) -> Figure | None:
    return Figure(value, unit) if value > 0 else None
