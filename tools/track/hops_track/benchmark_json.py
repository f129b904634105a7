"""The one reader of Google Benchmark's JSON, versions 1.5 to 1.9.

`read_run` gives the file's own context and rows, and the same rows grouped into
benchmarks with times in nanoseconds.
"""

from __future__ import annotations

import math
import re
import statistics
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Dict

from hops_track.errors import TrackError
from hops_track.files import display_name, read_text
from hops_track.json_text import REPEATED_KEY, parse_report
from hops_track.usage import Usage

Row = Dict[str, Any]

_NANOSECONDS = {"ns": 1.0, "us": 1e3, "ms": 1e6, "s": 1e9}
_HOPS_FORMAT = "1"
# The library gives a MemoryManager a run of its own, of at most this many iterations.
MEMORY_ITERATIONS = 16
# Every other number in a row is a counter.
_ROW_FIELDS = frozenset(
    "family_index per_family_instance_index repetitions repetition_index threads"
    " iterations real_time cpu_time".split()
)


@dataclass(frozen=True)
class Sample:
    """One repetition or one aggregate. A time that is missing is NaN."""

    real_ns: float
    cpu_ns: float
    iterations: int
    counters: dict[str, float]


@dataclass
class Benchmark:
    """All rows of one benchmark."""

    name: str  # Unique in its run: the second of two equal names ends in ' #2'.
    run_name: str  # As the binary knows it.
    repetitions: list[Sample] = field(default_factory=list)
    aggregates: dict[str, Sample] = field(default_factory=dict)  # 'mean', 'stddev'...
    repetition_count: int = 0  # Known even where only aggregates were written.
    threads: int = 1
    error: str | None = None
    skipped: str | None = None
    usage: Usage | None = None  # Of the process that ran it, if the tracker started it.
    hung: bool = False

    @property
    def samples(self) -> list[Sample]:
        """The repetitions, else the median or mean. Empty after an error or skip."""
        if self.error is not None:
            return []
        centre = self.aggregates.get("median") or self.aggregates.get("mean")
        return self.repetitions or ([centre] if centre and not self.skipped else [])

    @property
    def uses_real_time(self) -> bool:
        """Whether the author asked for wall or manual time rather than CPU time."""
        return self.has_suffix("real_time") or self.is_timed_by_hand

    @property
    def is_timed_by_hand(self) -> bool:
        return self.has_suffix("manual_time")

    @property
    def has_own_length(self) -> bool:
        """Whether the author fixed a repetition's length, which no flag overrules."""
        return bool(self.option("iterations") or self.option("min_time"))

    def has_suffix(self, suffix: str) -> bool:
        return suffix in self.run_name.split("/")[1:]

    def memory_iterations(self, sample: Sample) -> int:
        """How many iterations a MemoryManager saw. 0 if only aggregates tell of it."""
        iterations = sample.iterations // self.threads if self.repetitions else 0
        return min(iterations, MEMORY_ITERATIONS)

    def option(self, key: str) -> str | None:
        """What the library put in the name for 'threads', 'iterations' and the like."""
        parts = (part.partition(":") for part in reversed(self.run_name.split("/")))
        return next((value for name, _, value in parts if name == key and value), None)

    def time_ns(self, sample: Sample) -> float:
        return sample.real_ns if self.uses_real_time else sample.cpu_ns

    @property
    def times_ns(self) -> list[float]:
        """The finite, positive times per iteration, on the benchmark's own clock."""
        times = (self.time_ns(sample) for sample in self.samples)
        return [time for time in times if 0 < time < math.inf]

    @property
    def counters(self) -> dict[str, float]:
        """Each counter's median over its finite values."""
        values: dict[str, list[float]] = {}
        for sample in self.samples:
            for name, value in sample.counters.items():
                if math.isfinite(value):
                    values.setdefault(name, []).append(value)
        return {name: statistics.median(each) for name, each in values.items()}

    @property
    def over_budget(self) -> bool:
        """Whether it was stopped early, so that its figures are lower bounds."""
        return any(sample.counters.get("over_budget") for sample in self.samples)


@dataclass(frozen=True)
class Run:
    source: str  # For messages.
    context: dict[str, Any]
    rows: list[Row]  # As written, complexity rows included.
    benchmarks: dict[str, Benchmark]  # By unique name, in the file's order.


def read_run(path: str | Path) -> Run:
    """Reads a file, or standard input for '-'. Raises TrackError on bad input."""
    return parse_run(read_text(path), display_name(path))


def parse_run(text: str, source: str) -> Run:
    document = parse_report(text, source)
    rows = document.get("benchmarks") if isinstance(document, dict) else None
    if not isinstance(rows, list):
        raise TrackError(f"{source}: not Google Benchmark JSON: no 'benchmarks' list")
    context = document.get("context") or {}
    if not isinstance(context, dict):
        raise TrackError(f"{source}: 'context' is not an object")
    if str(context.get("hops_format", _HOPS_FORMAT)) != _HOPS_FORMAT:
        raise TrackError(
            f"{source}: hops_format {context['hops_format']} needs a newer hops-track"
        )
    if context.get("dry_run") in ("true", True):
        raise TrackError(f"{source}: a dry run (--benchmark_dry_run) measures nothing")
    for number, row in enumerate(rows, 1):
        if problem := _problem(row):
            raise TrackError(f"{source}: row {number} of 'benchmarks' {problem}")
    timed = any("real_time" in row or "cpu_time" in row for row in rows)
    if rows and not timed and "context" not in document:
        raise TrackError(
            f"{source}: not Google Benchmark JSON: no row has a real_time or cpu_time"
        )
    _mark_old_aggregates(rows)
    benchmarks = _group(rows)
    if sums_threads(context):
        for benchmark in benchmarks.values():
            _divide_by_threads(benchmark)
    return Run(source, context, rows, benchmarks)


def sums_threads(context: dict[str, Any]) -> bool:
    """From 1.9.0 on, the library no longer divides real time by the threads."""
    version = re.match(r"v?(\d+)\.(\d+)", str(context.get("library_version")))
    return version is not None and (int(version[1]), int(version[2])) >= (1, 9)


def _divide_by_threads(benchmark: Benchmark) -> None:
    """Gives a threaded time its older meaning, so that it has one in all versions."""
    threads = benchmark.threads
    cpu_threads = threads if benchmark.has_suffix("process_time") else 1

    def divided(each: Sample) -> Sample:
        real, cpu = each.real_ns / threads, each.cpu_ns / cpu_threads
        return replace(each, real_ns=real, cpu_ns=cpu)

    if threads > 1:
        benchmark.repetitions = [divided(each) for each in benchmark.repetitions]
        benchmark.aggregates = {k: divided(v) for k, v in benchmark.aggregates.items()}


def _mark_old_aggregates(rows: list[Row]) -> None:
    """Before 1.5, only the end of its name tells an aggregate from a repetition."""
    names = {row["name"] for row in rows}
    for row in rows:
        if "aggregate_name" in row or row.get("run_type") == "iteration":
            continue
        stem, _, statistic = row["name"].rpartition("_")
        has_both = {f"{stem}_mean", f"{stem}_stddev"} <= names
        if has_both and statistic in ("mean", "median", "stddev"):
            # Its 'iterations' are those of one repetition, not their number.
            row.update(run_name=stem, aggregate_name=statistic, iterations=0)
        elif statistic == "RMS" and "rms" in row:
            row.update(aggregate_name=statistic)


def _group(rows: list[Row]) -> dict[str, Benchmark]:
    groups: dict[str, list[list[Row]]] = {}
    for row in rows:
        is_fit = isinstance(row.get("big_o"), str)
        if is_fit or row.get("aggregate_name") in ("BigO", "RMS"):
            continue  # A fit over a family, not a measurement.
        namesakes = groups.setdefault(_run_name(row), [])
        if not namesakes or _starts_another(row, namesakes[-1]):
            namesakes.append([])
        namesakes[-1].append(row)

    named: dict[str, list[Row]] = {}
    for run_name, namesakes in groups.items():
        # Random interleaving reports namesakes in any order.
        namesakes.sort(key=lambda group: _registration(group[0]))
        ordinal = 1
        for group in namesakes:
            name = run_name
            while name in named or (ordinal > 1 and name in groups):
                ordinal += 1
                name = f"{run_name} #{ordinal}"
            named[name] = group
    position = {id(row): index for index, row in enumerate(rows)}
    in_order = sorted(named, key=lambda name: position[id(named[name][0])])
    return {name: _benchmark(name, named[name]) for name in in_order}


def _run_name(row: Row) -> str:
    return str(row.get("run_name", row["name"]))


def _is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def _problem(row: Any) -> str | None:
    if not isinstance(row, dict) or "name" not in row:
        return "has no name"
    for key in ("name", "run_name", "aggregate_name", "time_unit"):
        if not isinstance(row.get(key, ""), str):
            return f"has a '{key}' that is not text"
    if row.get("time_unit", "ns") not in _NANOSECONDS:
        return f"has the unknown time unit '{row['time_unit']}'"
    for key in _ROW_FIELDS:
        if row.get(key) is not None and not _is_number(row[key]):
            return f"has a '{key}' that is not a number"
    return None


def _float(value: float | None) -> float:
    try:
        return math.nan if value is None else float(value)
    except OverflowError:
        return math.inf


def _count(row: Row, key: str) -> int:
    value = _float(row.get(key))
    return int(value) if math.isfinite(value) else 0


def _registration(row: Row) -> tuple[int, int]:
    return _count(row, "family_index"), _count(row, "per_family_instance_index")


def _starts_another(row: Row, group: list[Row]) -> bool:
    """Whether a row belongs to a second benchmark of the same name."""
    last = group[-1]
    if _registration(row) != _registration(last):
        return True
    # Early 1.5 releases write no family index, and only the order tells.
    if "aggregate_name" in row:
        return any(row["aggregate_name"] == r.get("aggregate_name") for r in group)
    if "aggregate_name" in last:
        return True
    if "repetition_index" not in row:
        return False
    return _count(row, "repetition_index") <= _count(last, "repetition_index")


def _benchmark(name: str, rows: list[Row]) -> Benchmark:
    benchmark = Benchmark(name, _run_name(rows[0]))
    benchmark.threads = max(_count(rows[0], "threads"), 1)
    for row in rows:
        # A number under one of these keys is a counter of that name.
        if row.get("error_occurred") is True:
            benchmark.error = str(row.get("error_message") or "error")
        elif row.get("skipped") is True:
            benchmark.skipped = str(row.get("skip_message") or "skipped")
        elif "aggregate_name" not in row:
            benchmark.repetitions.append(_sample(row))
        elif row.get("aggregate_unit", "time") == "time":
            benchmark.aggregates[row["aggregate_name"]] = _sample(row)
            # An aggregate's 'iterations' is the number of repetitions behind it.
            benchmark.repetition_count = _count(row, "iterations")
    if benchmark.repetitions:
        benchmark.repetition_count = len(benchmark.repetitions)
    return benchmark


def _sample(row: Row) -> Sample:
    scale = _NANOSECONDS[row.get("time_unit", "ns")]
    return Sample(
        real_ns=_float(row.get("real_time")) * scale,
        cpu_ns=_float(row.get("cpu_time")) * scale,
        iterations=_count(row, "iterations"),
        counters={
            key.removesuffix(REPEATED_KEY): _float(value)
            for key, value in row.items()
            if key not in _ROW_FIELDS and _is_number(value)
        },
    )
