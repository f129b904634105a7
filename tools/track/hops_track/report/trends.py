"""The history's part of a report: its changes, and a card for each benchmark."""

from __future__ import annotations

import math
from collections import Counter
from datetime import datetime, timezone
from typing import Sequence

from hops_track.gate.quantities import TIME
from hops_track.history import summary
from hops_track.history.commits import Commit
from hops_track.history.series import Change, Found, History, Series, urgency
from hops_track.history.steps import Kind
from hops_track.phrases import format_quantity, some_of
from hops_track.report.model import NOTHING, Card, Row, Table
from hops_track.report.sheets import names_of
from hops_track.report.trend_chart import describe_size, trend_chart
from hops_track.text import plural

_MOST_LEADS = 3
_LAST_SECOND = 253_402_300_799  # Of the year 9999; git allows later ones.


class Trends:
    def __init__(self, history: History) -> None:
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
            f"{_describe(series, change)} {self._where(change)}."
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
        lead = _some([f"{_describe(*each)}." for each in found])
        chart = trend_chart(worst)
        if commit.subject and change.kind in (Kind.STEP, Kind.PENDING):
            where += f" (“{commit.subject}”)"
        return Card(
            f"{summary.tally(found)} {where}",
            [*_names(commit), *(n for each, _ in found for n in _series_names(each))],
            lead + summary.remarks(self._history, found),
            [{**chart, "title": f"{worst.title}: {chart['title']}"}],
        )

    def _ending_cards(self) -> list[Card]:
        endings = self._history.endings
        names = [name for each in endings for name in _series_names(each.series)]
        lead = _some([summary.describe_ending(self._history, each) for each in endings])
        return [Card(summary.tally([], endings), names, lead)] if endings else []

    def change_list(self) -> list[Card]:
        rows = []
        for series, change in self._changes:
            commit = self._history.commits[change.slot]
            where = f"{commit.short} {commit.subject}"
            if change.kind in (Kind.DRIFT, Kind.SUSPECTED):
                where = summary.commit_range(self._history, change)
            cells = [series.title, series.quantity, describe_size(change)]
            cells += [
                *_levels(series, change),
                where,
                summary.describe_counters(change),
            ]
            rows.append(Row(cells, [*_series_names(series), *_names(commit)]))
        for ending in self._history.endings:
            series, commit = ending.series, self._history.commits[ending.slot]
            cells = [
                series.title,
                series.quantity,
                "ended",
                _level(series, ending.value),
            ]
            cells += [NOTHING, f"after {commit.short} {commit.subject}", ending.reason]
            rows.append(Row(cells, [*_series_names(series), *_names(commit)]))
        head = ["Benchmark", "What", "Change", "Before", "After", "Where", "With it"]
        return [Card("", (), table=Table(head, rows, (1, 5, 6), True))] if rows else []

    def commit_list(self) -> list[Card]:
        counts = Counter(change.slot for _, change in self._changes)
        rows = [
            Row([c.short, _date(c), c.subject, str(counts[slot] or NOTHING)], _names(c))
            for slot, c in enumerate(self._history.commits)
        ]
        table = Table(["Commit", "Date", "Subject", "Changes"], rows[::-1], (2,), True)
        return [Card("", (), table=table)] if len(rows) > 1 else []

    def series_cards(self) -> list[Card]:
        """One run alone makes no history."""
        every = self._history.all_series
        if len(self._history.commits) < 2 and all(len(s.slots) < 2 for s in every):
            return []
        benchmarks: dict[str, list[Series]] = {}
        for series in sorted(every, key=_first_urgency):
            benchmarks.setdefault(series.title, []).append(series)
        return list(map(self._series_card, benchmarks.values()))

    def _series_card(self, own: Sequence[Series]) -> Card:
        """`own` holds each quantity of one benchmark, the one to show first."""
        main = next((series for series in own if series.quantity == TIME), own[0])
        steps, names = [], names_of(main.title) + names_of(main.name)
        for series in own:
            for change in series.changes:
                commit = self._history.commits[change.slot]
                size, where = describe_size(change), self._where(change)
                steps.append(f"{series.quantity} {size} {where}")
                names += [series.quantity, *_names(commit)]
        verdict = "no lasting change" if main.can_be_judged else "too few to judge"
        lead = f"{plural(main.analysed, 'commit')}: {some_of(steps) or verdict}."
        if main.left_out:
            lead += f" {plural(len(main.left_out), 'more point')} not analysed."
        if main.hidden_step < math.inf and main.can_be_judged:
            lead += f" A step of up to {main.hidden_step:.1%} could hide in its times."
        return Card(main.title, names, [lead], [*map(trend_chart, own)], one_chart=True)


def _some(sentences: list[str]) -> list[str]:
    rest = len(sentences[_MOST_LEADS:])
    more = [f"The table of all changes has {rest:,} more."] * bool(rest)
    return sentences[:_MOST_LEADS] + more


def _names(commit: Commit) -> list[str]:
    return [commit.short, commit.hash, commit.subject]


def _series_names(series: Series) -> list[str]:
    return [*names_of(series.name), series.title, series.quantity]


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


def _describe(series: Series, change: Change) -> str:
    what = "" if series.quantity == TIME else f"'s {series.quantity}"
    before, after = _levels(series, change)
    size = describe_size(change)
    return f"{series.title}{what} went from {before} to {after} ({size})"
