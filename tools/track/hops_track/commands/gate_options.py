"""Command-line options for every command that builds or runs benchmark programs."""

from __future__ import annotations

import argparse
from contextlib import suppress
from typing import Any

from hops_track.commands.values import percent, seconds
from hops_track.errors import TrackError
from hops_track.gate.long_runs import FULL_SECONDS
from hops_track.gate.metrics import METRICS
from hops_track.gate.quantities import COUNTERS, TIME
from hops_track.gate.revisions import DEFAULT_LAYOUTS, RELINKED_LAYOUTS, Recipe
from hops_track.gate.selection import selector
from hops_track.gate.settings import Settings

SOURCE = "an executable, a git revision or a JSON file"

_MAX_LAYOUTS = 100


def _layouts(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= _MAX_LAYOUTS:
        raise argparse.ArgumentTypeError(f"'{text}' is not from 1 to {_MAX_LAYOUTS}")
    return int(text)


def _filter(text: str) -> str:
    selector(text)
    return text


class OneFilter(argparse.Action):
    """Refuses a second filter, which would silently replace the first."""

    def __call__(
        self, parser: Any, namespace: Any, values: Any, option_string: Any = None
    ) -> None:
        if getattr(namespace, "has_filter", False):
            parser.error("--filter is given twice; join the two as 'FIRST|SECOND'")
        namespace.filter, namespace.has_filter = values, True


def _gross_ratio(text: str) -> float:
    with suppress(ValueError):
        if float(text) > 1:
            return float(text)
    raise argparse.ArgumentTypeError(f"'{text}' is not a number above 1")


def add_program_options(parser: argparse.ArgumentParser) -> None:
    """The options that `recipe_from` reads."""
    parser.set_defaults(program_args=())
    group = parser.add_argument_group(
        "programs", "Arguments after -- go to the benchmark program."
    )
    group.add_argument(
        "--build",
        default=Recipe.build,
        metavar="COMMAND",
        help="shell command that builds a revision (default: a CMake release build)",
    )
    group.add_argument(
        "--binary",
        default=Recipe.binary,
        metavar="PATH",
        help="the program that it makes, within the checkout (default: %(default)s)",
    )
    group.add_argument(
        "--layouts",
        type=_layouts,
        metavar="N",
        help=f"link orders to time (default: {RELINKED_LAYOUTS} for a CMake project; "
        f"{DEFAULT_LAYOUTS} if COMMAND names HOPS_LINK_SEED, and runs for each)",
    )
    group.add_argument(
        "--no-fetch",
        action="store_true",
        help="leave out submodules that this clone lacks, instead of fetching them",
    )
    group.add_argument(
        "--timeout",
        type=seconds,
        default=Recipe.timeout,
        metavar="SECONDS",
        help="a benchmark that takes longer has hung (default: %(default)g)",
    )


def recipe_from(args: argparse.Namespace) -> Recipe:
    for argument in args.program_args:
        if argument.startswith("--benchmark_filter"):
            raise TrackError("choose benchmarks with --filter, not --benchmark_filter")
        if argument in ("--benchmark_dry_run", "--benchmark_dry_run=true"):
            raise TrackError("a dry run (--benchmark_dry_run) measures nothing")
    return Recipe(
        args.build,
        args.binary,
        args.layouts,
        args.program_args,
        args.timeout,
        fetch=not args.no_fetch,
    )


def add_measuring_options(
    parser: argparse.ArgumentParser, require_filter: bool = False
) -> None:
    """The options that `settings_from` reads."""
    group = parser.add_argument_group("measuring")
    group.add_argument(
        "--filter",
        required=require_filter,
        action=OneFilter,
        type=_filter,
        default=Settings.pattern,
        metavar="REGEX",
        help="only benchmarks that match; --filter=-REGEX leaves them out",
    )
    group.add_argument(
        "--metric",
        choices=list(METRICS),
        help="what to compare (default: time)",
    )
    group.add_argument(
        "--threshold",
        type=percent,
        metavar="PERCENT",
        help="a regression is a loss proved larger than this "
        "(default: time 1, instructions 0.5, counters 0)",
    )
    group.add_argument(
        "--at-most",
        type=percent,
        default=Settings.at_most,
        metavar="PERCENT",
        help="the loss that has to be ruled out for every benchmark "
        "(default: %(default)g)",
    )
    group.add_argument(
        "--counter",
        action="append",
        default=[],
        metavar="NAME",
        help="a counter to compare instead of hops' own; may be repeated",
    )
    group.add_argument(
        "--rate",
        action="append",
        default=[],
        metavar="NAME",
        help="like --counter, for one that is noisy and of which more is better",
    )
    group.add_argument(
        "--clock",
        choices=("cpu", "real"),
        help="judge only this clock (default: CPU time, waiting and helper threads)",
    )
    group.add_argument(
        "--budget",
        type=seconds,
        metavar="SECONDS",
        help="longest time to spend measuring (default: until all is bounded)",
    )
    group.add_argument(
        "--gross-ratio",
        type=_gross_ratio,
        default=Settings.gross_ratio,
        metavar="RATIO",
        help="a benchmark this many times as slow has regressed, even with too few "
        "samples to prove it (default: %(default)g)",
    )
    group.add_argument(
        "--min-time",
        type=seconds,
        default=Settings.min_time,
        metavar="SECONDS",
        help="length of one repetition within a pair (default: %(default)g)",
    )
    group.add_argument(
        "--long-time",
        type=seconds,
        metavar="SECONDS",
        help="length of the long run that looks for a cost that is seldom paid "
        f"(default: {FULL_SECONDS:g}, or less in a large suite)",
    )


def settings_from(args: argparse.Namespace, explain: bool) -> Settings:
    names_counters = bool(args.counter or args.rate)
    metric = args.metric or (COUNTERS if names_counters else TIME)
    if names_counters and metric != COUNTERS:
        raise TrackError(f"--counter and --rate do not go with --metric {metric}")
    return Settings(
        metric=metric,
        pattern=args.filter or Settings.pattern,
        threshold=args.threshold,
        counters=tuple(args.counter),
        rates=tuple(args.rate),
        clock=args.clock,
        budget=args.budget or Settings.budget,
        at_most=args.at_most,
        long_time=args.long_time,
        gross_ratio=args.gross_ratio,
        min_time=args.min_time,
        explain=explain,
    )
