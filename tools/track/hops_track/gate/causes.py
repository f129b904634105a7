"""Says what moved beside a regression: the algorithm, the code, or time alone."""

from __future__ import annotations

from typing import Sequence

from hops_track.errors import TrackError
from hops_track.gate import callgrind
from hops_track.gate.counters import compare_counter
from hops_track.gate.instructions import compare_instructions
from hops_track.gate.matching import Match
from hops_track.process import core_count
from hops_track.gate.program import Program
from hops_track.gate.quantities import INSTRUCTIONS, TIME, WORK_COUNTERS
from hops_track.gate.sequential import MIN_LAYOUTS
from hops_track.gate.settings import Settings
from hops_track.gate.verdicts import Limits, Result, Verdict
from hops_track.text import format_change

# What counting instructions may add to a comparison, roughly.
_VALGRIND_SECONDS = 15.0
# A measure explains a slowdown if it grew by at least this share of it.
_SHARE = 0.2
_LAYOUT_AT_MOST = 1.5  # Layout is an unlikely cause of a larger loss.
_INSTRUCTION_LIMITS = Settings().limits(INSTRUCTIONS)
_ONE_LINK_ORDER = (
    "Where the linker puts a function can move its time by 20% or more, and too few "
    "link orders were timed to rule that out. Give revisions of a CMake project, "
    "which are linked in many orders, or check with --metric instructions."
)


def explain(
    results: Sequence[Result],
    matches: Sequence[Match],
    programs: tuple[Program, Program] | None,
    count_instructions: bool,
) -> list[str]:
    """Fills in what is known of each regression, and returns notes on them all.

    `results` are worst first.
    """
    by_name = {match.name: match for match in matches}
    timed = []
    for result in results:
        if result.verdict is not Verdict.REGRESSED or result.name not in by_name:
            continue
        match = by_name[result.name]
        if more_work := _more_work(match, result):
            result.cause, result.note = "algorithm", f"{more_work}: the algorithm"
        elif result.quantity == INSTRUCTIONS:
            result.cause, result.note = "code", "more instructions: the code"
        if result.quantity == TIME and result.cause != "waiting":
            timed.append((result, match))

    counted = _instructions(
        programs if count_instructions else None, [match for _, match in timed]
    )
    one_order = programs and min(len(each.layouts) for each in programs) < MIN_LAYOUTS
    for result, match in timed:
        count = counted.get(result.name)
        result.functions = count.functions if count else []
        if result.cause or result.note:
            continue
        if count and count.ratio > max(_enough(result), _INSTRUCTION_LIMITS.threshold):
            result.cause = "code"
            result.note = f"{format_change(count.ratio)} instructions: the code"
        elif count:
            result.cause = "time"
            change = format_change(count.ratio)
            result.note = f"time alone ({change} instructions): memory or layout"
            result.note += ", in a single link order" if one_order else ""
        elif match.base.counters.get(WORK_COUNTERS[0]):
            result.note = "not more states; instructions were not counted"
        else:
            result.note = "instructions were not counted"
    doubtful = (r.cause in ("", "time") and r.loss < _LAYOUT_AT_MOST for r, _ in timed)
    return [_ONE_LINK_ORDER] if one_order and any(doubtful) else []


def _enough(result: Result) -> float:
    return float(result.loss**_SHARE)


def _more_work(match: Match, result: Result) -> str:
    exact = result.quantity in WORK_COUNTERS
    limit = 1.0 if exact else _enough(result)
    for counter in WORK_COUNTERS:
        work = compare_counter(match, counter, Limits(limit, limit))
        if work and work.verdict is Verdict.REGRESSED:
            amount = format_change(work.ratio) if work.base else "more"
            return f"{amount} states {counter}"
    return ""


def _instructions(
    programs: tuple[Program, Program] | None, matches: Sequence[Match]
) -> dict[str, Result]:
    """Counts for as many of the benchmarks as are quick to count."""
    affordable, left = [], _VALGRIND_SECONDS * core_count()
    for match in matches:
        # Two repetitions on two sides, and a short loop's longer second run.
        seconds = match.seconds * callgrind.SLOWDOWN * 4 + 0.2
        if seconds <= left:
            affordable.append(match)
            left -= seconds
    if not programs or not affordable:
        return {}
    try:
        counts = compare_instructions(
            programs, affordable, _INSTRUCTION_LIMITS, _VALGRIND_SECONDS, 1
        )
    except TrackError:  # The verdict stands without its explanation.
        return {}
    return {count.name: count for count in counts if count.samples}
