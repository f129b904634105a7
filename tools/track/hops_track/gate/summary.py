"""Says in words what a comparison proved, and how to settle what it did not."""

from __future__ import annotations

import math
from typing import Sequence

from hops_track.gate.long_runs import FULL_SECONDS
from hops_track.gate.rule_text import exact_pattern, rename_rules, rules_to_paste
from hops_track.gate.verdicts import Comparison, Result, Verdict
from hops_track.text import format_time, plural


def headline(comparison: Comparison) -> str:
    """The first line of every output."""
    verdict, results = comparison.verdict, comparison.results
    of_all = f"of {plural(len(results), 'benchmark')}"
    if verdict is Verdict.INCONCLUSIVE:
        claim = "nothing is proved, as no benchmark has a figure on both sides"
    elif verdict is Verdict.REGRESSED:
        worse = sum(result.blocks(strict=False) for result in results)
        claim = f"{worse:,} {of_all} failed or proved worse"
        if comparison.undecided:
            claim += f", and {_doubt(comparison.undecided, 'more')}"
    elif verdict is Verdict.UNDECIDED:
        claim = f"nothing is proved worse, but {_doubt(comparison.undecided, of_all)}"
    else:
        claim = _promise(comparison)
    return " ".join([f"{verdict.value}: {claim}.", *blind_spots(comparison)])


def _doubt(undecided: Sequence[Result], which: str) -> str:
    percent = (min(result.at_most for result in undecided) - 1) * 100
    return f"{len(undecided):,} {which} could be over {percent:.4g}% worse"


def _promise(comparison: Comparison) -> str:
    results = comparison.results
    judged = [r for r in results if not r.waiver and r.verdict is not Verdict.ADDED]
    bounds = [r.largest_loss for r in judged if r.largest_loss < math.inf]
    percent = math.ceil(round((max([1, *bounds]) - 1) * 1000, 6)) / 10
    claim = (
        f"{plural(len(judged), 'benchmark')} proved "
        f"{f'at most {percent:g}%' if percent else 'no'} worse in {comparison.metric}"
    )
    claim += ", and within the limit in memory" if comparison.has_memory else ""
    if others := len(results) - len(judged):
        claim += f"; {others:,} more {'is' if others == 1 else 'are'} new or excused"
    return claim


def blind_spots(comparison: Comparison) -> list[str]:
    """What even a pass has not ruled out."""
    shortened = [result for result in comparison.results if result.longest_run]
    if not shortened or comparison.verdict is Verdict.REGRESSED:
        return []
    period = min(result.longest_run for result in shortened)
    return [f"A cost paid less often than every {format_time(period)} could hide."]


def advice(results: Sequence[Result], budget: float) -> list[str]:
    """Notes on what the user can do. One with line breaks holds lines to paste."""
    undecided = [result for result in results if result.is_undecided]
    notes = []
    wanted = [r.seconds_wanted for r in undecided if math.isfinite(r.seconds_wanted)]
    if wanted and budget < math.inf:
        enough = math.ceil(float(f"{budget + sum(wanted) * 1.2:.2g}"))
        notes.append(
            f"--budget {enough} should settle most of the "
            f"{plural(len(wanted), 'benchmark')} that ran out of time. Without "
            "--budget, the gate goes on until all are bounded."
        )
    if shortened := sum(bool(result.longest_run) for result in results):
        notes.append(
            f"To save time, the longest run of {plural(shortened, 'benchmark')} was "
            f"shorter than Google Benchmark's default. --long-time {FULL_SECONDS:g} "
            "gives them that, at about two seconds a benchmark."
        )
    if renames := [(r.name, r.successor) for r in results if r.successor]:
        notes.append(rename_rules(renames))
    # What more time would settle needs no excuse.
    stuck = [r for r in undecided if math.isnan(r.seconds_wanted) and not r.successor]
    if excuses := [_excusing_rule(result) for result in stuck]:
        lead = "To excuse what could not be bounded, add to hops-track.toml:"
        notes.append(rules_to_paste(lead, excuses))
    return notes


def _excusing_rule(result: Result) -> str:
    setting = "blocking = false"
    if result.too_noisy and result.largest_loss < 2:
        # With room to spare, since the next run's bound will differ.
        setting = f"threshold = {math.ceil((result.largest_loss - 1) * 200)}"
    return f"[[benchmark]]\nmatch = {exact_pattern(result.name)}\n{setting}"
