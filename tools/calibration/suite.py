#!/usr/bin/python3
"""Measures the gate on a whole suite, with its default options, on a busy machine.

`compare` gets 130 benchmarks of 1 ns to 20 ms an iteration, each with a set-up. In
every run a tenth of them do twice the work and one does 10% more, and over ten runs
these move through the suite. Google Benchmark's compare.py gets the same programs.
`many` gets 1,000 benchmarks of 10 ns to 100 us, of which ten do 3% more work.
`versus` gets a search, a copy of it, and a copy that does 5% more work.
Exits 1 if the gate misses a target.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Callable, Iterator, Mapping, Sequence

import rig

ROWS, MANY_ROWS = 130, 1000
LONGEST_NS = 20e6
HASH_NS, SEARCH_NS = 1.0, 2500.0  # A step of each kernel, roughly.
# A hundredth of its default, at which one comparison would take half an hour.
PEER_MIN_TIME = 0.005
RUNS = {"compare": 10, "many": 10, "versus": 20}
# For each percentage of work: the verdict, and the least and most rows that get it.
TARGETS = {
    "compare": {
        100: ("regressed", 0.0, 0.0),
        110: ("regressed", 0.9, 1.0),
        200: ("regressed", 1.0, 1.0),
    },
    "many": {100: ("regressed", 0.0, 0.0), 103: ("regressed", 0.9, 1.0)},
    "versus": {100: ("pass", 0.95, 1.0), 105: ("regressed", 0.95, 1.0)},
}


@dataclass(frozen=True)
class Trial:
    tool: str
    rows: list[tuple[str, int, str, float]]  # Name, work in percent, verdict, ratio.
    seconds: float
    idle_seconds: float


def row_name(row: int) -> str:
    return f"row{row:03}"


def row_line(row: int, percent: int) -> str:
    """A line for workload_suite.cc. Steps come in tens, so that 10% more is exact."""
    nanoseconds = LONGEST_NS ** (row / (ROWS - 1))
    kernel, step = ("search", SEARCH_NS) if nanoseconds > 4e4 else ("hash", HASH_NS)
    batch = 100 if nanoseconds < 100 else 1
    steps = round(nanoseconds * batch / step / 10) * 10 * percent // 100
    graphs = 5 + row * 7 % 5 * 25  # From about 0.1 to 2 ms.
    return f"{row_name(row)} {kernel} {batch} {steps} {graphs}"


def changes(run: int) -> dict[int, int]:
    """The slowest benchmark is the first to get 10% more, the quickest the tenth."""
    slightly = round((ROWS - 1) * (1 - run % 10 / 9))
    doubled = range((slightly + 5) % 10, ROWS, 10)
    return {**dict.fromkeys(doubled, 200), slightly: 110}


def install(build: Path, program: Path, lines: Sequence[str]) -> str:
    return rig.install(build / "calibration-suite", program, lines)


def timed(tool: str, work: Mapping[str, int], run: Callable[[], rig.Verdicts]) -> Trial:
    start, idle = time.monotonic(), rig.idle_seconds()
    verdicts = run()
    rows = [(name, percent, *verdicts[name]) for name, percent in work.items()]
    return Trial(tool, rows, time.monotonic() - start, rig.idle_seconds() - idle)


def try_compare(args: argparse.Namespace, folder: Path, run: int) -> Iterator[Trial]:
    work = [changes(run).get(row, 100) for row in range(ROWS)]
    sides = [
        install(args.build, folder / name, [*map(row_line, range(ROWS), percents)])
        for name, percents in (("old", [100] * ROWS), ("new", work))
    ]
    named = {row_name(row): percent for row, percent in enumerate(work)}
    gate = partial(rig.run_gate, args.build, "compare", *sides)
    yield timed("hops-track", named, gate)
    peer = partial(rig.run_peer, args.compare_py, sides, PEER_MIN_TIME)
    yield timed("compare.py", named, peer)


def try_many(args: argparse.Namespace, folder: Path, run: int) -> Iterator[Trial]:
    slower = random.Random(run).sample(range(MANY_ROWS), 10)
    work = {row_name(row): 103 if row in slower else 100 for row in range(MANY_ROWS)}

    def line(row: int, percent: int) -> str:
        nanoseconds = 10 * 10_000 ** (row / (MANY_ROWS - 1))
        batch = 100 if nanoseconds < 1000 else 1
        steps = round(nanoseconds * batch / HASH_NS / 100) * percent
        return f"{row_name(row)} hash {batch} {steps} 1"

    sides = [
        install(args.build, folder / name, [*map(line, range(MANY_ROWS), percents)])
        for name, percents in (("old", [100] * MANY_ROWS), ("new", [*work.values()]))
    ]
    yield timed(
        "hops-track", work, partial(rig.run_gate, args.build, "compare", *sides)
    )


def try_versus(args: argparse.Namespace, folder: Path, _run: int) -> Iterator[Trial]:
    for percent in TARGETS["versus"]:
        lines = ["bfs/first search 1 100 5", f"bfs/other search_copy 1 {percent} 5"]
        program = install(args.build, folder / "both", lines)
        gate = partial(rig.run_gate, args.build, "versus", program, "first", "other")
        yield timed("hops-track", {"bfs/other": percent}, gate)


def report(trials: Sequence[Trial], command: str) -> bool:
    """Prints the table, and says whether the gate met its targets."""
    print("| tool | work | rows | flagged | inconclusive | passed | ratio | seconds |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    met = True
    for tool in dict.fromkeys(trial.tool for trial in trials):
        for percent, (wanted, least, most) in TARGETS[command].items():
            own = [
                (verdict, ratio, trial.seconds)
                for trial in trials
                for _, work, verdict, ratio in trial.rows
                if (trial.tool, work) == (tool, percent)
            ]
            verdicts, ratios, seconds = zip(*own)
            count = Counter(verdicts)
            if tool == "hops-track":
                met &= least <= count[wanted] / len(own) <= most
            print(
                f"| {tool} | {percent}% | {len(own)} | {count['regressed']} "
                f"| {count['inconclusive']} | {count['pass']} "
                f"| {statistics.median(filter(None, ratios)):.3f} "
                f"| {statistics.mean(seconds):.0f} |"
            )
    idle = sum(t.idle_seconds for t in trials) / sum(t.seconds for t in trials)
    print(f"\nIdle cores during the trials, on average: {idle:.2f}")
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=TARGETS)
    parser.add_argument("--runs", type=int, help="default: 10; versus 20")
    rig.add_arguments(parser)
    args = parser.parse_args()
    rig.check_arguments(parser, args, needs_peer=args.command == "compare")
    lines = args.log.read_text().splitlines() if args.log and args.log.exists() else []
    trials = [Trial(**fields) for line in lines for fields in json.loads(line)]
    try_once = {"compare": try_compare, "many": try_many, "versus": try_versus}[
        args.command
    ]
    rig.start_load(args.load)
    with tempfile.TemporaryDirectory() as folder:
        with open(args.log or os.devnull, "a") as log:
            for run in range(len(lines), args.runs or RUNS[args.command]):
                latest = list(try_once(args, Path(folder), run))
                trials += latest
                print(json.dumps([*map(asdict, latest)]), file=log, flush=True)
    met = report(trials, args.command)
    print("\nTargets met." if met else "\nTargets missed.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
