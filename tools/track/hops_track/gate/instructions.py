"""Compares instructions per iteration, which a busy machine does not change."""

from __future__ import annotations

import math
import statistics
import time
from dataclasses import dataclass, field
from typing import Sequence

from hops_track.errors import TrackError
from hops_track.gate import callgrind
from hops_track.gate.callgrind import Count
from hops_track.gate.matching import Match
from hops_track.process import core_count, on_every_core
from hops_track.gate.program import Plan, Program
from hops_track.gate.progress import Progress
from hops_track.gate.quantities import INSTRUCTIONS
from hops_track.gate.verdicts import Limits, Result, Verdict
from hops_track.measurement import is_race
from hops_track.signals import Interrupted

# Hash seeds and the heap move a count a little, so a change has to show again in
# further rounds, each in other link orders.
ROUNDS = 3
# They do not move it this much, and two rounds are enough.
_LARGE_CHANGE = 1.2
# Enough to spread the cost of starting valgrind, and few enough to finish soon.
_BATCH_SIZE = 8
# Starting the timer costs a few hundred instructions. A loop shorter than this is
# measured as the difference between two iteration counts, which cancels them.
_SHORT_LOOP = 100_000
_SHORT_LOOP_SECONDS = 0.02
# Each pause costs two dumps, of some milliseconds each.
_PAUSING_LOOP_SECONDS = 0.2
_MAX_PAUSES = 1000
_FUNCTIONS_LISTED = 10
_LEAST_SHARE = 0.01  # Of the largest growth; less is noise.

_Profile = dict[str, float]  # Each function's instructions in one iteration.


class Unfinished(Interrupted):
    """An interruption, with the results that were complete by then."""

    def __init__(self, number: int, results: list[Result]) -> None:
        super().__init__(number)
        self.results = results


@dataclass
class _Entry:
    match: Match
    pairs: list[tuple[float, float]] = field(default_factory=list)  # Base and new.
    growth: _Profile = field(default_factory=dict)  # In the latest pair.
    problem: str = ""
    # For a short loop, the ratios of its first iteration, timer and all.
    first_ratios: list[float] = field(default_factory=list)
    alone: bool = False  # Whether the pairs are from processes of its own.

    @property
    def skips_pauses(self) -> bool:
        return (callgrind.fixed_iterations(self.match.base) or 1) <= _MAX_PAUSES

    @property
    def ratios(self) -> list[float]:
        return [new / base for base, new in self.pairs]

    @property
    def scatter(self) -> float:
        """The most that one side differs from itself, as a ratio."""
        return float(max(max(side) / min(side) for side in zip(*self.pairs)))

    def add(self, base: _Profile, new: _Profile) -> None:
        # An iteration costs at least its own loop; less is error in a difference.
        self.pairs.append((max(sum(base.values()), 1), max(sum(new.values()), 1)))
        self.growth = {name: cost - base.get(name, 0) for name, cost in new.items()}


def compare_instructions(
    programs: tuple[Program, Program],
    matches: Sequence[Match],
    limits: Limits,
    budget: float = math.inf,
    rounds: int = ROUNDS,
) -> list[Result]:
    """Counts in batches, in order. None is begun after `budget` seconds."""
    if not callgrind.is_available():
        raise TrackError("counting instructions needs valgrind, which is not installed")
    size = max(1, min(_BATCH_SIZE, math.ceil(len(matches) / core_count())))
    batches = [matches[at : at + size] for at in range(0, len(matches), size)]
    deadline = time.monotonic() + budget
    finished: dict[str, Result] = {}

    def count(batch: Sequence[Match]) -> None:
        if time.monotonic() < deadline:
            results = _compare_batch(programs, batch, limits, rounds)
            finished.update({result.name: result for result in results})

    def all_results(why: str) -> list[Result]:
        return [
            finished.get(match.name)
            or Result(
                match.name,
                Verdict.INCONCLUSIVE,
                INSTRUCTIONS,
                note=f"not counted: {why}",
            )
            for match in matches
        ]

    with Progress() as progress:

        def show() -> None:
            progress.show(f"counting instructions: {len(finished)} of {len(matches)}")

        try:
            show()
            on_every_core(count, batches, show)
        except Interrupted as stop:
            raise Unfinished(stop.number, all_results("interrupted")) from None
    return all_results("out of time (--budget)")


def _compare_batch(
    programs: tuple[Program, Program],
    matches: Sequence[Match],
    limits: Limits,
    rounds: int,
) -> list[Result]:
    entries = [_Entry(match, problem=_obstacle(match)) for match in matches]
    for round_ in range(rounds):
        waiting = [e for e in entries if not e.problem and not _is_clear(e, limits)]
        for pauses in (True, False):
            group = [entry for entry in waiting if entry.skips_pauses == pauses]
            _measure(programs, group, round_, pauses)
    # What ran before a benchmark shapes its heap, and so its count. Where that
    # leaves doubt, the benchmark runs with nothing before it.
    for entry in entries if rounds > 1 else ():
        doubtful = _result(entry, limits).verdict is Verdict.INCONCLUSIVE
        if doubtful and entry.pairs and not entry.first_ratios:
            entry.pairs, entry.alone = [], True
            for round_ in range(1, rounds):
                _measure(programs, [entry], round_, entry.skips_pauses)
    return [_result(entry, limits) for entry in entries]


def _obstacle(match: Match) -> str:
    if is_race(match.name):
        return "a race keeps its own time"
    if any(side.option("threads") not in (None, "1") for side in match.sides):
        return "one thread's set-up overlaps another's timed loop"
    return ""


def _are_level(ratios: list[float], limits: Limits) -> bool:
    inside = [1 / limits.threshold <= ratio <= limits.threshold for ratio in ratios]
    return bool(inside) and all(inside)


def _is_clear(entry: _Entry, limits: Limits) -> bool:
    if len(entry.pairs) > 1:
        result = _result(entry, limits)
        large = _LARGE_CHANGE * limits.threshold
        if result.low > large or result.high < 1 / large:
            return True
    return _are_level(entry.ratios, limits)


def _measure(
    programs: tuple[Program, Program], entries: list[_Entry], round_: int, pauses: bool
) -> None:
    # The first repetition pays for lazy set-up and dynamic linking, and is dropped.
    plan = Plan(0, 3 if round_ else 2, round_)
    short: dict[bool, list[tuple[_Entry, list[Count]]]] = {False: [], True: []}
    for entry, counts in zip(entries, _count(programs, entries, plan, pauses)):
        if not all(counts):
            entry.problem = entry.problem or "its iterations cannot be seen in valgrind"
        elif _is_short(entry, counts):
            firsts = [side[-1] for side in counts]
            base, new = (max(first.instructions, 1) for first in firsts)
            entry.first_ratios.append(new / base)
            short[any(first.pauses for first in firsts)].append((entry, firsts))
        else:
            for pair in zip(*(side[1:] or side for side in counts)):
                entry.add(*(_slope(Count(), count) for count in pair))

    for pausing, group in short.items():
        seconds = _PAUSING_LOOP_SECONDS if pausing else _SHORT_LOOP_SECONDS
        # Another count each round shows whether the iterations are alike.
        plan = Plan(seconds * 1.7**round_, 1, round_)
        many = _count(programs, [entry for entry, _ in group], plan, pausing)
        for (entry, firsts), counts in zip(group, many):
            slopes = [
                _slope(first, side[-1])
                for first, side in zip(firsts, counts)
                if side and side[-1].iterations > first.iterations
            ]
            if len(slopes) == len(programs):
                entry.add(*slopes)


def _slope(fewer: Count, more: Count) -> _Profile:
    iterations = more.iterations - fewer.iterations
    return {
        name: (more.functions[name] - fewer.functions[name]) / iterations
        for name in {**fewer.functions, **more.functions}
    }


def _is_short(entry: _Entry, counts: list[list[Count]]) -> bool:
    sides = entry.match.sides
    if any(callgrind.fixed_iterations(side) or not side.repetitions for side in sides):
        return False  # A second iteration count cannot be had.
    return max(side[-1].instructions for side in counts) < _SHORT_LOOP


def _count(
    programs: tuple[Program, Program], entries: list[_Entry], plan: Plan, pauses: bool
) -> list[list[list[Count]]]:
    """For each entry and side, the repetitions."""
    counts: list[list[list[Count]]] = [[] for _ in entries]
    for side, program in enumerate(programs if entries else ()):
        rows = [entry.match.sides[side] for entry in entries]
        names = list(dict.fromkeys(row.run_name for row in rows))
        found, failures = callgrind.count_loops(program, names, plan, pauses)
        for entry, row, sides in zip(entries, rows, counts):
            sides.append(found.get(row.name, []))
            if row.run_name in failures:
                entry.problem = f"under valgrind it {failures[row.run_name]}"
    return counts


def _grown_functions(growth: _Profile) -> list[tuple[str, float]]:
    ranked = sorted(growth.items(), key=lambda each: -each[1])[:_FUNCTIONS_LISTED]
    least = max([0.5, *(change * _LEAST_SHARE for _, change in ranked)])
    return [(name, change) for name, change in ranked if change >= least]


def _result(entry: _Entry, limits: Limits) -> Result:
    result = Result(entry.match.name, Verdict.INCONCLUSIVE, INSTRUCTIONS)
    if entry.problem or not entry.pairs:
        why = entry.problem or "a second iteration count could not be had"
        result.note = f"cannot be counted: {why}"
        return result
    result.base = statistics.median(base for base, _ in entry.pairs)
    result.ratio, result.samples = statistics.median(entry.ratios), len(entry.pairs)
    result.low, result.high = min(entry.ratios), max(entry.ratios)
    if limits.judge(result.low, result.high) is not Verdict.PASS:
        # A gap no wider than the scatter may be chance.
        doubt = result.high / result.low if entry.alone else entry.scatter
        result.low, result.high = result.low / doubt, result.high * doubt
    result.verdict = limits.judge(result.low, result.high)
    if result.verdict is Verdict.INCONCLUSIVE:
        result.note = f"the count varies by {entry.scatter - 1:.1%} between runs"
        # The library picks the iteration count by the clock, so unlike iterations
        # never average out alike. The first one is the same work on both sides.
        if _are_level(entry.first_ratios, limits) and result.ratio < entry.scatter:
            result.verdict, result.note = Verdict.PASS, "by its first iteration"
            result.ratio = statistics.median(entry.first_ratios)
            result.low, result.high = min(entry.first_ratios), max(entry.first_ratios)
    elif not entry.skips_pauses:
        result.note = "any paused stretches are included"
    result.new = result.base * result.ratio
    if result.verdict is Verdict.REGRESSED:
        result.functions = _grown_functions(entry.growth)
    return result
