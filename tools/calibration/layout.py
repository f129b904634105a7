#!/usr/bin/python3
"""Measures how far code layout alone moves hops' benchmarks.

Builds one revision in many link orders and times them all in turns. Then it has
the gate compare link orders with each other, where every change is a false alarm.
"""

from __future__ import annotations

import argparse
import math
import random
import statistics
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "track"))

from hops_track.commands import gate_options  # noqa: E402
from hops_track.gate.compare import compare  # noqa: E402
from hops_track.process import on_one_core  # noqa: E402
from hops_track.gate.program import Plan, Program  # noqa: E402
from hops_track.gate.revisions import DEFAULT_LAYOUTS, build_revision  # noqa: E402
from hops_track.gate.selection import select, selector  # noqa: E402
from hops_track.gate.settings import Settings  # noqa: E402
from hops_track.gate.survey import run_named  # noqa: E402
from hops_track.gate.verdicts import Verdict  # noqa: E402
from hops_track.git import resolve_commit  # noqa: E402
from hops_track.signals import raise_on_signals  # noqa: E402

NAMES_PER_PROCESS = 4
REPETITIONS = 8


def time_in_turns(program: Program, names: list[str]) -> dict[str, list[float]]:
    """The log of each link order's time, over that of the median link order."""
    count = len(program.layouts)
    logs: dict[str, list[float]] = defaultdict(lambda: [0.0] * count)
    for start in range(0, len(names), NAMES_PER_PROCESS):
        group = names[start : start + NAMES_PER_PROCESS]
        with on_one_core():
            for layout in random.sample(range(count), count):
                plan = Plan(Settings.min_time, REPETITIONS, layout)
                for name, row in run_named(program, group, plan).benchmarks.items():
                    logs[name][layout] = math.log(min(row.times_ns))
    return {n: [x - statistics.median(each) for x in each] for n, each in logs.items()}


def deviation(rounds: list[list[float]]) -> float:
    """The standard deviation of the log ratio between two link orders.

    Odd and even rounds share the layout's effect and not the noise, so their
    covariance over the link orders is the variance of that effect alone.
    """
    odd, even = (
        [statistics.median(logs) for logs in zip(*rounds[half::2])] for half in (0, 1)
    )
    centres = statistics.fmean(odd), statistics.fmean(even)
    products = sum((a - centres[0]) * (b - centres[1]) for a, b in zip(odd, even))
    return math.sqrt(2 * max(0.0, products / (len(odd) - 1)))


def report_spread(program: Program, pattern: str, rounds: int) -> None:
    rows = select(program, selector(pattern)).benchmarks
    names = [name for name, row in rows.items() if not row.uses_real_time]
    timings = [time_in_turns(program, names) for _ in range(rounds)]
    spread = sorted((deviation([t[name] for t in timings]), name) for name in names)
    print(f"Between two link orders, the standard deviation of {len(names)} rows:")
    for label, share in (("median", 0.5), ("9th decile", 0.9), ("worst", 1.0)):
        value, name = spread[round(share * (len(spread) - 1))]
        print(f"  {label}: {value:.1%} ({name})", flush=True)


def report_alarms(program: Program, settings: Settings, count: int) -> None:
    base = replace(program, layouts=program.layouts[:count])
    new = replace(program, layouts=program.layouts[-count:])
    found = compare(base, new, settings)
    tally = (f"{len(found.with_verdict(v))} {v.value}" for v in Verdict)
    print(f"The gate, {count} against {count} other link orders: {', '.join(tally)}")
    for verdict in (Verdict.REGRESSED, Verdict.IMPROVED):
        for result in found.with_verdict(verdict):
            print(f"  {result.ratio - 1:+.1%} {result.name}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("revision", nargs="?", default="HEAD")
    parser.add_argument("--filter", default="/query/")
    parser.add_argument("--rounds", type=int, default=16, help="0 skips the timing")
    parser.add_argument("--gate", type=int, nargs="*", default=[1, DEFAULT_LAYOUTS])
    gate_options.add_program_options(parser)
    parser.set_defaults(layouts=2 * DEFAULT_LAYOUTS)
    args = parser.parse_args()
    raise_on_signals()
    commit, recipe = resolve_commit(args.revision), gate_options.recipe_from(args)
    with build_revision(commit, args.revision, recipe) as program:
        if len(program.layouts) < 2 * max([1, *args.gate]):
            parser.error("the build gave too few different link orders")
        if args.rounds > 1:
            report_spread(program, args.filter, args.rounds)
        for count in args.gate:
            report_alarms(program, Settings(pattern=args.filter, explain=False), count)


if __name__ == "__main__":
    main()
