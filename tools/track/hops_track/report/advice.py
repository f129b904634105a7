"""Puts the standings' break-even points and advice into words."""

from __future__ import annotations

from hops_track.report.contests import Contest
from hops_track.report.entries import Entry
from hops_track.report.model import NOTHING


def describe_advice(contest: Contest) -> str:
    """Such as 'bidirectional; tuned from 12 queries'. Empty if none was given."""
    return "; ".join(entry.strategy + from_queries(entry) for entry in contest.advised)


def from_queries(entry: Entry) -> str:
    start = entry.standing.advised_from
    return f" from {start:,.0f} queries" if start > 1 else ""


def pays_off_text(entry: Entry, contest: Contest, name: str = "{}") -> str:
    """`name` is the format of the other strategy's name."""
    standing = entry.standing
    if not standing.pays_off_against:
        return "at once" if standing.pays_off else NOTHING
    other = name.format(contest.named(standing.pays_off_against))
    if not standing.pays_off:
        return (
            f"tied with {other}" if standing.pays_off_unproved else f"never, vs {other}"
        )
    when = f"from {standing.pays_off:,.0f}"
    return f"{when if standing.pays_off > 1 else 'at once'}, vs {other}"
