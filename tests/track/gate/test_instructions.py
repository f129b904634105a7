"""Counting a whole suite, with valgrind replaced by a table of costs."""

import signal
from collections import Counter

import pytest
from gate_support import repeated, row, run_text

from hops_track.benchmark_json import parse_run
from hops_track.gate import callgrind, instructions
from hops_track.gate.matching import Match
from hops_track.gate.program import Plan, Program, RunFailure
from hops_track.gate.settings import Settings
from hops_track.gate.verdicts import Verdict
from hops_track.signals import Interrupted

NAMES = [f"b{number}" for number in range(40)]
COSTS = {
    "base": Counter(kept=500_000, shrunk=9000, grown=100_000),
    "new": Counter(kept=500_000, shrunk=1000, grown=150_000, added=400_000),
}


@pytest.fixture
def count(monkeypatch):
    """count(FAILURES) raises each failure where its benchmark is run."""
    monkeypatch.setattr("hops_track.process.core_count", lambda: 1)

    def run(failures, **options):
        def count_together(program, names, plan, _pauses):
            for name in set(names) & set(failures):
                raise failures[name]
            loop = callgrind.Count(COSTS[program.label], 1)
            return dict.fromkeys(names, [loop] * plan.repetitions)

        monkeypatch.setattr(callgrind, "_count_together", count_together)
        rows = parse_run(run_text([row(name) for name in NAMES]), "").benchmarks
        return instructions.compare_instructions(
            (Program("base", ()), Program("new", ())),
            [Match(each, each) for each in rows.values()],
            Settings().limits("instructions"),
            **options,
        )

    return run


def test_the_functions_that_grew_come_largest_first(count):
    assert count({})[0].functions == [("added", 400_000), ("grown", 50_000)]


def test_a_crash_under_valgrind_costs_one_benchmark(count):
    results = count({"b11": RunFailure("crashed", hung=False)})
    lost = [(r.name, r.note) for r in results if r.verdict is not Verdict.REGRESSED]
    assert lost == [("b11", "cannot be counted: under valgrind it crashed")]


def test_an_interruption_keeps_what_is_finished(count):
    with pytest.raises(instructions.Unfinished) as stop:
        count({"b39": Interrupted(signal.SIGINT)})
    first, *_, last = stop.value.results
    assert (first.verdict, last.note) == (Verdict.REGRESSED, "not counted: interrupted")


def test_nothing_is_begun_after_the_budget(count):
    assert {r.verdict for r in count({}, budget=0)} == {Verdict.INCONCLUSIVE}


def test_the_loops_of_a_memory_manager_are_not_counted():
    rows = repeated("a", [1, 1], iterations=100, allocs_per_iter=0.0)
    (benchmark,) = parse_run(run_text(rows), "").benchmarks.values()
    # A trial run, then each repetition with the manager's 16 iterations after it.
    loops = [callgrind.Count(Counter(f=n)) for n in (10, 100, 16, 101, 16)]
    counted = callgrind._repetitions(benchmark, loops, Plan(0.1, 2))
    assert [count.instructions for count in counted] == [100, 101]
