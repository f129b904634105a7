"""The sequential test: takes pairs of measurements until the verdict is clear."""

from __future__ import annotations

import math
import statistics
from collections import defaultdict
from typing import Callable, Sequence

from hops_track.gate.intervals import mean_bounds, quick_upper_bound, upper_bound
from hops_track.gate.quantities import Quantity
from hops_track.gate.verdicts import RISK, Limits, Result, Verdict

MAX_PAIRS = 1000
# Fewer say too little about their own scatter, and would hide large losses.
MIN_LAYOUTS = 4
# With this many pairs in each, link orders that still disagree really do.
_PAIRS_PER_LAYOUT = 25
# Student's test is for one look. Its looks here are at medians that settle, so they
# cost about as much as this many independent ones.
_LOOKS = 4
# The scatter of a pair that is assumed until a few have been seen.
_PRIOR_SCATTER, _PRIOR_PAIRS = 0.06, 4
_REFINED_PAIRS, _REFINED_ERROR = 200, 0.0005
_NORMAL = statistics.NormalDist()


class PairedTest:
    """One benchmark's pairs, judged by the median of their ratios.

    One false alarm fails the whole suite, so a claim of change shares the risk with
    the `suite_size` others. A pass needs no such correction: to pass a suite wrongly,
    the very benchmark that slowed down has to be misjudged.

    With several link orders, each bound also has to hold for the mean of their medians.
    """

    def __init__(self, quantity: Quantity, limits: Limits, suite_size: float) -> None:
        self._quantity = quantity
        self._limits = limits
        self._shared_risk = RISK / suite_size
        self._bases: list[float] = []
        self._losses: list[float] = []  # Logarithms, as are the next four.
        self._sure_losses: list[float] = []  # Less what a busy machine may explain.
        self.bound = math.inf  # The largest loss that is not ruled out.
        self.centre = 0.0
        self.scatter = _PRIOR_SCATTER
        self._by_layout: dict[int, list[float]] = defaultdict(list)
        self.verdict = Verdict.INCONCLUSIVE
        self.settled = False
        # Whether a pass stopped so early that its ratio would blur a history.
        self.is_rough = False

    def __len__(self) -> int:
        return len(self._losses)

    def add(self, base: float, new: float, layout: int = 0, excuse: float = 0) -> None:
        loss = self._quantity.log_loss(base, new)
        self._sure_losses.append(loss - excuse)
        self._bases.append(base)
        self._losses.append(loss)
        self._by_layout[layout].append(loss)
        self.centre = statistics.median(self._losses)
        deviation = statistics.median(abs(x - self.centre) for x in self._losses)
        squares = len(self) * (deviation / _NORMAL.inv_cdf(0.75)) ** 2
        squares += _PRIOR_PAIRS * _PRIOR_SCATTER**2
        self.scatter = math.sqrt(squares / (len(self) + _PRIOR_PAIRS))

        self.verdict, _, high = self._judge()
        self.bound = math.log(high)
        self.is_rough = self.verdict is Verdict.PASS and len(self) < _REFINED_PAIRS
        self.is_rough &= deviation / math.sqrt(len(self)) > _REFINED_ERROR
        if self.verdict is Verdict.INCONCLUSIVE:
            self.settled = self.layouts_disagree
        else:
            # A pass that looks like a gain is worth the pairs that can prove it.
            promising = self.centre < -math.log(self._limits.tolerance)
            self.settled = not (self.verdict is Verdict.PASS and promising)
        self.settled |= len(self) >= MAX_PAIRS

    def pairs_in(self, layout: int) -> int:
        return len(self._by_layout.get(layout, ()))

    def likely_loss(self, errors: float) -> float:
        """The log of the loss plus some standard errors: a guide, never a proof."""
        return self.centre + errors * self.scatter / math.sqrt(max(len(self), 1))

    def pairs_wanted(self, limit: float) -> float:
        """About how many more pairs prove a regression, or a loss within `limit`."""
        needs = []
        for gap, risk in (
            (self.centre - math.log(self._limits.threshold), self._shared_risk),
            (math.log(limit) - self.centre, RISK),
        ):
            # What one sign adds to the log of the likelihood ratio, on average.
            p = min(_NORMAL.cdf(gap / self.scatter), 0.999)
            if p > 0.501:
                evidence = p * math.log(2 * p) + (1 - p) * math.log(2 - 2 * p)
                needs.append((2 - math.log(risk)) / evidence)
        return max(min([*needs, MAX_PAIRS]) - len(self), len(self) / 4, 1)

    @property
    def layouts_disagree(self) -> bool:
        """Whether only further link orders, and not further pairs, could decide."""
        layouts = len(self._by_layout)
        if layouts < MIN_LAYOUTS or len(self) < _PAIRS_PER_LAYOUT * layouts:
            return False
        return self._judge(across_layouts=False)[0] is not Verdict.INCONCLUSIVE

    def _bounds(
        self,
        risk: float,
        bound: Callable[[Sequence[float], float], float],
        across_layouts: bool,
    ) -> tuple[float, float]:
        low = -bound([-loss for loss in self._sure_losses], risk)
        high = bound(self._losses, risk)
        if across_layouts and len(self._by_layout) >= MIN_LAYOUTS:
            medians = [statistics.median(each) for each in self._by_layout.values()]
            least, most = mean_bounds(medians, risk / _LOOKS)
            low, high = min(low, least), max(high, most)
        return math.exp(low), math.exp(high) if high < 700 else math.inf

    def _judge(self, across_layouts: bool = True) -> tuple[Verdict, float, float]:
        # The quick bound spends nearly all of its risk on its first look. That suits a
        # pass, but a claim of change would then be false about as often as it may be.
        low, high = self._bounds(self._shared_risk, upper_bound, across_layouts)
        verdict = self._limits.judge(low, high)
        if verdict is Verdict.INCONCLUSIVE:
            own_low, high = self._bounds(RISK, quick_upper_bound, across_layouts)
            if across_layouts:  # A bound that was proved once stays proved.
                high = min(high, max(math.exp(self.bound), math.exp(self.centre)))
            verdict = Verdict.PASS if high <= self._limits.tolerance else verdict
            # An interval must not claim the change that the verdict does not.
            low = min(own_low, self._limits.threshold)
            high = max(high, 1 / self._limits.threshold)
        return verdict, low, high

    def result(self, name: str) -> Result:
        result = Result(name, Verdict.INCONCLUSIVE, self._quantity.name)
        result.more_is_better = self._quantity.more_is_better
        result.samples = len(self)
        if self._losses:
            result.verdict, low, high = self._judge()
            result.set_losses(math.exp(self.centre), low, high)
            result.base = statistics.median(self._bases)
            result.new = result.base * result.ratio
        return result

    @property
    def least_loss(self) -> float:
        """The ratio of the pair that fared best."""
        return math.exp(min(self._sure_losses, default=0.0))
