"""The recorded runs on disk: RESULTS/runs/TESTBED/COMMIT-DIGEST.json."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import Any

from hops_track.benchmark_json import Benchmark, Run, sums_threads
from hops_track.history.commits import Commit
from hops_track.history.documents import Kind, decode_commit, typed
from hops_track.history.table import REAL_TIME, Table
from hops_track.measurement import measure
from hops_track.testbed import Testbed, binary_of, testbed_of

_KIND = Kind("runs", "hops_track_run", 1, "run")
# Marks a run of Google Benchmark 1.9 or later whose times were divided by their
# threads. Runs that lack the mark were stored as the library printed them.
_PER_THREAD = "per_thread"


@dataclass(frozen=True)
class StoredRun:
    commit: Commit
    dirty: bool
    context: dict[str, Any]
    measured: Table
    unmeasured: dict[str, str]  # Why each has no time.

    @cached_property
    def testbed(self) -> Testbed:
        return testbed_of(self.context)

    @cached_property
    def binary(self) -> str:
        return binary_of(self.context)


def to_stored(run: Run, commit: Commit, dirty: bool) -> StoredRun:
    # Host names and paths say nothing about speed, and may be private.
    context = {key: value for key, value in run.context.items() if key != "host_name"}
    if "executable" in context:
        context["executable"] = binary_of(context)
    measured, unmeasured = measure(run)
    for name, measurement in measured.items():
        if real_times := _real_times(run.benchmarks[name]):
            measurement.counters[REAL_TIME] = median(real_times)
    return StoredRun(commit, dirty, context, Table.of(measured), unmeasured)


def _real_times(benchmark: Benchmark) -> list[float]:
    """Empty if the benchmark's time is its real or manual time already."""
    samples = [] if benchmark.uses_real_time else benchmark.samples
    return [sample.real_ns for sample in samples if 0 < sample.real_ns < math.inf]


def save(results: Path, run: StoredRun) -> tuple[Path, bool]:
    """Returns the run's file, and whether it was there already."""
    head = {
        "commit": asdict(run.commit),
        "dirty": run.dirty,
        "context": run.context,
        "unmeasured": run.unmeasured,
        "counters": run.measured.counters,
        **({_PER_THREAD: True} if sums_threads(run.context) else {}),
    }
    return _KIND.save(results, run.testbed.id, run.commit, head, run.measured.rows)


def load(results: Path) -> tuple[list[StoredRun], list[str]]:
    """Every run that opens, and a message for each file that does not."""
    return _KIND.load(results, _decode)


def _decode(document: dict[str, Any]) -> StoredRun:
    counters = tuple(typed(name, str) for name in typed(document["counters"], list))
    rows = typed(document["benchmarks"], dict)
    reasons = typed(document["unmeasured"], dict)
    context, table = typed(document["context"], dict), Table(counters, rows)
    if sums_threads(context) and not document.get(_PER_THREAD):
        _divide_by_threads(table)
    return StoredRun(
        decode_commit(document["commit"]),
        typed(document["dirty"], bool),
        context,
        table,
        {name: typed(reason, str) for name, reason in reasons.items()},
    )


def _divide_by_threads(table: Table) -> None:
    """Gives stored times the meaning that benchmark_json gives to fresh ones."""
    for name, row in table.rows.items():
        if "/threads:" in name:
            benchmark = benchmark_named(name)
            threads = benchmark.option("threads") or ""
            summed = benchmark.uses_real_time or benchmark.has_suffix("process_time")
            if summed and threads.isdecimal() and int(threads) > 1:
                row[:3] = (time / int(threads) for time in row[:3])


def benchmark_named(name: str) -> Benchmark:
    """A benchmark without samples, from which to read a stored name's suffixes."""
    return Benchmark(name, name.partition(" #")[0])
