#!/usr/bin/python3
"""Measures `compare --command` and hyperfine on a command of 50 ms, on a busy machine.

Each trial compares the command with itself, or with one that does 5% more work. Both
tools have their default options. Exits 1 if the gate misses a target.
"""

from __future__ import annotations

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import rig

SECONDS = 0.05
# For each amount of work: the least and the most of its trials that may be flagged.
TARGETS = {1.0: (0.0, 0.05), 1.05: (0.9, 1.0)}


def command(steps: float, suffix: str = "") -> str:
    return f"awk 'BEGIN {{ for (i = 0; i < {round(steps)}; i++) s += i }}'{suffix}"


def steps_for(seconds: float) -> float:
    def cpu_seconds(steps: int) -> float:
        child = subprocess.Popen(command(steps), shell=True)
        used = os.wait4(child.pid, 0)[2]
        return float(used.ru_utime + used.ru_stime)

    return 2e6 * seconds / statistics.median(cpu_seconds(2_000_000) for _ in range(9))


def run_hyperfine(base: str, new: str) -> tuple[float, float]:
    """The ratio and the deviation of its summary, 'RATIO ± DEVIATION times faster'."""
    with tempfile.NamedTemporaryFile() as out:
        call = ["hyperfine", "--export-json", out.name, base, new]
        subprocess.run(call, check=True, capture_output=True)
        sides = json.load(out)["results"]
    ratio = sides[1]["mean"] / sides[0]["mean"]
    return ratio, ratio * math.hypot(*(s["stddev"] / s["mean"] for s in sides))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--build", type=Path, default=Path("build"), help="the build directory")
    add("--load", type=int, default=os.cpu_count(), help="busy processes")
    add("--trials", type=int, default=20, help="for each amount of work")
    add("--suffix", default="", help="for both commands, such as ' | cat'")
    args = parser.parse_args()
    rig.start_load(args.load)
    steps = steps_for(SECONDS)
    tallies = {work: Counter[str]() for work in TARGETS}
    start, idle = time.monotonic(), rig.idle_seconds()
    for work in [*TARGETS] * args.trials:
        pair = command(steps, args.suffix), command(steps * work, args.suffix)
        began = time.monotonic()
        status, found = rig.call_gate(args.build, "compare", "--command", *pair)
        seconds, row = time.monotonic() - began, found["benchmarks"][0]
        ratio, deviation = run_hyperfine(*pair)
        tallies[work].update(
            {
                "hops-track: regressed": status == 1,
                "hops-track: undecided": status == 3,
                "hyperfine: slower by more than its deviation": ratio - deviation > 1,
                "hyperfine: slower by over 2.5%": ratio > 1.025,
                "hyperfine: slower": ratio > 1,
            }
        )
        print(
            f"{work:.2f}: {row['verdict']} {row['ratio']:.3f} of "
            f"{row['base'] / 1e6:.0f} ms in {seconds:.0f} s; "
            f"hyperfine {ratio:.3f} ± {deviation:.3f}",
            file=sys.stderr,
        )
    print(f"| Of {args.trials} trials | The same work | 5% more |\n|---|--:|--:|")
    for name in tallies[1.0]:
        print(f"| {name} | {' | '.join(f'{t[name]:d}' for t in tallies.values())} |")
    idle_cores = (rig.idle_seconds() - idle) / (time.monotonic() - start)
    print(f"\nIdle cores during the trials, on average: {idle_cores:.2f}")
    flagged = {w: t["hops-track: regressed"] / args.trials for w, t in tallies.items()}
    return int(any(not a <= flagged[w] <= b for w, (a, b) in TARGETS.items()))


if __name__ == "__main__":
    sys.exit(main())
