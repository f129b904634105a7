"""hops-track expect."""

from __future__ import annotations

import argparse
import sys
from contextlib import ExitStack
from dataclasses import replace
from typing import Sequence

from hops_track.benchmark_json import Run
from hops_track.commands import gate_options, outputs
from hops_track.commands.locations import default_path
from hops_track.errors import EXIT_OK, EXIT_REGRESSED, TrackError
from hops_track.gate import expect, expectations
from hops_track.gate.expectations import Expectation
from hops_track.gate.inputs import Source, open_sources
from hops_track.gate.junit import FAILURE, SKIPPED, Case
from hops_track.gate.program import Plan
from hops_track.gate.quantities import COUNTERS, TIME
from hops_track.gate.selection import select
from hops_track.measurement import is_race

# For expectations on time, which are ratios within one run.
_TIMED = Plan(min_time=0.02, repetitions=5)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 all are met, 1 one is not, 2 bad usage or input."
    parser.add_argument("source", metavar="SOURCE", help=gate_options.SOURCE)
    parser.add_argument("--file", help=f"default: {expectations.DEFAULT_PATH}")
    parser.add_argument(
        "--metric",
        choices=(COUNTERS, TIME),
        help="only the expectations on exact counters, or on times, rates and races",
    )
    outputs.add_junit_option(parser)
    gate_options.add_program_options(parser)
    parser.set_defaults(layouts=1)


def run(args: argparse.Namespace) -> int:
    args.file = args.file or str(default_path(expectations.DEFAULT_PATH))
    outputs.check_junit(args, (args.source, args.file))
    rules = [
        rule
        for rule in expectations.read_expectations(args.file)
        if args.metric in (None, rule.metric)
    ]
    if not rules:
        raise TrackError(f"{args.file}: holds no expectation on {args.metric}")
    with ExitStack() as stack:
        (source,) = open_sources([args.source], gate_options.recipe_from(args), stack)
        run = _rows(source, rules)
    outcomes = [expect.check(rule, run) for rule in rules]
    sys.stdout.write(expect.describe(outcomes))
    outputs.write_junit(args, "expect", [_case(outcome) for outcome in outcomes])
    return EXIT_REGRESSED if any(outcome.problems for outcome in outcomes) else EXIT_OK


def _rows(source: Source, rules: Sequence[Expectation]) -> Run:
    """A program runs only what the rules need, and its races once: they repeat their
    own work until they have an interval."""
    if isinstance(source, Run):
        return source

    def needed(name: str) -> bool:
        return any(rule.needs(name) for rule in rules)

    plan = _TIMED if any(rule.metric == TIME for rule in rules) else Plan()
    rest = select(source, lambda name: needed(name) and not is_race(name), plan)
    races = select(source, lambda name: needed(name) and is_race(name))
    context = {**rest.context, **races.context}
    return replace(
        rest, context=context, benchmarks={**rest.benchmarks, **races.benchmarks}
    )


def _case(outcome: expect.Outcome) -> Case:
    text = outcome.expectation.text
    if outcome.problems:
        return Case(text, FAILURE, outcome.problems)
    return Case(text, "" if outcome.checked else SKIPPED, outcome.skipped)
