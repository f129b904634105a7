"""What a history proves and what it leaves open, in sentences for every output."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from statistics import median
from typing import Sequence

from hops_track.gate.quantities import TIME
from hops_track.gate.rule_text import rename_rules
from hops_track.history.levels import CAP, MIN_LASTING
from hops_track.history.paired import ordinary_links, sums_of
from hops_track.history.series import Change, Ending, Found, History, Series
from hops_track.history.steps import Kind
from hops_track.history.table import REAL_TIME
from hops_track.history.timeline import Standing
from hops_track.names import likeliest_successors
from hops_track.phrases import format_quantity, some_of
from hops_track.text import format_change, plural

FUNCTIONS_NAMED = 3

# What one change and several are called, by their kind and by whether they are losses.
_NOUNS = {
    (Kind.STEP, True): ("regression", "regressions"),
    (Kind.DRIFT, True): ("drift for the worse", "drifts for the worse"),
    (Kind.PENDING, True): ("pending loss", "pending losses"),
    (Kind.SUSPECTED, True): ("suspected drift", "suspected drifts"),
    (Kind.STEP, None): ("step of unknown direction", "steps of unknown direction"),
    (Kind.DRIFT, None): ("drift of unknown direction", "drifts of unknown direction"),
    (Kind.PENDING, None): ("pending change", "pending changes"),
    (Kind.SUSPECTED, None): ("suspected change", "suspected changes"),
    (Kind.STEP, False): ("improvement", "improvements"),
    (Kind.DRIFT, False): ("drift for the better", "drifts for the better"),
}


def tally(found: Sequence[Found], endings: Sequence[Ending] = ()) -> str:
    """Such as '2 regressions and 1 pending loss'; empty if there is nothing."""
    counts = Counter((change.kind, series.is_loss(change)) for series, change in found)
    parts = [
        f"{counts[key]:,} {nouns[counts[key] > 1]}"
        for key, nouns in _NOUNS.items()
        if counts[key]
    ]
    parts += [f"{len(endings):,} ended series"] * bool(endings)
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def verdict(history: History, found: Sequence[Found], endings: Sequence[Ending]) -> str:
    """What the history proves, in a few words."""
    if counted := tally(found, endings):
        return counted
    judged = [series for series in history.all_series if series.can_be_judged]
    if not judged:
        return "Too few commits to prove anything"
    hidden: dict[str, float] = {}
    for series in history.series:
        step = series.hidden_step if series.can_be_judged else math.inf
        hidden[series.name] = min(step, hidden.get(series.name, math.inf))
    bounded = [step for step in hidden.values() if step < math.inf]
    open_ended = len(hidden) - len(bounded)
    limits = [f"a step of up to {max(bounded):.1%} could hide"] if bounded else []
    limits += [f"{plural(open_ended, 'benchmark')} not judged"] * bool(open_ended)
    if set_aside := sum(len(series.set_aside) for series in history.all_series):
        limits.append(f"{plural(set_aside, 'change')} set aside")
    return "No lasting change" + f" ({'; '.join(limits)})" * bool(limits)


def coverage(history: History) -> str:
    counts = {"run": len(history.runs), "comparison": len(history.comparisons)}
    recorded = [plural(count, noun) for noun, count in counts.items() if count]
    testbeds = {run.testbed for run in history.runs}
    return (
        f"{' and '.join(recorded)} of {plural(len(history.commits), 'commit')}"
        + (f" on {plural(len(testbeds), 'testbed')}" if testbeds else "")
        + f", in {len(history.all_series):,} series"
    )


def label(series: Series) -> str:
    return series.title + ("" if series.quantity == TIME else f": {series.quantity}")


def size_of(change: Change) -> str:
    """As a percentage, where one makes sense."""
    if change.before > 0:
        return format_change(change.ratio)
    return "up" if change.after > change.before else "down"


def commit_range(history: History, change: Change) -> str:
    return f"{history.commits[change.good].short}..{history.commits[change.bad].short}"


def describe_counters(change: Change) -> str:
    return ", ".join(
        f"{name} {format_change(new / old) if old > 0 else f'{old:g} to {new:g}'}"
        for name, (old, new) in change.counters.items()
    )


def describe_functions(change: Change) -> str:
    """Empty unless the change was recorded with the functions that grew."""
    grown = [f"{name} ({count:+,.0f})" for name, count in change.functions]
    return f"More instructions in {some_of(grown, FUNCTIONS_NAMED)}." if grown else ""


def describe_unmeasured(history: History, since: int = -1) -> str:
    """Names the stretches newest first. Empty if every commit was measured."""
    gaps = [gap for slot, gap in reversed(history.unmeasured.items()) if slot >= since]
    stretches = [
        gap[0].short + f" to {gap[-1].short} ({len(gap):,})" * (len(gap) > 1)
        for gap in gaps
    ]
    count = plural(sum(map(len, gaps)), "commit")
    return f"{count} never measured: {some_of(stretches)}." if gaps else ""


def rules_for_renames(endings: Sequence[Ending]) -> str:
    """The rules that would join names that went to those that came; may be empty."""
    groups = defaultdict(list)
    for ending in endings:
        names = tuple(dict.fromkeys(each.name for each in ending.successors))
        if ending.series.name not in names:
            groups[names].append(ending.series.name)
    pairs = [likeliest_successors(gone, come) for come, gone in groups.items()]
    return rename_rules(p for each in pairs for p in each.items()) if any(pairs) else ""


def describe_ending(history: History, ending: Ending) -> str:
    series, commit = ending.series, history.commits[ending.slot]
    value = format_quantity(ending.value, series.quantity)
    text = f"{label(series)} was last {value} at {commit.short} ({ending.reason})."
    successors = [
        f"{new.title} at {format_quantity(new.counted(new.values)[0], new.quantity)}"
        for new in ending.successors
    ]
    return text + f" Next came {some_of(successors, 3)}." * bool(successors)


def remarks(history: History, found: Sequence[Found]) -> list[str]:
    """What to bear in mind about changes of one kind that start at one commit."""
    surest = min((change for _, change in found), key=lambda c: c.bad - c.good)
    good, bad = history.commits[surest.good], history.commits[surest.bad]
    sentences = []
    if surest.kind is Kind.SUSPECTED:
        sentences.append(
            "Among so many series this may be luck;"
            f" 'hops-track compare {good.short} {bad.short}' would settle it."
        )
    elif surest.kind is not Kind.DRIFT and good.hash not in (bad.hash, *bad.parents):
        sentences.append(f"It may be another commit in {good.short}..{bad.short}.")
    if any(series.quantity == REAL_TIME for series, _ in found):
        sentences.append(
            "Real time alone changes with waiting, and also with the machine's load."
        )
    return sentences


def caveats(history: History) -> list[str]:
    """Everything recorded that the analysis could not take at face value."""
    found = [f"Could not open {message}" for message in history.damaged]
    by_standing = defaultdict(list)
    for recorded, place in sorted(history.places.items(), key=lambda p: p[1].order):
        by_standing[place.standing].append(recorded[:10])
    for standing, hashes in by_standing.items():
        if standing is not Standing.ON_LINE:
            hint = "" if standing.counts else " (--branch COMMIT follows another line)"
            count = plural(len(hashes), "recorded commit")
            found.append(f"{count} {standing.value}: {some_of(hashes[::-1])}{hint}.")
    dirty = [commit[:10] for commit in dirty_commits(history)]
    if dirty:
        fate = "analysed" if history.include_dirty else "charted but not analysed"
        count = plural(len(dirty), "run")
        found.append(f"{count} of a dirty tree, {fate}: {some_of(dirty)}.")
    return found + _library_caveats(history) + _series_caveats(history)


def dirty_commits(history: History) -> list[str]:
    runs = [run.commit.hash for run in history.runs if run.dirty]
    return runs + [each.commit.hash for each in history.comparisons if each.dirty]


def _library_caveats(history: History) -> list[str]:
    """A series continues across versions of the library, which may time differently."""
    found = {}
    last: dict[object, object] = {}
    for run in sorted(history.runs, key=lambda r: history.places[r.commit.hash].order):
        version = run.context.get("library_version")
        key = run.testbed, run.binary
        if last.setdefault(key, version) != version:
            found[f"{version or 'an older one'} at {run.commit.short}"] = True
        last[key] = version
    what = "Google Benchmark's version changed, which can move times"
    return [f"{what}: {some_of(list(found))}."] if found else []


def _series_caveats(history: History) -> list[str]:
    by_reason = defaultdict(list)
    for series in history.all_series:
        for change, reason in series.set_aside:
            where = commit_range(history, change)
            by_reason[reason].append(f"{label(series)} {size_of(change)} in {where}")
    found = [f"Changes that {why}: {some_of(each)}." for why, each in by_reason.items()]
    unpaired = [series for series in history.series if not series.paired]
    if short := sum(not series.can_be_judged for series in unpaired):
        found.append(
            f"A lasting change shows only after {2 * MIN_LASTING} timed commits;"
            f" {short:,} of {len(unpaired):,} unpaired series have fewer."
        )
    changed = {s.quantity for s, c in history.found(*Kind) if s.is_loss(c) is None}
    if changed:
        found.append(
            f"It is not known which direction is better for {some_of(sorted(changed))};"
            " --more-is-better NAME or --less-is-better NAME says so."
        )
    return found


def sensitivity(history: History) -> list[str]:
    """Sentences on how large a slowdown the history could have missed."""
    found = []
    unpaired = [s for s in history.series if not s.paired and s.hidden_step < math.inf]
    if unpaired:
        worst = max(unpaired, key=lambda series: series.hidden_step)
        usual = median(series.hidden_step for series in unpaired)
        sentence = f"A step of up to {usual:.1%} could hide in"
        if worst.hidden_step > usual:
            sentence += " a typical unpaired series, and one of"
            sentence += f" {worst.hidden_step:.1%} in {worst.title}."
        else:
            sentence += " an unpaired series."
        found.append(f"{sentence} At the newest two commits, a larger one could.")
    if paired := [series for series in history.series if series.paired]:
        worst = max(paired, key=lambda series: series.hidden_step)
        size = f"up to {worst.hidden_step:.1%}"
        size = size if worst.hidden_step < math.inf else "any size"
        found.append(
            f"The least decided comparison, of {worst.name}, allows a step of {size}."
        )
        drift, name = max((_hidden_drift(series), series.name) for series in paired)
        if drift > worst.hidden_step:
            found.append(f"A drift of up to {drift:.1%} in all could hide in {name}.")
    return found


def _hidden_drift(series: Series) -> float:
    """The most that the ratios outside of reported changes could add up to."""
    drifts = [change for change in series.changes if change.kind is Kind.DRIFT]
    links = [
        link
        for link in ordinary_links(series)
        if not any(drift.good < link.slot <= drift.bad for drift in drifts)
    ]
    sums = sums_of(links)
    most = sums.total(0, len(links)) + CAP * sums.scatter * math.sqrt(len(links))
    return math.expm1(min(most + sums.lean * len(links), 700))
