"""Memory and time limits, Ctrl-C, output that cannot be written, and huge input."""

import gzip
import itertools
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from hops_cli import (
    SAMPLES,
    SANITIZED,
    answer,
    answers,
    command,
    hops,
    lines,
    strategies,
)

capped = pytest.mark.skipif(SANITIZED, reason="sanitizers turn --max-memory off")

# A child's peak includes its parent's at the fork, so a small process starts it.
MEASURE = """
import os, sys
_, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)
print(os.waitstatus_to_exitcode(status), usage.ru_maxrss // 1024, file=sys.stderr)
"""


def measured(*arguments):
    """The exit status, the peak in MiB, and standard output."""
    done = subprocess.run(
        [sys.executable, "-S", "-c", MEASURE, *command(*arguments)],
        capture_output=True,
        text=True,
        timeout=300,
    )
    return (*map(int, done.stderr.splitlines()[-1].split()), done.stdout)


@contextmanager
def running(*arguments, **keywords):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command(*arguments), **pipes, **keywords) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def explosion(save):
    """A puzzle of 960 moves, beyond every strategy."""
    toads = hops("generate", "rewrite", "--family", "toads", "--size", 30).stdout
    return ("rewrite", save(toads), "--max-moves", 1000)


@pytest.fixture
def countless_ladders(save):
    """14! shortest ladders."""
    cube = save(lines(map("".join, itertools.product("ab", repeat=14))))
    return ("word", "a" * 14, "b" * 14, "--dict", cube, "--all")


@capped
@pytest.mark.parametrize("strategy", ["plain", "tuned"])
@pytest.mark.parametrize("limit", [24, 64])
def test_a_search_stops_at_max_memory(explosion, strategy, limit):
    status, peak, output = measured(
        *explosion, "--strategy", strategy, "--max-memory", f"{limit}M", "--json"
    )
    got = json.loads(output)
    assert (status, got["verdict"], got["moves"]) == (3, "over_budget", None)
    assert 10 < got["at_least"] <= 960
    assert limit / 4 < peak <= limit * 1.25


@capped
def test_no_word_strategy_crashes_when_memory_runs_out(save):
    # Too long for a string's own buffer, so that copying a key can fail too.
    words = hops("generate", "word", "--words", "40k").stdout.replace(
        "\n", "q" * 12 + "\n"
    )
    arguments = ("word", words.split()[0], "z" * 18, "--dict", save(words), "--count")
    for strategy in strategies("word"):
        statuses = {
            subprocess.run(
                command(
                    *arguments,
                    "--strategy",
                    strategy,
                    "--timeout",
                    0.15,
                    "--max-memory",
                    f"{limit}M",
                ),
                capture_output=True,
            ).returncode
            for limit in (8, 11, 12, 13, 14, 16, 24)
        }
        assert {3} <= statuses <= {1, 3}, strategy


@capped
def test_reading_stops_at_max_memory(save):
    words = save(hops("generate", "word", "--words", "300k").stdout)
    arguments = ("word", "aaaaaa", "bbbbbb", "--dict", words, "--max-memory", "8M")
    assert answer(*arguments, status=3)["verdict"] == "over_budget"


@capped
@pytest.mark.parametrize(
    "groups, limits",
    [
        ("0::/a/b", {"a/b/memory.max": 32 << 20, "a/memory.max": "max"}),
        ("0::/a/b", {"a/b/memory.max": 1 << 30, "a/memory.max": 32 << 20}),
        ("5:cpu:/\n4:memory:/a\n0::/", {"memory/a/memory.limit_in_bytes": 32 << 20}),
        ("4:memory:/docker/a", {"memory/memory.limit_in_bytes": 32 << 20}),
    ],
)
def test_the_default_memory_is_half_of_the_cgroups(tmp_path, explosion, groups, limits):
    files = {f"cgroup/{name}": limit for name, limit in limits.items()}
    for name, text in {**files, "proc/self/cgroup": groups}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    # Only this one process sees the mock files in place of the real ones.
    mounts = (
        'mount --bind cgroup /sys/fs/cgroup && mount --bind proc /proc && exec "$@"'
    )
    mocked = ["unshare", "--map-root-user", "--mount", "sh", "-c", mounts, "sh"]
    if subprocess.run([*mocked, "true"], cwd=tmp_path).returncode != 0:
        pytest.skip("needs a mount namespace")
    done = subprocess.run(
        mocked + command(*explosion), cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 3 and "--max-memory 16M" in done.stdout + done.stderr


@capped
def test_giving_up_is_never_the_classic_no(explosion):
    done = hops(*explosion, "--max-memory", "16M", "--judge", status=3)
    assert done.stdout == ""
    assert "(--max-memory 16M); a route would take at least" in done.stderr


@pytest.mark.parametrize("strategy", ["plain", "tuned"])
def test_a_search_stops_at_its_timeout(explosion, strategy):
    got = answer(*explosion, "--strategy", strategy, "--timeout", 0.5, status=3)
    assert (got["verdict"], got["moves"]) == ("cancelled", None)
    assert 0 < got["at_least"] <= 960


def test_the_timeout_covers_waiting_for_input():
    with running("board", "-", "--timeout", 0.1, "--json") as process:
        assert process.wait(20) == 3
        assert json.loads(process.stdout.read())["verdict"] == "cancelled"


def test_a_stopped_batch_keeps_a_line_for_each_query(save):
    words = hops("generate", "word", "--words", "3k").stdout.split()
    pairs = lines(zip(words, words[1:])) * 20
    arguments = ("word", "--dict", save(lines(words)), "--queries", save(pairs, "q"))
    arguments += ("--strategy", "plain", "--timeout", 2 if SANITIZED else 0.5)
    judged = hops(*arguments, "--judge", status=3).stdout.split()
    assert len(judged) == pairs.count("\n") and judged[-1] == "?"
    assert answers(*arguments, status=3)[-1]["verdict"] == "cancelled"


def test_all_streams_and_stops_at_its_timeout(countless_ladders):
    with running(*countless_ladders, "--json", "--timeout", 1) as process:
        assert b'"paths": 87178291200' in process.stdout.read(1000)
        time.sleep(1)
        assert b'"complete": false' in process.stdout.read()
        assert process.wait(20) == 3


def test_ctrl_c_stops_a_search_and_a_wait(explosion):
    def default_interrupt():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    for arguments in (explosion, ("board", "-")):
        with running(*arguments, preexec_fn=default_interrupt) as process:
            time.sleep(0.3)
            process.send_signal(signal.SIGINT)
            assert process.wait(10) == -signal.SIGINT
            assert process.stdout.read() == b""


@pytest.mark.parametrize("sigpipe_ignored", [False, True])
def test_a_closed_pipe_is_no_success(countless_ladders, sigpipe_ignored):
    with running(*countless_ladders, restore_signals=not sigpipe_ignored) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.wait(20) == (2 if sigpipe_ignored else -signal.SIGPIPE)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize(
    "arguments",
    [("list",), ("--help",), ("generate", "word"), ("board", SAMPLES / "board.txt")],
)
def test_a_full_disk_is_no_success(arguments):
    with open("/dev/full", "wb") as full:
        done = subprocess.run(command(*arguments), stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert b"cannot write the output: No space left" in done.stderr


def test_input_past_a_limit_is_refused(save):
    bomb = gzip.compress(b"word\n" * 2**18) * 8000
    assert "gzip bomb" in hops("stats", "--dict", save(bomb), status=2).stderr
    assert "nests deeper" in hops("board", save("[" * 10**6), status=2).stderr
    assert "is binary" in hops("rewrite", "/dev/zero", status=2).stderr
    huge = save("")
    os.truncate(huge, 2**30 + 1)
    assert "larger than the limit of 1 GiB" in hops("board", huge, status=2).stderr


def generated(path, *arguments):
    with path.open("wb") as file:
        subprocess.run(command("generate", *arguments), stdout=file, check=True)
    return path


@capped
@pytest.mark.slow
def test_ten_million_words_are_within_the_limits(tmp_path):
    path = generated(tmp_path / "words", "word", "--words", "10M")
    with path.open() as file:
        file.seek(9 * 9_999_999)
        last = file.readline().strip()
    got = answer("word", last, last[:-1] + "!", "--dict", path)
    path.unlink()
    assert (got["moves"], got["start_listed"]) == (1, True)


@capped
@pytest.mark.slow
def test_a_board_of_side_ten_thousand_is_within_the_limits(tmp_path):
    path = generated(tmp_path / "board", "board", "--side", "10k", "--family", "long")
    got = answer("board", path)
    path.unlink()
    assert got["path"][-1] == 10**8
