"""The losses that are easy to miss, in real programs."""

import subprocess
import sys

import losses
import pytest
import rig
from gate_support import by_name, overall

QUICK = "--json", "--no-explain"


@pytest.fixture
def install(built, tmp_path):
    """install(NAME, LINE) makes a program; workload_losses.cc explains the line."""
    program = built("calibration-losses")
    return lambda name, line: rig.install(program, tmp_path / name, [line])


@pytest.mark.parametrize(
    "base, new, cause",
    [
        ("a wait 400000 2000 0", "a wait 400000 6000 0", "waiting"),
        ("a plain 400000 0 0", "a helper 0 4000000 0", "waiting"),
        ("a plain 10000 0 0", "a repeats 50000 0 10", None),
        ("a iterations 10000 0 500", "a plain 50000 0 0", None),
    ],
)
def test_a_loss_in_time(track, install, base, new, cause):
    sides = install("old", base), install("new", new)
    done = track("compare", *sides, *QUICK, "--long-time=0.001")
    assert overall(done) == (1, "regressed")
    assert [each["cause"] for each in by_name(done).values()] == [cause]


def test_a_renamed_benchmark_is_timed_under_both_names(track, install):
    sides = install("old", "a plain 10000 0 0"), install("new", "b plain 100000 0 0")
    done = track("compare", *sides, *QUICK)
    assert overall(done) == (3, "undecided")
    assert by_name(done)["a"]["new"] > 2 * by_name(done)["a"]["base"]


@pytest.mark.parametrize(
    "base, new, counter",
    [
        ("a memory 1 20 0", "a memory 1 40 0", "max_bytes_used"),
        ("a memory 9000 1 900", "a memory 9000 2 900", "allocs_per_iter"),
    ],
)
def test_doubled_memory(track, install, base, new, counter):
    sides = install("old", base), install("new", new)
    assert track("compare", *sides, *QUICK, "--budget=0.01").returncode == 1
    result = by_name(track("compare", *sides, *QUICK, f"--counter={counter}"))["a"]
    assert (result["verdict"], result["ratio"]) == ("regressed", 2)


def test_a_program_allocates_as_much_as_its_own_file(track, install):
    program = install("own", "a memory 9000 3 900")
    sources = losses.to_file(program), program
    for sides in (sources, sources[::-1]):
        done = track("compare", *sides, "--json", "--counter=allocs_per_iter")
        assert overall(done) == (0, "pass")


@pytest.mark.slow
def test_every_kind_with_default_options(built):
    build = built("calibration-losses").parent
    command = [sys.executable, losses.__file__, "--build", build, "--runs=1"]
    subprocess.run(command, check=True)
