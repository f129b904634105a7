"""Runs benchmarks so that a crash or hang costs only the benchmark that had it."""

from __future__ import annotations

from typing import Any, Iterator, Sequence

from hops_track.benchmark_json import Benchmark, Run
from hops_track.gate.program import Plan, Program, RunFailure, exact_filter

# Keeps a filter well within what the kernel and std::regex accept.
_NAMES_PER_PROCESS = 128


def survey(program: Program, listed: Sequence[str], plan: Plan) -> Run:
    """Every benchmark that it lists. One that crashes or hangs carries an error."""
    try:
        return program.run(".", plan)
    except RunFailure as failure:
        return _isolate(program, listed, plan, failure)


def run_named(program: Program, run_names: Sequence[str], plan: Plan) -> Run:
    """Like survey, for exact names."""
    runs = []
    for names in _batches(list(dict.fromkeys(run_names))):
        try:
            runs.append(program.run(exact_filter(names), plan))
        except RunFailure as failure:
            runs.append(_isolate(program, names, plan, failure))
    return _join(program, runs)


def _batches(names: Sequence[str]) -> Iterator[Sequence[str]]:
    for start in range(0, len(names), _NAMES_PER_PROCESS):
        yield names[start : start + _NAMES_PER_PROCESS]


def _isolate(
    program: Program, names: Sequence[str], plan: Plan, failure: RunFailure
) -> Run:
    if len(names) <= 1:
        return _failed(program, names, failure)
    # Rows are flushed as they finish, so the first one missing was running.
    unfinished = [i for i, name in enumerate(names) if name not in failure.finished]
    at = unfinished[0] if unfinished else len(names) // 2
    suspect = names[at : at + 1]
    runs = [
        run_named(program, names[:at], plan),
        _failed(program, suspect, failure)
        if failure.hung and unfinished
        else run_named(program, suspect, plan),
        run_named(program, names[at + 1 :], plan),
    ]
    if all(b.error is None for run in runs for b in run.benchmarks.values()):
        # A crash that does not repeat is still a crash.
        runs.append(_failed(program, suspect, failure, " (but not when run alone)"))
    return _join(program, runs)


def _failed(
    program: Program, names: Sequence[str], failure: RunFailure, remark: str = ""
) -> Run:
    error = f"{failure}{remark}"
    rows = {n: Benchmark(n, n, error=error, hung=failure.hung) for n in names}
    return Run(program.label, {}, [], rows)


def _join(program: Program, runs: Sequence[Run]) -> Run:
    context: dict[str, Any] = {}
    benchmarks: dict[str, Benchmark] = {}
    for run in runs:
        context.update(run.context)
        benchmarks.update(run.benchmarks)
    rows = [row for run in runs for row in run.rows]
    return Run(program.label, context, rows, benchmarks)
