"""Adds up paired ratios, to find a drift that no single comparison can prove.

Comparisons are independent, so over k commits the logarithms of their ratios add up to
the logarithm of the whole change, and their variances add up too. If one logarithm has
the standard deviation s, then the sum has s * sqrt(k), while a steady drift grows as k.
So sum / (s * sqrt(k)) is Student's t, and a long enough drift stands out.

The stored intervals are too cautious to give s: they hold for any distribution and any
number of looks, and are several times wider than the real error. So s is the scatter of
the series' own ratios, and the intervals only keep that estimate within reason. A busy
machine makes a few ratios wild, so the test pulls those in first, as Huber's mean does.

A comparison stops as soon as it can pass, which is sooner when luck is on the new side.
So ratios lean slightly towards a gain, and over hundreds of commits that would add up.
A gain therefore counts only as far as it exceeds half of s for each comparison.

Any range of commits may hold a drift, and each range that is tried is a chance of a
false alarm. Short ranges are many and long ones few, so a range of k out of n
comparisons is tested at the risk times (k / n) ** 2 / 4, and only the whole at the risk
itself.
"""

from __future__ import annotations

import math
from itertools import accumulate
from operator import sub
from statistics import fmean, median
from typing import Iterator, Sequence

from hops_track.gate.intervals import student_quantile
from hops_track.history.levels import MIN_LASTING

# The chances of a false drift. A missed loss costs more than a missed gain, so losses
# get most of the risk.
_LOSS_RISK, _GAIN_RISK = 0.015, 0.001
_PART_SHARE = 1 / 4
# The scatter is taken to be at least a sixth, and at most half, of a usual margin.
_SCATTER_SHARES = 1 / 6, 1 / 2
_BLOCK = (
    20  # Scatter is measured within blocks this long, since a drift moves the mean.
)
_CLIP = 1.5  # In standard deviations from a block's median.
_LEAN = 1 / 2
_MOST_FREEDOM = 100  # Beyond this, Student's t hardly changes, and is slow to compute.
_EXACT = 1e-9

Range = tuple[int, int]  # The first ratio, and the one after the last.


class RatioSums:
    """The logarithms of a series' ratios, and the half-widths of their intervals."""

    def __init__(self, logs: Sequence[float], margins: Sequence[float]) -> None:
        least, most = (share * median(margins or [0]) for share in _SCATTER_SHARES)
        blocks = list(_blocks(logs))
        clipped = [_clipped(block) if most else block for block in blocks]
        tamed = [each for block in clipped for each in block]
        self._sums, self._tamed_sums = ([0.0, *accumulate(x)] for x in (logs, tamed))
        self._freedom = max(len(logs) - len(blocks), 1)
        scatter = most
        if len(logs) >= MIN_LASTING:
            # Clipped ratios add nothing to a sum's precision, so they are not counted.
            kept = max(sum(a == b for a, b in zip(logs, tamed)), 1) / len(logs)
            scatter = math.sqrt(sum(map(_squares, clipped)) / self._freedom) / kept
        self.scatter = max(min(scatter, most), least, _EXACT)
        self.lean = (
            _LEAN * self.scatter
        )  # The most that one ratio leans towards a gain.

    def total(self, first: int, last: int) -> float:
        return self._sums[last] - self._sums[first]

    def is_proved(self, first: int, last: int, among: int = 1) -> bool:
        """Whether a range drifts, if the risk is shared `among` so many series."""
        t, share = self._t(first, last), (last - first) / (len(self._sums) - 1)
        risk = (_LOSS_RISK if t > 0 else _GAIN_RISK) / among
        risk *= 1 if share == 1 else _PART_SHARE * share**2
        freedom = min(self._freedom, _MOST_FREEDOM)
        # No risk here is met by less than 2, and a quantile is slow to compute.
        return abs(t) > 2 and abs(t) > student_quantile(freedom, risk)

    def drifts(self, least: float) -> list[Range]:
        """The ranges whose sums are proved, and at least `least` in size, in order."""
        return self._search(0, len(self._sums) - 1, least)

    def _search(self, start: int, end: int, least: float) -> list[Range]:
        """The clearest range within these bounds, then those on either side of it."""

        def is_large(span: Range) -> bool:
            return abs(self.total(*span)) >= least

        def evidence(span: Range) -> tuple[bool, float]:
            """Twice the log of its likelihood ratio times its share of the risk."""
            width = span[1] - span[0]
            return is_large(span), self._t(*span) ** 2 + 4 * math.log(width)

        proved = [
            span
            for span in self._candidates(start, end)
            if is_large(span) and self.is_proved(*span)
        ]
        if not proved:
            return []
        # Only some widths were tried, so each end moves to where it fits best.
        first, last = max(proved, key=evidence)
        _, last = max(((first, at) for at in range(first + 2, end + 1)), key=evidence)
        first, _ = max(((at, last) for at in range(start, last - 1)), key=evidence)
        earlier = self._search(start, first, least)
        return [*earlier, (first, last), *self._search(last, end, least)]

    def _candidates(self, start: int, end: int) -> Iterator[Range]:
        """The largest rise and fall of each width, in widths that shrink by a sixth."""
        sums, width = self._tamed_sums[start : end + 1], end - start
        while width >= 2:
            totals = list(map(sub, sums[width:], sums))
            for pick in max, min:
                first = start + totals.index(pick(totals))
                yield first, first + width
            width = width * 5 // 6

    def _t(self, first: int, last: int) -> float:
        total = self._tamed_sums[last] - self._tamed_sums[first]
        if total < 0:
            total = min(total + self.lean * (last - first), 0)
        return total / (self.scatter * math.sqrt(last - first))


def _blocks(logs: Sequence[float]) -> Iterator[Sequence[float]]:
    count = max(len(logs) // _BLOCK, 1) if logs else 0
    for index in range(count):
        yield logs[index * len(logs) // count : (index + 1) * len(logs) // count]


def _squares(block: Sequence[float]) -> float:
    mean = fmean(block)
    return sum((each - mean) ** 2 for each in block)


def _clipped(block: Sequence[float]) -> Sequence[float]:
    centre, reach = median(block), _CLIP * math.sqrt(_squares(block) / len(block))
    return [min(max(each, centre - reach), centre + reach) for each in block]
