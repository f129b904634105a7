"""hops-track changes."""

from __future__ import annotations

import argparse
import json

from hops_track.commands import history_options
from hops_track.errors import EXIT_OK, note
from hops_track.history import changes, summary
from hops_track.history.since import slot_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    history_options.add_history_options(parser)
    parser.add_argument(
        "--since",
        metavar="REV",
        help="only what came after this commit, with each series' whole change",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    history = history_options.history_from(args, required=True)
    since = None if args.since is None else slot_of(args.since, history)
    for caveat in summary.caveats(history):
        note(caveat)
    if args.json:
        print(json.dumps(changes.as_json(history, since), indent=2))
    else:
        print(changes.as_text(history, since))
    return EXIT_OK
