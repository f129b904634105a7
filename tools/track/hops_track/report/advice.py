"""Puts the standings' advice into words: what to take for how many queries."""

from __future__ import annotations

from hops_track.phrases import some_of
from hops_track.report.contests import Contest
from hops_track.report.entries import Entry
from hops_track.report.figure import text_of
from hops_track.report.model import NOTHING

COUNTS = (1, 1000, 1_000_000)


def queries(count: float) -> str:
    return "1 query" if count == 1 else f"{count:,.0f} queries"


def choice(contest: Contest, count: int, name: str = "{}") -> str:
    """What to take for so many queries, or nothing. `name` formats a strategy."""
    taken = [
        name.format(entry.strategy)
        for entry in contest.advised
        if entry.standing.advised_from
        <= count
        <= (entry.standing.advised_until or count)
    ]
    untried = [
        f"perhaps {name.format(entry.strategy)} (stopped)"
        for entry in contest.might_win
        if 0 < entry.standing.might_win_from <= count
    ]
    return " or ".join(taken + untried) if taken else ""


def describe(contest: Contest) -> str:
    """Such as 'take plain for 1 query, and tuned for 1,000 or 1,000,000'."""
    counts: dict[str, list[str]] = {}
    for count in COUNTS:
        if taken := choice(contest, count):
            text = f"{count:,}" if counts else queries(count)
            counts.setdefault(taken, []).append(text)
    parts = [f"{taken} for {' or '.join(own)}" for taken, own in counts.items()]
    return f"With preparation counted, take {'; '.join(parts)}." * bool(parts)


def crossings(contest: Contest) -> str:
    """Such as 'Take plain; tuned from 12 (10–14) queries.' Empty without advice."""
    parts = [
        f"{entry.strategy} from {text_of(entry.advised_from)} queries"
        if entry.standing.advised_from > 1
        else f"{entry.strategy} for {_range(entry)}"
        for entry in contest.advised
    ]
    take = "Of those that finished, take" if contest.might_win else "Take"
    return f"{take} {'; '.join(parts)}." * bool(parts)


def taken_for(contest: Contest, entry: Entry) -> str:
    """The numbers of queries for which it is advised, as a table's cell."""
    if not entry.standing.advised_from:
        return NOTHING
    return _range(entry) + ", of those that finished" * bool(contest.might_win)


def _range(entry: Entry) -> str:
    start, end = entry.standing.advised_from, entry.standing.advised_until
    if start == end:
        return queries(end)
    if end:
        return f"{start:,.0f} to {queries(end)}"
    return "any number of queries" if start == 1 else f"{queries(start)} or more"


def stopped(contest: Contest) -> str:
    """Names the strategies that may be faster than the leaders."""
    if not contest.might_win:
        return ""
    names = some_of([entry.strategy for entry in contest.might_win])
    starts = (entry.standing.might_win_from for entry in contest.might_win)
    start = min(filter(None, starts), default=0)
    best = f" It cannot pay off before {queries(start)}." * bool(start)
    return (
        f"The budget stopped {names}, which may be faster.{best}"
        " To find out, run bench with --budget=none."
    )
