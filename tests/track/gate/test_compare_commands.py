"""hops-track compare --command."""

import json
import shlex
import sys

import pytest
from gate_support import overall

from hops_track.gate.command import Command
from hops_track.gate.program import Plan


def run_once(text, cwd=None):
    command = Command(text, (), cwd=cwd, timeout=0.5, text=text, name="it")
    return command.run(".", Plan()).benchmarks["it"]


def test_waiting_is_a_regression_in_every_output(track, tmp_path):
    args = "--command", "sleep 0.001", "sleep 0.03", "--name=nap", "--at-most=50"
    done = track("compare", *args, "--json", "--junit=out.xml", "--markdown=out.md")
    assert overall(done) == (1, "regressed")
    (row,) = json.loads(done.stdout)["benchmarks"]
    assert (row["name"], row["quantity"]) == ("nap", "time") and row["new"] > 15e6
    assert "<failure" in (tmp_path / "out.xml").read_text()
    assert "| nap |" in (tmp_path / "out.md").read_text()


def test_memory_is_judged_beside_time(track):
    def holding(megabytes, nap):
        return f"dd if=/dev/zero of=/dev/null bs={megabytes}M count=1; sleep {nap}"

    commands = holding(2, 0.05), holding(8, 0)
    done = track("compare", "--command", *commands, "--json")
    (row,) = json.loads(done.stdout)["benchmarks"]
    assert (done.returncode, row["quantity"]) == (1, "peak_resident_bytes")
    assert 2 << 20 < row["base"] < 8 << 20 < row["new"] < 14 << 20


@pytest.mark.parametrize(
    "base, new, status",
    [("true", "false", 1), ("false", "true", 2), ("no-such-tool", "no-such-tool", 2)],
)
def test_a_command_that_fails_has_no_time(track, base, new, status):
    done = track("compare", "--command", base, new, "--json")
    (row,) = json.loads(done.stdout)["benchmarks"]
    assert (done.returncode, row["ratio"], row["new"]) == (status, None, None)


def test_a_failure_in_a_later_run_counts(track):
    third_fails = "echo >>runs; [ $(wc -l <runs) != 3 ]"
    done = track("compare", "--command", "true", third_fails, "--json")
    (row,) = json.loads(done.stdout)["benchmarks"]
    assert (done.returncode, row["verdict"]) == (1, "failed")


@pytest.mark.parametrize(
    "text, cause",
    [
        ("sleep 9", "hung"),
        ("kill -SEGV $$", "crashed"),
        ("echo why >&2; exit 4", "why"),
    ],
)
def test_a_failure_has_its_cause(text, cause):
    row = run_once(text)
    assert cause in row.error and not row.samples


@pytest.mark.parametrize(
    "text",
    [
        "touch a; touch made",
        "touch a && touch made",
        "touch a\ntouch made",
        'touch "\'"; touch made "\'"',
        "touch a # it's\ntouch made # it's",
        "touch ';' made",
        "NAME=made sh -c 'touch $NAME'",
        "cd . && yes | head -1 >made",
    ],
)
def test_a_command_means_what_it_does_in_a_shell(text, tmp_path):
    assert run_once(text, tmp_path).error is None
    assert (tmp_path / "made").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="needs the kernel's accounts")
def test_a_lone_program_is_followed_without_its_shell():
    assert not run_once(shlex.join(["test", "a;b", "!=", "c"])).usage.has_helpers


@pytest.mark.parametrize(
    "args",
    [
        ["--command", "a", "b", "c"],
        ["--command", "true", " "],
        ["HEAD", "--command", "true", "true"],
        ["--command", "true", "true", "--metric=instructions"],
        [sys.executable, sys.executable, "--command", "true"],
    ],
)
def test_bad_usage(track, args):
    done = track("compare", *args)
    assert done.returncode == 2 and "--command" in done.stderr
