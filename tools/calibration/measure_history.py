#!/usr/bin/env python3
"""Measures how well the history finds steps and drifts, and what a long one costs."""

from __future__ import annotations

import argparse
import io
import json
import math
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path
from typing import Sequence

TRACK = Path(__file__).resolve().parents[1] / "track"
sys.path.insert(0, str(TRACK))

import rig  # noqa: E402
from hops_track import cli  # noqa: E402
from hops_track.errors import EXIT_BAD_INPUT  # noqa: E402
from hops_track.git import git  # noqa: E402
from hops_track.history import paired, store  # noqa: E402
from hops_track.history.commits import Commit, read_ancestry  # noqa: E402
from hops_track.history.comparisons import Ratio, StoredComparison  # noqa: E402
from hops_track.history.series import Change  # noqa: E402
from hops_track.history.steps import Kind, find_steps  # noqa: E402
from hops_track.history.table import Table  # noqa: E402
from hops_track.history.timeline import Place, Standing, Timeline  # noqa: E402
from hops_track.measurement import Measurement  # noqa: E402

BENCHMARKS = 200
# What `collect` printed: real comparisons of equal work, and of 0.5% more work.
RATIOS = Path(__file__).with_name("real_ratios.txt")


def noisy_series(
    rng: random.Random, length: int, step_at: int | None = None
) -> list[float]:
    """3% noise, one point in twenty 15% to 100% too slow, and maybe a 10% step."""
    return [
        1000
        * (1.1 if step_at is not None and index >= step_at else 1)
        * rng.gauss(1, 0.03)
        * (rng.uniform(1.15, 2) if rng.random() < 0.05 else 1)
        for index in range(length)
    ]


def detection_rates(length: int, trials: int) -> tuple[float, float]:
    """The share of 10% steps found within two commits, and of flat series flagged."""
    rng = random.Random(length)
    found = alarms = 0
    for _ in range(trials):
        at = rng.randint(length // 4, 3 * length // 4)
        steps = find_steps(noisy_series(rng, length, at), 0.02)
        found += any(abs(step.index - at) <= 2 for step in steps)
        alarms += bool(find_steps(noisy_series(rng, length), 0.02))
    return found / trials, alarms / trials


def real_ratios(path: Path = RATIOS) -> dict[str, list[Ratio]]:
    """The comparisons in a file that `collect` wrote, by 'same' and 'more'."""
    found: dict[str, list[Ratio]] = {"same": [], "more": []}
    for work, ratio, low, high in map(str.split, path.read_text().splitlines()):
        found[work].append(Ratio("time", float(ratio), float(low), float(high), 100))
    return found


def drifts_in(*benchmarks: Sequence[Ratio]) -> list[list[Change]]:
    """The drifts of each benchmark, in a history with these ratios at its commits."""
    commits = [Commit(f"{index:040x}") for index in range(len(benchmarks[0]) + 1)]
    places = {
        commit.hash: Place(commit, Standing.ON_LINE, (index, 0, ""))
        for index, commit in enumerate(commits)
    }
    compared = [
        StoredComparison(new, old, False, {str(i): r for i, r in enumerate(ratios)})
        for old, new, *ratios in zip(commits, commits[1:], *benchmarks)
    ]
    return [
        [change for change in series.changes if change.kind is Kind.DRIFT]
        for series in paired.series_of(compared, Timeline(places, False), 0.02)
    ]


def drift_rates(
    ratios: dict[str, list[Ratio]], trials: int, flat_commits: int = 0, others: int = 0
) -> tuple[list[float], int]:
    """The totals found for 20 steps of 0.5%, and how many flat histories show a drift.

    Each history is drawn from real comparisons. It has `flat_commits` more commits
    before the steps, and `others` more benchmarks, which do not change.
    """
    rng = random.Random(0)
    totals, alarms = [], 0
    for _ in range(trials):
        flat = [
            rng.choices(ratios["same"], k=flat_commits + 20) for _ in range(others + 1)
        ]
        alarms += any(drifts_in(*flat))
        drifting = flat[0][:flat_commits] + rng.choices(ratios["more"], k=20)
        found = drifts_in(drifting, *flat[1:])[0]
        totals += [drift.ratio for drift in found if drift.ratio > 1][-1:]
    return totals, alarms


def grow(count: int) -> list[str]:
    """Gives the empty repository in this directory its commits, oldest first."""
    script = (
        f"commit refs/heads/main\ncommitter test <> {1700000000 + index} +0000\n"
        f"data <<END\nc{index}\nEND\nM 644 inline c.txt\ndata <<END\n{index}\nEND\n"
        for index in range(count)
    )
    git("fast-import", "--quiet", stdin="".join(script))
    git("checkout", "--quiet", "--force", "main")
    return git("rev-list", "--reverse", "HEAD").split()


def fill(repository: os.PathLike[str], count: int) -> list[str]:
    """Records `count` commits in the empty repository that is the current directory.

    Every tenth benchmark has a step in time. Of five counters, two are constant, one
    steps in every twentieth benchmark, and two are noisy.
    """
    rng = random.Random(count)
    commits = grow(count)
    series = [
        noisy_series(rng, count, None if index % 10 else count // 2)
        for index in range(BENCHMARKS)
    ]

    def measurement(index: int, at: int) -> Measurement:
        grown = index % 20 == 0 and at >= count // 3
        counters = {
            "items": index + 1,
            "expanded": 100 * index + 7,
            "peak_bytes": 4096 * (index + 1) * (1.5 if grown else 1),
            "allocs_per_iter": 50 * rng.gauss(1, 0.01),
            "bytes_per_second": 1e9 * rng.gauss(1, 0.03),
        }
        median = series[index][at]
        return Measurement(median, median * 0.99, median * 1.01, 3, counters)

    for at, commit in enumerate(read_ancestry("HEAD")):
        measured = {f"BM_{i}/64": measurement(i, at) for i in range(BENCHMARKS)}
        run = store.StoredRun(commit, False, {"num_cpus": 4}, Table.of(measured), {})
        store.save(Path(repository, "results"), run)
    return commits


def cost(directory: str | Path, *args: str) -> tuple[float, float]:
    """The seconds and the megabytes that one hops-track command takes."""
    start = time.monotonic()
    # A child would inherit this process's peak memory, so GNU time measures it.
    command = ["time", "-f", "%M", sys.executable, "-m", "hops_track", *args]
    env = {**os.environ, "PYTHONPATH": str(TRACK)}
    done = subprocess.run(
        command, cwd=directory, env=env, capture_output=True, check=True
    )
    return time.monotonic() - start, int(done.stderr.split()[-1]) / 1e3


def track(*args: str) -> str:
    with redirect_stdout(io.StringIO()) as printed:
        if cli.main(args) == EXIT_BAD_INPUT:
            raise SystemExit(EXIT_BAD_INPUT)
    return printed.getvalue()


def paired_trial(programs: Path, step_at: int | None) -> list[tuple[int, float]]:
    """Records a real comparison for each of 20 commits, whose program does 5% more
    work from `step_at` on. Returns the commit and the ratio of each change found."""

    def program(index: int) -> str:
        slow = step_at is not None and index >= step_at
        name = "plus5" if slow else ("base", "same")[index % 2]
        return str(programs / f"calibration-{name}")

    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        git("init", "--quiet")
        commits = grow(20)
        for index in range(1, len(commits)):
            sides = program(index - 1), program(index)
            Path("pair.json").write_text(
                track("compare", *sides, "--json", "--no-explain")
            )
            track("record", "pair.json", "--commit", commits[index])
        changes = json.loads(track("changes", "--json"))["changes"]
    return [(commits.index(each["commit"]), each["ratio"]) for each in changes]


def print_paired(args: argparse.Namespace) -> None:
    programs, rng = args.programs.resolve(), random.Random(0)
    rig.start_load((os.cpu_count() or 2) - 1)
    found = alarms = 0
    for _ in range(args.trials):
        for step_at in rng.randrange(1, 20), None:
            changes = paired_trial(programs, step_at)
            load = os.getloadavg()[0]
            print(f"step at {step_at}: found {changes}, load {load:.1f}", flush=True)
            found += any(index == step_at for index, _ in changes)
            alarms += sum(index != step_at for index, _ in changes)
    print(f"{found} of {args.trials} steps found; {alarms} false changes in all")


def print_ratios(args: argparse.Namespace) -> None:
    rig.start_load((os.cpu_count() or 2) - 1)
    # Long runs take most of the time, and do not enter these ratios.
    flags = "--threshold", args.threshold, "--long-time", "0.001"
    with tempfile.TemporaryDirectory() as scratch:
        sides = [Path(scratch, name) for name in ("base", "new")]
        for side, more in zip(sides, (0, 1)):
            shutil.copy(args.programs / "calibration-suite", side)
            side.with_suffix(".rows").write_text(
                "same/hash hash 1 4000 1\nsame/search search 200 200 1\n"
                f"more/hash hash 1 {4000 + 20 * more} 1\n"
                f"more/search search 200 {200 + more} 1\n"
            )
        for _ in range(args.trials):
            printed = track(
                "compare", *map(str, sides), "--json", "--no-explain", *flags
            )
            for row in json.loads(printed)["benchmarks"]:
                figures = row["ratio"], row["low"] or 0, row["high"] or math.inf
                work = row["name"].partition("/")[0]
                print(work, *(f"{each:.4f}" for each in figures), flush=True)


def print_drifts(args: argparse.Namespace) -> None:
    ratios = real_ratios(args.ratios)
    for flat_commits, others in (0, 0), (80, 0), (0, 9):
        totals, alarms = drift_rates(ratios, 1000, flat_commits, others)
        low, *_, high = statistics.quantiles(totals, n=10)
        print(
            f"{flat_commits + 20:3} commits, {others + 1:2} benchmarks:"
            f" {len(totals) / 1000:.1%} found, {alarms / 1000:.1%} false;"
            f" total {statistics.median(totals) - 1:.1%},"
            f" and 8 in 10 from {low - 1:.1%} to {high - 1:.1%}"
        )


def print_rates(_: argparse.Namespace) -> None:
    for length in (12, 20, 30, 50, 100, 1000):
        found, alarms = detection_rates(length, 1000)
        print(f"{length:5} commits: {found:.1%} found, {alarms:.1%} false")


def print_costs(args: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        git("init", "--quiet")
        fill(Path(scratch), args.commits)
        rows = [{"name": f"BM_{i}/64", "cpu_time": 1000} for i in range(BENCHMARKS)]
        Path("run.json").write_text(json.dumps({"benchmarks": rows}))
        stored = sum(path.stat().st_size for path in Path("results").rglob("*.json"))
        print(f"{args.commits} commits x {BENCHMARKS} benchmarks x 5 counters")
        print(f"stored: {stored / 1e6:.1f} MB")
        for command in ("changes", "report --html page.html", "record run.json"):
            seconds, megabytes = cost(".", *command.split())
            print(f"{command}: {seconds:.2f} s, {megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    rates = commands.add_parser("rates", help="steps found in seeded, unpaired series")
    rates.set_defaults(run=print_rates)
    for name, summary, trials, run in (
        ("paired", "steps found from real comparisons", 10, print_paired),
        ("collect", "print real comparisons, for drift", 200, print_ratios),
    ):
        real = commands.add_parser(name, help=summary)
        real.add_argument(
            "programs", type=Path, help="the folder of target calibration"
        )
        real.add_argument("--trials", type=int, default=trials)
        real.set_defaults(run=run)
    real.add_argument("--threshold", default="0", help="compare's (default: 0)")
    drift = commands.add_parser("drift", help="drifts found among real comparisons")
    drift.add_argument("ratios", type=Path, nargs="?", default=RATIOS)
    drift.set_defaults(run=print_drifts)
    scale = commands.add_parser("scale", help="time and memory for a long history")
    scale.add_argument("commits", type=int)
    scale.set_defaults(run=print_costs)
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
