"""The limits of `hops check` on time and memory, and what it leaves behind."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from solutions import BUILD, changed, check, saved, with_first_line

FILL = """
def fill(block):
    for at in range(0, len(block), 4096):
        block[at] = 1
    return block
def in_children(count, work):
    for _ in range(count):
        if os.fork() == 0:
            os.setsid()
            kept = work()
            time.sleep(60)
    time.sleep(60)
"""


@pytest.mark.parametrize(
    "statement, verdict, cause",
    [
        ("board[9]", "crashed", "IndexError"),
        ("os.abort()", "crashed", "signal"),
        ("sys.exit()", "crashed", "status 0"),
        ("[os.write(1, bytes(1 << 20)) for _ in count()]", "crashed", "too large"),
        ("time.sleep(60)", "timed_out", "asleep"),
        ("any(repeat(0))", "timed_out", "CPU time"),
        ("in_children(1, lambda: any(repeat(0)))", "timed_out", "CPU time"),
        ("return None", "wrong", ""),
    ],
)
def test_a_broken_solution_is_explained(tmp_path, statement, verdict, cause):
    limit = 0.2 if verdict == "timed_out" else 5
    report = check(with_first_line(tmp_path, statement, FILL), "--timeout", limit)
    assert report["verdict"] == verdict
    assert cause in report["cause"] and "driver" not in report["cause"]


@pytest.mark.parametrize(
    "statement",
    [
        "fill(bytearray(120 << 20))",
        "fill(mmap.mmap(-1, 120 << 20, mmap.MAP_SHARED))",
        "in_children(3, lambda: fill(bytearray(40 << 20)))",
    ],
)
def test_all_resident_memory_counts(tmp_path, statement):
    report = check(with_first_line(tmp_path, statement, FILL), "--max-memory", "100M")
    assert report["verdict"] == "crashed" and "out of memory" in report["cause"]


def test_a_program_fails_as_its_process_does(tmp_path):
    for text, cause in [("os.abort()", "signal"), ("print(1); exit(7)", "status 7")]:
        report = check(saved(tmp_path, "mine.py", text), "--puzzle", "rewrite")
        assert report["verdict"] == "crashed" and cause in report["cause"]


def test_sleep_and_a_leak_that_a_judge_would_bear_are_no_failure(tmp_path):
    leak = "kept.append(b'x' * 100_000)"
    sleep = "len(board) == 20 and naps and time.sleep(naps.pop())"
    path = with_first_line(tmp_path, f"{leak}; {sleep}", "kept, naps = [], [0.4]")
    assert check(path, "--timeout", 0.3, "--max-memory", "150M")["verdict"] == "correct"


def test_the_stacks_of_threads_do_not_count(tmp_path):
    threads = """
        if (board.size() == 20) {
            barrier all(8);
            vector<thread> threads;
            auto meet = [&] { all.arrive_and_wait(); };
            for (int i = 0; i < 8; ++i) threads.emplace_back(meet);
            for (thread& own : threads) own.join();
        }
        int n ="""
    path = saved(tmp_path, "mine.cc", changed("board.cc", "int n =", threads))
    assert check(path)["verdict"] == "correct"


@pytest.mark.slow
def test_a_sanitized_program_needs_no_higher_limit(tmp_path):
    source = saved(tmp_path, "mine.cc", "int main() {}")
    program = tmp_path / "mine"
    subprocess.run(["c++", "-fsanitize=address", source, "-o", program], check=True)
    assert check(program, "--puzzle", "rewrite")["verdict"] == "wrong"


@pytest.mark.slow
def test_load_changes_neither_the_verdict_nor_the_cases(tmp_path):
    """With a tenth of a processor, an answer of 0.3 s takes longer than any limit."""
    work = """
def work():
    end = time.process_time() + 0.3
    while time.process_time() < end: pass
jobs = [work]
"""
    path = with_first_line(tmp_path, "len(board) == 20 and jobs and jobs.pop()()", work)
    idle = check(path, "--timeout", 0.5)
    pinned = {
        "preexec_fn": lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    }
    spin = ["timeout", "120", "sh", "-c", "while :; do :; done"]
    rivals = [subprocess.Popen(spin, **pinned) for _ in range(9)]
    try:
        loaded = check(path, "--timeout", 0.5, **pinned)
    finally:
        for rival in rivals:
            rival.terminate()
            rival.wait()
    assert idle["verdict"] == "correct" and loaded == idle


def wait_until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize("stop", [None, signal.SIGINT, signal.SIGKILL])
def test_nothing_is_left_behind(tmp_path, stop):
    temporary, pids = tmp_path / "tmp", tmp_path / "pids"
    temporary.mkdir()
    text = f"""#!/bin/sh
touch litter
detached=$(env -i setsid sleep 100 >/dev/null & echo $!)
sleep 100 &
echo $detached $! $$ >>'{pids}'
{"wait" if stop else ""}
"""
    command = [BUILD / "hops", "check", saved(tmp_path, "mine", text), "--puzzle=board"]
    with subprocess.Popen(
        command, env={**os.environ, "TMPDIR": str(temporary)}
    ) as hops:
        wait_until(lambda: pids.exists() and pids.read_text())
        if stop:
            hops.send_signal(stop)
    wait_until(lambda: not any(map(is_running, pids.read_text().split())))
    wait_until(lambda: not list(temporary.iterdir()))
