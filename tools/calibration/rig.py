"""What the calibrations share: a busy machine, and the two tools under test."""

from __future__ import annotations

import argparse
import json
import multiprocessing
import os
import random
import runpy
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator, Sequence

PEER_ALPHA = 0.05

Verdicts = dict[str, tuple[str, float]]  # Each benchmark's verdict and ratio.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--build", type=Path, default=Path("build"), help="the build directory")
    add("--load", type=int, default=(os.cpu_count() or 2) - 1, help="busy processes")
    add("--log", type=Path, help="keeps the trials, and continues from those in it")
    add("--compare-py", type=Path, default=Path("/usr/share/benchmark/compare.py"))


def check_arguments(
    parser: argparse.ArgumentParser, args: argparse.Namespace, needs_peer: bool
) -> None:
    args.build = args.build.resolve()
    if not (args.build / "calibration-suite").exists():
        parser.error(f"build hops first: {args.build} has no calibration programs")
    if needs_peer and not args.compare_py.exists():
        parser.error(f"{args.compare_py} is missing: install libbenchmark-tools")


def start_load(count: int, yielding: bool = True) -> None:
    """A `yielding` load fills the idle cores, and leaves real work on them alone."""
    for seed in range(count):
        multiprocessing.Process(
            target=_keep_busy, args=(seed, yielding), daemon=True
        ).start()


def _keep_busy(seed: int, yielding: bool) -> None:
    """Alternates arithmetic with sweeps through memory, as a parallel build does."""
    os.nice(19 if yielding else 0)
    chance, parent = random.Random(seed), os.getppid()
    memory = bytearray(64 << 20)
    while os.getppid() == parent:
        sweeping = chance.random() < 0.5
        until = time.monotonic() + chance.expovariate(1 / 0.2)
        while time.monotonic() < until:
            if sweeping:
                memory[: 32 << 20] = memory[32 << 20 :]
            else:
                sum(number * number for number in range(10_000))


def idle_seconds() -> float:
    """How long the machine's cores have been idle, in all."""
    return float(Path("/proc/uptime").read_text().split()[1])


def install(program: Path, copy: Path, lines: Sequence[str]) -> str:
    """A copy of a workload, with the list of its benchmarks beside it."""
    shutil.copy(program, copy)
    copy.with_suffix(".rows").write_text("\n".join(lines) + "\n")
    return str(copy)


def call_gate(build: Path, *arguments: str) -> tuple[int, Any]:
    """The exit status, and the JSON."""
    command = [sys.executable, str(build / "hops-track"), *arguments, "--json"]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode not in (0, 1, 3):
        sys.exit(f"hops-track could not compare the programs: {done.stderr}")
    return done.returncode, json.loads(done.stdout)


def run_gate(build: Path, *arguments: str) -> Verdicts:
    rows = call_gate(build, *arguments)[1]["benchmarks"]
    return {row["name"]: (row["verdict"], row["ratio"]) for row in rows}


def run_peer(script: Path, programs: Sequence[str], min_time: float) -> Verdicts:
    """compare.py gives no verdict; its reader's is "significant, and slower"."""
    # Its U test wants at least nine repetitions.
    flags = ["--benchmark_repetitions=10", f"--benchmark_min_time={min_time}"]
    if str(script.parent) not in sys.path:
        sys.path.append(str(script.parent))
    with tempfile.NamedTemporaryFile() as dump, _silence():
        # In this process, because loading SciPy takes longer than a comparison.
        sys.argv = [str(script), "--dump_to_json", dump.name, "benchmarks"]
        sys.argv += [*programs, *flags]
        runpy.run_path(str(script), run_name="compare")["main"]()
        rows = {row["name"]: row for row in json.load(dump)}
    verdicts = {}
    for name in (name for name in rows if f"{name}_median" in rows):
        ratio = 1 + rows[f"{name}_median"]["measurements"][0]["cpu"]
        flagged = rows[name]["utest"]["cpu_pvalue"] < PEER_ALPHA and ratio > 1
        verdicts[name] = "regressed" if flagged else "pass", ratio
    return verdicts


@contextmanager
def _silence() -> Iterator[None]:
    saved = {descriptor: os.dup(descriptor) for descriptor in (1, 2)}
    with open(os.devnull, "w") as nowhere:
        for descriptor in saved:
            os.dup2(nowhere.fileno(), descriptor)
    try:
        yield
    finally:
        sys.stdout.flush()
        for descriptor, original in saved.items():
            os.dup2(original, descriptor)
            os.close(original)
