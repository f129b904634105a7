"""Looks for a loss that only a run of the library's default length shows.

A pair's repetitions are short, so they miss a cost that is seldom paid. Each benchmark
therefore also gets a long run on both sides. That is a screening, not a proof: a
benchmark that keeps losing in it is judged on pairs of long runs from then on.
"""

from __future__ import annotations

import math
from enum import Enum, auto

from hops_track.gate.settings import Settings

DEFAULT_SECONDS = 0.5  # The library's.
FULL_SECONDS = 0.6  # The margin covers a machine that is slower today than usual.
# The library runs about this much longer than its minimum time, warm-up included.
OVERSHOOT = 1.5
# A larger suite needs the time for its pairs, so its long runs shrink.
_FULL_SUITE = 100
_BUDGET_SHARE = 0.25  # Counted on an idle machine; a busy one takes twice as much.
# A loss has to last through this many runs, or through two if it is this large.
_RUNS, _LARGE_LOSS = 4, 1.5
# One run is enough unless the new side was this much slower than in short runs, in
# which case a slow moment of the base may be hiding a loss. No amount of noise excuses
# more than this, either.
_USUAL = 1.4


def long_seconds(suite_size: int, settings: Settings) -> float:
    """The minimum time of a long run."""
    if settings.long_time:
        return settings.long_time
    affordable = settings.budget * _BUDGET_SHARE / (suite_size * 2 * OVERSHOOT)
    return min(FULL_SECONDS * min(1, _FULL_SUITE / suite_size) ** 2, affordable)


class Finding(Enum):
    OPEN = auto()
    CLEAR = auto()
    LOSS = auto()


class LongRuns:
    """One benchmark's long runs. Its values are costs: more is worse."""

    def __init__(self, seconds: float, at_most: float) -> None:
        self.seconds = seconds
        self.finding = Finding.OPEN
        self._at_most = at_most
        self._bases: list[float] = []
        self._news: list[float] = []

    def __len__(self) -> int:
        return len(self._bases)

    def add(self, base: float, new: float, short_base: float, scatter: float) -> None:
        """`short_base` is the base's cost in short runs, and `scatter` their noise."""
        self._bases.append(base)
        self._news.append(new)
        loss = min(self._news) / min(self._bases)  # Noise only adds time.
        if loss <= max(self._at_most, min(math.exp(scatter), _USUAL)):
            if len(self) > 1 or new <= short_base * _USUAL:
                self.finding = Finding.CLEAR
        elif len(self) >= (2 if loss > _LARGE_LOSS * self._at_most else _RUNS):
            self.finding = Finding.LOSS
