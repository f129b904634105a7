"""Decides which benchmarks to measure next, so that the time goes where the doubt is.

The order may depend on the results in any way: each benchmark's test holds whenever,
and however often, it is sampled.
"""

from __future__ import annotations

import math
import random
from enum import Enum, auto
from typing import Callable, Iterator, NamedTuple, Sequence

from hops_track.gate.long_runs import OVERSHOOT
from hops_track.gate.sampler import SCREENING_PAIRS, Sampler

# Without a budget, pairs narrow the intervals for this long. After that, they go only
# to benchmarks that have no bound yet, or that look slower.
PATIENCE_SECONDS = 80.0
# A comparison that is decided sooner goes on for this long. Its ratios may be recorded,
# and one that stopped at the first chance of a pass leans towards a gain.
_REFINING_SECONDS = 5.0
_BLOCK = 16  # Neighbours that are shuffled together.
_QUICK_SECONDS = 1.0  # A benchmark whose pair takes longer gets fewer.


class Pace(NamedTuple):
    """How much is done at a time.

    A process should be long enough to spread the cost of starting it, and short enough
    to keep the two sides of a pair close together.
    """

    round_seconds: float  # Planned before the results are looked at again.
    timed_seconds: float  # In one process,
    long_seconds: float  # and in one that holds long runs.
    group_size: int

    @staticmethod
    def for_start_up(seconds: float) -> Pace:
        scale = min(max(seconds / 0.015, 1), 30)
        return Pace(
            scale, 0.03 * scale, max(0.25, 0.06 * scale), min(round(16 * scale), 128)
        )


class Task(Enum):
    """Each gets an equal share of the time while it has something to do."""

    SUSPECTS = auto()  # Prove or clear what looks slower.
    BOUNDS = auto()  # Bound every benchmark, and then tighten the bounds.
    LONG_RUNS = auto()


def schedule(
    samplers: Sequence[Sampler], budget: float, pace: Pace, clock: Callable[[], float]
) -> Iterator[tuple[Task, list[Sampler]]]:
    """Groups to measure in one process, until all is decided or the time is up."""
    samplers, start = _shuffled(samplers), clock()
    patience = budget if budget < math.inf else PATIENCE_SECONDS
    spent = dict.fromkeys(Task, 0.0)
    while (left := start + budget - clock()) > 0:
        fitting = [s for s in samplers if s.pair_seconds < left]
        timed = spent[Task.SUSPECTS] + spent[Task.BOUNDS]
        chosen = _choose(fitting, timed < patience, pace.round_seconds)
        if timed < _REFINING_SECONDS and not any(chosen.values()):
            rough = [sampler for sampler in fitting if sampler.is_rough]
            chosen[Task.BOUNDS] = _one_round(rough, _pairs_so_far, pace.round_seconds)
        tasks = [task for task in Task if chosen[task]]
        if not tasks:
            return
        task, began = min(tasks, key=spent.__getitem__), clock()
        members = set(chosen[task])
        for group in _groups([s for s in samplers if s in members], task, pace):
            if clock() < start + budget:
                yield task, group
        spent[task] += clock() - began


def _shuffled(samplers: Sequence[Sampler]) -> list[Sampler]:
    """In an order that favours none. Neighbours stay together: they share set-up."""
    starts = list(range(0, len(samplers), _BLOCK))
    random.shuffle(starts)
    blocks = (samplers[start : start + _BLOCK] for start in starts)
    return [each for block in blocks for each in random.sample(block, len(block))]


def _choose(
    samplers: list[Sampler], patient: bool, seconds: float
) -> dict[Task, list[Sampler]]:
    def matters(sampler: Sampler) -> bool:
        return patient or sampler.blocks

    waiting = [sampler for sampler in samplers if sampler.is_open]
    unbounded = [
        sampler
        for sampler in waiting
        if sampler.pairs < SCREENING_PAIRS
        or (matters(sampler) and not sampler.is_bounded)
    ]
    # What looks like a loss is followed up even if it is bounded.
    doubtful = [s for s in waiting if patient or (matters(s) and _looks_lost(s))]
    suspects = [sampler for sampler in doubtful if _is_suspect(sampler)]
    # Long runs are dear, so they wait until short ones have found no large loss.
    unchecked = [
        sampler
        for sampler in samplers
        if sampler.lacks_long_run and matters(sampler)
        if sampler.is_bounded or not sampler.is_open
    ]
    return {
        Task.SUSPECTS: _worst(suspects, seconds),
        Task.BOUNDS: _one_round(unbounded, _pairs_so_far, seconds)
        or _one_round([] if unchecked else doubtful, _time_for_doubt, seconds),
        Task.LONG_RUNS: _one_round(unchecked, _long_runs_so_far, seconds, long=True),
    }


def _is_suspect(sampler: Sampler) -> bool:
    # One or two pairs are easily far out.
    likely = sampler.likely_loss(-3 if 0 < sampler.pairs < SCREENING_PAIRS else -1)
    return likely > math.log(sampler.limits.threshold)


def _looks_lost(sampler: Sampler) -> bool:
    """Whether a regression is the likelier of the two verdicts."""
    limits = sampler.limits
    return sampler.likely_loss(0) > math.log(limits.threshold * limits.tolerance) / 2


def _worst(suspects: list[Sampler], seconds: float) -> list[Sampler]:
    """Among the largest losses, those that are quickest to prove."""
    top = min(max((s.likely_loss(-1) for s in suspects), default=0.0), math.log(1.5))
    worst = [sampler for sampler in suspects if sampler.likely_loss(-1) >= top / 2]
    return _one_round(
        worst,
        lambda s: s.test.pairs_wanted(s.limits.tolerance) * s.pair_seconds,
        seconds,
    )


def _pairs_so_far(sampler: Sampler) -> float:
    """All advance together, except that a slow one must not starve the quick ones."""
    return (sampler.pairs + 1) * max(sampler.pair_seconds, _QUICK_SECONDS)


def _time_for_doubt(sampler: Sampler) -> float:
    """Shares the time by how large a loss each may still hide."""
    hidden = max(sampler.likely_loss(2), math.log(sampler.limits.tolerance), 1e-3)
    return sampler.spent / hidden**2


def _long_runs_so_far(sampler: Sampler) -> float:
    """One that has lost a long run goes first."""
    return -len(sampler.long_runs)


def _one_round(
    samplers: list[Sampler],
    key: Callable[[Sampler], float],
    seconds: float,
    long: bool = False,
) -> list[Sampler]:
    chosen: list[Sampler] = []
    for sampler in sorted(samplers, key=key):
        seconds -= sampler.long_pair_seconds if long else sampler.pair_seconds
        if chosen and seconds < 0:
            break
        chosen.append(sampler)
    return chosen


def _groups(samplers: list[Sampler], task: Task, pace: Pace) -> Iterator[list[Sampler]]:
    group: list[Sampler] = []
    for sampler in sorted(samplers, key=_kind):
        if group and not _fit_together([*group, sampler], task, pace):
            yield group
            group = []
        group.append(sampler)
    yield group


def _kind(sampler: Sampler) -> tuple[bool, bool, float, float]:
    repeated = sampler.repetitions > 1
    return sampler.is_serial, repeated, sampler.min_time, sampler.long_runs.seconds


def _fit_together(group: list[Sampler], task: Task, pace: Pace) -> bool:
    if len(group) > pace.group_size or _kind(group[0]) != _kind(group[-1]):
        return False
    if all(sampler.match is group[0].match for sampler in group):
        return True  # One run gives every quantity of a benchmark.
    if task is Task.LONG_RUNS:
        each = (max(s.seconds, s.long_runs.seconds * OVERSHOOT) for s in group)
        return sum(each) <= pace.long_seconds
    repetitions = max(sampler.repetitions for sampler in group)
    return sum(sampler.seconds for sampler in group) * repetitions <= pace.timed_seconds
