#!/usr/bin/python3
"""Measures the gate, with its default options, on the losses that are easy to miss.

Each trial draws a loss of one kind, with a random size and period. The gate has to
exit 1 on it, and 0 on one of the same two programs against itself. A name that went is
the exception: the gate cannot know what became of it, so that has to exit 3.
Exits 1 if the gate misses a target.
"""

from __future__ import annotations

import argparse
import json
import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import rig

KINDS = "wait helper seldom suffix rename bytes allocations files".split()
CLEAN_SHARE = 0.95  # Of the unchanged programs, at least this many must exit 0.


class Trial(NamedTuple):
    kind: str
    run: int
    changed: bool
    status: int
    seconds: float
    summary: str


def draw(kind: str, chance: random.Random) -> tuple[str, str]:
    """A line for workload_losses.cc, before and after the loss."""

    def between(low: float, high: float) -> int:
        return round(math.exp(chance.uniform(math.log(low), math.log(high))))

    steps, factor = between(1e3, 3e6), chance.uniform(2, 10)
    plain, slower = f"a plain {steps} 0 0", round(steps * factor)
    if kind == "wait":
        pause = between(100, 10_000)
        line = f"a wait {between(pause * 300, pause * 1000)} {{}} 0"
        return line.format(pause), line.format(round(pause * chance.uniform(2, 4)))
    if kind == "helper":
        steps = between(1e5, 5e6)
        return f"a plain {steps} 0 0", f"a helper 0 {round(steps * factor)} 0"
    if kind == "seldom":
        # From every 10 ms to about the longest period that a default run would show.
        steps = between(100, 1e6)
        period = max(between(1e7, 5e8) // steps, 2)
        extra = round(steps * period * chance.uniform(1, 2))
        return f"a seldom {steps} 0 {period}", f"a seldom {steps} {extra} {period}"
    if kind == "suffix":
        suffix = chance.choice(["repeats", "iterations", "min_time", "real_time"])
        return plain, f"a {suffix} {slower} 0 {chance.randint(2, 10)}"
    if kind == "rename":
        return plain, f"b plain {slower} 0 0"
    if kind == "bytes":
        blocks = between(20, 200)
        return f"a memory 1 {blocks} 0", f"a memory 1 {blocks * 2} 0"
    if kind == "allocations":
        # The set-up has most of the allocations, and the peak.
        blocks, line = between(1, 10), f"a memory {steps} {{}} {between(100, 1000)}"
        return line.format(blocks), line.format(blocks * 2)
    return plain, f"a plain {round(steps * chance.uniform(1.9, 2.9))} 0 0"


def to_file(program: str) -> str:
    flags = "--benchmark_repetitions=9", "--benchmark_min_time=0.02"
    out = f"--benchmark_out={program}.json"
    subprocess.run([program, *flags, out], check=True, capture_output=True)
    return f"{program}.json"


def try_once(build: Path, kind: str, run: int, changed: bool) -> Trial:
    lines = draw(kind, random.Random(f"{kind} {run}"))
    lines = lines if changed else (lines[run % 2], lines[run % 2])
    with tempfile.TemporaryDirectory() as folder:
        sides = [
            rig.install(build / "calibration-losses", Path(folder, name), [line])
            for name, line in zip(("old", "new"), lines)
        ]
        sides = [to_file(side) for side in sides] if kind == "files" else sides
        start = time.monotonic()
        status, found = rig.call_gate(build, "compare", *sides)
    seconds = time.monotonic() - start
    return Trial(kind, run, changed, status, seconds, f"{lines}: {found['summary']}")


def report(trials: list[Trial]) -> bool:
    """Prints the table, and says whether the gate met its targets."""
    print("| loss | changed | exit 0 | exit 1 | exit 3 | median seconds |")
    print("|---|---|--:|--:|--:|--:|")
    met = True
    for kind, changed in dict.fromkeys((t.kind, t.changed) for t in trials):
        own = [t for t in trials if (t.kind, t.changed) == (kind, changed)]
        counts = {s: sum(t.status == s for t in own) for s in (0, 1, 3)}
        if changed:
            met &= counts[3 if kind == "rename" else 1] == len(own)
        else:
            met &= counts[0] >= CLEAN_SHARE * len(own)
        cells = kind, "yes" if changed else "no", *counts.values()
        seconds = statistics.median(t.seconds for t in own)
        print(f"| {' | '.join(map(str, cells))} | {seconds:.0f} |")
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=KINDS, help=", ".join(KINDS))
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--jobs", type=int, default=1, help="trials at a time")
    rig.add_arguments(parser)
    args = parser.parse_args()
    rig.check_arguments(parser, args, needs_peer=False)
    if unknown := set(args.kinds) - set(KINDS):
        parser.error(f"no such kind: {unknown.pop()}")
    lines = args.log.read_text().splitlines() if args.log and args.log.exists() else []
    trials = [Trial(*json.loads(line)) for line in lines]
    wanted = [
        (kind, run, changed)
        for run in range(args.runs)
        for kind in args.kinds
        for changed in (True, False)
        if (kind, run, changed) not in [(t.kind, t.run, t.changed) for t in trials]
    ]
    rig.start_load(args.load, yielding=False)
    with ThreadPoolExecutor(args.jobs) as pool, open(
        args.log or os.devnull, "a"
    ) as log:
        for trial in pool.map(lambda each: try_once(args.build, *each), wanted):
            trials.append(trial)
            print(json.dumps(trial), file=log, flush=True)
    met = report(trials)
    print("\nTargets met." if met else "\nTargets missed.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
