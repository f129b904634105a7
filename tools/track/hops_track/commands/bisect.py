"""hops-track bisect."""

from __future__ import annotations

import argparse
import json
from dataclasses import replace

from hops_track.commands import gate_options
from hops_track.errors import EXIT_OK, EXIT_UNDECIDED, TrackError
from hops_track.gate.policy import Policy
from hops_track.gate.settings import Settings
from hops_track.git import resolve_commit
from hops_track.history import bisection

_EXIT_NO_SLOWDOWN = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Exit status: 0 found, 1 BAD is not slower, 2 bad usage or input,"
        " 3 it is undecided whether BAD is slower."
    )
    parser.add_argument("good", metavar="GOOD", help="a revision that is fast")
    parser.add_argument("bad", metavar="BAD", help="a later one that is slow")
    parser.add_argument("--json", action="store_true", help="print JSON")
    gate_options.add_measuring_options(parser)
    gate_options.add_program_options(parser)
    gate_options.add_command_options(parser)


def run(args: argparse.Namespace) -> int:
    named = getattr(args, "has_filter", False) or args.filter != Settings.pattern
    if not named and not args.shell_commands:
        raise TrackError("bisect needs --filter REGEX or --command COMMAND")
    settings = gate_options.settings_from(args, explain=False)
    settings = replace(settings, policy=Policy(renames=args.renames))
    good, bad = resolve_commit(args.good), resolve_commit(args.bad)
    outcome = bisection.bisect(good, bad, gate_options.recipe_from(args), settings)
    if args.json:
        print(json.dumps(bisection.as_json(outcome), indent=2))
    else:
        print(bisection.as_text(outcome))
    if outcome.undecided:
        return EXIT_UNDECIDED
    return EXIT_OK if outcome.commit else _EXIT_NO_SLOWDOWN
