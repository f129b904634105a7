"""Runs `bench` and its like from outside."""

import json
import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("HOPS_BUILD_DIR", ROOT / "build")).resolve()
SAMPLES = ROOT / "datasets" / "samples"


def bench(*flags, program="bench", stdout=subprocess.PIPE, env=None):
    command = [BUILD / program, "--tier=smoke", "--benchmark_min_time=0", *flags]
    return subprocess.run(
        command, stdout=stdout, stderr=subprocess.PIPE, encoding="utf-8", env=env
    )


def document(*flags, **options):
    done = bench("--benchmark_format=json", *flags, **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def rows(*flags, **options):
    return {row["name"]: row for row in document(*flags, **options)["benchmarks"]}


def both(folder, *flags, **options):
    """One run: the finished process, and the JSON rows by name."""
    done = bench(*flags, f"--benchmark_out={folder}/out.json", **options)
    written = json.loads((folder / "out.json").read_text())
    return done, {row["name"]: row for row in written["benchmarks"]}


def line_of(text, strategy):
    """The cells after a strategy's name, in the first table that has it."""
    return re.search(rf"^ +(?:=?[\d.]+ +)?{strategy}  +(.*)", text, re.M)[1].split()
