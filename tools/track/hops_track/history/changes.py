"""What hops-track changes prints: a history's findings as text or as JSON."""

from __future__ import annotations

import math
from collections import defaultdict
from typing import Any, Iterator, Sequence

from hops_track.gate.quantities import TIME
from hops_track.history import summary
from hops_track.history.series import Change, Ending, Found, History, Series
from hops_track.history.since import Total, totals_since
from hops_track.history.steps import Kind
from hops_track.history.timeline import Standing
from hops_track.phrases import format_quantity
from hops_track.text import format_change, terminal_text

_MOST_ENDINGS = 10


def _findings(history: History, since: int | None) -> tuple[list[Found], list[Ending]]:
    """Those after a slot, if one is given. Newest first, then the most urgent first."""
    start = -1 if since is None else since
    found = [each for each in history.found(*Kind) if each[1].bad > start]
    found.sort(key=lambda each: -each[1].slot)
    return found, [ending for ending in history.endings if ending.slot >= start]


def as_text(history: History, since: int | None = None) -> str:
    found, endings = _findings(history, since)
    verdict = summary.verdict(history, found, endings)
    if since is not None and since >= 0:
        verdict += f" since {history.commits[since].short},"
    blocks = [[f"{verdict} in {summary.coverage(history)}."]]
    groups = defaultdict(list)
    for each in found:
        groups[_heading(history, each[1])].append(each)
    for heading, group in groups.items():
        remarks = (f"  {remark}" for remark in summary.remarks(history, group))
        blocks.append([heading, *_change_lines(group), *remarks])
    if endings:
        blocks.append(["Ended", *_ending_lines(history, endings)])
        blocks.append(summary.rules_for_renames(endings).splitlines())
    if since is not None:
        totals = (_total_line(history, each) for each in totals_since(since, history))
        blocks.append(["Whole change, proved or not", *totals])
    unmeasured = summary.describe_unmeasured(history, -1 if since is None else since)
    blocks.append([*filter(None, [unmeasured]), *summary.sensitivity(history)])
    return "\n\n".join("\n".join(map(terminal_text, b)) for b in blocks if b)


def _heading(history: History, change: Change) -> str:
    commit, span = history.commits[change.slot], summary.commit_range(history, change)
    return {
        Kind.STEP: f"{commit.short}  {commit.subject}",
        Kind.DRIFT: f"Drift over {span}",
        Kind.SUSPECTED: f"Suspected drift over {span}",
        Kind.PENDING: f"Pending since {commit.short}  {commit.subject}",
    }[change.kind]


def _line(series: Series, change: Change) -> str:
    before, after = (
        format_quantity(value, series.quantity)
        for value in (change.before, change.after)
    )
    size = format_change(change.ratio) if change.before > 0 else ""
    line = f"  {size:>8}  {before:>8} -> {after:<8}  {summary.label(series)}"
    return line + f"  ({summary.describe_counters(change)})" * bool(change.counters)


def _change_lines(group: Sequence[Found]) -> Iterator[str]:
    named = set()
    for series, change in group:
        yield _line(series, change)
        # Many benchmarks often lose in one function, which is worth saying once.
        if change.functions and change.functions[0].name not in named:
            named.add(change.functions[0].name)
            for name, count in change.functions[: summary.FUNCTIONS_NAMED]:
                yield f"{count:+22,.0f} instructions in {name}"


def _ending_lines(history: History, endings: Sequence[Ending]) -> Iterator[str]:
    for ending in endings[:_MOST_ENDINGS]:
        yield f"  {summary.describe_ending(history, ending)}"
    if rest := len(endings[_MOST_ENDINGS:]):
        yield f"  ... and {rest:,} more (--json)"


def _total_line(history: History, total: Total) -> str:
    span = summary.commit_range(history, total.change)
    return f"{_line(total.series, total.change)}  ({total.interval}, {span})"


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def _identity(series: Series) -> dict[str, Any]:
    return {
        "paired": series.paired,
        "testbed": series.testbed.id if series.testbed else None,
        "binary": series.binary or None,
        "digest": series.digest or None,
    }


def _entry(history: History, series: Series, change: Change) -> dict[str, Any]:
    values: dict[str, Any] = {"before": change.before, "after": change.after}
    if series.quantity == TIME:
        values = {f"{key}_ns": value for key, value in values.items()}
        values["counters"] = change.counters
    return {
        "name": series.name,
        "counter": None if series.quantity == TIME else series.quantity,
        "commit": history.commits[change.slot].hash,
        "ratio": _finite(change.ratio),
        "worse": series.is_loss(change) if change.after != change.before else False,
        "subject": history.commits[change.slot].subject,
        "good": history.commits[change.good].hash,
        "bad": history.commits[change.bad].hash,
        **values,
        "functions": [function._asdict() for function in change.functions],
        **_identity(series),
    }


def _ending_entry(history: History, ending: Ending) -> dict[str, Any]:
    series = ending.series
    return {
        "name": series.name,
        "counter": None if series.quantity == TIME else series.quantity,
        "commit": history.commits[ending.slot].hash,
        "reason": ending.reason,
        "successors": [each.name for each in ending.successors],
        **_identity(series),
    }


def _total_entry(history: History, total: Total) -> dict[str, Any]:
    low, high = map(_finite, total.bounds)
    return {**_entry(history, total.series, total.change), "low": low, "high": high}


def as_json(history: History, since: int | None = None) -> dict[str, Any]:
    found, endings = _findings(history, since)
    entries: dict[Kind, list[dict[str, Any]]] = {kind: [] for kind in Kind}
    for series, change in found:
        entries[change.kind].append(_entry(history, series, change))
    totals = [] if since is None else totals_since(since, history)
    return {
        "summary": summary.verdict(history, found, endings),
        "changes": [each for each in entries[Kind.STEP] if each["counter"] is None],
        "counter_changes": [e for e in entries[Kind.STEP] if e["counter"] is not None],
        "drifts": entries[Kind.DRIFT],
        "suspected_drifts": entries[Kind.SUSPECTED],
        "pending": entries[Kind.PENDING],
        "ended": [_ending_entry(history, ending) for ending in endings],
        "set_aside": [
            {**_entry(history, series, change), "reason": reason}
            for series in history.all_series
            for change, reason in series.set_aside
        ],
        "since": [_total_entry(history, total) for total in totals],
        "hidden_steps": [
            {"name": s.name, "ratio": _finite(1 + s.hidden_step), **_identity(s)}
            for s in history.series
        ],
        "comparisons": len(history.comparisons),
        "runs": len(history.runs),
        "series": len(history.series),
        "unmeasured": [
            commit.hash
            for slot, gap in history.unmeasured.items()
            for commit in gap
            if since is None or slot >= since
        ],
        "dirty": summary.dirty_commits(history),
        "off_line": [
            {
                "commit": recorded,
                "standing": place.standing.name.lower(),
                "counted_at": place.commit.hash if place.standing.counts else None,
            }
            for recorded, place in history.places.items()
            if place.standing is not Standing.ON_LINE
        ],
        "damaged": history.damaged,
    }
