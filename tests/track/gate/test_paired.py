"""How pairs are scheduled, on a simulated machine with a simulated clock."""

import random
import re
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from gate_support import repeated, run_text

from hops_track.benchmark_json import parse_run
from hops_track.gate import paired, schedule
from hops_track.gate.compare import compare
from hops_track.gate.policy import Policy, Rule
from hops_track.gate.program import Program
from hops_track.gate.settings import Settings
from hops_track.gate.summary import blind_spots
from hops_track.gate.verdicts import Verdict
from hops_track.usage import Usage

SLICE = 0.003


class Cost(NamedTuple):
    """Seconds of an iteration."""

    seconds: float
    seldom: float = 0  # Paid once in a period.
    period: int = 1
    waiting: float = 0
    helper: float = 0


@pytest.fixture
def machine(monkeypatch):
    """machine.compare(NAMES, BASE, NEW) takes functions from name and layout to a cost.

    With `load`, a thread waits about that long for each second that it runs.
    """
    state = SimpleNamespace(now=0.0, calls=[])
    chance = random.Random(1)
    monkeypatch.setattr(paired, "random", chance)
    monkeypatch.setattr(schedule, "random", chance)
    monkeypatch.setattr(paired, "time", SimpleNamespace(monotonic=lambda: state.now))

    def run_comparison(
        names, base, new, layouts=1, noise=0.01, load=0, more=0, **settings
    ):
        def delay(seconds):
            slices = int(seconds / SLICE + chance.random())
            return slices * SLICE * load * chance.uniform(0.5, 1.5)

        def run(program, pattern, plan):
            state.calls.append((program.label, pattern, plan))
            rows, start = [], state.now
            running, queued, helping, slept = 1e-3, 0, 0, False
            for name in filter(re.compile(pattern).search, names):
                cost = {"base": base, "new": new}[program.label](name, plan.layout)
                cost = cost if isinstance(cost, Cost) else Cost(cost)
                # The library also stops at five times the minimum in real time.
                pace = max(cost.seconds, (cost.waiting + cost.helper) / 5)
                count = max(1, round(1.4 * plan.min_time / pace))
                own = cost.seconds * count + cost.seldom * (count // cost.period)
                speed = chance.lognormvariate(0, noise)
                own, other = own * speed, cost.helper * count * speed
                late = delay(own)
                real = own + late + cost.waiting * count + other + delay(other)
                running, queued, helping = running + own, queued + late, helping + other
                slept |= bool(cost.waiting or other)
                state.now += real * plan.repetitions
                fields = {"iterations": count, "real_time": real / count * 1e9}
                rows += repeated(name, [own / count * 1e9], **fields)
            found = parse_run(run_text(rows), program.label)
            wall = (state.now - start) / plan.repetitions + 1e-3
            for each in found.benchmarks.values():
                each.usage = Usage(wall, running, queued, helping, slept)
            return found

        monkeypatch.setattr(Program, "run", run)
        monkeypatch.setattr(Program, "list_names", lambda _: names)
        relink = (lambda: (None,) * more) if more else None
        programs = [
            Program(label, (None,) * layouts, more_layouts=relink)
            for label in ("base", "new")
        ]
        state.comparison = compare(*programs, Settings(explain=False, **settings))
        state.status = state.comparison.exit_status(strict=False)
        return {result.name: result for result in state.comparison.results}

    state.compare = run_comparison
    return state


def quick(_name, _layout):
    return 1e-5


def test_one_loss_among_a_hundred_benchmarks(machine):
    names = [f"b{number}" for number in range(100)]
    results = machine.compare(names, quick, lambda n, _: 1.04e-5 if n == "b7" else 1e-5)
    assert next(iter(results)) == "b7"
    found = [result.verdict for result in results.values()]
    assert found == [Verdict.REGRESSED] + [Verdict.PASS] * 99
    samples = sum(result.samples for result in results.values())
    assert (
        len([c for c in machine.calls if c[2].min_time < 0.1]) < samples / 2
    ), "benchmarks should share processes"


def test_the_sides_alternate_in_random_order(machine):
    machine.compare(["a", "b", "c"], quick, quick)
    pairs = list(zip(machine.calls[2::2], machine.calls[3::2]))
    assert all(first[1:] == second[1:] for first, second in pairs)
    orders = {(first[0], second[0]) for first, second in pairs}
    assert orders == {("base", "new"), ("new", "base")}


def test_a_slow_benchmark_neither_starves_the_rest_nor_passes(machine):
    def cost(name, _layout):
        return 2.0 if name == "slow" else 1e-5

    results = machine.compare(["slow", "quick"], cost, cost, budget=15)
    assert results["quick"].verdict is Verdict.PASS
    assert results["slow"].verdict is Verdict.INCONCLUSIVE
    assert results["slow"].seconds_wanted > 10 and machine.status == 3
    assert machine.now <= 15 + 4, "only the first survey is outside the budget"


def test_a_tight_budget_goes_to_the_suspects(machine):
    """Equal shares would give no benchmark the pairs that a verdict takes."""
    names = [f"b{number}" for number in range(130)]
    losses = {"b3": 2, "b64": 2, "b129": 1.1}

    def slower(name, _layout):
        return 0.02 * losses.get(name, 1)

    results = machine.compare(names, lambda *_: 0.02, slower, noise=0.03, budget=90)
    assert {n for n in names if results[n].verdict is Verdict.REGRESSED} == set(losses)
    assert min(result.samples for result in results.values()) >= 3


def test_a_suite_that_is_too_slow_to_finish_still_fails_when_doubled(machine):
    names = [f"b{number}" for number in range(130)]
    machine.compare(names, lambda *_: 0.5, lambda *_: 1.0)
    assert machine.comparison.verdict is Verdict.REGRESSED


@pytest.mark.parametrize(
    "seconds, budget, pairs", [(0.5, 3, 5), (20.0, 50, 2), (50.0, 30, 1)]
)
def test_a_gross_loss_needs_only_a_few_pairs(machine, seconds, budget, pairs):
    sides = [lambda *_: seconds / 10, lambda *_: seconds]
    result = machine.compare(["a"], *sides, budget=budget)["a"]
    assert (result.verdict, result.samples) == (Verdict.REGRESSED, pairs)


def test_the_budget_that_is_advised_settles_most(machine):
    sides = [f"b{number}" for number in range(20)], lambda *_: 0.1, lambda *_: 0.1
    machine.compare(*sides, noise=0.04, budget=15)
    assert len(machine.comparison.undecided) > 15
    budget = re.search(r"--budget (\d+) should", " ".join(machine.comparison.notes))
    machine.compare(*sides, noise=0.04, budget=float(budget[1]))
    assert len(machine.comparison.undecided) < 5


def test_without_a_budget_every_benchmark_is_bounded(machine, capsys):
    names = [f"b{number}" for number in range(150)]
    results = machine.compare(names, lambda *_: 0.3, lambda *_: 0.3, noise=0.03)
    assert machine.status == 0 and machine.now > 600
    assert all(r.high <= 1.1 and r.samples >= 7 for r in results.values())
    assert "150 benchmarks" in capsys.readouterr().err


def test_a_small_loss_in_a_slow_suite_is_followed_up(machine):
    names = [f"b{number}" for number in range(150)]
    sides = [lambda *_: 0.3, lambda name, _: 0.315 if name == "b149" else 0.3]
    assert machine.compare(names, *sides)["b149"].verdict is Verdict.REGRESSED


@pytest.mark.parametrize("budget", [0.01, 1, 5])
def test_a_loss_that_there_was_no_time_for_is_no_pass(machine, budget):
    names = [f"b{number}" for number in range(200)]
    sides = [lambda *_: 0.01, lambda name, _: 2 if name == "b199" else 0.01]
    machine.compare(names, *sides, budget=budget)
    assert machine.status in (1, 3)


def test_a_short_budget_favours_no_part_of_the_suite(machine):
    names, timed = [f"b{number}" for number in range(160)], set()
    for _ in range(30):
        results = machine.compare(names, lambda *_: 0.05, lambda *_: 0.05, budget=4)
        timed |= {name for name, result in results.items() if result.samples}
    assert len(timed) > 150


def test_a_benchmark_too_noisy_to_bound_is_named_with_its_excuse(machine):
    sides = ["a"], lambda *_: 0.5, lambda *_: 0.5
    assert machine.compare(*sides, noise=0.6)["a"].too_noisy and machine.status == 3
    percent = re.search(r"\nthreshold = (\d+)", machine.comparison.notes[-1])[1]
    policy = Policy((Rule(re.compile("a"), threshold=float(percent)),))
    machine.compare(*sides, noise=0.6, policy=policy)
    assert machine.status == 0


@pytest.mark.parametrize("seconds", [1e-8, 1e-5, 0.002, 0.1])
@pytest.mark.parametrize("share", [0.02, 0.3, 1])
def test_a_cost_that_a_default_run_would_show_is_found(machine, seconds, share):
    period = max(2, int(share * 0.7 / seconds))

    def seldom(name, _layout):
        return Cost(seconds, period * seconds * (name == "a"), period)

    results = machine.compare(["a", "b"], lambda *_: seconds, seldom, load=1)
    assert [r.verdict for r in results.values()] == [Verdict.REGRESSED, Verdict.PASS]
    assert results["a"].ratio > 1.5 and not blind_spots(machine.comparison)


def test_a_suite_too_large_for_default_runs_says_what_could_hide(machine):
    names = [f"b{number}" for number in range(300)]

    def seldom(name, _layout):
        return Cost(1e-5, 0.4 * (name == "b7"), 40_000)

    assert 0 < machine.compare(names, quick, seldom)["b7"].longest_run < 0.4e9
    assert machine.status == 0 and blind_spots(machine.comparison)
    machine.compare(names, quick, seldom, long_time=0.6)
    assert machine.status == 1


@pytest.mark.parametrize("load", [0, 1, 3])
@pytest.mark.parametrize(
    "base, new, ratio",
    [
        (Cost(1e-5), Cost(1e-5, waiting=1e-5), 2),
        (Cost(0.05, waiting=0.01), Cost(0.05, waiting=0.03), 1.33),
        (Cost(0.004), Cost(1e-4, helper=0.04), 10),
        (Cost(1e-4, helper=0.02), Cost(1e-4, helper=0.03), 1.5),
    ],
)
def test_waiting_is_a_loss_and_a_busy_machine_is_none(machine, base, new, ratio, load):
    result = machine.compare(["a"], lambda *_: base, lambda *_: new, load=load)["a"]
    assert (result.verdict, result.cause) == (Verdict.REGRESSED, "waiting")
    assert load or result.ratio == pytest.approx(ratio, 0.05)
    machine.compare(["a"], lambda *_: new, lambda *_: new, load=load)
    assert machine.status == 0


def test_the_same_work_on_a_helper_thread_is_not_blamed_for_a_busy_machine(machine):
    sides = ["a"], lambda *_: 0.02, lambda *_: Cost(1e-5, helper=0.02)
    machine.compare(*sides, load=2, long_time=1e-4)
    assert machine.status != 1


def test_the_user_may_choose_cpu_time(machine):
    sides = ["a"], quick, lambda *_: Cost(1e-5, waiting=1e-5)
    assert machine.compare(*sides, clock="cpu")["a"].verdict is Verdict.PASS


def test_races_run_only_when_asked_for(machine):
    names = ["word/query/d/tuned", "word/race/d/tuned"]
    assert list(machine.compare(names, quick, quick)) == names[:1]
    assert not any(re.search(call[1], names[1]) for call in machine.calls)
    assert list(machine.compare(names, quick, quick, pattern="/race/")) == names[1:]


def test_one_unlucky_link_order_is_not_a_regression(machine):
    def unlucky(_name, layout):
        return 1.1e-5 if layout == 0 else 1e-5

    assert machine.compare(["a"], quick, unlucky)["a"].verdict is Verdict.REGRESSED
    assert "link orders" in machine.comparison.notes[0]
    assert machine.compare(["a"], quick, unlucky, 16)["a"].verdict is Verdict.PASS


def test_a_loss_has_to_hold_across_link_orders(machine):
    luck = [1.05, 0.94, 1.06, 1.04, 0.95, 1.05, 1.04, 0.96]

    def shifted(name, layout):
        return 1e-5 * luck[layout] * (1.3 if name == "slower" else 1)

    results = machine.compare(["moved", "slower"], quick, shifted, 8)
    assert results["slower"].verdict is Verdict.REGRESSED
    assert results["moved"].verdict is Verdict.INCONCLUSIVE
    assert "the link orders disagree" in results["moved"].note


def test_further_link_orders_bound_what_the_first_could_not(machine):
    luck = [1.25, 1, 1, 0.8, 1, 1.25, 0.8, 1] * 8

    def shifted(_name, layout):
        return 1e-5 * luck[layout]

    machine.compare(["a"], quick, shifted, 16)
    assert machine.status == 3
    machine.compare(["a"], quick, shifted, 16, more=64)
    assert machine.status == 0
    machine.compare(["a"], quick, lambda *args: 1.12 * shifted(*args), 16, more=64)
    assert machine.status == 1
