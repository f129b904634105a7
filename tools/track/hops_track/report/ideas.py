"""What each idea is worth, alone and combined: speed-ups over the baseline."""

from __future__ import annotations

from typing import Sequence

from hops_track.phrases import format_amount
from hops_track.report.contests import Contest, by_family
from hops_track.report.entries import Entry
from hops_track.report.figure import text_of
from hops_track.report.model import NOTHING, Card, Chart, Row, Table, bar_chart

_PEERS = ("boost", "igraph", "networkit", "maude")
_GROUPS = ("One idea alone", "Ideas combined", "Other libraries")


def chart(contest: Contest) -> Chart | None:
    bars = []
    for entry in in_order(contest):
        if speedup := contest.speedup(entry):
            tone = "loss" if speedup.value < 1 else "usual"
            bars.append(
                speedup.plotted(
                    label=entry.strategy,
                    note=_idea(entry),
                    group=_GROUPS[_place(entry, contest)[0]],
                    tone="best" if entry in contest.leaders else tone,
                )
            )
    title = f"Speed-up over {contest.baseline} on {contest.dataset}"
    return bar_chart(title, "factor", bars) if bars else None


def in_order(contest: Contest) -> list[Entry]:
    """Each after its parent, and the other libraries last."""
    return sorted(contest.entries, key=lambda entry: _place(entry, contest))


def cards(contests: Sequence[Contest]) -> list[Card]:
    """One for each family and baseline, so that a heading can name the baseline."""
    groups: dict[tuple[int, str], list[Contest]] = {}
    for place, family in enumerate(by_family(contests)):
        for contest in family:
            if any(map(contest.speedup, contest.entries)):
                groups.setdefault((place, contest.baseline), []).append(contest)
    return list(map(_card, groups.values()))


def _place(entry: Entry, contest: Contest) -> tuple[int, int, str]:
    """Its group, and an order that is the same on every dataset."""
    depth = len(contest.ancestors(entry))
    return 2 if entry.strategy in _PEERS else int(depth > 1), depth, entry.strategy


def _idea(entry: Entry) -> str:
    if entry.parent and entry.change and entry.strategy not in _PEERS:
        return f"{entry.parent} + {entry.change}"
    return entry.change


def _column(contest: Contest) -> str:
    varied = contest.varied
    return f"{varied[0]} {format_amount(varied[1])}" if varied else contest.dataset


def _card(members: Sequence[Contest]) -> Card:
    first = members[0]
    entries = {e.strategy: e for contest in members for e in contest.entries}
    entries.pop(first.baseline, None)
    rows = [
        Row([name, _idea(entry) or NOTHING, *(_cell(c, name) for c in members)])
        for name, entry in sorted(entries.items(), key=lambda e: _place(e[1], first))
    ]
    table = Table(["Strategy", "Idea", *map(_column, members)], rows, prose=(1,))
    title = f"{first.puzzle}/{first.family}" if len(members) > 1 else first.title
    names = [name for contest in members for name in contest.names]
    return Card(f"{title}: speed-ups over {first.baseline}", names, table=table)


def _cell(contest: Contest, strategy: str) -> str:
    entry = contest.entry(strategy)
    if entry and not entry.finished:
        return "over budget"
    return text_of(contest.speedup(entry)) if entry else NOTHING
