"""changes: steps in counters, and how large a step could hide in noisy times."""

import json
import math
import random
from pathlib import Path

import pytest
from history_support import row, write_result
from hops_track.history import changes, steps, summary
from hops_track.history.analysis import read_history
from hops_track.history.steps import find_counter_steps, find_steps, hidden_step
from measure_history import noisy_series


def history():
    return read_history(Path("results"), None, 0.02, False)


def counter_changes():
    found = changes.as_json(history())["counter_changes"]
    return [(each["counter"], each["commit"], each["ratio"]) for each in found]


def test_a_step_in_memory_is_named_with_its_commit(repo, track):
    commits = repo.grow(8)
    for index, commit in enumerate(commits):
        rows = [row("BM_a", 100, peak_bytes=3000 if index >= 5 else 2000, items=3)]
        track("record", write_result(repo.path / "r.json", rows), "--commit", commit)
    found = json.loads(track("changes", "--json").stdout)
    (change,) = found["counter_changes"]
    expected = dict(name="BM_a", counter="peak_bytes", commit=commits[5], ratio=1.5)
    assert expected.items() <= change.items() and found["changes"] == []
    text = " ".join(track("changes").stdout.split())
    assert f"{commits[5][:10]} c5 +50.0% 2 kB -> 3 kB BM_a: peak_bytes" in text


def test_the_first_allocation_is_a_change(repo):
    commits = repo.grow(8)
    repo.store(
        {c: [row("BM_a", 1, allocs_per_iter=int(i > 3))] for i, c in enumerate(commits)}
    )
    assert counter_changes() == [("allocs_per_iter", commits[4], None)]
    assert "0 -> 1" in changes.as_text(history())


def test_memory_that_bench_did_not_measure_is_no_change(repo):
    commits, peaks = repo.grow(12), [100] * 4 + [0] * 4 + [200] * 4
    name = "word/query/big/tuned"
    repo.store({c: [row(name, 1, peak_bytes=n)] for c, n in zip(commits, peaks)})
    assert counter_changes() == [("peak_bytes", commits[8], 2)]
    assert f"{commits[3][:10]}..{commits[8][:10]}" in changes.as_text(history())


def race(speedup, **more):
    interval = {"speedup_low": speedup * 0.9, "speedup_high": speedup * 1.1}
    return [row("word/race/big/tuned", 100, speedup=speedup, **interval, **more)]


def test_a_shrinking_lead_is_one_loss(repo):
    commits, rng = repo.grow(20), random.Random(1)
    repo.store(
        {
            commit: race((50, 30)[i >= 10] * rng.gauss(1, 0.03), rank=1 + (i >= 10))
            for i, commit in enumerate(commits)
        }
    )
    assert counter_changes() == [("speedup", commits[10], pytest.approx(0.6, 0.05))]
    ((series, change),) = history().found(steps.Kind.STEP)
    assert series.is_loss(change)
    assert series.lows[0] == pytest.approx(series.values[0] * 0.9, 1e-4)


def test_another_baseline_is_another_series(repo):
    commits = repo.grow(12)
    repo.store(dict.fromkeys(commits[:6], race(50)), hops_race_baseline="plain")
    repo.store(dict.fromkeys(commits[6:], race(2)), hops_race_baseline="csr")
    assert counter_changes() == []
    assert len({series.title for series in history().all_series}) == 2


def test_a_new_library_is_mentioned(repo):
    commits = repo.grow(2)
    repo.store_times(commits[:1], [1])
    repo.store_times(commits[1:], [1], library_version="v1.9.0")
    assert f"v1.9.0 at {commits[1][:10]}" in summary.caveats(history())[0]


@pytest.mark.parametrize(
    "values, indexes",
    [
        ([5] * 9 + [50] + [5] * 9, []),
        ([5] * 9 + [50] * 2, []),
        ([5] * 3 + [6] * 3 + [5] * 3, [3, 6]),
        ([1000] * 3 + [1008] * 3 + [1016] * 3 + [1024] * 3, [9]),
        ([-4] * 3 + [4] * 3, [3]),
        ([100, 101, 100.5, 99] * 3 + [150, 151, 149, 150.5] * 3, [12]),
        ([0, 1, 0.5, -1] * 3 + [50, 51, 49, 50.5] * 3, [12]),
        ([1e308, -1e308, 0, 1, 2, 3], []),
        ([5e-324, 1e308] * 4, []),
    ],
)
def test_steps_in_a_counter(values, indexes):
    assert [step.index for step in find_counter_steps(values, 0.02)] == indexes


@pytest.mark.parametrize("values", [(10, 11), (0, 1), (10, 10, 11)])
def test_a_flickering_count_is_no_change(values):
    rng = random.Random(1)
    flat = ([rng.choice(values) for _ in range(50)] for _ in range(100))
    assert sum(bool(find_counter_steps(each, 0.02)) for each in flat) <= 2


@pytest.mark.parametrize("length", [12, 30, 200])
def test_a_step_of_the_hidden_size_is_found_and_a_third_of_it_is_not(length):
    rng = random.Random(length)
    found = {1: 0, 1 / 3: 0}
    for _ in range(100):
        flat = noisy_series(rng, length)
        at = rng.randint(length // 4, 3 * length // 4)
        for share in found:
            factor = (1 + hidden_step(flat, [])) ** share
            times = flat[:at] + [time * factor for time in flat[at:]]
            found[share] += bool(find_steps(times, 0))
    assert found[1] >= 85 and found[1 / 3] <= 20


def test_the_hidden_step_is_told(repo):
    commits = repo.grow(20)
    repo.store_times(commits, noisy_series(random.Random(1), 20))
    (entry,) = changes.as_json(history())["hidden_steps"]
    assert 1.05 < entry["ratio"] < 1.25
    assert f"{entry['ratio'] - 1:.1%} could hide" in changes.as_text(history())


def test_the_quick_test_for_a_flat_series_loses_no_step(monkeypatch):
    rng = random.Random(4)
    series = []
    for _ in range(200):
        times, length = noisy_series(rng, 150), rng.choice([3, 5, 8, 20, 70])
        start = rng.choice([150 - length, rng.randrange(150 - length)])
        factor = math.exp(rng.choice([-1, 1]) * rng.uniform(0.1, 0.3) / length**0.5)
        times[start : start + length] = [t * factor for t in times[start:][:length]]
        series.append(times)
    screened = [find_steps(times, 0.02) for times in series]
    monkeypatch.setattr(steps, "is_flat", lambda *_: False)
    assert screened == [find_steps(times, 0.02) for times in series]
    assert 30 < sum(map(bool, screened)) < 170
