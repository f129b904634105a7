"""changes: losses that are no lasting step in time, and changes that are no loss."""

import json
import random
from pathlib import Path

import pytest
from history_support import row
from hops_track.cli import main
from hops_track.history.pending import find_pending

FINDINGS = "changes", "counter_changes", "drifts", "pending", "ended"


@pytest.fixture
def findings(repo, capsys):
    """findings(ROWS...) records a commit for each, and gives what `changes` finds.

    Commits are given by their numbers.
    """
    commits = []

    def find(*runs, options=(), **context):
        if runs:
            commits.extend(repo.grow(len(runs), f"c{len(commits)}-"))
            repo.store(dict(zip(commits[-len(runs) :], runs)), **context)
        assert main(["changes", "--json", *options]) == 0
        printed = json.loads(capsys.readouterr().out)
        found = {key: printed[key] for key in (*FINDINGS, "set_aside") if printed[key]}
        for entry in sum(found.values(), []):
            entry["commit"] = commits.index(entry["commit"])
        if any(printed[key] for key in FINDINGS):
            assert "No lasting change" not in printed["summary"]
        return found

    return find


def brief(found, *keys):
    keys = "commit", *keys
    return {k: [tuple(e[key] for key in keys) for e in v] for k, v in found.items()}


def test_longer_waiting_is_a_step_in_real_time(findings):
    found = findings(*([row("a", 100, real_time=t)] for t in [200] * 6 + [1000] * 6))
    assert brief(found, "counter", "ratio", "worse") == {
        "counter_changes": [(6, "real_time", 5, True)]
    }


def test_real_time_that_follows_cpu_time_is_not_reported_twice(findings):
    times = [(100, 130), *[(100, 101)] * 5, *[(1000, 1200)] * 6]
    found = findings(*([row("a", cpu, real_time=real)] for cpu, real in times))
    assert brief(found, "counters") == {"changes": [(6, {})]}


@pytest.mark.parametrize("old", [1, 2, 4, 20])
@pytest.mark.parametrize("new", [1, 2])
def test_a_loss_at_the_newest_commits_is_pending(findings, old, new):
    rng = random.Random(old)
    times = [t * rng.gauss(1, 0.01) for t in [100] * old + [1000] * new]
    found = findings(*({"a": time} for time in times))
    assert brief(found, "ratio") == {"pending": [(old, pytest.approx(10, 0.05))]}


def test_a_pending_loss_is_confirmed_or_dropped(findings):
    assert list(findings(*[{"a": 100}] * 6, {"a": 103})) == ["pending"]
    assert findings({"a": 100}) == findings({"a": 50}) == {}
    assert list(findings(*[{"a": 100}] * 5, *[{"a": 150}] * 3)) == ["changes"]
    assert brief(findings({"a": 300}), "ratio")["pending"] == [(17, pytest.approx(2))]


def test_noise_is_seldom_pending():
    rng = random.Random(1)
    flat = ([rng.gauss(1, 0.03) for _ in range(20)] for _ in range(500))
    assert sum(bool(find_pending(times, [], 0.02)) for times in flat) <= 5


@pytest.mark.parametrize(
    "counter, options, worse",
    [
        ("GFLOPS", [], None),
        ("errors_per_second", [], None),
        ("GFLOPS", ["--more-is-better", "GFLOPS"], True),
        ("misses", ["--less-is-better", "misses"], False),
        ("items_per_second", [], True),
        ("max_bytes_used", [], False),
    ],
)
def test_a_direction_is_claimed_only_where_it_is_known(
    findings, counter, options, worse
):
    runs = ([row("a", 1, **{counter: value})] for value in [8] * 4 + [4] * 4)
    found = findings(*runs, options=options)
    assert brief(found, "ratio", "worse") == {"counter_changes": [(4, 0.5, worse)]}


def test_a_series_that_ends_is_named_with_what_came_next(findings):
    failed = row("fails", 0, error_occurred=True, error_message="no disk")
    found = findings(
        *[[row("old", 100), row("fails", 1), row("stays", 1, peak_bytes=9)]] * 3,
        *[[row("new", 500), failed, row("stays", 1)]] * 2,
    )
    assert sorted(brief(found, "name", "reason", "successors")["ended"]) == [
        (2, "fails", "failed: no disk", []),
        (2, "old", "no longer run", ["new"]),
        (2, "stays", "no longer reported", []),
    ]


def test_a_change_of_testbed_ends_a_series_unless_they_take_turns(findings):
    findings({"a": 100}, testbed="one")
    assert brief(findings({"a": 500}, testbed="two")) == {"ended": [(0,)]}
    assert findings({"a": 100}, testbed="one") == {}


def test_a_suffix_keeps_the_series_and_hides_no_loss(findings):
    found = findings(*[{"a/8": 100}] * 4, *[{"a/8/repeats:10": 500}] * 4)
    assert brief(found, "name") == {"changes": [(4, "a/8/repeats:10")]}


def test_a_rename_in_the_policy_keeps_the_series(findings):
    Path("hops-track.toml").write_text("[[rename]]\nfrom = '^sort'\nto = 'sort2'\n")
    found = findings(*[{"sort/8": 100}] * 4, *[{"sort2/8": 500}] * 4)
    assert brief(found, "name") == {"changes": [(4, "sort2/8")]}


def test_benchmarks_that_differ_only_by_a_suffix_stay_apart(findings):
    assert findings(*[{"a": 100}] * 4, *[{"a": 100, "a/real_time": 500}] * 4) == {}


def allocating(iterations, set_up, loop, time=1e8):
    count = min(iterations, 16)
    allocs = set_up + loop * count
    counters = {"allocs_per_iter": allocs / count, "total_allocated_bytes": 8 * allocs}
    return [row("a", time, iterations=iterations, **counters)]


def test_another_iteration_count_is_no_step_in_allocations(findings):
    found = findings(*[allocating(100, 64, 2)] * 4, *[allocating(4, 64, 2)] * 4)
    assert list(found) == ["set_aside"]


@pytest.mark.parametrize("before, after", [(100, 999), (5, 5), (8, 10)])
def test_doubled_allocations_in_the_loop_are_a_step(findings, before, after):
    found = findings(*[allocating(before, 8, 20)] * 4, *[allocating(after, 8, 40)] * 4)
    assert list(found) == ["counter_changes"]
    assert (4, "allocs_per_iter") in brief(found, "counter")["counter_changes"]


def store_as_released(name, times, counters, **context):
    """Rewrites the recorded runs to hold a row as the previous release stored it."""
    paths = Path("results").rglob("*.json")
    stored = {path: json.loads(path.read_text()) for path in paths}
    in_order = sorted(stored, key=lambda path: stored[path]["commit"]["subject"])
    for index, (path, time) in enumerate(zip(in_order, times)):
        document = {k: v for k, v in stored[path].items() if k != "per_thread"}
        values = [each[index] for each in counters.values()]
        document["context"].update(context)
        document["counters"] = list(counters)
        document["benchmarks"] = {name: [time, time, time, 1, *values]}
        path.write_text(json.dumps(document))


def test_stored_allocations_continue_in_new_runs(findings):
    findings(*[{"a": 1}] * 4)
    store_as_released("a", [100] * 4, {"allocs_per_iter": [6] * 4})
    assert findings(*[allocating(100, 64, 2, time=100)] * 4) == {}
    found = findings(*[allocating(100, 64, 8, time=100)] * 4)
    assert (8, "allocs_per_iter", 2) in brief(found, "counter", "ratio")[
        "counter_changes"
    ]


def test_stored_allocations_of_a_slow_benchmark_prove_nothing(findings):
    findings(*[{"a": 1}] * 8)
    store_as_released("a", [2e8] * 8, {"allocs_per_iter": [40] * 4 + [30] * 4})
    assert list(findings()) == ["set_aside"]


@pytest.mark.parametrize("suffix, summed", [("/real_time", 4), ("", 1)])
def test_threaded_times_have_one_meaning(findings, suffix, summed):
    """Google Benchmark 1.9 prints the sum of the threads' real times."""
    name = f"a{suffix}/threads:4"

    def run(real, cpu=100, rate=8):
        return [row(name, cpu, real_time=real, threads=4, items_per_second=rate)]

    findings(*[{name: 1}] * 4)
    counters = {"items_per_second": [2] * 4}
    store_as_released(name, [100 * summed] * 4, counters, library_version="v1.9.1")
    assert findings(*[run(400, rate=2)] * 4, library_version="v1.9.1") == {}
    assert list(findings(*[run(100)] * 4, library_version="v1.8.3")) == ["set_aside"]
    found = findings(*[run(200, cpu=200)] * 4, library_version="v1.8.3")
    assert brief(found, "ratio")["changes"] == [(12, pytest.approx(2))]
