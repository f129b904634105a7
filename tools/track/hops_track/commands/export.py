"""hops-track export."""

from __future__ import annotations

import argparse
from pathlib import Path

from hops_track.benchmark_json import read_run
from hops_track.errors import EXIT_OK, TrackError
from hops_track.exchange.export import FORMATS, export
from hops_track.files import write_atomic


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE.json")
    parser.add_argument("--format", required=True, choices=list(FORMATS))
    parser.add_argument(
        "--out", default="-", metavar="FILE", help="default: standard output"
    )


def run(args: argparse.Namespace) -> int:
    if args.out != "-" and Path(args.out).resolve() == Path(args.file).resolve():
        raise TrackError(f"--out would overwrite the input {args.file}")
    write_atomic(args.out, export(read_run(args.file), args.format))
    return EXIT_OK
