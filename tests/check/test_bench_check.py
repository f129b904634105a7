"""`bench --check` and `bench --solution`."""

import json

import pytest
from solutions import changed, run, saved


def race(path, *flags):
    done = run(
        "bench",
        f"--solution={path}",
        "--benchmark_min_time=0.005",
        "--benchmark_format=json",
        *flags,
    )
    assert done.returncode == 0, done.stderr
    return {row["name"]: row for row in json.loads(done.stdout)["benchmarks"]}


def test_every_strategy_of_ours_passes():
    done = run("bench", "--check", "--tier=smoke")
    assert done.returncode == 0, done.stdout
    for name in ("word/labels", "board/tuned", "rewrite/tuned"):
        assert f"{name} is correct on" in done.stdout


@pytest.mark.parametrize(
    "name, said",
    [
        ("detour", "is wrong"),
        ("illegal_move", "not a legal route"),
        ("no_route", "got:      0"),
        ("false_bound", "at least 1,000 moves"),
        ("throws", "It threw: a bug"),
    ],
)
def test_a_wrong_strategy_fails(name, said):
    done = run("tests/faulty_bench", "--check", f"--benchmark_filter=word/.*/{name}$")
    assert done.returncode == 1
    assert said in done.stdout and "wordList" in done.stdout


def test_a_puzzle_of_ones_own_is_checked_on_its_datasets():
    done = run("examples/eight_puzzle", "--check", "--benchmark_filter=bidirectional")
    assert done.returncode == 0
    assert "eight/bidirectional gave no wrong answer" in done.stdout


def test_a_strategy_that_finished_nothing_is_not_called_right():
    flags = "--check", "--benchmark_filter=hardest/plain", "--budget=10"
    assert run("examples/eight_puzzle", *flags).returncode == 3


@pytest.mark.parametrize(
    "name, dataset",
    [
        ("ladder.cc", "word/race/classic-500"),
        ("board.py", "board/race/classic-20"),
        ("rewrite.cpp", "rewrite/race/classic-10"),
    ],
)
def test_a_solution_is_ranked_on_equal_terms(tmp_path, name, dataset):
    stem = name.split(".")[0]
    rows = race(saved(tmp_path, name), f"--benchmark_filter={dataset}/(tuned|{stem})$")
    assert set(rows) == {f"{dataset}/tuned", f"{dataset}/{stem}"}
    for row in rows.values():
        assert row["prepare_included"] == 1 and row["rank"] >= 1
        assert 0 < row["speedup_low"] <= row["speedup"] <= row["speedup_high"]


def test_a_solution_is_timed_by_its_own_clock(tmp_path):
    # Its clock gains a hundred seconds with each reading, more than any real delay.
    clock = (
        "import time\ntime.perf_counter = time.process_time = count(0, 100).__next__\n"
    )
    text = changed("board.py", "class Solution:", clock + "class Solution:")
    (row,) = race(saved(tmp_path, "mine.py", text), "--benchmark_filter=mine").values()
    assert row["p50_ns"] == pytest.approx(100e9)


def test_the_table_names_the_terms_on_a_dataset_that_the_filter_names(tmp_path):
    done = run(
        "bench",
        f"--solution={saved(tmp_path, 'ladder.cc')}",
        "--tier=smoke",
        "--benchmark_min_time=0",
        "--benchmark_filter=dense-far-1k/(plain|ladder)",
    )
    assert "dense-far-1k, a race, preparation included" in done.stdout
    assert "A solution prepares on every call" in done.stdout


def test_a_wrong_solution_has_no_time(tmp_path):
    done = run("bench", f"--solution={saved(tmp_path, 'stops_at_9.py')}")
    assert (done.returncode, done.stdout) == (1, "")
    assert "expected: 10" in done.stderr


def test_a_length_that_is_wrong_only_in_the_race_fails_it(tmp_path):
    text = changed("board.py", "board.reverse()", "board.reverse(); del board[20:]")
    done = run(
        "bench",
        f"--solution={saved(tmp_path, 'mine.py', text)}",
        "--generate=board:side=40",
        "--benchmark_min_time=0",
    )
    assert done.returncode == 1
    assert "mine: wrong answer: from 1 to 1600" in done.stderr


def test_an_input_that_no_solution_can_take_is_refused(tmp_path):
    path = saved(tmp_path, "board.cc")
    done = run("bench", f"--solution=board:{path}", "--generate=board:side=9,die=8")
    assert done.returncode == 2
    assert "the die does not have six faces" in done.stderr
