"""The gate's statistics, on seeded synthetic samples."""

import math
import random

import pytest
from gate_support import repeated, run_text

from hops_track.benchmark_json import parse_run
from hops_track.gate.intervals import quick_upper_bound, student_quantile, upper_bound
from hops_track.gate.matching import Match
from hops_track.gate.quantities import Quantity
from hops_track.gate.sequential import MAX_PAIRS, PairedTest
from hops_track.gate.settings import Settings
from hops_track.gate.unpaired import compare_unpaired
from hops_track.gate.verdicts import RISK, Verdict

LIMITS = Settings().limits("time")


def decide(chance, ratio, noise=0.02, suite_size=1, quantity=Quantity()):
    """A machine whose speed drifts, and which now and then stalls one process."""
    test, speed = PairedTest(quantity, LIMITS, suite_size), 1.0

    def disturbed():
        stall = 1 + chance.random() if chance.random() < 0.1 else 1
        return speed * chance.lognormvariate(0, noise) * stall

    while not test.settled:
        speed *= chance.lognormvariate(0, 0.05)
        test.add(disturbed(), ratio * disturbed())
    return test.result("a")


def share(verdict, trials, ratio, **options):
    chance = random.Random(1)
    results = [decide(chance, ratio, **options) for _ in range(trials)]
    return sum(result.verdict is verdict for result in results) / trials


@pytest.mark.parametrize("risk", [0.05, 0.01, 1e-4])
def test_the_risk_holds_over_every_look(risk):
    """Exactly: follows all sequences of signs, looking after every value."""
    alive, crossed = [1.0], 0.0
    for n in range(1, 301):
        alive = [(a + b) / 2 for a, b in zip([*alive, 0], [0, *alive])]
        low = n - 1 - upper_bound(range(n), risk)
        for below in range(low + 1) if math.isfinite(low) else ():
            crossed, alive[below] = crossed + alive[below], 0
    assert risk / 10 < crossed <= risk


@pytest.mark.parametrize("risk", [0.05, 0.01, 1e-4])
def test_the_quick_bound_holds_over_every_look(risk):
    """Exactly, as above. A run of signs is summed up by how many are above the median,
    since the early bound fails only where none of the first values is."""
    alive, crossed = [1.0], 0.0
    for n in range(1, 151):
        alive = [(a + b) / 2 for a, b in zip([*alive, 0], [0, *alive])]
        for above in range(n + 1):
            if quick_upper_bound([1] * above + [-1] * (n - above), risk) > 0:
                break
            crossed, alive[above] = crossed + alive[above], 0
    assert risk / 2 < crossed <= risk


def test_seven_pairs_give_a_bound():
    assert [quick_upper_bound(range(n), RISK) for n in (6, 7)] == [math.inf, 6]


def test_few_values_give_no_bounds():
    assert [upper_bound(range(n), 0.01) for n in (8, 9)] == [math.inf, 8]


@pytest.mark.parametrize(
    "freedom, risk, value",
    [(1, 0.025, 12.706), (2, 0.01, 6.965), (9, 0.005, 3.250), (30, 0.0005, 3.646)],
)
def test_student_quantiles_match_the_tables(freedom, risk, value):
    assert student_quantile(freedom, risk) == pytest.approx(value, abs=1e-3)


def test_identical_code_passes():
    assert share(Verdict.PASS, 300, 1.0) >= 0.99


@pytest.mark.parametrize("ratio, least", [(1.03, 0.97), (1.05, 1.0), (2.0, 1.0)])
def test_slowdowns_are_found(ratio, least):
    assert share(Verdict.REGRESSED, 200, ratio) >= least


def test_gains_are_found():
    assert share(Verdict.IMPROVED, 100, 0.9) >= 0.99


def test_a_whole_suite_at_the_threshold_rarely_alarms():
    chance = random.Random(2)
    suites = [
        [decide(chance, 1.01, noise=0.004, suite_size=40).verdict for _ in range(40)]
        for _ in range(50)
    ]
    assert sum(Verdict.REGRESSED in suite for suite in suites) <= 1


def across_layouts(chance, ratio, scatter, layouts, suite_size=1):
    """Each link order has a luck of its own, which further pairs do not remove."""
    luck = [chance.lognormvariate(0, scatter) for _ in range(layouts)]
    test = PairedTest(Quantity(), LIMITS, suite_size)
    while not test.settled and len(test) < 6 * layouts:
        layout = len(test) % layouts
        test.add(1, ratio * luck[layout] * chance.lognormvariate(0, 0.01), layout)
    return test.verdict


@pytest.mark.parametrize(
    "ratio, suite_size, wrong, most",
    [(1.04, 1, Verdict.PASS, 2), (1.01, 20, Verdict.REGRESSED, 0)],
)
def test_the_luck_of_link_orders_stays_within_the_risk(ratio, suite_size, wrong, most):
    chance = random.Random(8)
    found = [across_layouts(chance, ratio, 0.037, 8, suite_size) for _ in range(300)]
    assert found.count(wrong) <= most


def test_the_columns_agree():
    result = decide(random.Random(9), 1.05)
    assert result.new / result.base == pytest.approx(result.ratio)


def test_sampling_stops_when_the_answer_is_clear():
    chance = random.Random(3)
    assert decide(chance, 10.0).samples == 9
    assert decide(chance, 10.0, suite_size=100).samples == 17


def test_hopeless_noise_is_inconclusive():
    result = decide(random.Random(4), 1.02, noise=1.0)
    assert (result.verdict, result.samples) == (Verdict.INCONCLUSIVE, MAX_PAIRS)


def test_the_interval_covers_the_truth():
    chance = random.Random(5)
    results = [decide(chance, 1.05) for _ in range(300)]
    assert sum(not r.low <= 1.05 <= r.high for r in results) <= 2 * RISK * 300


def test_a_falling_rate_is_the_regression():
    rate = Quantity("items_per_second")
    result = decide(random.Random(6), 0.8, quantity=rate)
    assert result.verdict is Verdict.REGRESSED
    assert result.low <= result.ratio <= result.high < 1
    assert decide(random.Random(6), 1.25, quantity=rate).verdict is Verdict.IMPROVED


@pytest.mark.parametrize(
    "ratio, verdict, least, most",
    [
        (1.0, Verdict.PASS, 0.97, 1),
        (1.01, Verdict.REGRESSED, 0, 0.025),
        (1.05, Verdict.REGRESSED, 0.99, 1),
    ],
)
def test_unpaired_repetitions_with_an_outlier(ratio, verdict, least, most):
    chance = random.Random(7)

    def side(centre):
        times = [centre * chance.lognormvariate(0, 0.005) for _ in range(10)]
        times[0] *= 3
        return parse_run(run_text(repeated("a", times)), "").benchmarks["a"]

    matches = [Match(side(1), side(ratio)) for _ in range(200)]
    found = [compare_unpaired(m, Quantity(), Settings(), 1).verdict for m in matches]
    assert least <= found.count(verdict) / len(found) <= most
