"""The history as it is analysed and charted: series of points, and their changes."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import TypeVar

from hops_track.gate.quantities import TIME
from hops_track.history.commits import Commit
from hops_track.history.comparisons import Functions, Ratio, StoredComparison
from hops_track.history.levels import MIN_LASTING
from hops_track.history.steps import Kind
from hops_track.history.store import StoredRun
from hops_track.history.timeline import Place
from hops_track.measurement import Measurement
from hops_track.testbed import Testbed

T = TypeVar("T")


@dataclass(frozen=True)
class Change:
    """A change of any kind. A slot is an index into History.commits."""

    before: float
    after: float
    slot: int  # The first commit that has left the old level, as best the data tell.
    good: int  # The last commit that is surely at the old level.
    bad: int  # The first commit that is surely at the new level.
    kind: Kind = Kind.STEP
    # Beside a change in time: the steady counters that stepped with it.
    counters: dict[str, tuple[float, float]] = field(default_factory=dict)
    functions: Functions = ()  # Those that grew, if a paired step recorded any.

    @property
    def ratio(self) -> float:
        """Infinite for a counter that was 0."""
        if not self.before:
            return math.copysign(math.inf, self.after)
        return self.after / self.before

    @property
    def size(self) -> float:
        """The logarithm of the ratio; infinite if a counter reached or crossed 0."""
        if self.ratio > 0:
            return math.log(self.ratio)
        return math.copysign(math.inf, self.after - self.before)


@dataclass(frozen=True)
class Link:
    """All comparisons of one benchmark between the commits in two slots."""

    base: int
    slot: int
    measured: Ratio
    count: int
    left_out: str  # Why it is not analysed; empty if it is.
    functions: Functions = ()

    @property
    def margin(self) -> float:
        """Half the width of the interval, on a log scale; infinite without one."""
        low, high = self.measured.low, self.measured.high
        return (math.log(high) - math.log(low)) / 2 if low > 0 else math.inf


@dataclass
class Series:
    """One quantity of one benchmark. Its points are columns, oldest first."""

    name: str
    quantity: str  # 'time', in nanoseconds, or a counter.
    testbed: Testbed | None  # None if it is paired, and so holds across machines.
    binary: str = ""  # Empty unless several binaries use the name.
    digest: str = ""
    baseline: str = ""  # The strategy that a race's speed-ups are measured against.
    qualifier: str = ""  # What tells it from other series of the same name.
    more_is_better: bool | None = None  # None if that is not known.

    slots: list[int] = field(default_factory=list)  # Indexes into History.commits.
    values: list[float] = field(default_factory=list)
    lows: list[float] = field(default_factory=list)  # Empty if there are no ranges.
    highs: list[float] = field(default_factory=list)
    # How many runs a point holds, by its index, where that is more than one.
    runs: dict[int, int] = field(default_factory=dict)
    # Why a point is not analysed, by its index.
    left_out: dict[int, str] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)  # What a paired series is made of.

    last: Measurement | None = None  # All that the newest point's runs measured.

    changes: list[Change] = field(default_factory=list)
    # The changes that other records account for, each with the reason.
    set_aside: list[tuple[Change, str]] = field(default_factory=list)
    # How large a step in time could go unreported (0.1 is 10%).
    hidden_step: float = math.inf

    @property
    def paired(self) -> bool:
        return self.testbed is None

    @property
    def title(self) -> str:
        return f"{self.name} [{self.qualifier}]" if self.qualifier else self.name

    @property
    def analysed(self) -> int:
        """How many points count."""
        return len(self.slots) - len(self.left_out)

    @property
    def can_be_judged(self) -> bool:
        """Whether it is long enough for a lasting change to show."""
        return self.analysed >= (2 if self.paired else 2 * MIN_LASTING)

    def counted(self, column: list[T]) -> list[T]:
        """A column's values at the points that are analysed."""
        if not self.left_out:
            return column
        return [each for index, each in enumerate(column) if index not in self.left_out]

    def is_loss(self, change: Change) -> bool | None:
        """None if it is not known which direction is the better one."""
        if self.more_is_better is None:
            return None
        return (change.after > change.before) != self.more_is_better


Found = tuple[Series, Change]


@dataclass(frozen=True)
class Ending:
    """A series that has no point at the newest commit."""

    series: Series
    slot: int  # Where its last point is.
    value: float
    reason: str
    successors: list[Series]  # The series that may have taken its place.


@dataclass(frozen=True)
class History:
    runs: list[StoredRun]
    comparisons: list[StoredComparison]
    damaged: list[str]
    places: dict[str, Place]  # By the hash that a commit was recorded under.
    commits: list[Commit]  # Oldest first.
    all_series: list[Series]
    endings: list[Ending]
    include_dirty: bool
    # The commits of the line that nothing is recorded at, by the slot that they follow.
    unmeasured: dict[int, list[Commit]] = field(default_factory=dict)

    @property
    def series(self) -> list[Series]:
        """Those of times, paired or not."""
        return [series for series in self.all_series if series.quantity == TIME]

    def found(self, *kinds: Kind) -> list[Found]:
        """The changes of these kinds, the most urgent first."""
        every = ((s, change) for s in self.all_series for change in s.changes)
        return sorted((each for each in every if each[1].kind in kinds), key=urgency)

    @property
    def latest_runs(self) -> list[StoredRun]:
        """The runs of the newest commit, preferring those that are analysed."""

        def rank(run: StoredRun) -> tuple[object, ...]:
            place = self.places[run.commit.hash]
            clean = self.include_dirty or not run.dirty
            return place.standing.counts, place.order, clean

        newest = max(map(rank, self.runs), default=None)
        return [run for run in self.runs if rank(run) == newest]


def urgency(found: Found) -> tuple[int, float]:
    """Sorts losses first and gains last, and among each the largest first."""
    series, change = found
    return (True, None, False).index(series.is_loss(change)), -abs(change.size)
