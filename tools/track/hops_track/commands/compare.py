"""hops-track compare."""

from __future__ import annotations

import argparse
import os
from dataclasses import replace
from pathlib import Path

from hops_track.commands import comparing, gate_options
from hops_track.errors import TrackError, note
from hops_track.gate.command import Command
from hops_track.gate.compare import compare
from hops_track.gate.inputs import WORKING_TREE, Revision, Source, revision_of
from hops_track.gate.policy import Policy, read_acceptances
from hops_track.gate.settings import Settings
from hops_track.gate.verdicts import Comparison
from hops_track.gate.working_tree import edited_files
from hops_track.git import repository_root


def add_arguments(parser: argparse.ArgumentParser) -> None:
    base = f"{gate_options.SOURCE} (default: HEAD)"
    parser.add_argument("base", nargs="?", metavar="BASE", help=base)
    parser.add_argument("new", nargs="?", metavar="NEW", help="likewise (default: .)")
    comparing.add_options(parser)
    gate_options.add_command_options(parser, two=True)


def run(args: argparse.Namespace) -> int:
    if len(args.shell_commands) > 1:
        return _compare_commands(args)
    if args.base == args.new == "-":
        raise TrackError("only one of BASE and NEW can be standard input")
    if args.new is None and args.base is not None and os.path.isfile(args.base):
        raise TrackError(f"{args.base} is a file, so NEW is needed too")
    sources = (
        "HEAD" if args.base is None else args.base,
        WORKING_TREE if args.new is None else args.new,
    )
    base, new = map(revision_of, sources)
    acceptances = read_acceptances(base.commit, new.commit) if base and new else ()
    policy = Policy(args.rules, acceptances, args.renames)
    remarks = _remarks(base, new) if base and new else []
    for remark in remarks:
        note(remark)  # At once, since the user may not want to wait for this.

    def judge(opened: list[Source], settings: Settings) -> Comparison:
        found = compare(opened[0], opened[1], settings)
        return replace(
            found,
            notes=remarks + found.notes,
            commits=(_commit(base), _commit(new)),
            dirty=any(each.edits for each in (base, new) if each),
        )

    return comparing.run(args, sources, sources, policy, judge)


def _commit(revision: Revision | None) -> str | None:
    return revision.commit if revision and not revision.edits else None


def _remarks(base: Revision, new: Revision) -> list[str]:
    """On a comparison that may not be the one that the user means."""
    remarks = []
    if (base.commit, base.edits) == (new.commit, new.edits):
        remarks.append("BASE and NEW are the same code.")
    root = repository_root() if new.name == "HEAD" and not base.edits else None
    if root and edited_files(root):
        remarks.append("HEAD lacks your uncommitted changes; '.' as NEW has them.")
    return remarks


def _compare_commands(args: argparse.Namespace) -> int:
    if len(args.shell_commands) > 2 or args.base is not None:
        raise TrackError(
            "give --command BASE NEW, or BASE NEW --command COMMAND,"
            " with each command in quotes"
        )
    name = gate_options.recipe_from(args).name
    base, new = (
        Command(text, (Path(),), timeout=args.timeout, text=text, name=name)
        for text in args.shell_commands
    )
    labels, policy = (base.label, new.label), Policy(args.rules)
    return comparing.run(args, (), labels, policy, lambda _, s: compare(base, new, s))
