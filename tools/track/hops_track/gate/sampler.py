"""One benchmark's part in a paired comparison: how to run it, and what it showed."""

from __future__ import annotations

import math
import statistics

from hops_track.benchmark_json import Benchmark
from hops_track.gate.clocks import Reading, read_pair
from hops_track.gate.long_runs import DEFAULT_SECONDS, OVERSHOOT, Finding, LongRuns
from hops_track.gate.matching import Match, repetition_seconds, unmatched, unmeasurable
from hops_track.gate.quantities import RESIDENT_BYTES, TIME, Quantity
from hops_track.gate.sequential import PairedTest
from hops_track.gate.settings import Settings
from hops_track.gate.verdicts import Result, Verdict
from hops_track.text import plural

# Every benchmark gets this many pairs before any is left to wait.
SCREENING_PAIRS = 3
# Noise only ever adds time, so a process reports its best repetition. Beyond these,
# further pairs are worth more than further repetitions.
_REPETITIONS = 4
_REPEAT_SECONDS = 0.005
_LARGE_LOSS = math.log(1.5)
# The test on long runs takes this part of the benchmark's risk.
_LONG_RISK = 0.1
# A long run that outlasts its plan this many times is mostly untimed work.
_LONG_OVERRUN = 10
# The library ends a run whose real time is five times its length, in steps of ten.
_MOST_SLEEP = 50 / OVERSHOOT
# After this many pairs and seconds, a benchmark that needs that much more is too noisy.
_NOISY_PAIRS, _NOISY_SECONDS, _HOPELESS_SECONDS = 60, 300.0, 600.0
# A stall must not count as a gross slowdown, so one takes this many pairs, unless a
# single repetition lasts this long.
_GROSS_PAIRS, _GROSS_SECONDS = 3, 1.0


class Sampler:
    def __init__(
        self,
        match: Match,
        quantity: Quantity,
        settings: Settings,
        suite_size: int,
        long_seconds: float,
    ) -> None:
        self.match, self.quantity = match, quantity
        self._is_memory = quantity.name == RESIDENT_BYTES
        self.limits = (
            settings.memory_limits if self._is_memory else settings.limits(TIME)
        )
        self.test = PairedTest(quantity, self.limits, suite_size / (1 - _LONG_RISK))
        self.long_runs = LongRuns(long_seconds, self.limits.at_most)
        self.min_time = max(settings.min_time, _fixed_min_time(match))
        self.is_serial = match.is_serial
        self.pairs = 0
        self.spent = 0.0
        lost = Result(match.name, Verdict.REGRESSED)
        self.blocks = not settings.policy.waiver(lost, settings.metric)
        self._gross_limit = settings.gross_limit
        self._long_test = PairedTest(quantity, self.limits, suite_size / _LONG_RISK)
        self._survey = read_pair(match, quantity)
        self._readings: list[Reading] = []
        self._least_seconds = match.seconds  # The quickest repetition so far.
        self._pair_seconds = 0.0
        self._has_own_length = all(side.has_own_length for side in match.sides)
        self._shortest = 0.0  # The latest pair's shortest repetition, in seconds.
        self._long_factor = 2.0  # A pair of long runs, in units of their length.
        self._is_hopeless = False
        self._broken: Result | None = None

    @property
    def seconds(self) -> float:
        """Of one repetition."""
        return max(self.min_time * OVERSHOOT, self._least_seconds)

    @property
    def repetitions(self) -> int:
        if self.is_long or any(side.option("min_time") for side in self.match.sides):
            return 1
        seconds = max(_REPEAT_SECONDS, self.min_time * OVERSHOOT * 3)
        # A first look, and a loss that dwarfs the noise, need less precision.
        rough = self.pairs < SCREENING_PAIRS or self.test.centre > _LARGE_LOSS
        return max(1, min(2 if rough else _REPETITIONS, round(seconds / self.seconds)))

    @property
    def pair_seconds(self) -> float:
        """What a pair costs by the wall clock, set-up and all."""
        return self._pair_seconds or 2 * self.seconds * self.repetitions

    @property
    def is_long(self) -> bool:
        """Whether it is judged on long runs."""
        return self.test is self._long_test

    @property
    def is_open(self) -> bool:
        return not (self._broken or self.test.settled or self._is_hopeless)

    @property
    def is_rough(self) -> bool:
        return self.test.is_rough and not (self._broken or self._is_memory)

    @property
    def is_bounded(self) -> bool:
        return self.test.bound <= math.log(self.limits.at_most)

    @property
    def has_regressed(self) -> bool:
        return self.test.verdict is Verdict.REGRESSED

    @property
    def seconds_wanted(self) -> float:
        """About how long it will take until this benchmark is bounded."""
        seconds = 0.0
        if self.is_open and not self.is_bounded:
            seconds = self.test.pairs_wanted(self.limits.at_most) * self.pair_seconds
        return seconds + self.lacks_long_run * self.long_pair_seconds

    def likely_loss(self, errors: float) -> float:
        """The log of the loss plus some standard errors: a guide, never a proof."""
        if self.test or not self._survey:
            return self.test.likely_loss(errors)
        # The survey is one cold iteration, so a short one can be far out.
        doubt = _LARGE_LOSS * (1 if self.match.seconds > _REPEAT_SECONDS else 3)
        return self.quantity.log_loss(*self._survey[:2]) + errors * doubt

    def add(self, pair: Match, layout: int, seconds: float) -> None:
        self.pairs += 1
        self.spent += seconds
        self._pair_seconds = (seconds + (self._pair_seconds or seconds)) / 2
        if reading := self._read(pair, typical=self.is_long):
            self._readings.append(reading)
            self.test.add(reading.base, reading.new, layout, reading.excuse)
            wanted = self.test.pairs_wanted(self.limits.at_most) * self.pair_seconds
            slow = self.spent > _NOISY_SECONDS and wanted > _HOPELESS_SECONDS
            self._is_hopeless = slow and len(self.test) >= _NOISY_PAIRS
            self._least_seconds = min(self._least_seconds, pair.seconds)
            self.is_serial = pair.is_serial
            self._shortest = pair.least_seconds
            self._long_factor = sum(map(_long_factor, self.match.sides, pair.sides))

    def _read(self, pair: Match, typical: bool) -> Reading | None:
        """Without a value on both sides, the benchmark leaves."""
        reading = read_pair(pair, self.quantity, typical)
        if not reading:
            failure = unmatched(self.match.name, *pair.sides)
            self._broken = failure or unmeasurable(pair, self.quantity.name)
        return reading

    @property
    def lacks_long_run(self) -> bool:
        """Whether a cost that is seldom paid could be unseen, and would matter."""
        if self._has_own_length or self._broken or self.has_regressed:
            return False
        # A slow iteration is a long run in itself.
        longer = self.long_runs.seconds > max(self.min_time, self._shortest)
        return longer and self.long_runs.finding is Finding.OPEN

    @property
    def long_pair_seconds(self) -> float:
        length = self.long_runs.seconds * OVERSHOOT
        return self.pair_seconds + length * self._long_factor

    @property
    def long_timeout(self) -> float:
        return max(self.long_pair_seconds * _LONG_OVERRUN, 5.0)

    def add_long_run(self, pair: Match, seconds: float) -> None:
        runs = self.long_runs
        if pair.base.hung:
            runs.seconds /= _LONG_OVERRUN
        elif pair.new.hung:
            runs.finding = Finding.LOSS  # Its pairs get the whole --timeout.
        elif reading := self._read(pair, typical=True):
            short = statistics.median(each.base for each in self._readings)
            power = -1 if self.quantity.more_is_better else 1
            base, new, short = (x**power for x in (reading.base, reading.new, short))
            runs.add(base, new, short, self.test.scatter)
        if runs.finding is Finding.LOSS:
            # Afresh, since the runs so far were kept for having lost.
            self.test, self.min_time = self._long_test, runs.seconds
            self._readings, self._survey = [], read_pair(pair, self.quantity, True)
            self._pair_seconds, self.spent, self._is_hopeless = seconds, 0.0, False

    def result(self) -> Result:
        if self._broken:
            return self._broken
        slow = self._least_seconds > _GROSS_SECONDS
        if not self.test and slow and self._survey:  # There was time for that alone.
            self.test.add(*self._survey[:2], excuse=self._survey.excuse)
        result = self.test.result(self.match.name)
        enough = slow or len(self.test) >= _GROSS_PAIRS
        if result.verdict is Verdict.REGRESSED:
            self._name_cause(result)
        elif enough and self.test.least_loss > self._gross_limit:
            result.verdict = Verdict.REGRESSED
            pairs = plural(len(self.test), "pair")
            result.note = f"over {self._gross_limit:g} times as slow throughout {pairs}"
            self._name_cause(result)
        elif self.lacks_long_run and self.is_bounded:
            result.verdict = Verdict.INCONCLUSIVE
            result.set_losses(result.loss, 0, math.inf)
            result.seconds_wanted = self.seconds_wanted
            result.note = "no time for the long runs that show a seldom paid cost"
        elif result.verdict is Verdict.INCONCLUSIVE:
            self._say_why_open(result)
        longest = max(self.long_runs.seconds, self.min_time)
        if not self._has_own_length and max(longest, self._shortest) < DEFAULT_SECONDS:
            result.longest_run = longest * 1e9
        return result

    def _name_cause(self, result: Result) -> None:
        notes = [result.note]
        waiting = statistics.median([each.waiting for each in self._readings] or [0])
        if waiting > (result.new - result.base) / 2 > 0:
            result.cause = "waiting"
            notes.append("waiting, asleep or for other threads")
        if self.is_long:
            notes.append("only in long runs: a cost that is seldom paid")
        result.note = "; ".join(filter(None, notes))

    def _say_why_open(self, result: Result) -> None:
        result.note = f"{result.proved} after {plural(len(self.test), 'pair')}"
        if not self.test and self._survey:
            result.base, result.new = self._survey[:2]
            result.note = "not timed; the figures are from one first run"
        if not self.is_open:
            result.too_noisy = True
            disagree = self.test.layouts_disagree
            result.note += "; the link orders disagree" if disagree else "; too noisy"
        elif not self.is_bounded:
            result.seconds_wanted = self.seconds_wanted
            result.note += f"; needs about {math.ceil(result.seconds_wanted):,} s more"


def _long_factor(surveyed: Benchmark, latest: Benchmark) -> float:
    """The library counts a run's length in CPU time, so sleep comes on top."""
    real = min(each.real_ns for each in latest.samples)
    stretch = min(real / min(latest.times_ns, default=math.inf), _MOST_SLEEP)
    return max(surveyed.repetition_count, 1) * max(1.0, stretch)


def _fixed_min_time(match: Match) -> float:
    """If only one side has a fixed length, the minimum time that gives the other too.

    Short repetitions would otherwise have an advantage over long ones.
    """
    fixed = [side for side in match.sides if side.has_own_length]
    return repetition_seconds(fixed[0]) / OVERSHOOT if len(fixed) == 1 else 0.0
