"""Time and memory against size or what a sweep varied; total cost against queries."""

from __future__ import annotations

from collections import Counter
from typing import Any, Callable, Mapping, Sequence

from hops_track.report import advice
from hops_track.report.contests import Contest, by_family
from hops_track.report.entries import Entry
from hops_track.report.figure import Figure
from hops_track.report.leaderboards import time_title
from hops_track.report.model import Card, Line, line_chart

Styles = Mapping[str, int]
_Reading = Callable[[Entry], "Figure | None"]

_MOST_LEADERS = 3
_MOST_QUERIES = 1e12


def strategy_styles(contests: Sequence[Contest]) -> Styles:
    """One look for a strategy in every chart; winners get the clearest."""
    wins = Counter(e.strategy for contest in contests for e in contest.leaders)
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
        ("States a query", "count", lambda entry: entry.expanded),
        (time_title(first, "one state"), "time", lambda entry: entry.per_state),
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
    main = _main_strategies(members)
    few = len(points) <= _MOST_LEADERS + 2 or main.isdisjoint(points)
    return [
        {
            "label": name,
            "style": styles[name],
            "points": own,
            "minor": not few and name not in main,
        }
        for name, own in points.items()
    ]


def _main_strategies(members: Sequence[Contest]) -> set[str]:
    """The baseline, those that are quickest most often, and a strongest rival."""
    quickest = Counter(contest.entries[0].strategy for contest in members)
    main = {name for name, _ in quickest.most_common(_MOST_LEADERS)}
    last = members[-1]
    # Without a race there is no rival, so the second quickest stands for one.
    rival = last.rival(last.entries[0]) or last.entries[:2][-1].strategy
    return {*main, rival, last.baseline}


def cost_cards(contests: Sequence[Contest], styles: Styles) -> list[Card]:
    return [card for contest in contests if (card := _cost_card(contest, styles))]


def _cost_card(contest: Contest, styles: Styles) -> Card | None:
    costs = {
        entry.strategy: _cost(entry)
        for entry in contest.ranked
        if entry.search and (entry.prepare or contest.advised)
    }
    if len(costs) < 2:
        return None
    lowest, advised = _lowest(costs), contest.advised
    main = {*lowest, *(entry.strategy for entry in advised), contest.baseline}
    main.add(contest.rival(contest.ranked[0]))
    stopped = {e.strategy: _cost(e) for e in contest.might_win if e.prepare}
    lines = [
        {
            "label": name,
            "style": styles[name],
            "cost": cost,
            "bound": name in stopped,
            "minor": name not in main and name not in stopped,
        }
        for name, cost in {**costs, **stopped}.items()
    ]
    marks = [
        {"x": entry.standing.advised_from, "label": f"{entry.strategy} →"}
        for entry in advised[1:]
    ]
    starts = [
        max(e.standing.advised_from, e.standing.might_win_from) for e in contest.entries
    ]
    most = max(advice.COUNTS[-1], 10 * max(*lowest.values(), *starts))
    chart = line_chart("Preparation plus all queries", "time", "queries", lines, marks)
    lead = [advice.crossings(contest), advice.stopped(contest)]
    return Card(
        contest.title,
        contest.names,
        list(filter(None, lead)),
        [{**chart, "most": min(most, _MOST_QUERIES)}],
    )


def _cost(entry: Entry) -> tuple[float, float]:
    prepare, search = (f.value if f else 0 for f in (entry.prepare, entry.search))
    return prepare, search


def _lowest(costs: Mapping[str, tuple[float, float]]) -> dict[str, float]:
    """The lines that are lowest somewhere, each with where that begins."""
    name = min(costs, key=lambda name: sum(costs[name]))
    found = {name: 1.0}
    while True:
        prepare, search = costs[name]
        crossings = [
            ((its_prepare - prepare) / (search - its_search), other)
            for other, (its_prepare, its_search) in costs.items()
            if its_search < search
        ]
        if not crossings:
            return found
        start, name = min(crossings)
        found[name] = start
