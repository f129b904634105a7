"""hops-track record."""

from __future__ import annotations

import argparse

from hops_track.commands import history_options
from hops_track.errors import EXIT_OK
from hops_track.history.record import record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE.json",
        help="a run, or what a paired 'compare --json' printed",
    )
    parser.add_argument(
        "--commit",
        metavar="REV",
        help="what was measured (default: a comparison's NEW, else HEAD)",
    )
    parser.add_argument(
        "--testbed",
        metavar="NAME",
        help="keep apart machines or toolchains that the files do not tell apart",
    )
    history_options.add_results(parser)


def run(args: argparse.Namespace) -> int:
    record(args.files, args.commit, history_options.results_from(args), args.testbed)
    return EXIT_OK
