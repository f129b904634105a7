"""The history's part of a report: its changes, and a card for each benchmark."""

from __future__ import annotations

import math
from collections import Counter
from datetime import datetime, timezone
from typing import Any, Iterable, Sequence

from hops_track.gate.quantities import TIME
from hops_track.history import summary
from hops_track.history.commits import Commit
from hops_track.history.series import Change, Found, History, Series, urgency
from hops_track.history.since import start_of, totals_since
from hops_track.history.steps import Kind
from hops_track.lineage import ancestors
from hops_track.measurement import split_name
from hops_track.phrases import format_quantity, some_of
from hops_track.report.model import NOTHING, Card, Row, Table
from hops_track.report.sheets import names_of
from hops_track.report.trend_chart import describe_size, trend_chart, unit_of
from hops_track.text import plural

_MOST_LEADS = 3
_VERDICTS = {True: "regressions losses", False: "improvements gains", None: "changes"}
_LAST_SECOND = 253_402_300_799  # Of the year 9999; git allows later ones.


class Trends:
    def __init__(self, history: History, since: str | None = None) -> None:
        self._since = since
        self._history = history
        self._changes = history.found(*Kind)

    def commits(self) -> list[tuple[str, str, str]]:
        return [(c.hash, _date(c), c.subject) for c in self._history.commits]

    def verdict(self) -> str:
        """What the history proves. One commit alone makes no history."""
        if len(self._history.commits) < 2:
            return ""
        return summary.verdict(self._history, self._changes, self._history.endings)

    def alerts(self) -> list[str]:
        """The most urgent change, and the newest series that ended."""
        alerts = [
            f"{self._describe(series, change)} {self._where(change)}."
            for series, change in self._changes[:1]
        ]
        endings = self._history.endings[:1]
        return alerts + [summary.describe_ending(self._history, e) for e in endings]

    def _where(self, change: Change) -> str:
        if change.kind in (Kind.DRIFT, Kind.SUSPECTED):
            return f"over {summary.commit_range(self._history, change)}"
        return f"at {self._history.commits[change.slot].short}"

    def change_cards(self) -> list[Card]:
        groups: dict[tuple[Kind, str], list[Found]] = {}
        for found in self._changes:
            groups.setdefault((found[1].kind, self._where(found[1])), []).append(found)
        return [*map(self._change_card, groups.values()), *self._ending_cards()]

    def _change_card(self, found: Sequence[Found]) -> Card:
        """The changes of one kind at one place, with a chart of the worst."""
        worst, change = found[0]
        commit, where = self._history.commits[change.slot], self._where(change)
        lead = _some([f"{self._describe(*each)}." for each in found])
        lead += filter(None, [summary.describe_functions(change)])
        chart = trend_chart(worst, self._quantity(worst))
        if commit.subject and change.kind in (Kind.STEP, Kind.PENDING):
            where += f" (“{commit.subject}”)"
        return Card(
            f"{summary.tally(found)} {where}",
            [name for series, _ in found for name in _series_names(series)],
            lead + summary.remarks(self._history, found),
            [{**chart, "title": f"{worst.title}: {chart['title']}"}],
            tags=list(dict.fromkeys(t for each in found for t in self._tags(*each))),
        )

    def _ending_cards(self) -> list[Card]:
        endings = self._history.endings
        names = [name for each in endings for name in _series_names(each.series)]
        lead = _some([summary.describe_ending(self._history, each) for each in endings])
        return [Card(summary.tally([], endings), names, lead, tags=["ended"])] * bool(
            endings
        )

    def change_list(self) -> list[Card]:
        rows = []
        for series, change in self._changes:
            commit = self._history.commits[change.slot]
            where = f"{commit.short} {commit.subject}"
            if change.kind in (Kind.DRIFT, Kind.SUSPECTED):
                where = summary.commit_range(self._history, change)
            cells = [series.title, self._quantity(series), describe_size(change)]
            cells += [
                *_levels(series, change),
                where,
                " ".join(
                    filter(
                        None,
                        (
                            summary.describe_counters(change),
                            summary.describe_functions(change),
                        ),
                    )
                ),
            ]
            rows.append(Row(cells, _series_names(series), self._tags(series, change)))
        for ending in self._history.endings:
            series, commit = ending.series, self._history.commits[ending.slot]
            cells = [
                series.title,
                self._quantity(series),
                "ended",
                _level(series, ending.value),
            ]
            cells += [NOTHING, f"after {commit.short} {commit.subject}", ending.reason]
            tags = ["ended", *_topics(series), *_commit_tags(commit)]
            rows.append(Row(cells, _series_names(series), tags))
        head = ["Benchmark", "What", "Change", "Before", "After", "Where", "With it"]
        return [Card("", (), table=Table(head, rows, (1, 5, 6), True))] if rows else []

    def total_list(self) -> list[Card]:
        """Every time, and the counters that have a change."""
        start, rows = start_of(self._since, self._history), []
        for total in totals_since(start.slot, self._history):
            series, change, _ = total
            if series.quantity == TIME or series.changes:
                cells = [series.title, self._quantity(series), summary.size_of(change)]
                cells += [total.interval, *_levels(series, change)]
                cells.append(summary.commit_range(self._history, change))
                rows.append(Row(cells, _series_names(series), _topics(series)))
        head = ["Benchmark", "What", "Change", "Interval", "Before", "After", "Over"]
        table = Table(head, rows, (1, 6), True)
        return [Card(f"Since {start.label}", (), table=table)] if rows else []

    def commit_list(self) -> list[Card]:
        counts = Counter(change.slot for _, change in self._changes)
        rows = [
            Row(
                [c.short, _date(c), c.subject, str(counts[slot] or NOTHING)],
                tags=_commit_tags(c),
            )
            for slot, c in enumerate(self._history.commits)
        ]
        table = Table(["Commit", "Date", "Subject", "Changes"], rows[::-1], (2,), True)
        return [Card("", (), table=table)] if len(rows) > 1 else []

    def series_cards(self) -> list[Card]:
        """One point alone makes no history."""
        every = [series for series in self._history.all_series if len(series.slots) > 1]
        return list(
            map(self._series_card, _by_title(sorted(every, key=_first_urgency)))
        )

    def single_points(self, shown: Sequence[str]) -> list[Card]:
        """What no chart holds, except at the commits whose results are `shown`."""
        at: dict[int, list[Series]] = {}
        for series in self._history.all_series:
            if len(series.slots) == 1:
                at.setdefault(series.slots[0], []).append(series)
        rows = []
        for slot in sorted(at, reverse=True):
            commit = self._history.commits[slot]
            for own in _by_title([] if commit.hash in shown else at[slot]):
                values = {self._quantity(s): _level(s, s.values[0]) for s in own}
                time = values.pop(TIME, NOTHING)
                counters = ", ".join(f"{name} {text}" for name, text in values.items())
                why = own[0].left_out.get(0, "")
                cells = [own[0].title, commit.short, time, why, counters]
                rows.append(Row(cells, _series_names(own[0]), [commit.hash]))
        head = ["Benchmark", "Commit", "Time", "Note", "Counters"]
        return [Card("", (), table=Table(head, rows, (1, 3, 4)))] if rows else []

    def _series_card(self, own: Sequence[Series]) -> Card:
        """`own` holds each quantity of one benchmark, the one to show first."""
        main = next((series for series in own if series.quantity == TIME), own[0])
        steps, tags = [], []
        for series in own:
            for change in series.changes:
                size, where = describe_size(change), self._where(change)
                steps.append(f"{self._quantity(series)} {size} {where}")
                tags += self._tags(series, change)
        verdict = "no lasting change" if main.can_be_judged else "too few to judge"
        lead = f"{plural(main.analysed, 'commit')}: {some_of(steps) or verdict}."
        if main.left_out:
            lead += f" {plural(len(main.left_out), 'more point')} not analysed."
        if main.hidden_step < math.inf and main.can_be_judged:
            lead += f" A step of up to {main.hidden_step:.1%} could hide in its times."
        charts = [trend_chart(series, self._quantity(series)) for series in own]
        names = _series_names(main)
        return Card(main.title, names, [lead], charts, one_chart=True, tags=tags)

    def _quantity(self, series: Series) -> str:
        """Its name; for a ratio, with the strategy that it is over."""
        parts, kind = split_name(series.name), series.quantity.partition("_")[0]
        if not parts or kind not in ("speedup", "parent", "rival"):
            return series.quantity
        contexts = (
            run.context
            for run in reversed(self._history.runs)
            if series.name in run.measured
            and run.context.get("hops_race_baseline", "") == series.baseline
        )
        context: dict[str, Any] = next(contexts, {})
        baseline = context.get(f"hops_race_baseline/{parts.puzzle}/{parts.dataset}")
        parents = ancestors(parts.puzzle, parts.strategy, context)
        over = {
            "speedup": baseline or series.baseline or "plain",
            "parent": parents[0] if parents else "its parent",
            "rival": "each commit's strongest rival",
        }
        return f"{series.quantity} over {over[kind]}"

    def _describe(self, series: Series, change: Change) -> str:
        what = "" if series.quantity == TIME else f"'s {self._quantity(series)}"
        before, after = _levels(series, change)
        size = describe_size(change)
        return f"{series.title}{what} went from {before} to {after} ({size})"

    def _tags(self, series: Series, change: Change) -> list[str]:
        commit = self._history.commits[change.slot]
        verdict = _VERDICTS[series.is_loss(change)]
        return [
            verdict,
            f"{change.kind.value}s",
            *_topics(series),
            *_commit_tags(commit),
        ]


def _by_title(every: Iterable[Series]) -> list[list[Series]]:
    benchmarks: dict[str, list[Series]] = {}
    for series in every:
        benchmarks.setdefault(series.title, []).append(series)
    return list(benchmarks.values())


def _some(sentences: list[str]) -> list[str]:
    rest = len(sentences[_MOST_LEADS:])
    more = [f"The table of all changes has {rest:,} more."] * bool(rest)
    return sentences[:_MOST_LEADS] + more


def _commit_tags(commit: Commit) -> list[str]:
    return [commit.hash, commit.subject]


def _topics(series: Series) -> list[str]:
    return [series.quantity] + ["memory"] * (unit_of(series.quantity) == "bytes")


def _series_names(series: Series) -> list[str]:
    return list(dict.fromkeys([*names_of(series.name), series.title]))


def _date(commit: Commit) -> str:
    seconds = min(max(commit.committed, 0), _LAST_SECOND)
    return f"{datetime.fromtimestamp(seconds, timezone.utc):%Y-%m-%d}"


def _first_urgency(series: Series) -> tuple[int, float]:
    """Series without a change come last, and among them times before counters."""
    unchanged = 3, float(series.quantity != TIME)
    return min((urgency((series, c)) for c in series.changes), default=unchanged)


def _level(series: Series, value: float) -> str:
    return format_quantity(value, series.quantity).replace("us", "µs")


def _levels(series: Series, change: Change) -> list[str]:
    return [_level(series, change.before), _level(series, change.after)]
