"""Command-line options for every command that reads or writes the history."""

from __future__ import annotations

import argparse
import gc
from pathlib import Path

from hops_track.commands.locations import default_path
from hops_track.commands.values import percent
from hops_track.errors import TrackError
from hops_track.history.analysis import read_history
from hops_track.history.directions import MORE_IS_BETTER
from hops_track.history.series import History

DEFAULT_THRESHOLD = 2  # In percent.


def add_results(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--results",
        type=Path,
        metavar="DIR",
        help="where the history is kept (default: results)",
    )


def add_history_options(parser: argparse.ArgumentParser) -> None:
    add_results(parser)
    parser.add_argument(
        "--branch", metavar="REV", help="follow this commit's ancestry (default: HEAD)"
    )
    parser.add_argument(
        "--threshold",
        type=percent,
        default=DEFAULT_THRESHOLD,
        metavar="PERCENT",
        help="the smallest change to report (default: %(default)g)",
    )
    parser.add_argument(
        "--include-dirty",
        action="store_true",
        help="also analyse runs made with uncommitted changes",
    )
    for word in "more", "less":
        parser.add_argument(
            f"--{word}-is-better",
            action="append",
            default=[],
            metavar="NAME",
            help=f"a counter of which {word} is better; may be repeated",
        )


def results_from(args: argparse.Namespace) -> Path:
    return args.results or default_path("results")


def _directions(args: argparse.Namespace) -> dict[str, bool]:
    if both := set(args.more_is_better) & set(args.less_is_better):
        raise TrackError(f"both more and less are said to be better for '{min(both)}'")
    told = {name: True for name in args.more_is_better}
    told.update((name, False) for name in args.less_is_better)
    return {**MORE_IS_BETTER, **told}


def history_from(args: argparse.Namespace, required: bool) -> History:
    gc.disable()  # A long history is a million objects, and none of them is garbage.
    results = results_from(args)
    history = read_history(
        results,
        args.branch,
        args.threshold / 100,
        args.include_dirty,
        _directions(args),
        args.renames,
    )
    if required and not history.runs and not history.comparisons:
        advice = f"no recorded runs in {results}; 'record' or 'backfill' adds some"
        raise TrackError("\n".join([*history.damaged, advice]))
    return history
