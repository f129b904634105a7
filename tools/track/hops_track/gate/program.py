"""Drives a Google Benchmark executable, with flags that 1.5 to 1.9 all accept."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterable, Sequence

from hops_track.benchmark_json import Run, parse_run
from hops_track.errors import TrackError
from hops_track.files import scratch_directory
from hops_track.process import Exit, run_process

DEFAULT_TIMEOUT = 60.0

# Only these: escaping anything else is an error in a POSIX extended expression.
_REGEX_SYNTAX = re.compile(r"[.\[\\()*+?{|^$]")
_RUN_NAME = re.compile(r'"run_name": "(.*)",')
# From 1.8, once for every benchmark and without a line end.
_SUFFIX_WARNING = re.compile(r"^.*should have a suffix.*30-seconds\.", re.MULTILINE)
# The library reads its flags' defaults from these. Others are the program's own.
_LIBRARY_VARIABLES = frozenset(
    f"BENCHMARK_{flag.upper()}"
    for flag in """
        color context counters_tabular display_aggregates_only dry_run
        enable_random_interleaving filter format list_tests min_time min_warmup_time
        out out_format perf_counters repetitions report_aggregates_only time_unit
    """.split()
)


class RunFailure(TrackError):
    """The process crashed, hung, or did not write a whole result."""

    def __init__(self, reason: str, hung: bool, finished: Iterable[str] = ()) -> None:
        super().__init__(reason)
        self.hung = hung
        self.finished = set(finished)


def exact_filter(names: Iterable[str]) -> str:
    return "^(" + "|".join(_REGEX_SYNTAX.sub(r"\\\g<0>", name) for name in names) + ")$"


@dataclass(frozen=True)
class Plan:
    """How one process measures. By default, a single iteration of each benchmark."""

    min_time: float = 0.0
    repetitions: int = 1
    layout: int = 0  # Taken modulo the number of link orders.
    wrapper: tuple[str, ...] = ()


@dataclass(frozen=True)
class Program:
    label: str
    layouts: tuple[Path, ...]  # The same code in one or more link orders.
    args: tuple[str, ...] = ()
    cwd: Path | None = None
    timeout: float = DEFAULT_TIMEOUT  # For one benchmark.
    # Links it in further orders, if that can be done, and gives all of them.
    more_layouts: Callable[[], tuple[Path, ...]] | None = None

    def run(self, pattern: str, plan: Plan) -> Run:
        """One process. Raises RunFailure, or gives every row that it was asked for."""
        with scratch_directory() as scratch:
            out = scratch / "run.json"
            out.touch()
            flags = [
                f"--benchmark_filter={pattern}",
                # Without a unit: 1.8 and later only warn, and 1.7 refuses one.
                f"--benchmark_min_time={plan.min_time:.9f}",
                f"--benchmark_repetitions={plan.repetitions}",
                "--benchmark_format=json",  # Keeps the banner off standard error.
                "--benchmark_out_format=json",
                f"--benchmark_out={out}",
            ]
            ended = self._start(flags, plan, watched=out)
            text = os.fsdecode(out.read_bytes())
            if not text and ended.status == 0:
                return Run(self.label, {}, [], {})  # The filter matched nothing.
            try:
                run = parse_run(text, "its output")
            except TrackError as error:
                cause = str(ended if ended.status else error)
            else:
                errors = any(b.error is not None for b in run.benchmarks.values())
                if ended.status == 0 or (ended.status > 0 and errors):
                    for benchmark in run.benchmarks.values():
                        benchmark.usage = ended.usage
                    return Run(self.label, run.context, run.rows, run.benchmarks)
                cause = str(ended)
            finished = (re.sub(r"\\(.)", r"\1", n) for n in _RUN_NAME.findall(text))
            raise RunFailure(with_last_words(cause, ended), ended.hung, finished)

    def list_names(self) -> list[str]:
        """The benchmarks, without what the program prints besides."""
        first, second = self._listing("."), set(self._listing("."))
        chatter = set(self._listing("^$"))
        return [n for n in dict.fromkeys(first) if n in second and n not in chatter]

    def _listing(self, pattern: str) -> list[str]:
        with scratch_directory() as scratch:
            out = scratch / "names"
            flags = [f"--benchmark_filter={pattern}", "--benchmark_list_tests=true"]
            flags.append("--benchmark_format=console")
            ended = self._start(flags, Plan(), scratch / "never", stdout=out)
            reason = with_last_words(str(ended), ended)
            # hops, unlike the library, ends with status 2 when nothing matches.
            if ended.status and not (ended.status == 2 and "match" in reason):
                raise TrackError(f"{self.label}: cannot list benchmarks: {reason}")
            return os.fsdecode(out.read_bytes()).splitlines()

    def _start(
        self,
        flags: Sequence[str],
        plan: Plan,
        watched: Path,
        stdout: Path = Path(os.devnull),
    ) -> Exit:
        path = self.layouts[plan.layout % len(self.layouts)]
        env = {k: v for k, v in os.environ.items() if k not in _LIBRARY_VARIABLES}
        # hops' own default tier has only races, which the gate leaves out.
        env.setdefault("HOPS_TIER", "standard")
        with open(stdout, "wb") as file:
            return run_process(
                [*plan.wrapper, str(path), *self.args, *flags],
                cwd=self.cwd,
                env=env,
                stdout=file,
                watch=(watched, self.timeout),
            )


def with_last_words(cause: str, ended: Exit) -> str:
    lines = _SUFFIX_WARNING.sub("", ended.output).strip().splitlines()
    return f"{cause}: {lines[-1].strip()[:300]}" if lines else cause
