"""changes: drifts, in paired and in unpaired series, and --since."""

import json
import math
import random
from statistics import median

import pytest
from hops_track.history.comparisons import Ratio
from hops_track.history.steps import Kind, find_steps
from measure_history import drift_rates, drifts_in, noisy_series, real_ratios
from test_paired_history import keep


def ramp(before, length, after, slope, rng=None, noise=0.0):
    shares = [0] * before + list(range(length + 1)) + [length] * after
    return [100 * slope**n * (rng.gauss(1, noise) if rng else 1) for n in shares]


def shapes(times):
    return [
        (step.kind, step.plausible[0] - 1, step.plausible[-1], round(step.ratio, 3))
        for step in find_steps(times, 0.02)
    ]


@pytest.mark.parametrize("before, after", [(0, 0), (30, 0), (0, 30), (150, 150)])
@pytest.mark.parametrize("slope", [1.008, 0.99, 1.05])
def test_an_exact_ramp_has_its_total_and_its_range(before, after, slope):
    expected = Kind.DRIFT, before, before + 20, round(slope**20, 3)
    assert shapes(ramp(before, 20, after, slope)) == [expected]


def test_a_step_beside_a_drift_keeps_its_commit():
    times = ramp(10, 20, 10, 1.008)
    assert shapes(times + [2 * times[-1]] * 5) == [
        (Kind.DRIFT, 10, 30, 1.173),
        (Kind.STEP, 40, 41, 2),
    ]


@pytest.mark.parametrize("flat", [5, 50])
def test_a_rise_and_a_fall_are_two_drifts(flat):
    times = ramp(flat, 20, 0, 1.008)
    rise, fall = find_steps(times + times[::-1], 0.02)
    assert rise.kind is fall.kind is Kind.DRIFT
    assert (rise.ratio, 1 / fall.ratio) == pytest.approx((1.173, 1.173), abs=0.015)


def test_steps_too_small_to_report_add_up():
    times = [100 * 1.015 ** (index // 15) for index in range(60)]
    ((kind, good, bad, ratio),) = shapes(times)
    assert kind is Kind.DRIFT and good <= 15 and bad >= 45
    assert ratio == pytest.approx(1.015**3, abs=0.005)


def test_no_mix_of_steps_and_slopes_hides_its_total():
    rng = random.Random(1)
    for _ in range(150):
        times = [100.0] * 3
        for _ in range(rng.randint(1, 5)):
            jump, slope = rng.choice([1, 1, 1.05, 0.7, 3]), rng.choice(
                [1.008, 0.99, 1.2]
            )
            times += [times[-1] * jump] * rng.randint(3, 20)
            times += [times[-1] * slope**n for n in range(rng.choice([0, 5, 20]))]
        times += times[-1:] * 3
        noise = rng.choice([0, 0.002, 0.01])
        steps = find_steps([time * rng.gauss(1, noise) for time in times], 0.02)
        found = sum(math.log(step.ratio) for step in steps)
        assert found == pytest.approx(math.log(times[-1] / 100), rel=0.15, abs=0.08)


def test_noisy_ramps_are_drifts_and_noisy_steps_are_not():
    rng, found, mistaken = random.Random(1), 0, 0
    for _ in range(100):
        times = ramp(rng.randrange(20), 20, rng.randrange(20), 1.005, rng, 0.01)
        times[rng.randrange(len(times))] *= rng.uniform(1, 3)
        found += any(
            s.kind is Kind.DRIFT and 1.07 < s.ratio < 1.14
            for s in find_steps(times, 0.02)
        )
        for at in 20, None:
            steps = find_steps(noisy_series(rng, 40, at), 0.02)
            mistaken += any(step.kind is Kind.DRIFT for step in steps)
    assert found >= 90 and mistaken <= 4


def test_half_a_percent_twenty_times_is_found_in_real_noise():
    totals, alarms = drift_rates(real_ratios(), 1000)
    assert len(totals) >= 900 and alarms <= 20
    assert median(totals) == pytest.approx(1.005**20, abs=0.015)


@pytest.mark.parametrize("commits, benchmarks", [(400, 1), (20, 20)])
def test_long_or_wide_flat_histories_do_not_drift(commits, benchmarks):
    rng, same = random.Random(2), real_ratios()["same"]
    histories = (
        [rng.choices(same, k=commits) for _ in range(benchmarks)] for _ in range(50)
    )
    assert sum(any(drifts_in(*each)) for each in histories) <= 2


def ratios(values, margin=0.02):
    return [Ratio("time", x, x - margin, x + margin, 100) for x in values]


def test_a_paired_drift_has_its_range_and_leaves_out_steps_and_guesses():
    links = ratios([1] * 30 + [1.008] * 10 + [1.5] + [1.008] * 10 + [1] * 30)
    links.insert(35, Ratio("time", 0.5, 0, math.inf, 100))
    ((drift,),) = drifts_in(links)
    assert (drift.good, drift.bad) == (30, 52)
    assert drift.ratio == pytest.approx(1.008**20)


def test_exact_ratios_need_no_statistics():
    ((drift,),) = drifts_in(ratios([1, 1.009, 1, 1, 1.009, 1.009, 1], margin=0))
    assert (drift.good, drift.bad, drift.ratio) == (1, 6, pytest.approx(1.009**3))


def test_a_drift_that_could_be_luck_among_many_is_only_suspected(repo, track):
    commits = repo.grow(21)
    rows = [
        {"name": f"BM_{n}", "ratio": 1, "low": 0.98, "high": 1.02} for n in range(99)
    ]
    for index in range(1, 21):
        ratio = (0.999, 1.009)[index % 2]
        drifting = {"name": "BM_a", "ratio": ratio, "low": 0.98, "high": 1.03}
        keep(commits[index], benchmarks=[drifting, *rows])
    found = json.loads(track("changes", "--json").stdout)
    assert found["drifts"] == [] and "No lasting" not in found["summary"]
    assert [each["name"] for each in found["suspected_drifts"]] == ["BM_a"]


@pytest.mark.parametrize("runs, pairs", [(True, False), (False, True), (True, True)])
def test_twenty_small_losses_are_one_drift(repo, track, runs, pairs):
    commits = repo.grow(21)
    if runs:
        repo.store_times(commits, ramp(0, 20, 0, 1.008))
    for commit in commits[1:] if pairs else ():
        keep(commit, 1.008)
    found = json.loads(track("changes", "--json", "--since", commits[10]).stdout)
    (drift,) = found["drifts"]
    assert (drift["name"], drift["good"], drift["bad"]) == ("BM_a", *commits[::20])
    assert drift["ratio"] == pytest.approx(1.008**20, 1e-3)
    assert found["changes"] == found["pending"] == found["set_aside"] == []
    assert len(found["since"]) == runs + pairs
    for total in found["since"]:
        assert (total["good"], total["bad"]) == (commits[10], commits[20])
        assert total["low"] < total["ratio"] == pytest.approx(1.008**10, 1e-3)
    assert track("changes").stdout.startswith("1 drift")


def test_since_starts_at_the_last_recorded_ancestor(repo, track):
    commits = repo.grow(24)
    repo.store_times(commits[::2], [50] * 4 + [100] * 4 + [130] * 4)
    found = json.loads(track("changes", "--json", "--since", "HEAD~10").stdout)
    (total,) = found["since"]
    assert (total["good"], total["ratio"]) == (commits[12], pytest.approx(1.3))
    assert [change["commit"] for change in found["changes"]] == [commits[16]]
    assert "+30.0%" in track("changes", "--since", "HEAD~10").stdout
    assert track("changes", "--since", "nonsense").returncode == 2


def test_a_commit_without_a_ratio_leaves_the_total_unbounded(repo, track):
    commits = repo.grow(4)
    keep(commits[1], 1.01)
    keep(commits[3], 1.01)
    (total,) = json.loads(track("changes", "--json", "--since=HEAD~3").stdout)["since"]
    assert (total["ratio"], total["high"]) == (pytest.approx(1.01**2), None)
