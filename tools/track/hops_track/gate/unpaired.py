"""Compares the repetitions in two files, which were not measured in turns."""

from __future__ import annotations

import math
import statistics

from hops_track.benchmark_json import Benchmark
from hops_track.gate.clocks import FELT, REAL
from hops_track.gate.intervals import Estimate, difference_bounds
from hops_track.gate.matching import Match, unmeasurable
from hops_track.gate.quantities import TIME, Quantity
from hops_track.gate.settings import Settings
from hops_track.gate.verdicts import RISK, Limits, Result, Verdict

WARNING = (
    "Unpaired times are weaker evidence: whatever changed on the machine between the "
    "two runs looks like a change in the code. Compare executables or revisions to "
    "be sure."
)


def compare_unpaired(
    match: Match, quantity: Quantity, settings: Settings, suite_size: int
) -> Result:
    limits, gross = settings.limits(TIME), settings.gross_limit
    result = _test(match, quantity, limits, suite_size)
    if result.verdict is Verdict.INCONCLUSIVE and result.loss > gross:
        result.verdict = Verdict.REGRESSED
        result.note = f"over {gross:g} times as slow (--gross-ratio)"
    if quantity != FELT or result.verdict is Verdict.REGRESSED:
        return result
    if result.largest_loss * _least_stretch(match.new) <= limits.at_most:
        return result
    # Otherwise a file does not tell the benchmark's waiting from the machine's. So
    # real time has to be bounded too, but cannot prove a regression.
    real = _test(match, REAL, limits, suite_size)
    if real.largest_loss <= limits.at_most:
        return result if result.samples else real
    says_more = result.largest_loss <= limits.at_most
    says_more |= real.loss > result.loss * limits.at_most
    if not real.samples or not says_more:
        return result
    real.verdict = Verdict.INCONCLUSIVE
    real.note = "real time: waiting, or a busy machine; --clock real or cpu decides"
    return real


def _least_stretch(benchmark: Benchmark) -> float:
    """Real over CPU time. A benchmark's own waiting is in every repetition."""
    own = benchmark.time_ns
    ratios = (each.real_ns / own(each) for each in benchmark.samples if own(each) > 0)
    return max(min(ratios, default=math.inf), 1.0)


def _test(match: Match, quantity: Quantity, limits: Limits, suite_size: int) -> Result:
    if not all(quantity.values(side) for side in match.sides):
        return unmeasurable(match, quantity.name)
    result = Result(match.name, Verdict.INCONCLUSIVE, quantity.name)
    result.more_is_better = quantity.more_is_better
    sides = match.sides
    values = [quantity.values(side) for side in sides]
    result.base, result.new = (statistics.median(each) for each in values)
    result.ratio = result.new / result.base
    result.samples = min(
        len(each) if side.repetitions else max(1, side.repetition_count)
        for side, each in zip(sides, values)
    )
    if result.samples < 2:
        result.note = "one run proves nothing; use --benchmark_repetitions=10"
        return result
    base, new = (_estimate(side, quantity) for side in sides)
    if not base or not new:
        result.note = "aggregates without a mean and a standard deviation"
        return result

    result.base, result.new = math.exp(base.centre), math.exp(new.centre)
    if quantity.more_is_better:
        base, new = new, base
    bounds = difference_bounds(base, new, RISK / suite_size)
    loss, low, high = map(_ratio, (new.centre - base.centre, *bounds))
    result.set_losses(loss, low, high)
    result.verdict = limits.judge(low, high)
    if result.verdict is Verdict.INCONCLUSIVE:
        # A pass needs no correction for the number of benchmarks.
        high = max(_ratio(difference_bounds(base, new, RISK)[1]), 1 / limits.threshold)
        result.set_losses(loss, low, high)
        result.verdict = limits.judge(low, high)
    if result.verdict is Verdict.INCONCLUSIVE:
        result.note = f"{result.proved}; the repetitions are too few or vary too much"
    return result


def _ratio(logarithm: float) -> float:
    return math.exp(logarithm) if logarithm < 700 else math.inf


def _estimate(benchmark: Benchmark, quantity: Quantity) -> Estimate | None:
    if benchmark.repetitions:
        return Estimate.trimmed([math.log(v) for v in quantity.values(benchmark)])
    if not {"mean", "stddev"} <= benchmark.aggregates.keys():
        return None
    mean = quantity.of(benchmark, benchmark.aggregates["mean"])
    deviation = quantity.of(benchmark, benchmark.aggregates["stddev"])
    if not (0 < mean < math.inf and 0 <= deviation / mean < 1e6):
        return None
    return Estimate.from_moments(mean, deviation, benchmark.repetition_count)
