"""Every command, in the order of --help. Its module is imported only when it runs."""

from __future__ import annotations

import argparse
from importlib import import_module
from typing import Protocol

SUMMARIES = {
    "compare": "decide whether NEW is slower than BASE",
    "versus": "decide whether B is slower than A, within one program",
    "baseline": "check exact counters against a checked-in baseline, or accept them",
    "expect": "check a run against expectations between strategies",
    "record": "keep results in the history, under a commit",
    "backfill": "fill the history with comparisons of past commits",
    "changes": "list the steps, drifts and fresh losses in the history",
    "bisect": "find the commit that made a benchmark slower",
    "report": "write results and history as a page to read",
    "merge": "join the shards of one run",
    "export": "convert a run for another tool, in nanoseconds",
}


class Command(Protocol):
    """What the module of a command provides."""

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        ...

    def run(self, args: argparse.Namespace) -> int:
        """Returns the exit status."""


def load(name: str) -> Command:
    return import_module(f"hops_track.commands.{name}")
