"""What the user may choose about a comparison."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from hops_track.gate.metrics import METRICS
from hops_track.gate.policy import Policy
from hops_track.gate.quantities import TIME
from hops_track.gate.verdicts import AT_MOST_PERCENT, Limits


@dataclass(frozen=True)
class Settings:
    metric: str = TIME
    pattern: str = "."
    threshold: float | None = None  # In percent,
    at_most: float = AT_MOST_PERCENT  # as is this.
    shard: tuple[int, int] = (1, 1)
    counters: tuple[str, ...] = ()
    rates: tuple[str, ...] = ()
    clock: str | None = None
    budget: float = math.inf  # Seconds of measuring.
    gross_ratio: float = 3.0  # A loss that needs no proof.
    min_time: float = 0.0003  # Seconds of one repetition,
    long_time: float | None = None  # and of a long run, if the user chose that.
    explain: bool = True
    policy: Policy = Policy()

    def limits(self, metric: str) -> Limits:
        known = METRICS[metric]
        default = min(known.threshold, self.at_most)
        threshold = default if self.threshold is None else self.threshold
        at_most = max(self.at_most, threshold)
        percents = threshold, min(threshold + known.slack, at_most), at_most
        return Limits(*(1 + percent / 100 for percent in percents))

    @property
    def memory_limits(self) -> Limits:
        """Beside time, memory may grow by --at-most: few people gate on each byte."""
        at_most = self.limits(TIME).at_most
        return Limits(at_most, at_most, at_most)

    @property
    def gross_limit(self) -> float:
        """The gross ratio, unless the threshold allows more."""
        return max(self.gross_ratio, self.limits(TIME).tolerance)

    def for_benchmark(self, name: str) -> Settings:
        """With the threshold that the policy gives this benchmark."""
        threshold = self.policy.threshold(name, self.metric)
        return self if threshold is None else replace(self, threshold=threshold)
