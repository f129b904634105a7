"""hops-track compare."""

from __future__ import annotations

import argparse
from dataclasses import replace

from hops_track.commands import comparing, gate_options
from hops_track.errors import TrackError
from hops_track.gate.compare import compare
from hops_track.gate.inputs import Source, commit_of
from hops_track.gate.policy import Policy, read_acceptances
from hops_track.gate.settings import Settings
from hops_track.gate.verdicts import Comparison


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("base", metavar="BASE", help=gate_options.SOURCE)
    parser.add_argument("new", metavar="NEW", help="likewise")
    comparing.add_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.base == args.new == "-":
        raise TrackError("only one of BASE and NEW can be standard input")
    sources = args.base, args.new
    base, new = map(commit_of, sources)
    acceptances = read_acceptances(base, new) if base and new else ()
    policy = Policy(args.rules, acceptances, args.renames)

    def judge(opened: list[Source], settings: Settings) -> Comparison:
        return replace(compare(opened[0], opened[1], settings), commits=(base, new))

    return comparing.run(args, sources, sources, policy, judge)
