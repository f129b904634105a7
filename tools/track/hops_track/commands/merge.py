"""hops-track merge."""

from __future__ import annotations

import argparse
import json

from hops_track.benchmark_json import read_run
from hops_track.errors import EXIT_OK
from hops_track.exchange.merge import merge
from hops_track.files import write_atomic


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE.json")
    parser.add_argument(
        "--out", required=True, metavar="FILE", help="- is standard output"
    )


def run(args: argparse.Namespace) -> int:
    merged = merge([read_run(file) for file in args.files])
    write_atomic(args.out, json.dumps(merged, indent=2) + "\n")
    return EXIT_OK
