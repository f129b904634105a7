"""What a comparison finds, and the rules that turn bounds into a verdict."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from hops_track.errors import EXIT_BAD_INPUT, EXIT_OK, EXIT_REGRESSED, EXIT_UNDECIDED
from hops_track.text import format_change

# The chance of any false alarm in a comparison, and of each false pass.
RISK = 0.01
AT_MOST_PERCENT = 10.0


class Verdict(str, Enum):
    """In the order of a table, worst first."""

    FAILED = "failed"
    REGRESSED = "regressed"
    UNDECIDED = "undecided"  # Only of a whole comparison.
    INCONCLUSIVE = "inconclusive"
    REMOVED = "removed"
    ADDED = "added"
    IMPROVED = "improved"
    PASS = "pass"


_ONE_SIDED = Verdict.REMOVED, Verdict.ADDED


@dataclass(frozen=True)
class Limits:
    """Ratios of cost. A loss between the two may get either verdict."""

    threshold: float  # Proved worse than this: regressed.
    tolerance: float  # Proved no worse than this: a pass.
    at_most: float = math.inf  # Not even proved within this: the gate is undecided.

    def judge(self, low: float, high: float) -> Verdict:
        if low > self.threshold:
            return Verdict.REGRESSED
        if high < 1 / self.threshold:
            return Verdict.IMPROVED
        return Verdict.PASS if high <= self.tolerance else Verdict.INCONCLUSIVE


def ratio_of(new: float, base: float) -> float:
    if new == base:
        return 1.0
    return new / base if base else math.inf


@dataclass
class Result:
    """One benchmark. Ratios are new over base; what is not known is NaN."""

    name: str
    verdict: Verdict
    quantity: str = ""  # 'time' (in nanoseconds), 'instructions' or a counter.
    base: float = math.nan
    new: float = math.nan
    ratio: float = math.nan
    low: float = math.nan
    high: float = math.nan
    samples: int = 0
    more_is_better: bool = False
    failed_before: bool = False
    cause: str = ""  # Of a regression: 'algorithm', 'code', 'waiting' or 'time'.
    note: str = ""
    # Those whose instructions per iteration grew, and by how many, largest first.
    functions: list[tuple[str, float]] = field(default_factory=list)
    seconds_wanted: float = math.nan  # Of further pairs, for a verdict.
    at_most: float = 1 + AT_MOST_PERCENT / 100  # The loss that has to be ruled out.
    too_noisy: bool = False  # Whether more pairs would not help.
    longest_run: float = 0  # In nanoseconds, if shorter than the library's default.
    successor: str = ""  # Of a name that went: the new name that it may now have.
    waiver: str = ""  # Why it does not fail the gate, though its verdict would.

    def blocks(self, strict: bool) -> bool:
        """Whether it makes the exit status 1."""
        if self.waiver:
            return False
        if self.verdict is Verdict.FAILED:
            return strict or not self.failed_before
        unproved = self.verdict in (Verdict.INCONCLUSIVE, Verdict.REMOVED)
        return self.verdict is Verdict.REGRESSED or (strict and unproved)

    @property
    def is_undecided(self) -> bool:
        """Whether it is not proved worse, but could be worse by more than `at_most`."""
        unproved = self.blocks(strict=True) and not self.blocks(strict=False)
        return unproved and self.largest_loss > self.at_most

    @property
    def loss(self) -> float:
        """The ratio, turned so that more is worse."""
        if math.isnan(self.ratio):
            return 1.0
        return ratio_of(1, self.ratio) if self.more_is_better else self.ratio

    @property
    def largest_loss(self) -> float:
        """The most that is not ruled out."""
        largest = ratio_of(1, self.low) if self.more_is_better else self.high
        return math.inf if math.isnan(largest) else largest

    @property
    def proved(self) -> str:
        if not math.isfinite(self.largest_loss):
            return "nothing ruled out"
        if self.more_is_better:
            return f"at worst {format_change(self.low)}"
        return f"at most {format_change(self.high)}"

    @property
    def rank(self) -> tuple[int, float, float]:
        doubt = self.largest_loss if self.verdict is Verdict.INCONCLUSIVE else 0
        return list(Verdict).index(self.verdict), -doubt, -self.loss

    def set_losses(self, loss: float, low: float, high: float) -> None:
        """Stores ratios of cost as ratios of the quantity itself."""
        if self.more_is_better:
            loss, low, high = ratio_of(1, loss), ratio_of(1, high), ratio_of(1, low)
        self.ratio, self.low, self.high = loss, low, high


@dataclass
class Comparison:
    base: str
    new: str
    metric: str
    results: list[Result]  # Worst first.
    notes: list[str] = field(default_factory=list)
    command: str = "compare"
    paired: bool = False  # Whether two programs took turns.
    context: dict[str, Any] = field(default_factory=dict)  # Of the new side's run.
    commits: tuple[str | None, str | None] = (None, None)  # Where they are revisions.
    dirty: bool = False  # Whether a side is a working tree with uncommitted changes.
    has_memory: bool = False  # Whether memory was judged beside the metric.

    def with_verdict(self, verdict: Verdict) -> list[Result]:
        return [result for result in self.results if result.verdict is verdict]

    @property
    def undecided(self) -> list[Result]:
        return [result for result in self.results if result.is_undecided]

    @property
    def is_empty(self) -> bool:
        """Whether no benchmark ran on both sides, under its name or another."""
        return not any(
            r.waiver or r.successor or (r.quantity and r.verdict not in _ONE_SIDED)
            for r in self.results
        )

    @property
    def verdict(self) -> Verdict:
        if any(result.blocks(strict=False) for result in self.results):
            return Verdict.REGRESSED
        if self.is_empty:
            return Verdict.INCONCLUSIVE
        if self.undecided:
            return Verdict.UNDECIDED
        return Verdict.IMPROVED if self.with_verdict(Verdict.IMPROVED) else Verdict.PASS

    def exit_status(self, strict: bool) -> int:
        if self.verdict is Verdict.INCONCLUSIVE:
            return EXIT_BAD_INPUT
        if any(result.blocks(strict) for result in self.results):
            return EXIT_REGRESSED
        return EXIT_UNDECIDED if self.undecided else EXIT_OK
