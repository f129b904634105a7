"""Runs the examples of docs/tracking.md with the built programs, on tier smoke."""

import re
import subprocess
from pathlib import Path

import pytest
from hops_track.benchmark_json import read_run

MANUAL = Path(__file__).parents[3] / "docs" / "tracking.md"


@pytest.fixture
def shell(repo, built, monkeypatch):
    repo.commit("source")
    Path("build").mkdir()
    Path("build/hops-track").symlink_to(built("hops-track"))
    quick = "--tier=smoke --benchmark_min_time=0.0001"
    Path("build/bench").write_text(f'#!/bin/sh\nexec "{built("bench")}" {quick} "$@"\n')
    Path("build/bench").chmod(0o755)
    monkeypatch.setenv("PARALLEL_HOME", str(repo.path))
    return lambda script: subprocess.check_output(["bash", "-ec", script], text=True)


def example(words):
    blocks = re.findall(r"```sh\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    (block,) = [block for block in blocks if words in block]
    return block


def test_recording_and_reporting(shell):
    assert " in 1 run of 1 commit" in shell(example("hops-track record run.json"))
    assert "Leaderboards" in Path("report.html").read_text()


def test_compiler_flags_reach_the_context(shell, planted):
    Path("build/bench").unlink()
    Path("build/bench").symlink_to(planted)
    flags = "CXXFLAGS='-O2 -march=native -Wl,-s'\nexport BENCHMARK_FILTER=Stated\n"
    shell(flags + example("--benchmark_context"))
    assert read_run("run.json").context["flags"] == "-O2 -march:native -Wl:-s"


def test_three_shards_through_gnu_parallel_equal_one_run(shell):
    # ':' is GNU parallel's name for this machine.
    shell("HOSTS=: FLAGS=\n" + example("parallel"))
    shell("build/bench --benchmark_out=whole.json")

    def counters(name):
        exact = ("queries", "expanded", "generated", "stored", "over_budget")
        benchmarks = read_run(name).benchmarks.values()
        # A race's rows must be there, but how many queries they finish varies.
        return {
            b.name: None if "/race/" in b.name else list(map(b.counters.get, exact))
            for b in benchmarks
        }

    assert counters("run.json") == counters("whole.json")
    assert all(counters(f"shard-{index}.json") for index in (1, 2, 3))
