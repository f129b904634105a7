"""A whole comparison: lines the benchmarks up, measures them, explains the losses."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass, replace
from typing import Optional, Sequence, Tuple

from hops_track.benchmark_json import Run
from hops_track.errors import TrackError, did_you_mean
from hops_track.gate import clocks, unpaired
from hops_track.gate.causes import explain
from hops_track.gate.command import Command
from hops_track.gate.counters import (
    compare_bytes,
    compare_counter,
    drop_unlike_counters,
    worst_of_each,
)
from hops_track.gate.inputs import Source
from hops_track.gate.instructions import compare_instructions
from hops_track.gate.lost_names import describe_lost_names
from hops_track.gate.matching import Match, match_runs, setting_differences, unmatched
from hops_track.gate.memory import MANAGER_COUNTERS, compare_memory
from hops_track.gate.metrics import METRICS
from hops_track.gate.paired import compare_paired, forecast
from hops_track.gate.program import Plan, Program
from hops_track.gate.quantities import (
    COUNTERS,
    INSTRUCTIONS,
    MEMORY_COUNTERS,
    RESIDENT_BYTES,
    TIME,
    WORK_COUNTERS,
    Quantity,
    is_rate,
)
from hops_track.gate.selection import Selection, Selector, names_of, pair_names, select
from hops_track.gate.settings import Settings
from hops_track.gate.summary import advice
from hops_track.gate.survey import run_named
from hops_track.gate.verdicts import Comparison, Limits, Result, Verdict
from hops_track.names import align
from hops_track.phrases import format_bytes
from hops_track.text import plural

Programs = Optional[Tuple[Program, Program]]


@dataclass(frozen=True)
class _Job:
    sources: tuple[Source, Source]
    programs: Programs  # The same, unless one is a file.
    matches: Sequence[Match]
    settings: Settings
    notes: list[str]


def compare(base: Source, new: Source, settings: Settings) -> Comparison:
    _check_kinds((base, new), settings)
    wanted = Selection(settings, new)
    listed = names_of(base), names_of(new)
    chosen = wanted.choose_sides(*listed)
    before = _survey(base, listed[0], chosen[0], settings)
    after = select(new, chosen[1], listed=listed[1])
    partners = align(before.benchmarks, after.benchmarks, settings.policy.renames)
    rows = {partners.get(name, name): row for name, row in before.benchmarks.items()}
    runs = replace(before, benchmarks=rows), after
    return _compare((base, new), runs, settings, wanted)


def versus(source: Source, old: str, new: str, settings: Settings) -> Comparison:
    """Pairs the benchmarks whose names differ only in `old` against `new`."""
    _check_kinds((source, source), settings)
    wanted = Selection(settings, source)
    listed = names_of(source)
    pairs = pair_names(listed, old, new).items()
    if not pairs:
        raise TrackError(f"no two benchmarks differ only in '{old}' against '{new}'")
    names = {name for pair in wanted.choose(pairs) for name in pair}
    run = _survey(source, listed, names.__contains__, settings, sides=2)
    rows = run.benchmarks
    partners = pair_names(rows, old, new)
    for pair in partners.items():
        drop_unlike_counters([rows[name] for name in pair], run)
    runs = (
        replace(run, source=old, benchmarks={b: rows[a] for b, a in partners.items()}),
        replace(run, source=new, benchmarks={b: rows[b] for b in partners}),
    )
    return replace(_compare((source, source), runs, settings, wanted), command="versus")


def _survey(
    source: Source,
    listed: Sequence[str],
    wanted: Selector,
    settings: Settings,
    sides: int = 1,
) -> Run:
    """The first run of a comparison, whose length tells how long the rest will take."""
    start = time.monotonic()
    run = select(source, wanted, listed=listed)
    if run.benchmarks and type(source) is Program and settings.metric == TIME:
        seconds = (time.monotonic() - start) / sides
        forecast(math.ceil(len(run.benchmarks) / sides), seconds, settings)
    return run


def _check_kinds(sources: tuple[Source, Source], settings: Settings) -> None:
    metric = METRICS[settings.metric]
    if sum(isinstance(source, Run) for source in sources) not in metric.files:
        raise TrackError(metric.refusal)


def _compare(
    sources: tuple[Source, Source],
    runs: tuple[Run, Run],
    settings: Settings,
    selection: Selection,
) -> Comparison:
    metric, (base, new), programs = METRICS[settings.metric], sources, None
    if isinstance(base, Program) and isinstance(new, Program):
        programs = base, new
    matches, results, notes = match_runs(*runs)
    notes += selection.notes
    if not metric.exact:
        notes += setting_differences(*runs, machines=not programs)
        results += _over_budget(matches)
        matches = [match for match in matches if not match.base.over_budget]
    job = _Job((base, new), programs, matches, settings, notes)
    results += _JUDGES[settings.metric](job)
    describe_lost_names(results, sources, runs)
    for result in results:
        result.at_most = settings.for_benchmark(result.name).limits(TIME).at_most

    results.sort(key=lambda result: result.rank)
    if not isinstance(new, Command):  # It has no timed loop to count instructions in.
        notes += explain(results, matches, programs, settings.explain)
    settings.policy.waive(results, settings.metric)
    notes += advice(results, settings.budget)
    return Comparison(
        runs[0].source,
        runs[1].source,
        settings.metric,
        results,
        notes,
        paired=bool(programs),
        context=runs[1].context,
        has_memory=settings.metric == TIME and any(map(_reports_memory, matches)),
    )


def _over_budget(matches: Sequence[Match]) -> list[Result]:
    note = "both are over budget, so their figures are lower bounds"
    return [
        Result(match.name, Verdict.INCONCLUSIVE, TIME, note=note)
        for match in matches
        if match.base.over_budget
    ]


def _by_threshold(
    matches: Sequence[Match], settings: Settings
) -> list[tuple[Settings, list[Match]]]:
    """The benchmarks that share a threshold, the smallest group first."""
    groups: dict[Settings, list[Match]] = {}
    for match in matches:
        groups.setdefault(settings.for_benchmark(match.name), []).append(match)
    return sorted(groups.items(), key=lambda group: len(group[1]))


def _times(job: _Job) -> list[Result]:
    clock = job.settings.clock
    tests = [(match, Quantity(TIME, clock)) for match in job.matches]
    if job.programs and not clock:
        tests += ((m, clocks.CPU) for m in job.matches if clocks.sums_cpu_of_threads(m))
    if isinstance(job.sources[1], Command):
        tests += ((match, Quantity(RESIDENT_BYTES)) for match in job.matches)
    found = _noisy(job, tests)
    peaks = [result for result in found if result.quantity == RESIDENT_BYTES]
    job.notes.extend(
        f"Peak memory: {format_bytes(peak.base)} to {format_bytes(peak.new)}."
        for peak in peaks
        if peak.samples
    )
    results = {r.name: r for r in worst_of_each([r for r in found if r not in peaks])}
    for memory in worst_of_each(_memory(job) + peaks):
        timed = results[memory.name]
        if timed.verdict is Verdict.REGRESSED and memory.verdict is Verdict.REGRESSED:
            timed.note = "; ".join(filter(None, (timed.note, "memory grew too")))
        elif memory.blocks(strict=True) and memory.rank < timed.rank:
            results[memory.name] = memory
    return list(results.values())


def _reports_memory(match: Match) -> bool:
    counters = *MANAGER_COUNTERS, *MEMORY_COUNTERS, RESIDENT_BYTES
    return any(counter in match.base.counters for counter in counters)


def _memory(job: _Job) -> list[Result]:
    def limits_of(name: str) -> Limits:
        return job.settings.for_benchmark(name).memory_limits

    def grown(match: Match) -> list[Result]:
        found = (
            compare_bytes(match, c, limits_of(match.name)) for c in MEMORY_COUNTERS
        )
        return [result for result in found if result and result.blocks(strict=True)]

    results = compare_memory(job.sources, job.matches, MANAGER_COUNTERS, limits_of)
    results += _repeat(job.sources, list(filter(grown, job.matches)))
    return results + [result for match in job.matches for result in grown(match)]


def _instructions(job: _Job) -> list[Result]:
    assert job.programs
    deadline = time.monotonic() + job.settings.budget
    return [
        result
        for own, group in _by_threshold(job.matches, job.settings)
        for result in compare_instructions(
            job.programs, group, own.limits(INSTRUCTIONS), deadline - time.monotonic()
        )
    ]


def _noisy(job: _Job, tests: Sequence[tuple[Match, Quantity]]) -> list[Result]:
    """Times or rates: in pairs where there are programs to run."""
    if not tests:
        return []
    settings = job.settings
    suite_size = len(tests) * settings.shard[1]  # All shards share the risk.
    if job.programs:
        return compare_paired(job.programs, tests, settings, suite_size)
    job.notes.insert(0, unpaired.WARNING)
    return [
        unpaired.compare_unpaired(
            m, quantity, settings.for_benchmark(m.name), suite_size
        )
        for m, quantity in tests
    ]


def _counters(job: _Job) -> list[Result]:
    matches, settings = job.matches, job.settings
    named = (*settings.counters, *settings.rates)
    _check_names(named, matches)
    names = named or WORK_COUNTERS
    rates = [name for name in names if name in settings.rates or is_rate(name)]
    if rates and sum(isinstance(source, Run) for source in job.sources) == 1:
        raise TrackError(f"'{rates[0]}' is a rate: give two files or two programs")
    managed = [name for name in names if name in MANAGER_COUNTERS]
    exact = [name for name in names if name not in (*rates, *managed)]

    def limits_of(name: str) -> Limits:
        return settings.for_benchmark(name).limits(COUNTERS)

    def judge(match: Match) -> list[Result]:
        limits = limits_of(match.name)
        found = [compare_counter(match, counter, limits) for counter in exact]
        if not named:
            found += (compare_bytes(match, size, limits) for size in MEMORY_COUNTERS)
        return [result for result in found if result]

    moved = [m for m in matches if any(r.ratio != 1 for r in judge(m))]
    results = compare_memory(job.sources, matches, managed, limits_of)
    results += _repeat(job.sources, moved)
    results += (result for match in matches for result in judge(match))
    tests = [(m, Quantity(r)) for r in rates for m in matches if r in m.base.counters]
    results += _noisy(job, tests)
    results = worst_of_each(results)
    if without := len(matches) - len(results):
        count = plural(without, "benchmark")
        job.notes.append(f"Left out {count} without these counters.")
    return results


_JUDGES = {TIME: _times, INSTRUCTIONS: _instructions, COUNTERS: _counters}


def _check_names(named: Sequence[str], matches: Sequence[Match]) -> None:
    known = sorted({name for match in matches for name in match.base.counters})
    listing = f"the base has {', '.join(known) or 'no counters'}"
    for name in named if matches else ():
        if name not in known:
            hint = did_you_mean(name, known)
            raise TrackError(f"no counter '{name}' ({listing}){hint}")
    if matches and not named and set(known).isdisjoint(WORK_COUNTERS):
        raise TrackError(
            f"nothing to compare: name a counter with --counter ({listing})"
        )


def _repeat(sources: tuple[Source, Source], moved: Sequence[Match]) -> list[Result]:
    """Runs again what differed, to tell a changed counter from one that is not exact.

    Adds the new rows to the matches, and returns the verdicts on any that now fail.
    """
    failures = []
    for side, source in enumerate(sources):
        if isinstance(source, Run):
            continue
        names = [match.sides[side].run_name for match in moved]
        again = run_named(source, names, Plan(repetitions=4)).benchmarks
        for match in moved:
            rows = list(match.sides)
            if repeated := again.get(rows[side].name):
                rows[side].repetitions += repeated.repetitions
                rows[side] = repeated
            failures.append(unmatched(match.name, *rows))
    return [failure for failure in failures if failure]
