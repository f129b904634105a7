"""Checks a run against expectations between its strategies."""

from __future__ import annotations

import math
import statistics
from dataclasses import dataclass

from hops_track.benchmark_json import Benchmark, Run
from hops_track.errors import did_you_mean
from hops_track.gate.expectations import Expectation, Term
from hops_track.gate.quantities import TIME, WORK_COUNTERS
from hops_track.gate.races import time_ratio
from hops_track.gate.render import format_figure
from hops_track.measurement import is_race, split_name
from hops_track.phrases import format_amount
from hops_track.text import plural, terminal_text


@dataclass(frozen=True)
class Outcome:
    expectation: Expectation
    checked: int
    problems: list[str]
    skipped: list[str]  # Why some pairs were not compared.


class _Incomparable(Exception):
    """Why two strategies' figures do not mean the same."""


class _Unmet(Exception):
    """Why a contest does not show what was expected."""


def check(expectation: Expectation, run: Run) -> Outcome:
    """What cannot be checked is not met, so a renamed row cannot switch a rule off."""
    left, right = (
        {
            contest: benchmark
            for name, benchmark in run.benchmarks.items()
            if (contest := expectation.contest_of(name, term.strategy))
        }
        for term in (expectation.left, expectation.right)
    )
    contests = list({**left, **right})
    problems = [] if contests else ["matches no benchmark"]
    skipped = []
    for contest in contests:
        try:
            _check_contest(expectation, left.get(contest), right.get(contest), run)
        except _Incomparable as reason:
            skipped.append(str(reason))
        except _Unmet as unmet:
            problems.append(f"{contest}: {unmet}")
    return Outcome(
        expectation, len(contests) - len(skipped), problems, sorted(set(skipped))
    )


def _check_contest(
    expectation: Expectation, left: Benchmark | None, right: Benchmark | None, run: Run
) -> None:
    terms = expectation.left, expectation.right
    sides = [_ran(row, term) for row, term in zip((left, right), terms)]
    if expectation.quantity in WORK_COUNTERS:
        _check_units(sides, run)
    if expectation.quantity in (TIME, "query_ns") and all(
        is_race(r.name) for r in sides
    ):
        return _check_race(expectation, time_ratio(sides[0], sides[1], run))
    values = [_value(row, expectation.quantity) for row in sides]
    # A row that ran out of budget has its value or any greater one.
    reach = [
        (term.factor * value, math.inf if row.over_budget else term.factor * value)
        for row, term, value in zip(sides, terms, values)
    ]
    lesser, greater = (reach[0][1], reach[1][0]), (reach[0][0], reach[1][1])
    if not (expectation.holds(*lesser) and expectation.holds(*greater)):
        figures = (
            f"{term.strategy} {format_figure(value, expectation.quantity)}"
            + (" or more (over budget)" if row.over_budget else "")
            for row, term, value in zip(sides, terms, values)
        )
        raise _Unmet(", ".join(figures))


def _check_units(sides: list[Benchmark], run: Run) -> None:
    for name in filter(None, (split_name(row.name) for row in sides)):
        if f"hops_counts/{name.puzzle}/{name.strategy}" in run.context:
            raise _Incomparable(
                f"{name.puzzle} {name.strategy} counts something other than states"
            )


def _check_race(expectation: Expectation, ratio: tuple[float, float]) -> None:
    """An order has to hold across the interval. Equality can never be proved, so it
    only has to lie within an interval that has ends."""
    left, right = expectation.left, expectation.right
    low, high = (left.factor * end for end in ratio)
    if expectation.relation == "==":
        met = 0 < low <= right.factor <= high < math.inf
    else:
        met = all(expectation.holds(end, right.factor) for end in (low, high))
    if not met:
        least, most = (format_amount(min(end, 1e300)) for end in ratio)
        if ratio[1] == math.inf:
            span = f"at least {least}" if ratio[0] else "an unknown number of"
        else:
            span = f"{least} to {most}" if ratio[0] else f"at most {most}"
        raise _Unmet(f"{left.strategy} takes {span} times as long as {right.strategy}")


def _ran(benchmark: Benchmark | None, term: Term) -> Benchmark:
    if benchmark is None:
        raise _Unmet(f"there is no row for {term.strategy}")
    if benchmark.error is not None:
        raise _Unmet(f"{term.strategy} failed: {benchmark.error}")
    if not benchmark.samples:
        raise _Unmet(f"{term.strategy} was skipped")
    return benchmark


def _value(benchmark: Benchmark, quantity: str) -> float:
    if quantity == TIME and benchmark.times_ns:
        return statistics.median(benchmark.times_ns)
    if quantity not in benchmark.counters:
        hint = did_you_mean(quantity, {TIME, *benchmark.counters} - {quantity})
        raise _Unmet(f"{benchmark.name} has no '{quantity}'{hint}")
    return benchmark.counters[quantity]


def describe(outcomes: list[Outcome]) -> str:
    lines = []
    for outcome in outcomes:
        rule = outcome.expectation
        if outcome.problems:
            lines.append(f"NOT MET  {rule.text}  ({rule.where})")
            lines += (f"           {problem}" for problem in outcome.problems)
        elif not outcome.checked:
            lines.append(f"skipped  {rule.text}  ({rule.where})")
        else:
            lines.append(f"met      {rule.text}  ({plural(outcome.checked, 'pair')})")
        lines += (f"           not compared: {why}" for why in outcome.skipped)
    judged = [outcome for outcome in outcomes if outcome.checked or outcome.problems]
    met = sum(not outcome.problems for outcome in judged)
    tally = f"{met} of {plural(len(judged), 'expectation')} met"
    skipped = len(outcomes) - len(judged)
    lines.append(f"{tally}, {skipped} skipped" if skipped else tally)
    return "".join(terminal_text(line) + "\n" for line in lines)
