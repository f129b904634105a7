"""Time and memory against size or what a sweep varied; total cost against queries."""

from __future__ import annotations

import math
from collections import Counter
from typing import Any, Callable, Mapping, Sequence

from hops_track.report.advice import describe_advice
from hops_track.report.contests import Contest, by_family
from hops_track.report.entries import Entry
from hops_track.report.figure import Figure
from hops_track.report.leaderboards import time_title
from hops_track.report.model import Card, Line, line_chart, rounded

Styles = Mapping[str, int]
_Reading = Callable[[Entry], "Figure | None"]

_POINTS_A_DECADE = 4


def strategy_styles(contests: Sequence[Contest]) -> Styles:
    """One look for a strategy in every chart; winners get the clearest."""
    wins = Counter(e.strategy for contest in contests for e in contest.winners)
    names = Counter(e.strategy for contest in contests for e in contest.entries)
    ordered = sorted(names, key=lambda name: (-wins[name], -names[name], name))
    return {name: style for style, name in enumerate(ordered)}


def scaling_cards(contests: Sequence[Contest], styles: Styles) -> list[Card]:
    """For the families of the given contests, which are all sweeps or none."""
    placed = [c for c in contests if c.varied or c.size > 0]
    return [
        _scaling_card(members, styles)
        for members in by_family(placed)
        if members[0].position < members[-1].position
    ]


def _scaling_card(members: Sequence[Contest], styles: Styles) -> Card:
    first = members[0]
    readings: list[tuple[str, str, _Reading]] = [
        (time_title(first), "time", lambda entry: entry.time),
        ("Time to prepare", "time", lambda entry: entry.prepare),
        ("Peak memory", "bytes", lambda entry: entry.peak),
        ("Size of the index", "bytes", lambda entry: entry.index),
    ]
    charts = [
        line_chart(title, unit, first.varied[0] if first.varied else "size", lines)
        for title, unit, read in readings
        if (lines := _lines(members, read, styles))
    ]
    return Card(
        f"{first.puzzle}/{first.family}",
        [name for contest in members for name in contest.names],
        [f"From {first.title} to {members[-1].dataset}."],
        charts,
        one_chart=True,
    )


def _lines(members: Sequence[Contest], read: _Reading, styles: Styles) -> list[Line]:
    points: dict[str, list[dict[str, Any]]] = {}
    for contest in members:
        for entry in contest.entries:
            if figure := read(entry):
                point = figure.plotted(x=contest.position)
                points.setdefault(entry.strategy, []).append(point)
    return [
        {"label": name, "style": styles[name], "points": own}
        for name, own in points.items()
    ]


def cost_cards(contests: Sequence[Contest], styles: Styles) -> list[Card]:
    return [_cost_card(contest, styles) for contest in contests if contest.advised]


def _cost_card(contest: Contest, styles: Styles) -> Card:
    advised = contest.advised
    decades = max(3, math.ceil(math.log10(advised[-1].standing.advised_from)) + 1)
    steps = range(decades * _POINTS_A_DECADE + 1)
    counts = sorted({round(rounded(10 ** (i / _POINTS_A_DECADE))) for i in steps})
    shown = [entry.strategy for entry in advised]
    shown += contest.rival(advised[-1]), contest.baseline
    lines = [
        {
            "label": entry.strategy,
            "style": styles[entry.strategy],
            "computed": True,
            "points": [
                Figure(entry.prepare.value + n * entry.query_ns, "time").plotted(x=n)
                for n in counts
            ],
        }
        for entry in contest.ranked
        if entry.prepare and entry.strategy in shown
    ]
    marks = [
        {"x": entry.standing.advised_from, "label": f"{entry.strategy} →"}
        for entry in advised[1:]
    ]
    lead = f"Cheapest: {describe_advice(contest)}"
    lead += "." if marks else ", however many queries."
    chart = line_chart("Preparation plus all queries", "time", "queries", lines, marks)
    return Card(contest.title, contest.names, [lead], [chart])
