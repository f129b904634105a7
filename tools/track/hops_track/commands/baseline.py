"""hops-track baseline."""

from __future__ import annotations

import argparse
import os
import shlex
import sys
from contextlib import ExitStack
from dataclasses import replace
from typing import Iterable

from hops_track.benchmark_json import parse_run, read_run
from hops_track.commands import gate_options, outputs
from hops_track.commands.locations import default_path
from hops_track.commands.values import percent
from hops_track.errors import EXIT_OK, EXIT_REGRESSED, TrackError
from hops_track.files import write_atomic
from hops_track.gate import baseline, render
from hops_track.gate.inputs import open_sources
from hops_track.gate.junit import FAILURE, Case
from hops_track.gate.program import Plan
from hops_track.gate.selection import select, selector
from hops_track.measurement import is_race
from hops_track.text import plural, terminal_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "The baseline remembers --filter, --counter, --tolerance and the arguments "
        "after --. "
        "Exit status: 0 the same or accepted, 1 any difference, 2 bad usage or input."
    )
    parser.add_argument("source", metavar="SOURCE", help=gate_options.SOURCE)
    parser.add_argument(
        "--accept", action="store_true", help="make these counters the baseline"
    )
    parser.add_argument("--file", help=f"default: {baseline.DEFAULT_PATH}")
    parser.add_argument(
        "--filter",
        action=gate_options.OneFilter,
        metavar="REGEX",
        help="only benchmarks that match",
    )
    parser.add_argument(
        "--counter",
        action="append",
        default=[],
        metavar="NAME",
        help="a counter to keep instead of hops' own; may be repeated",
    )
    parser.add_argument(
        "--tolerance",
        action="append",
        default=[],
        type=_tolerance,
        metavar="NAME=PERCENT",
        help="also keep this counter, and let it move that far; may be repeated",
    )
    outputs.add_junit_option(parser)
    gate_options.add_program_options(parser)
    parser.set_defaults(layouts=1)


def _tolerance(text: str) -> tuple[str, float]:
    name, _, amount = text.rpartition("=")
    if not name:
        raise argparse.ArgumentTypeError(f"'{text}' is not like peak_bytes=25")
    return name, percent(amount)


def run(args: argparse.Namespace) -> int:
    args.file = args.file or str(default_path(baseline.DEFAULT_PATH))
    outputs.check_junit(args, (args.source, args.file))
    exists = os.path.exists(args.file)
    if not exists and not args.accept:
        raise TrackError(f"{args.file} does not exist yet; --accept creates it")
    stored = read_run(args.file) if exists else None
    remembered = baseline.scope_of(stored) if stored else baseline.Scope()
    scope = baseline.Scope(
        args.filter or remembered.pattern,
        tuple(args.counter) or remembered.counters,
        args.program_args or remembered.args,
        dict(args.tolerance) or remembered.tolerances,
    )
    wanted = selector(scope.pattern)
    with ExitStack() as stack:
        recipe = replace(gate_options.recipe_from(args), args=scope.args)
        (source,) = open_sources([args.source], recipe, stack)
        # No counter of a race is the same twice.
        run = select(
            source, lambda n: wanted(n) and not is_race(n), Plan(repetitions=2)
        )

    failed = {
        name: f"failed: {benchmark.error}"
        for name, benchmark in run.benchmarks.items()
        if benchmark.error is not None
    }
    if failed and not args.accept:
        for name, failure in failed.items():
            print(terminal_text(f"{name} {failure}"))
        _write_junit(args, (), failed)
        return EXIT_REGRESSED
    text = baseline.baseline_text(run, scope)
    current = parse_run(text, run.source)
    differing = {}
    if stored:
        # An improvement counts too: left out of the baseline, it could be lost again.
        changes = baseline.changes(
            select(stored, selector(args.filter or ".")), current, scope
        )
        differing = {
            r.name: render.describe_result(r, changes) for r in changes.results
        }
        if differing:
            lead = f"Not as in the baseline: {plural(len(differing), 'benchmark')}."
            sys.stdout.write(render.as_table(changes, every_row=True, lead=lead))
    _write_junit(args, current.benchmarks, {} if args.accept else differing)
    if args.accept:
        write_atomic(args.file, text)
    rows = plural(len(current.benchmarks), "benchmark")
    if args.accept or not differing:
        verb = "accepted into" if args.accept else "the same as in"
        print(terminal_text(f"Counters of {rows}: {verb} {args.file}"))
        return EXIT_OK
    print(terminal_text(f"If this is intended: {_accept_command(args)}"))
    return EXIT_REGRESSED


def _write_junit(
    args: argparse.Namespace, names: Iterable[str], failures: dict[str, str]
) -> None:
    cases = [Case(name, FAILURE, [why]) for name, why in failures.items()]
    cases += (Case(name, "") for name in names if name not in failures)
    outputs.write_junit(args, "baseline", cases)


def _accept_command(args: argparse.Namespace) -> str:
    program = "hops-track" if sys.argv[0].endswith("__main__.py") else sys.argv[0]
    is_default = args.file == str(default_path(baseline.DEFAULT_PATH))
    file = [] if is_default else ["--file", args.file]
    return shlex.join([program, "baseline", args.source, *file, "--accept"])
