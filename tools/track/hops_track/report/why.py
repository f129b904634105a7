"""A query's time as two factors: how many states it expands, and what one costs."""

from __future__ import annotations

from typing import Sequence

from hops_track.phrases import some_of
from hops_track.report.contests import Contest
from hops_track.report.figure import text_of
from hops_track.report.ideas import in_order
from hops_track.report.leaderboards import over, time_title
from hops_track.report.model import NOTHING, Card, Row, Table, rounded


def cards(contests: Sequence[Contest]) -> list[Card]:
    return [_card(c) for c in contests if any(e.expanded for e in c.entries)]


def _card(contest: Contest) -> Card:
    entries = in_order(contest)
    points = [
        entry.per_state.plotted(
            x=rounded(entry.expanded.value),
            states=entry.expanded.text,
            label=entry.strategy,
            parent=entry.parent,
            best=entry in contest.leaders,
        )
        for entry in entries
        if entry.expanded and entry.per_state and not entry.expanded.bound
    ]
    title = f"{time_title(contest, 'one state')}, against states a query"
    rows = [
        Row(
            [
                entry.strategy,
                *map(text_of, (entry.expanded, entry.per_state, entry.allocations)),
                over(contest.parent_speedup(entry), entry.parent),
                contest.factors(entry, "parent") or NOTHING,
            ]
        )
        for entry in entries
        if entry.time
    ]
    head = ["Strategy", "States a query", "Time a state", "Allocations a query"]
    table = Table([*head, "vs parent", "Because of"], rows, (4, 5))
    left_out = some_of([e.strategy for e in entries if e.time and not e.expanded])
    return Card(
        contest.title,
        contest.names,
        charts=[{"kind": "scatter", "title": title, "points": points}] * bool(points),
        table=table,
        notes=[f"No states are counted for {left_out}."] * bool(left_out),
    )
