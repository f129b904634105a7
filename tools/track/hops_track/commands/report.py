"""hops-track report."""

from __future__ import annotations

import argparse

from hops_track.benchmark_json import read_run
from hops_track.commands import history_options
from hops_track.errors import EXIT_OK, TrackError, note
from hops_track.files import write_atomic
from hops_track.report.compose import compose
from hops_track.report.markdown import render_markdown
from hops_track.report.page import render_page


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE.json",
        help="the results to rank (default: the newest recorded commit's)",
    )
    history_options.add_history_options(parser)
    parser.add_argument(
        "--since",
        metavar="REV",
        help="give each benchmark's total since this commit (default: the last tag)",
    )
    parser.add_argument("--html", metavar="FILE", help="one page that works offline")
    parser.add_argument("--markdown", metavar="FILE", help="- is standard output")


def run(args: argparse.Namespace) -> int:
    if not args.html and not args.markdown:
        raise TrackError("report needs --html FILE, --markdown FILE or both")
    for path in (args.html, args.markdown):
        if path and path.endswith(".json"):  # The output's name was forgotten.
            raise TrackError(f"will not write a report over {path}: name a file for it")
    runs = [read_run(file) for file in args.files]
    if runs and not any(run.benchmarks for run in runs):
        raise TrackError(f"{runs[0].source}: holds no benchmarks")
    history = history_options.history_from(args, required=not runs)
    for message in history.damaged:
        note(f"Could not open {message}")
    report = compose(runs, history, args.since)
    for path, render in ((args.html, render_page), (args.markdown, render_markdown)):
        if path:
            write_atomic(path, render(report))
    return EXIT_OK
