"""Shows the times of the names that went and came, since one may be the other."""

from __future__ import annotations

import statistics
from typing import Sequence

from hops_track.benchmark_json import Run
from hops_track.gate.inputs import Source
from hops_track.gate.program import Plan, Program
from hops_track.gate.quantities import TIME
from hops_track.gate.survey import run_named
from hops_track.gate.verdicts import Result, Verdict
from hops_track.names import likeliest_successors

_ROUGH_TIMING = Plan(min_time=0.005, repetitions=3)


def describe_lost_names(
    results: Sequence[Result], sources: tuple[Source, Source], runs: tuple[Run, Run]
) -> None:
    gone = [r for r in results if r.verdict is Verdict.REMOVED and not r.note]
    come = {r.name: r for r in results if r.verdict is Verdict.ADDED and not r.note}
    if not gone or not come:
        return
    before = _times(sources[0], runs[0], [result.name for result in gone])
    after = _times(sources[1], runs[1], list(come))
    for name, time in after.items():
        come[name].quantity, come[name].new = TIME, time
    successors = likeliest_successors((result.name for result in gone), after)
    for result in gone:
        if result.name in before:
            result.quantity, result.base = TIME, before[result.name]
        if result.name in successors:
            result.successor = successors[result.name]
            result.new = after[result.successor]
            result.note = f"perhaps now {result.successor}, whose time is shown"


def _times(source: Source, run: Run, names: Sequence[str]) -> dict[str, float]:
    rows = run.benchmarks
    if isinstance(source, Program):  # The survey ran one cold iteration.
        run_names = [rows[name].run_name for name in names]
        rows = run_named(source, run_names, _ROUGH_TIMING).benchmarks
    return {
        name: statistics.median(rows[name].times_ns)
        for name in names
        if name in rows and rows[name].times_ns
    }
