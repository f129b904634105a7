"""What `compare` and `versus` share: their options, output and exit status."""

from __future__ import annotations

import argparse
import os
import sys
from contextlib import ExitStack
from dataclasses import replace
from typing import Callable, Sequence

from hops_track.commands import gate_options, outputs
from hops_track.errors import EXIT_BAD_INPUT, TrackError, note
from hops_track.files import write_atomic
from hops_track.gate import junit, render
from hops_track.gate.inputs import Source, open_sources
from hops_track.gate.instructions import Unfinished
from hops_track.gate.policy import Policy
from hops_track.gate.quantities import INSTRUCTIONS
from hops_track.gate.settings import Settings
from hops_track.gate.verdicts import Comparison
from hops_track.signals import uninterrupted


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Exit status: 0 every benchmark is proved within --at-most, 1 a regression or "
        "a newly failing benchmark, 2 bad usage or input, or nothing to compare, "
        "3 undecided: some benchmark could be worse than --at-most."
    )
    parser.add_argument("--json", action="store_true", help="print JSON, not a table")
    parser.add_argument("--all", action="store_true", help="list every benchmark")
    parser.add_argument(
        "--markdown",
        metavar="FILE",
        help="also write Markdown ('-': print only that); "
        "$GITHUB_STEP_SUMMARY is appended to",
    )
    outputs.add_junit_option(parser)
    parser.add_argument(
        "--strict", action="store_true", help="exit 1 on an inconclusive result too"
    )
    gate_options.add_suite_options(parser)
    gate_options.add_measuring_options(parser)
    gate_options.add_program_options(parser)


def run(
    args: argparse.Namespace,
    sources: Sequence[str],
    labels: tuple[str, str],
    policy: Policy,
    judge: Callable[[list[Source], Settings], Comparison],
) -> int:
    if args.json and args.markdown == "-":
        raise TrackError("--json and --markdown - cannot share standard output")
    outputs.check_destination("--markdown", args.markdown, sources)
    outputs.check_junit(args, sources)
    settings = gate_options.settings_from(args, explain=not args.no_explain)
    settings = replace(settings, policy=policy, shard=args.shard)
    recipe = gate_options.recipe_from(args, settings.metric)
    with ExitStack() as stack:
        try:
            comparison = judge(open_sources(sources, recipe, stack), settings)
        except Unfinished as stop:
            if settings.metric == INSTRUCTIONS:
                results = sorted(stop.results, key=lambda result: result.rank)
                _print(
                    args,
                    Comparison(*labels, INSTRUCTIONS, results, command=args.command),
                )
                sys.stdout.flush()
            raise
    _print(args, comparison)
    if args.markdown:
        _write_markdown(args.markdown, comparison)
    outputs.write_junit(args, settings.metric, junit.cases_of(comparison, args.strict))
    status = comparison.exit_status(args.strict)
    if status == EXIT_BAD_INPUT:
        sys.stdout.flush()
        which = f" that matches '{args.filter}'" if args.filter != "." else ""
        which += " in this shard" if settings.shard[1] > 1 else ""
        note(f"nothing to compare: no benchmark{which} has a figure on both sides")
    return status


def _print(args: argparse.Namespace, comparison: Comparison) -> None:
    if args.json:
        sys.stdout.write(render.as_json(comparison))
    elif args.markdown != "-":
        sys.stdout.write(render.as_table(comparison, every_row=args.all))


def _write_markdown(path: str, comparison: Comparison) -> None:
    text = render.as_markdown(comparison)
    if path == os.environ.get("GITHUB_STEP_SUMMARY"):
        with uninterrupted(), open(path, "a", encoding="utf-8") as summary:
            summary.write(text)
    else:
        write_atomic(path, text)
