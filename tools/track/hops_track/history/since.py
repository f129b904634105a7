"""Gives each series' whole change since a commit, whether or not it is proved."""

from __future__ import annotations

import math
from bisect import bisect_right
from contextlib import suppress
from statistics import median
from typing import NamedTuple

from hops_track.errors import TrackError
from hops_track.git import GitError, find_commit, git, repository_root, resolve_commit
from hops_track.history.levels import MIN_LASTING
from hops_track.history.paired import ordinary_links, sums_of
from hops_track.history.series import Change, History, Series, urgency
from hops_track.history.steps import relative_noise
from hops_track.text import format_change

_DEVIATIONS = 2.58  # For a 99% interval.
_MOST_POINTS = 5  # The median of at most this many gives each end's level.
_MEDIAN_VARIANCE = math.pi / 2  # A median's variance over a mean's.


class Total(NamedTuple):
    series: Series
    change: Change
    margin: float  # Half the interval's width, on a log scale; infinite without one.

    @property
    def bounds(self) -> tuple[float, float]:
        if self.margin > 700:  # Beyond what a float holds.
            return math.nan, math.nan
        factor = math.exp(self.margin)
        return self.change.ratio / factor, self.change.ratio * factor

    @property
    def interval(self) -> str:
        known = math.isfinite(self.bounds[1])
        return " to ".join(map(format_change, self.bounds)) if known else "no interval"


def slot_of(revision: str, history: History) -> int:
    """The slot of the newest recorded commit that a revision holds; -1 if none."""
    counted = {p.commit.hash for p in history.places.values() if p.standing.counts}
    ancestors = {commit for commit in counted if commit.startswith(revision)}
    in_repository = repository_root() is not None
    if in_repository and find_commit(revision):
        ancestors = set(git("rev-list", resolve_commit(revision), "--").split())
    elif len(ancestors) != 1 or len(revision) < 7:
        raise TrackError(f"--since: '{revision}' is not a commit that is known here")
    slots = [i for i, c in enumerate(history.commits) if c.hash in ancestors & counted]
    return max(slots, default=-1)


class Start(NamedTuple):
    """Where totals count from."""

    slot: int
    label: str  # Completes 'since ...'.


def start_of(revision: str | None, history: History) -> Start:
    """By default, the newest tag before the newest recorded commit."""
    revision = revision or _last_release(history)
    slot = slot_of(revision, history) if revision else -1
    if not revision or slot < 0:
        return Start(-1, "the first recorded commit")
    commit = history.commits[slot]
    if commit.hash.startswith(revision) or commit.hash == find_commit(revision):
        return Start(slot, revision)
    return Start(slot, f"{commit.short}, the last recorded commit before {revision}")


def _last_release(history: History) -> str | None:
    counted = [place for place in history.places.values() if place.standing.counts]
    with suppress(GitError, ValueError):
        newest = max(counted, key=lambda place: place.order).commit
        return git("describe", "--tags", "--abbrev=0", f"{newest.hash}^")
    return None


def totals_since(slot: int, history: History) -> list[Total]:
    """The most urgent first. A series that began later counts from its start."""
    found = (
        (_of_pairs if series.paired else _of_runs)(series, slot)
        for series in history.all_series
    )
    return sorted(filter(None, found), key=lambda t: urgency((t.series, t.change)))


def _of_pairs(series: Series, slot: int) -> Total | None:
    """The product of all ratios, as ratio_sums.py derives it."""
    links = [link for link in series.links if link.slot > slot]
    if not links:
        return None
    ordinary = ordinary_links(series)
    sums, usual = sums_of(ordinary), {link.slot for link in ordinary}
    margin = sums.lean * len(links) + math.hypot(
        *(_DEVIATIONS * sums.scatter if x.slot in usual else x.margin for x in links)
    )
    if any(new.base > old.slot for old, new in zip(links, links[1:])):
        margin = math.inf  # Anything may have happened at a commit that has no ratio.
    before = links[0].measured.base
    after = before * math.prod(link.measured.ratio for link in links)
    span = links[0].slot, max(links[0].base, 0), links[-1].slot
    return Total(series, Change(before, after, *span), margin)


def _of_runs(series: Series, slot: int) -> Total | None:
    slots, values = series.counted(series.slots), series.counted(series.values)
    split = max(bisect_right(slots, slot), 1)
    if split >= len(slots):
        return None

    def level_ending(start: int, end: int) -> list[float]:
        """The last points before `end`, back to the nearest change."""
        start = max(start, end - _MOST_POINTS)
        changes = [*series.changes, *(change for change, _ in series.set_aside)]
        for change in changes:
            if change.good < slots[end - 1]:
                start = max(start, bisect_right(slots, change.bad - 1))
        return values[min(start, end - 1) : end]

    old, new = level_ending(0, split), level_ending(split, len(slots))
    margin = math.inf
    if len(values) >= 2 * MIN_LASTING and min(values) > 0:
        variance = _MEDIAN_VARIANCE * (1 / len(old) + 1 / len(new))
        margin = _DEVIATIONS * relative_noise(values) * math.sqrt(variance)
    span = slots[split], slots[split - 1], slots[-1]
    return Total(series, Change(median(old), median(new), *span), margin)
