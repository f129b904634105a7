"""Lines up two runs: what can be compared, and what differs besides the code."""

from __future__ import annotations

import math
import statistics
from dataclasses import dataclass
from typing import Any

from hops_track.benchmark_json import Benchmark, Run
from hops_track.gate.verdicts import Result, Verdict, ratio_of
from hops_track.testbed import MACHINE_KEYS, TOOLCHAIN_KEYS, digest_of
from hops_track.text import plural

_CLOCK_DRIFT = 1.1  # The frequency that one machine reports moves with its load.


@dataclass(frozen=True)
class Match:
    """A benchmark that ran on both sides."""

    base: Benchmark
    new: Benchmark

    @property
    def name(self) -> str:
        return self.new.name

    @property
    def sides(self) -> tuple[Benchmark, Benchmark]:
        return self.base, self.new

    @property
    def is_serial(self) -> bool:
        """Whether this run shows that one core is enough for both sides."""
        return all(
            side.usage and not side.usage.has_helpers and not side.is_timed_by_hand
            for side in self.sides
        )

    @property
    def seconds(self) -> float:
        """How long a repetition took on the slower side."""
        return max(map(repetition_seconds, self.sides))

    @property
    def least_seconds(self) -> float:
        """The shortest repetition, on the clock by which the library times its runs."""
        return min(
            side.time_ns(sample) * sample.iterations / 1e9
            for side in self.sides
            for sample in side.samples
        )


def repetition_seconds(benchmark: Benchmark) -> float:
    each = (s.real_ns * s.iterations / 1e9 for s in benchmark.samples)
    return min((seconds for seconds in each if math.isfinite(seconds)), default=0.0)


def match_runs(base: Run, new: Run) -> tuple[list[Match], list[Result], list[str]]:
    """The benchmarks to measure, the verdicts that need no measuring, and notes."""
    matches, results, idle = [], [], 0
    for name in {**base.benchmarks, **new.benchmarks}:
        before, after = base.benchmarks.get(name), new.benchmarks.get(name)
        if result := unmatched(name, before, after):
            results.append(result)
        elif not (before and after and before.samples):
            idle += 1
        elif result := _incomparable(Match(before, after), base, new):
            results.append(result)
        else:
            matches.append(Match(before, after))
    notes = _dataset_notes(base, new)
    if idle:
        notes.append(f"Left out {plural(idle, 'benchmark')} that neither side ran.")
    return matches, results, notes


def unmatched(
    name: str, base: Benchmark | None, new: Benchmark | None
) -> Result | None:
    """The verdict on a benchmark that failed, or that only one side ran."""
    base_error = base.error if base else None
    if new and new.error is not None:
        before = base_error is not None
        note = new.error + ("; failed in base too" if before else "")
        return Result(name, Verdict.FAILED, failed_before=before, note=note)
    ran_before, runs_now = bool(base and base.samples), bool(new and new.samples)
    if base_error is not None:
        verdict = Verdict.INCONCLUSIVE if runs_now else Verdict.REMOVED
        return Result(name, verdict, note=f"failed in base: {base_error}")
    if ran_before and not runs_now:
        note = f"now skipped: {new.skipped}" if new and new.skipped else ""
        return Result(name, Verdict.REMOVED, note=note)
    if runs_now and not ran_before:
        note = f"was skipped: {base.skipped}" if base and base.skipped else ""
        return Result(name, Verdict.ADDED, note=note)
    return None


def unmeasurable(match: Match, quantity: str) -> Result:
    note = f"{quantity} is zero or not finite"
    return Result(match.name, Verdict.INCONCLUSIVE, quantity, note=note)


def _incomparable(match: Match, base: Run, new: Run) -> Result | None:
    digests = {digest_of(match.name, run.context) for run in (base, new)}
    if len(digests - {""}) > 1:
        verdict, note = Verdict.INCONCLUSIVE, "the dataset differs"
    elif match.new.over_budget and not match.base.over_budget:
        verdict, note = Verdict.REGRESSED, "now runs out of its work budget"
    elif match.base.over_budget and not match.new.over_budget:
        verdict, note = Verdict.IMPROVED, "now finishes within its work budget"
    else:
        return None
    result = Result(match.name, verdict, "time", note=note)
    if match.base.times_ns and match.new.times_ns:
        result.base = statistics.median(match.base.times_ns)
        result.new = statistics.median(match.new.times_ns)
        result.ratio = ratio_of(result.new, result.base)
    return result


def is_digest(context_key: str) -> bool:
    return context_key.startswith("hops_digest/") or context_key == "dataset_digest"


def _dataset_notes(base: Run, new: Run) -> list[str]:
    changed = [
        key.removeprefix("hops_digest/")
        for key, digest in base.context.items()
        if is_digest(key) and new.context.get(key, digest) != digest
    ]
    return [f"The dataset digests differ: {', '.join(changed)}."] if changed else []


def setting_differences(base: Run, new: Run, machines: bool) -> list[str]:
    """Differences in build, and optionally in machine, that can move a figure."""
    kinds: dict[str, tuple[str, ...]] = {"builds": TOOLCHAIN_KEYS}
    if machines:
        kinds["machines"] = ("host_name", *MACHINE_KEYS, *_clock_speed(base, new))
    notes = []
    for kind, keys in kinds.items():
        differences = [
            _difference(key, base.context[key], new.context[key])
            for key in keys
            if key in base.context
            and new.context.get(key, base.context[key]) != base.context[key]
        ]
        if differences:
            notes.append(f"The {kind} differ: {'; '.join(differences)}.")
    return notes


def _clock_speed(base: Run, new: Run) -> tuple[str, ...]:
    speeds = [run.context.get("mhz_per_cpu") for run in (base, new)]
    known = [speed for speed in speeds if isinstance(speed, (int, float))]
    return ("mhz_per_cpu",) if known and max(known) > min(known) * _CLOCK_DRIFT else ()


def _difference(key: str, base: Any, new: Any) -> str:
    return key if isinstance(base, list) else f"{key} was {base}, is {new}"
