"""hops-track versus."""

from __future__ import annotations

import argparse

from hops_track.commands import comparing, gate_options
from hops_track.errors import TrackError
from hops_track.gate.compare import versus
from hops_track.gate.policy import Policy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help=gate_options.SOURCE)
    parser.add_argument("a", metavar="A", help="text in the names of some benchmarks")
    parser.add_argument("b", metavar="B", help="the text in its place in others")
    comparing.add_options(parser)


def run(args: argparse.Namespace) -> int:
    if not args.a or args.a == args.b:
        raise TrackError("A must be some text, and B another")
    return comparing.run(
        args,
        [args.source],
        (args.a, args.b),
        Policy(args.rules),
        lambda opened, settings: versus(opened[0], args.a, args.b, settings),
    )
