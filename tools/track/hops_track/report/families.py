"""Benchmarks of any project, which have no strategies: grouped by their names."""

from __future__ import annotations

import math
import re
from dataclasses import replace
from typing import Sequence

from hops_track.measurement import Measurement, is_race, split_name
from hops_track.phrases import format_amount, some_of
from hops_track.report.figure import Figure, time_text
from hops_track.report.model import NOTHING, Card, Row, Table, bar_chart, line_chart
from hops_track.report.sheets import Sheet, names_of, qualified, queries_in
from hops_track.text import plural

_MOST_BARS = 20
_MOST_LINES = 8
# The first numeric argument, named or not: BM_sort/1024, BM_sort/n:1024/threads:2.
_ARGUMENT = re.compile(
    r"/(?!(?:threads|iterations|repeats|min_time|min_warmup_time):)"
    r"(?:[^/:]+:)?([1-9][0-9]{0,17})(?=/|$)"
)

_Named = tuple[str, Measurement]


def failures(sheets: Sequence[Sheet]) -> list[str]:
    reasons = []
    for sheet in sheets:
        stopped = set(sheet.unprepared)
        reasons += [
            f"{name} ({why})"
            for name, why in sheet.unmeasured.items()
            if split_name(name) not in stopped
        ]
    count = plural(len(reasons), "benchmark")
    return [f"{count} without a time: {some_of(reasons, 3)}."] if reasons else []


def ranking_cards(sheets: Sequence[Sheet]) -> list[Card]:
    groups: dict[str, list[_Named]] = {}
    for title, value in _titled(sheets):
        parts = split_name(title)
        if not parts:
            groups.setdefault(_function(title), []).append((title, value))
        elif parts.phase in ("batch", "stats"):
            groups.setdefault("/".join(parts[:3]), []).append((title, value))
    singles = [rows[0] for rows in groups.values() if len(rows) == 1]
    families = [(title, rows) for title, rows in groups.items() if len(rows) > 1]
    families.append(("Other benchmarks" if families else "Benchmarks", singles))
    cards = []
    for title, rows in families:
        if split_name(rows[0][0] if rows else ""):
            rows.sort(key=lambda row: row[0])  # Unranked: like stays beside like.
        else:
            rows.sort(key=lambda row: (row[1].over_budget, row[1].time))
        for start in range(0, len(rows), _MOST_BARS):
            cards.append(_ranking_card(title, rows[start : start + _MOST_BARS], start))
    return cards


def _ranking_card(title: str, rows: Sequence[_Named], start: int) -> Card:
    bars = [
        _time(value).plotted(label=name.removeprefix(title + "/"), tone="usual")
        for name, value in rows
    ]
    chart = bar_chart("Time for one iteration", "time", bars)
    names = [each for name, _ in rows for each in names_of(name)]
    return Card(title + (", continued" if start else ""), names, charts=[chart])


def scaling_cards(sheets: Sequence[Sheet]) -> list[Card]:
    curves: dict[str, dict[str, list[tuple[int, str, Measurement]]]] = {}
    for title, value in _titled(sheets):
        argument = _ARGUMENT.search(title.rpartition(" [")[0] or title)
        if argument and not split_name(title):
            label = title[: argument.start(1)] + "N" + title[argument.end(1) :]
            family = curves.setdefault(_function(title), {})
            family.setdefault(label, []).append((int(argument[1]), title, value))
    cards = []
    for title, family in curves.items():
        long = [
            (k, sorted(v, key=lambda p: p[0])) for k, v in family.items() if len(v) > 1
        ]
        for start in range(0, len(long), _MOST_LINES):
            cards.append(_scaling_card(title, long[start : start + _MOST_LINES]))
    return cards


def _scaling_card(
    title: str, curves: Sequence[tuple[str, list[tuple[int, str, Measurement]]]]
) -> Card:
    lines = [
        {
            "label": label,
            "style": style,
            "points": [_time(value).plotted(x=size) for size, _, value in points],
        }
        for style, (label, points) in enumerate(curves)
    ]
    lead = []
    (small, _, first), *_, (large, _, last) = curves[0][1]
    if (
        len(curves) == 1
        and small < large
        and not (first.over_budget or last.over_budget)
    ):
        power = math.log(last.time / first.time) / math.log(large / small)
        lead.append(
            f"From N = {small:,} to {large:,}, time goes as N to the power {power:.2f}."
        )
    names = [name for _, points in curves for _, name, _ in points]
    chart = line_chart("Time for one iteration", "time", "N", lines)
    return Card(title, names, lead, [chart])


def listing_cards(sheets: Sequence[Sheet]) -> list[Card]:
    rows = [
        Row([name, NOTHING, NOTHING, "0", reason], names_of(name))
        for sheet in sheets
        for name, reason in sheet.unmeasured.items()
    ]
    for title, value in _titled(sheets):
        spread = f"{time_text(value.low)} to {time_text(value.high)}"
        cells = [
            title,
            _time(value).text,
            spread if value.low < value.high else NOTHING,
        ]
        cells += [format_amount(value.samples), _note(title, value)]
        rows.append(Row(cells, names_of(title)))
    head = ["Benchmark", "An iteration", "Range", "Samples", "Note"]
    return [Card("", (), table=Table(head, rows, prose=(4,)))] if rows else []


def _note(name: str, value: Measurement) -> str:
    notes = ["over budget"] * value.over_budget
    if value.counters.get("query_ns") == 0:
        notes.append("stopped while it prepared")
    elif (count := queries_in(name, value)) > 1:
        each = replace(_time(value), value=value.time / count)
        notes.append(f"{count:,.0f} queries of {each.text} each")
    elif is_race(name):
        notes.append("the mean of one query")
    return ", ".join(notes)


def _time(value: Measurement) -> Figure:
    estimated = bool(value.counters.get("estimated"))
    return Figure(value.time, "time", estimated=estimated, bound=value.over_budget)


def _titled(sheets: Sequence[Sheet]) -> list[_Named]:
    titles = qualified([(name, sheet) for sheet in sheets for name in sheet.measured])
    return list(zip(titles, (v for sheet in sheets for v in sheet.measured.values())))


def _function(name: str) -> str:
    """BM_sort<int>/8 and BM_sort<float>/64 belong together."""
    return re.split(r"[/<]| \[", name)[0] or name
