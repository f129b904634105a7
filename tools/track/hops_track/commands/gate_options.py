"""Command-line options for every command that builds or runs benchmark programs."""

from __future__ import annotations

import argparse
from contextlib import suppress
from typing import Any

from hops_track.commands.values import non_negative, percent, seconds, shard
from hops_track.errors import TrackError
from hops_track.gate.long_runs import FULL_SECONDS
from hops_track.gate.metrics import METRICS
from hops_track.gate.quantities import COUNTERS, TIME
from hops_track.gate.revisions import (
    DEFAULT_BINARY,
    DEFAULT_LAYOUTS,
    RELINKED_LAYOUTS,
    Recipe,
)
from hops_track.gate.selection import selector
from hops_track.gate.settings import Settings

SOURCE = "an executable, a git revision, a JSON file, or . for the working tree"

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
    parser.set_defaults(program_args=(), shell_commands=(), name=None)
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
        "--cmake-arg",
        action="append",
        default=[],
        metavar="ARG",
        help="an argument for the default build, as in --cmake-arg=-GNinja; "
        "may be repeated",
    )
    group.add_argument(
        "-D",
        dest="cmake_arg",
        action="append",
        type="-D{}".format,
        metavar="NAME=VALUE",
        help="short for --cmake-arg=-DNAME=VALUE",
    )
    group.add_argument(
        "--binary",
        metavar="PATH",
        help=f"the program that it makes, in the checkout (default: {DEFAULT_BINARY})",
    )
    group.add_argument(
        "--cache-size",
        type=non_negative,
        default=Recipe.cache_gigabytes,
        metavar="GB",
        help="room for earlier builds; 0 builds afresh (default: %(default)g)",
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


def add_command_options(parser: argparse.ArgumentParser, two: bool = False) -> None:
    group = parser.add_argument_group("shell commands")
    group.add_argument(
        "--command",
        dest="shell_commands",
        nargs="+" if two else 1,
        default=(),
        metavar="COMMAND",
        help="time two shell commands as BASE and NEW, or " * two
        + "time one shell command in each revision",
    )
    group.add_argument("--name", help="what to call it (default: the command's text)")


def recipe_from(args: argparse.Namespace, metric: str = TIME) -> Recipe:
    for argument in args.program_args:
        if argument.startswith("--benchmark_filter"):
            raise TrackError("choose benchmarks with --filter, not --benchmark_filter")
        if argument in ("--benchmark_dry_run", "--benchmark_dry_run=true"):
            raise TrackError("a dry run (--benchmark_dry_run) measures nothing")
    if args.build and args.cmake_arg:
        raise TrackError("-D and --cmake-arg are for the default build, not --build")
    if not all(command.strip() for command in args.shell_commands):
        raise TrackError("--command is empty")
    if args.shell_commands and args.program_args:
        raise TrackError("arguments after -- go inside the quotes of --command")
    command = args.shell_commands[-1] if args.shell_commands else ""
    layouts = args.layouts or (1 if METRICS[metric].exact else None)
    return Recipe(
        args.build,
        tuple(args.cmake_arg),
        args.binary or (None if command else DEFAULT_BINARY),
        1 if command else layouts,  # A command would run only the first.
        args.program_args,
        args.timeout,
        fetch=not args.no_fetch,
        cache_gigabytes=args.cache_size,
        command=command,
        name=args.name or command,
    )


def add_suite_options(parser: argparse.ArgumentParser) -> None:
    """For the commands that judge every benchmark of a suite."""
    parser.add_argument(
        "--no-explain",
        action="store_true",
        help="do not count instructions to explain a regression in time",
    )
    parser.add_argument(
        "--shard",
        type=shard,
        default=Settings.shard,
        metavar="I/N",
        help="only the I-th of N parts of the benchmarks, counted from 1",
    )


def add_measuring_options(parser: argparse.ArgumentParser) -> None:
    """The options that `settings_from` reads."""
    group = parser.add_argument_group("measuring")
    group.add_argument(
        "--filter",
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
    if args.shell_commands and metric != TIME:
        raise TrackError(f"--command compares time and peak memory, not {metric}")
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
