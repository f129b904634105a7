"""hops-track bisect: halves a range of commits with the paired gate.

Every commit is measured against the same good build, so errors do not add up. git only
suggests midpoints: the user's checkout, and any 'git bisect' of theirs, is untouched.
"""

from __future__ import annotations

import math
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from typing import Any

from hops_track.errors import TrackError, note
from hops_track.gate.compare import compare
from hops_track.gate.program import Program, exact_filter
from hops_track.gate.revisions import Recipe, build_revision
from hops_track.gate.settings import Settings
from hops_track.gate.verdicts import Result, Verdict
from hops_track.git import git
from hops_track.history.commits import read_commit
from hops_track.names import align
from hops_track.phrases import some_of
from hops_track.text import format_change, plural, terminal_text


@dataclass
class Outcome:
    regressions: list[Result]  # From GOOD to BAD. The first, the worst, is followed.
    # Without a regression: the rows that keep the gate from passing BAD against GOOD.
    undecided: list[str] = field(default_factory=list)
    largest_loss: float = 1.0  # The largest ratio that the gate did not rule out.
    commit: str | None = None  # The first that is known to be slow.
    untested: list[str] = field(default_factory=list)  # Skipped, and may be to blame.
    skipped: list[str] = field(default_factory=list)
    fast: str = ""  # The last commit that was found fast.
    check: Result | None = None  # The gate's verdict on `commit` against `fast`.

    @property
    def confirmed(self) -> bool:
        return self.check is not None and self.check.verdict is Verdict.REGRESSED


class _Build:
    """A built commit, which can be released before the search ends."""

    def __init__(self, commit: str, recipe: Recipe, stack: ExitStack) -> None:
        self.commit = commit
        self.files = stack.enter_context(ExitStack())
        build = build_revision(commit, commit[:10], recipe)
        self.program: Program = self.files.enter_context(build)


def bisect(good: str, bad: str, recipe: Recipe, settings: Settings) -> Outcome:
    if good == bad or git("rev-list", "-1", good, f"^{bad}", "--"):
        raise TrackError(f"GOOD ({good[:10]}) must be an ancestor of BAD ({bad[:10]})")
    with ExitStack() as stack:
        base, slow = (_Build(commit, recipe, stack) for commit in (good, bad))
        outcome = _compare_ends(base, slow, settings)
        if not outcome.regressions:
            return outcome
        target = outcome.regressions[0]
        note(f"following {target.name}: {format_change(target.ratio)}")
        # A second benchmark of one name is listed as 'NAME #2'.
        names = {target.name, target.name.rpartition(" #")[0] or target.name}
        names.update(align(base.program.list_names(), names, settings.policy.renames))
        settings = replace(settings, pattern=exact_filter(sorted(names)))

        fast, cleared, misses = base, [good], 0
        while suspects := _suspects(slow.commit, cleared, outcome.skipped):
            # Commits that do not build come in stretches, so stride away from one.
            commit = suspects[min(2**misses, len(suspects)) - 1]
            try:
                build = _Build(commit, recipe, stack)
                is_slow = _is_slow(base, build, target, settings)
            except TrackError as error:
                note(f"skipping {commit[:10]}: {str(error).splitlines()[0]}")
                outcome.skipped.append(commit)
                misses += 1
                continue
            misses = 0
            if is_slow:
                released, slow = slow, build
            else:
                released, fast = fast, build
                cleared.append(commit)
            if released is not base:
                released.files.close()

        outcome.commit, outcome.fast = slow.commit, fast.commit
        outcome.untested = _suspects(slow.commit, cleared, [])
        outcome.check = _measure(fast, slow, target, settings)
    return outcome


def _compare_ends(good: _Build, bad: _Build, settings: Settings) -> Outcome:
    comparison = compare(good.program, bad.program, settings)
    for result in comparison.results:
        if result.verdict in (Verdict.FAILED, Verdict.INCONCLUSIVE):
            note(f"{result.name}: {result.verdict.value}: {result.note}")
    regressions = comparison.with_verdict(Verdict.REGRESSED)
    if comparison.is_empty and not regressions:
        raise TrackError(
            f"no benchmark that matches '{settings.pattern}' runs at both ends"
        )
    if regressions:
        return Outcome(regressions)
    if comparison.verdict in (Verdict.PASS, Verdict.IMPROVED):
        losses = (result.largest_loss for result in comparison.results)
        return Outcome([], largest_loss=max([1, *filter(math.isfinite, losses)]))
    unknown = comparison.with_verdict(Verdict.FAILED) + comparison.undecided
    return Outcome([], undecided=[result.name for result in unknown])


def _suspects(slow: str, cleared: list[str], skipped: list[str]) -> list[str]:
    """The commits still to test, those that halve the range best first."""
    listing = git("rev-list", "--bisect-all", slow, "--not", *cleared, "--")
    commits = (line.split()[0] for line in listing.splitlines())
    return [commit for commit in commits if commit != slow and commit not in skipped]


def _measure(
    old: _Build, new: _Build, target: Result, settings: Settings
) -> Result | None:
    results = compare(old.program, new.program, settings).results
    by_name = {result.name: result for result in results}
    # Before a rename, the benchmark still has its old name.
    found = align(by_name, [target.name], settings.policy.renames)
    return next((by_name[name] for name in found), None)


def _is_slow(base: _Build, build: _Build, target: Result, settings: Settings) -> bool:
    """Whether a commit is nearer to the slow level than to the fast one.

    Asking that, rather than whether it is slower at all, keeps a small unrelated loss
    from taking the blame, and is the question that the fewest pairs can answer.
    """
    halfway = math.sqrt(target.loss)
    has_level = 1 < halfway < math.inf
    if has_level:
        settings = replace(settings, threshold=(halfway - 1) * 100)
    try:
        result = _measure(base, build, target, settings)
        slow = result is not None and result.verdict is Verdict.REGRESSED
        if result is None or not (slow or math.isfinite(result.ratio)):
            why = (result.note or result.verdict.value) if result else "missing"
            raise TrackError(f"{target.name} has no result ({why})")
    except TrackError:
        build.files.close()
        raise
    slow = slow or (has_level and result.loss > halfway)
    level = "slow" if slow else "fast"
    note(f"{build.commit[:10]} is {level}: {format_change(result.ratio)}")
    return slow


def as_text(outcome: Outcome) -> str:
    if outcome.undecided:
        return terminal_text(
            "Undecided: BAD is not proved slower than GOOD, nor is that ruled out for"
            f" {some_of(outcome.undecided)}. Nothing was bisected."
        )
    if not outcome.commit:
        return (
            f"BAD is at most {outcome.largest_loss - 1:.1%} slower than GOOD, and not"
            " proved slower at all, so there is nothing to bisect."
        )
    target, *others = outcome.regressions
    commit = read_commit(outcome.commit)
    lines = [f"{commit.hash} {commit.subject}"]
    first = f"is the first commit found slow: {target.name}"
    if outcome.check and outcome.confirmed:
        change = format_change(outcome.check.ratio)
        lines.append(f"{first} is {change} against {outcome.fast[:10]}.")
    else:
        lines.append(
            f"{first}, but a last check against {outcome.fast[:10]} did not confirm a"
            " step. The loss may have come gradually, or the machine is too noisy."
        )
    if outcome.untested:
        count = plural(len(outcome.untested), "commit")
        hashes = ", ".join(commit[:10] for commit in outcome.untested)
        lines.append(
            f"{count} before it could not be tested, and may be the cause: {hashes}"
        )
    if others:
        names = some_of([result.name for result in others])
        lines.append(f"Also slower at BAD, and not followed: {names}")
    return "\n".join(map(terminal_text, lines))


def as_json(outcome: Outcome) -> dict[str, Any]:
    names = [result.name for result in outcome.regressions]
    ratio = outcome.check.ratio if outcome.check else math.nan
    return {
        "commit": outcome.commit,
        "name": names[0] if names else None,
        "ratio": ratio if math.isfinite(ratio) else None,
        "confirmed": outcome.confirmed,
        "untested": outcome.untested,
        "skipped": outcome.skipped,
        "also_regressed": names[1:],
        "undecided": outcome.undecided,
    }
