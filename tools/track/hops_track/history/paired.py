"""Chains recorded comparisons into series that hold across machines.

Each comparison is a ratio that was measured on one machine. A series' level moves by
the ratios that are proved, either alone as a step or together as a drift. It ignores
the others, whose noise would add up to a random walk.
"""

from __future__ import annotations

import math
from collections import defaultdict
from statistics import median
from typing import Sequence

from hops_track.gate.metrics import METRICS
from hops_track.gate.quantities import TIME
from hops_track.history.comparisons import Ratio, StoredComparison
from hops_track.history.levels import MIN_LASTING
from hops_track.history.pending import LEAST_ALONE
from hops_track.history.ratio_sums import RatioSums
from hops_track.history.series import Change, Link, Series
from hops_track.history.steps import Kind
from hops_track.history.timeline import Timeline

# A comparison whose interval is this many times as wide as usual was cut short.
_VAGUE = 4


def series_of(
    comparisons: Sequence[StoredComparison], timeline: Timeline, least_change: float
) -> list[Series]:
    chains = _links(comparisons, timeline)
    return [
        _chain(name, quantity, links, longer, least_change, len(chains))
        for (name, quantity), (links, longer) in chains.items()
    ]


def sums_of(links: Sequence[Link]) -> RatioSums:
    logs = [math.log(link.measured.ratio) for link in links]
    return RatioSums(logs, [link.margin for link in links])


def ordinary_links(series: Series) -> list[Link]:
    """The analysed links that are no step, and have an interval of the usual width."""
    steps = {change.slot for change in series.changes if change.kind is Kind.STEP}
    return _without_vague([x for x in series.links if x.slot not in steps])


def _without_vague(links: Sequence[Link]) -> list[Link]:
    bounded = [link for link in links if link.margin < math.inf]
    widest = _VAGUE * median([link.margin for link in bounded] or [0])
    return [link for link in bounded if link.margin <= widest]


def _links(
    comparisons: Sequence[StoredComparison], timeline: Timeline
) -> dict[tuple[str, str], tuple[list[Link], list[Link]]]:
    """For each benchmark and quantity, its links and the comparisons that span several.

    The links come oldest first, and the others shortest first.
    """
    Spans = dict[tuple[int, int, str], list[StoredComparison]]
    grouped: dict[tuple[str, str], Spans] = defaultdict(dict)
    for each in comparisons:
        slot = timeline.slot(each.commit)
        base = min(timeline.slot(each.base) if each.base else slot - 1, slot)
        span = slot, -base, timeline.left_out(each.commit, each.dirty)
        for name, ratio in each.ratios.items():
            grouped[name, ratio.quantity].setdefault(span, []).append(each)

    found = {}
    for (name, quantity), spans in grouped.items():
        links, longer, reached = [], [], -1
        for (slot, minus_base, left_out), alike in sorted(spans.items()):
            ratio = _median([each.ratios[name] for each in alike])
            functions = max((each.functions.get(name, ()) for each in alike), key=len)
            link = Link(-minus_base, slot, ratio, len(alike), left_out, functions)
            # One step must not count twice, so the shortest comparisons are kept.
            if not left_out and link.base < reached:
                longer.append(link)
            else:
                links.append(link)
                reached = reached if left_out else slot
        longer.sort(key=lambda link: link.slot - link.base)
        for link in longer:
            links += _remainder(link, [each for each in links if not each.left_out])
        found[name, quantity] = sorted(links, key=lambda link: link.slot), longer
    return found


def _remainder(whole: Link, links: Sequence[Link]) -> list[Link]:
    """If shorter links leave one gap in a comparison, the ratio that is left for it.

    So a backfill that was interrupted, or a benchmark that failed for a while, hides
    nothing that the longer comparison found.
    """
    parts = [x for x in links if x.slot > whole.base and x.base < whole.slot]
    parts.sort(key=lambda link: link.slot)
    starts = [whole.base, *(part.slot for part in parts)]
    ends = [*(part.base for part in parts), whole.slot]
    gaps = [(start, end) for start, end in zip(starts, ends) if start != end]
    if len(gaps) != 1 or gaps[0][0] > gaps[0][1]:
        return []
    quantity, ratio, _, _, base = whole.measured
    ratio /= math.prod(part.measured.ratio for part in parts)
    base *= math.prod(x.measured.ratio for x in parts if x.slot <= gaps[0][0])
    factor = math.exp(min(math.hypot(*(x.margin for x in (whole, *parts))), 700))
    bounds = (ratio / factor, ratio * factor) if factor < 1e300 else (0, math.inf)
    return [Link(*gaps[0], Ratio(quantity, ratio, *bounds, base), 1, "")]


def _median(ratios: Sequence[Ratio]) -> Ratio:
    # A comparison that ran out of time must not undo one that was decided.
    ratios = [ratio for ratio in ratios if ratio.high < math.inf] or ratios
    if len(ratios) == 1:
        return ratios[0]
    columns = zip(*(each[1:] for each in ratios))
    return Ratio(ratios[0].quantity, *(median(column) for column in columns))


def _chain(
    name: str,
    quantity: str,
    links: Sequence[Link],
    longer: Sequence[Link],
    least_change: float,
    among: int,
) -> Series:
    """One of `among` series. Its times are on the scale of the first link's machine."""
    series = Series(name, quantity, None, qualifier="paired")
    series.links = [link for link in links if not link.left_out]
    margin = 1 + min(METRICS[TIME].threshold / 100, least_change / 2)

    def is_proved(link: Link) -> bool:
        return link.measured.low > margin or link.measured.high < 1 / margin

    def is_step(link: Link) -> bool:
        ratio = link.measured.ratio
        return is_proved(link) and max(ratio, 1 / ratio) >= 1 + least_change

    ordinary = _without_vague([link for link in series.links if not is_step(link)])
    sums = sums_of(ordinary)
    drifts = {}  # By the slot where each starts.
    drifting: set[int] = set()
    for first, last in sums.drifts(math.log1p(least_change)):
        kind = Kind.DRIFT if sums.is_proved(first, last, among) else Kind.SUSPECTED
        ratio = math.exp(max(min(sums.total(first, last), 700), -700))
        drifts[ordinary[first].slot] = ratio, ordinary[last - 1].slot, kind
        drifting.update(link.slot for link in ordinary[first:last])
    # A longer comparison may prove a change that is too gradual for its parts to show.
    steps = {link.slot for link in series.links if is_step(link)}
    for whole in filter(is_step, longer):
        parts = [x.slot for x in series.links if whole.base < x.slot <= whole.slot]
        found = [(s, end) for s, (_, end, kind) in drifts.items() if kind is Kind.DRIFT]
        overlaps = any(s <= whole.slot and end > whole.base for s, end in found)
        if parts and steps.isdisjoint(parts) and not overlaps:
            drifts = {s: drift for s, drift in drifts.items() if s not in parts}
            drifts[parts[0]] = whole.measured.ratio, whole.slot, Kind.DRIFT
            drifting.update(parts)

    level = links[0].measured.base
    unproved = [1 + least_change]
    fresh = {link.slot for link in series.links[1 - MIN_LASTING :]}

    def add_point(slot: int, ratio: float, low: float, high: float) -> None:
        series.slots.append(slot)
        series.values.append(level * ratio)
        series.lows.append(level * low)
        series.highs.append(level * high)

    def add_change(link: Link, ratio: float, bad: int, kind: Kind) -> None:
        good = max(link.base, 0)
        functions = link.functions if kind is Kind.STEP else ()
        series.changes.append(
            Change(level, level * ratio, link.slot, good, bad, kind, {}, functions)
        )

    if 0 <= links[0].base < links[0].slot:
        add_point(links[0].base, 1, 1, 1)
    for link in links:
        _, ratio, low, high, base = link.measured
        level = level if quantity == TIME else base
        index, bounded = len(series.slots), link.margin < math.inf
        add_point(link.slot, ratio, *((low, high) if bounded else (ratio, ratio)))
        if link.count > 1:
            series.runs[index] = link.count
        if link.left_out:
            series.left_out[index] = link.left_out
            continue
        if link.slot in drifts:
            add_change(link, *drifts[link.slot])
        if is_step(link):
            add_change(link, ratio, link.slot, Kind.STEP)
        if not is_proved(link):
            unproved.append(high)
        if is_proved(link) or link.slot in drifting:
            level *= ratio
            continue
        large = max(ratio, 1 / ratio) >= 1 + max(least_change, LEAST_ALONE)
        if large and link.slot in fresh:
            add_change(link, ratio, link.slot, Kind.PENDING)
        if not bounded:
            series.left_out[index] = "undecided"
    series.hidden_step = max(unproved) - 1
    return series
