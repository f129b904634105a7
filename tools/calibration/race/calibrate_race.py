#!/usr/bin/env python3
"""Measures how far a race's intervals and estimates can be trusted."""

import argparse
import contextlib
import json
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[3]
CLASSIC = """plain flat_hash std_buckets buckets std_bidirectional bidirectional
std_bidirectional_buckets bidirectional_buckets""".split()
WHOLE_SECONDS = 1.5  # For each strategy, after each race.

Rows = list[dict[str, Any]]


@contextlib.contextmanager
def busy_core(wanted: bool) -> Iterator[None]:
    """Keeps another core, and the memory that it shares, at work."""
    loop = "a = bytearray(1 << 26)\nwhile True: a.reverse(); sum(range(10**6))"
    with contextlib.ExitStack() as stack:
        if wanted:
            child = stack.enter_context(subprocess.Popen([sys.executable, "-c", loop]))
            stack.callback(child.kill)
        yield


def races(
    args: argparse.Namespace, dataset: str, names: list[str], phase: str = "race"
) -> dict[str, Rows]:
    """Each strategy's rows. A process has its own memory layout and its own seed."""
    puzzle, name = dataset.split("/")
    rows: dict[str, Rows] = {strategy: [] for strategy in names}
    for seed in range(args.processes):
        output = subprocess.run(
            [
                args.program,
                f"--benchmark_filter={puzzle}/{phase}/{name}/({'|'.join(names)})$",
                f"--benchmark_repetitions={args.repetitions}",
                "--benchmark_format=json",
                f"--baseline={names[0]}",
                f"--seed={seed}",
            ],
            stdout=subprocess.PIPE,
            check=True,
        ).stdout
        for row in json.loads(output)["benchmarks"]:
            if row["run_type"] == "iteration":
                rows[row["name"].split("/")[3]].append(row)
    return rows


def mean_ratio(ratios: list[float]) -> str:
    """Their geometric mean, with two standard errors."""
    mean = statistics.geometric_mean(ratios)
    if len(ratios) == 1:
        return f"{mean:.3f}"
    return f"{mean:.3f} ± {2 * statistics.stdev(ratios) / len(ratios) ** 0.5:.3f}"


def twins(args: argparse.Namespace, dataset: str) -> None:
    rows = races(args, dataset, ["tuned", "twin", "more_work"])
    twin, more = rows["twin"], rows["more_work"]
    covered = [row for row in twin if row["speedup_low"] <= 1 <= row["speedup_high"]]
    margins = [row["speedup_high"] / row["speedup"] - 1 for row in twin]
    print(
        f"{dataset}, {len(twin)} races: the twin's interval held 1 in {len(covered)}",
        f"and was within ±5% in {sum(margin <= 0.05 for margin in margins)}",
        f"(median ±{statistics.median(margins):.1%});",
        f"10% more work was told apart in {sum(r['speedup_high'] < 1 for r in more)}",
        f"(speed-up {mean_ratio([row['speedup'] for row in more])})",
    )


def holds(row: dict[str, Any], counter: str, truth: float) -> bool:
    return bool(row[f"{counter}_low"] <= truth <= row[f"{counter}_high"])


def estimates(args: argparse.Namespace, dataset: str) -> None:
    """Default races and loops of whole searches take turns, each in a new process."""
    path, length = dataset.rsplit(":", 1)
    race = [args.program, f"--dataset=word:{path}", f"--length={length}"]
    race += ["--letters-only", "--benchmark_format=json"]
    names = "|".join([*CLASSIC, "bidirectional_csr"])  # It counts for the others.
    race += [f"--benchmark_filter=/race/.*/({names})$"]
    loop = [str(Path(args.program).with_name("calibration-whole")), path, length]
    rows: dict[str, Rows] = {name: [] for name in CLASSIC}
    wholes = dict.fromkeys(CLASSIC, 0.0)
    for seed in range(args.processes):
        found = subprocess.run(
            [*race, f"--seed={seed}"], capture_output=True, check=True
        )
        for row in json.loads(found.stdout)["benchmarks"]:
            rows.get(row["name"].split("/")[3], []).append(row)
        lines = subprocess.check_output([*loop, str(WHOLE_SECONDS), *CLASSIC])
        for line in lines.decode().splitlines():
            name, seconds = line.split()
            wholes[name] += float(seconds)

    print(f"{dataset}, {rows['plain'][0]['size']:,.0f} words")
    for name, own in rows.items():
        truth = wholes["plain"] / wholes[name]
        margin = statistics.median(r["speedup_high"] / r["speedup"] - 1 for r in own)
        prepare = statistics.mean(row["prepare_ns"] for row in own)
        print(
            f"  {name}: the speed-up's interval (±{margin:.0%}) held the truth in",
            f"{sum(holds(row, 'speedup', truth) for row in own)} of {len(own)},",
            f"at {mean_ratio([row['speedup'] / truth for row in own])} times it;",
            "preparation's held the mean of all in",
            sum(holds(row, "prepare_ns", prepare) for row in own),
        )


def guard(args: argparse.Namespace, dataset: str) -> None:
    ratios = [
        r["speedup"] for r in races(args, dataset, ["flat_hash", "stock"])["stock"]
    ]
    print(f"{dataset}: flat_hash's time over the stock table's: {mean_ratio(ratios)}")


def sets(args: argparse.Namespace, dataset: str) -> None:
    """Races of containers take turns with hand-written loops, each in a new process."""
    name = dataset.removeprefix("word/")
    loop = [str(Path(args.program).with_name("calibration-loops")), name]
    ratios: dict[str, list[float]] = {}
    for seed in range(args.processes):
        flags = [f"--benchmark_filter=word/sets/{name}/", "--benchmark_format=json"]
        found = subprocess.check_output([args.program, *flags, f"--seed={seed}"])
        rows = {r["name"].split("/")[3]: r for r in json.loads(found)["benchmarks"]}
        for line in subprocess.check_output(loop, text=True).splitlines():
            row, nanoseconds = line.split()
            ratios.setdefault(row, []).append(
                rows[row]["ns_per_state"] / float(nanoseconds)
            )
    print(f"{dataset}: each row's time for a state, over its hand-written loop's")
    for row, own in ratios.items():
        print(f"  {row}: {mean_ratio(own)}")


def set_twins(args: argparse.Namespace, dataset: str) -> None:
    """Abseil's default hash is the common one, so its table's two rows are twins."""
    names = ["absl_flat-default", "absl_flat-absl"]
    twin = races(args, dataset, names, "sets")[names[1]]
    tied = sum(holds(row, "speedup", 1) for row in twin)
    print(f"{dataset}: the twins tied in {tied} of {len(twin)} races")


def main() -> None:
    checks = {"twins": twins, "estimates": estimates, "guard": guard}
    checks.update({"sets": sets, "set-twins": set_twins})
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks)
    parser.add_argument(
        "datasets",
        nargs="+",
        metavar="PUZZLE/DATASET",
        help="for `estimates`, LIST:LENGTH",
    )
    parser.add_argument("--processes", type=int, default=10)
    parser.add_argument("--repetitions", type=int, default=1, help="races a process")
    parser.add_argument("--busy", action="store_true", help="keep another core busy")
    parser.add_argument("--program", default=ROOT / "build" / "calibration-race")
    args = parser.parse_args()
    with busy_core(args.busy):
        for dataset in args.datasets:
            checks[args.check](args, dataset)


if __name__ == "__main__":
    main()
