"""Weighs the changes in unpaired runs against paired comparisons of the same commits.

Pairs are the better evidence, since a machine that changes disturbs both of their
sides. So an unpaired change is dropped if the pairs show it too, and set aside if they
leave no room for it. Where the pairs cannot tell, it stands.
"""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import replace
from statistics import fmean
from typing import Sequence

from hops_track.history.paired import ordinary_links, sums_of
from hops_track.history.series import Change, Series
from hops_track.history.steps import Kind

RULED_OUT = "paired comparisons rule out"

_SLIP = 2  # An unpaired step may be found this many commits from its true place.
_REACH = 10  # The pairs are consulted for this many points on either side of a change.
_DEVIATIONS = 2.33  # A true change is ruled out once in a hundred times.
# Pairs are short runs, and can miss a cost that is seldom paid. One machine hardly
# ever changes by this much, so a change of this size stands whatever they say.
_GROSS = math.log(2)


def reconcile(paired: Sequence[Series], unpaired: Sequence[Series]) -> None:
    namesakes = defaultdict(list)
    for series in unpaired:
        namesakes[series.name, series.quantity].append(series)
    for pairs in paired:
        for runs in namesakes[pairs.name, pairs.quantity]:
            kept = []
            for change in runs.changes:
                if alike := _same_change(change, pairs):
                    pairs.changes = [
                        _confirmed(each, change) if each in alike else each
                        for each in pairs.changes
                    ]
                elif _is_ruled_out(change, runs, pairs):
                    runs.set_aside.append((change, RULED_OUT))
                else:
                    kept.append(change)
            runs.changes = kept


def _same_change(change: Change, pairs: Series) -> list[Change]:
    """The paired changes at about the same place, if they make up half of this one."""
    # A pending change is too weak to confirm a suspicion, or to replace a lasting one.
    ignored = Kind.SUSPECTED if change.kind is Kind.PENDING else Kind.PENDING
    alike = [
        other
        for other in pairs.changes
        if other.kind is not ignored
        if other.good < change.bad + _SLIP and change.good - _SLIP < other.bad
        if (other.after > other.before) == (change.after > change.before)
    ]
    return alike if abs(sum(x.size for x in alike)) >= abs(change.size) / 2 else []


def _confirmed(paired: Change, unpaired: Change) -> Change:
    """Runs are evidence of their own for a drift, and know the counters that moved."""
    if paired.kind is Kind.SUSPECTED:
        return replace(paired, kind=Kind.DRIFT)
    if paired.kind is Kind.STEP and paired.good < unpaired.slot <= paired.slot:
        return replace(paired, counters=unpaired.counters)
    return paired


def _is_ruled_out(change: Change, runs: Series, pairs: Series) -> bool:
    """Whether comparisons cover every suspect, and leave no room for the change."""
    if change.counters or abs(change.size) >= _GROSS:
        return False
    side, size = math.copysign(1, change.size), abs(change.size)
    reached, room = change.good, 0.0
    for link in pairs.links:
        if link.base <= reached < min(link.slot, change.bad):
            reached = link.slot
            bound = link.measured.high if side > 0 else link.measured.low
            room += side * math.log(bound) if bound else math.inf
    if reached < change.bad or room >= size:
        return False
    expected, deviation = _difference_of_levels(change, runs, pairs)
    return side * expected + _DEVIATIONS * deviation < size


def _difference_of_levels(
    change: Change, runs: Series, pairs: Series
) -> tuple[float, float]:
    """What the pairs predict for a change's size, and that figure's deviation.

    A change compares the points after it with the points before it. Small ratios among
    those points can add up to its size, though no suspect's ratio is large. Each ratio
    counts by the share of the later points that it affects, less that of the earlier.
    """
    start = max((x.bad for x in runs.changes if x.slot < change.slot), default=0)
    end = min((x.good for x in runs.changes if x.slot > change.slot), default=math.inf)
    slots = runs.counted(runs.slots)
    old = [s for s in slots if start <= s < change.good][1 - _REACH :] + [change.good]
    new = [change.bad] + [s for s in slots if change.bad < s <= end][: _REACH - 1]
    links = ordinary_links(pairs)
    expected = squares = 0.0
    for link in links:
        if old[0] < link.slot <= new[-1]:
            later, earlier = (fmean(s >= link.slot for s in x) for x in (new, old))
            expected += (later - earlier) * math.log(link.measured.ratio)
            squares += (later - earlier) ** 2
    return expected, sums_of(links).scatter * math.sqrt(squares)
