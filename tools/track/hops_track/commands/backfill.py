"""hops-track backfill."""

from __future__ import annotations

import argparse
import json
from dataclasses import replace

from hops_track.commands import gate_options, history_options
from hops_track.errors import EXIT_OK, EXIT_UNDECIDED, TrackError, note
from hops_track.gate.policy import Policy
from hops_track.git import resolve_commit
from hops_track.history import changes
from hops_track.history.analysis import read_history
from hops_track.history.backfill import Job, Outcome, backfill
from hops_track.history.commits import Commit, read_range
from hops_track.history.since import slot_of
from hops_track.phrases import some_of
from hops_track.signals import Interrupted
from hops_track.text import plural


def _gap(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number of 1 or more")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Exit status: 0 whatever it finds, 2 bad usage or input, 3 a loss in some "
        "range is neither proved nor ruled out."
    )
    parser.add_argument("range", metavar="A..B", help="B is HEAD if it is left out")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument(
        "--max-gap",
        type=_gap,
        metavar="N",
        help="halve a range of more than N commits even if its ends agree",
    )
    history_options.add_results(parser)
    parser.add_argument(
        "--testbed",
        metavar="NAME",
        help="measure again what was backfilled under another name",
    )
    gate_options.add_suite_options(parser)
    gate_options.add_measuring_options(parser)
    gate_options.add_program_options(parser)
    gate_options.add_command_options(parser)


def run(args: argparse.Namespace) -> int:
    settings = gate_options.settings_from(args, explain=not args.no_explain)
    policy = Policy(args.rules, renames=args.renames)
    job = Job(
        _commits(args.range),
        gate_options.recipe_from(args, settings.metric),
        replace(settings, policy=policy, shard=args.shard),
        history_options.results_from(args),
        args.testbed,
        args.max_gap,
    )
    try:
        outcome = backfill(job)
    except Interrupted:
        note("what was finished is recorded, and the same command resumes")
        raise
    least_change = history_options.DEFAULT_THRESHOLD / 100
    first, last = job.commits[0].hash, job.commits[-1].hash
    history = read_history(job.results, last, least_change, False, renames=args.renames)
    since = slot_of(first, history)
    if args.json:
        document = {**changes.as_json(history, since), **_as_json(outcome)}
        print(json.dumps(document, indent=2))
    else:
        print(f"{changes.as_text(history, since)}\n\n{_as_text(outcome)}")
    return EXIT_UNDECIDED if outcome.undecided else EXIT_OK


def _commits(text: str) -> list[Commit]:
    old, dots, new = text.partition("..")
    if not old or not dots or new.startswith("."):
        raise TrackError(f"'{text}' is not a range, such as v1.0..HEAD or HEAD~30..")
    commits = read_range(resolve_commit(old), resolve_commit(new or "HEAD"))
    if len(commits) < 2:
        raise TrackError(f"{old} must be an ancestor of {new or 'HEAD'}")
    return commits


def _as_text(outcome: Outcome) -> str:
    made = plural(outcome.builds, "build"), plural(
        outcome.comparisons, "new comparison"
    )
    lines = [f"This took {' and '.join(made)}."]
    if skipped := [commit.short for commit in outcome.skipped]:
        lines.append(f"Skipped, as they did not build or run: {some_of(skipped)}.")
    if outcome.left_out:
        count = plural(len(outcome.left_out), "commit")
        lines.append(f"So {count} at the ends of the range went unmeasured.")
    if ranges := [f"{old.short}..{new.short}" for old, new in outcome.undecided]:
        lines.append(f"Undecided: a loss is not ruled out in {some_of(ranges)}.")
    return "\n".join(lines)


def _as_json(outcome: Outcome) -> dict[str, object]:
    return {
        "builds": outcome.builds,
        "skipped": [commit.hash for commit in outcome.skipped],
        "left_out": [commit.hash for commit in outcome.left_out],
        "undecided": [{"good": a.hash, "bad": b.hash} for a, b in outcome.undecided],
    }
