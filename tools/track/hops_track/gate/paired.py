"""Times two programs in turns, so that whatever disturbs one disturbs the other.

A pair is one short process of each program, in random order, running the same few
benchmarks. Each benchmark leaves as soon as its verdict is clear.
"""

from __future__ import annotations

import random
import statistics
import time
from contextlib import nullcontext
from dataclasses import replace
from typing import Sequence

from hops_track.benchmark_json import Benchmark, Run
from hops_track.errors import note
from hops_track.gate.link_orders import CannotRelink
from hops_track.gate.long_runs import OVERSHOOT, long_seconds
from hops_track.gate.matching import Match
from hops_track.process import on_one_core
from hops_track.gate.program import Plan, Program
from hops_track.gate.progress import Progress
from hops_track.gate.quantities import Quantity
from hops_track.gate.sampler import Sampler
from hops_track.gate.schedule import Pace, Task, schedule
from hops_track.gate.settings import Settings
from hops_track.gate.survey import run_named
from hops_track.gate.verdicts import Result
from hops_track.text import format_duration, plural

_TYPICAL_PAIRS = 14  # Seven bound a quiet benchmark, and a noisy one takes many more.
_WORTH_SAYING_SECONDS = 10
_MOST_REPETITIONS = 12
_PROBES, _PROBED_SECONDS = 6, 0.002


def forecast(count: int, survey_seconds: float, settings: Settings) -> None:
    """Says how long `count` benchmarks will take, from one run of one side."""
    side = survey_seconds + count * settings.min_time * OVERSHOOT * 4
    long_side = survey_seconds + count * long_seconds(count, settings) * OVERSHOOT
    seconds = 2 * (side * _TYPICAL_PAIRS + long_side)
    if seconds < _WORTH_SAYING_SECONDS:
        return
    text = (
        f"bounding {plural(count, 'benchmark')} takes about {format_duration(seconds)}"
    )
    if seconds > settings.budget:
        note(f"{text}, so --budget {settings.budget:g} will leave some undecided")
    else:
        note(f"{text}, or longer on a noisy machine (see --shard and --budget)")


def compare_paired(
    programs: tuple[Program, Program],
    tests: Sequence[tuple[Match, Quantity]],
    settings: Settings,
    suite_size: int,
) -> list[Result]:
    length = long_seconds(len(tests), settings)
    samplers = [
        Sampler(match, quantity, settings.for_benchmark(match.name), suite_size, length)
        for match, quantity in tests
    ]
    start_up = _start_up_seconds(programs[0], samplers)
    pace = Pace.for_start_up(start_up)
    deadline = time.monotonic() + settings.budget

    def measure(sides: tuple[Program, Program], some: Sequence[Sampler]) -> None:
        budget = deadline - time.monotonic()
        with Progress() as progress:
            for task, group in schedule(some, budget, pace, time.monotonic):
                if progress.is_due:
                    progress.show(_status(samplers))
                if task is Task.LONG_RUNS:
                    _run_long(sides, group)
                else:
                    _sample(sides, group, start_up)

    measure(programs, samplers)
    stuck = [
        s for s in samplers if s.blocks and not s.is_bounded and s.test.layouts_disagree
    ]
    if stuck and time.monotonic() < deadline and (more := _in_more_orders(programs)):
        for sampler in stuck:
            sampler.test.settled = False
        measure(more, stuck)
    return [sampler.result() for sampler in samplers]


def _in_more_orders(
    programs: tuple[Program, Program]
) -> tuple[Program, Program] | None:
    base, new = programs
    if not (base.more_layouts and new.more_layouts):
        return None
    try:
        return replace(base, layouts=base.more_layouts()), replace(
            new, layouts=new.more_layouts()
        )
    except CannotRelink as error:
        note(f"there are no further link orders: {error}")
        return None


def _start_up_seconds(program: Program, samplers: Sequence[Sampler]) -> float:
    """The CPU time of a process that does next to nothing but start and set up."""
    quick = [s.match.base for s in samplers if s.match.seconds < _PROBED_SECONDS]
    if len(quick) <= _PROBES:
        return 0.0
    probes = [
        _row(run_named(program, [row.run_name], Plan()), row).usage
        for row in quick[:: len(quick) // _PROBES]
    ]
    return statistics.fmean(usage.running if usage else 0 for usage in probes)


def _status(samplers: Sequence[Sampler]) -> str:
    wanted = [seconds for sampler in samplers if (seconds := sampler.seconds_wanted)]
    if not wanted:
        return f"timing: all bounded, {sum(s.is_open for s in samplers)} being narrowed"
    done = f"{len(samplers) - len(wanted)} of {len(samplers)} bounded"
    return f"timing: {done}, about {format_duration(sum(wanted))} to go"


def _sample(
    programs: tuple[Program, Program], group: list[Sampler], start_up: float
) -> None:
    # The link orders take turns, so that the luck of one does not decide.
    layout = min(
        range(max(len(program.layouts) for program in programs)),
        key=lambda each: sum(sampler.test.pairs_in(each) for sampler in group),
    )
    timed = sum(sampler.seconds for sampler in group)
    # Where starting costs more than timing, further repetitions are nearly free.
    free = min(int(start_up / timed), _MOST_REPETITIONS)
    plan = Plan(group[0].min_time, max(free, *(s.repetitions for s in group)), layout)
    start = time.monotonic()
    pairs = _take_pair(programs, group, plan)
    seconds = (time.monotonic() - start) / timed
    for sampler, pair in zip(group, pairs):
        sampler.add(pair, layout, seconds * sampler.seconds)


def _run_long(programs: tuple[Program, Program], group: list[Sampler]) -> None:
    # Untimed work between iterations can make it far longer than planned.
    timeout = max(sampler.long_timeout for sampler in group)
    base, new = (replace(program, timeout=timeout) for program in programs)
    plan = Plan(group[0].long_runs.seconds, 1, random.randrange(len(base.layouts)))
    start = time.monotonic()
    pairs = _take_pair((base, new), group, plan)
    for sampler, pair in zip(group, pairs):
        sampler.add_long_run(pair, (time.monotonic() - start) / len(group))


def _take_pair(
    programs: tuple[Program, Program], group: Sequence[Sampler], plan: Plan
) -> list[Match]:
    matches, runs = [sampler.match for sampler in group], {}
    with on_one_core() if group[0].is_serial else nullcontext():
        for side in random.sample((0, 1), 2):
            names = [match.sides[side].run_name for match in matches]
            runs[side] = run_named(programs[side], names, plan)
    return [Match(_row(runs[0], m.base), _row(runs[1], m.new)) for m in matches]


def _row(run: Run, like: Benchmark) -> Benchmark:
    lost = Benchmark(like.name, like.run_name, error="gave no result")
    return run.benchmarks.get(like.name, lost)
