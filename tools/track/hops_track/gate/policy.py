"""A team's exceptions to the gate: rules by benchmark, and accepted losses."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Iterable

from hops_track.errors import note
from hops_track.gate.verdicts import Result, Verdict
from hops_track.git import git, is_shallow
from hops_track.names import Rename

TRAILER = "Perf-Accept"


@dataclass(frozen=True)
class Rule:
    """One [[benchmark]] of hops-track.toml. None leaves a setting as it was."""

    match: re.Pattern[str]
    metric: str | None = None
    threshold: float | None = None  # In percent.
    blocking: bool | None = None


@dataclass(frozen=True)
class Acceptance:
    match: re.Pattern[str]
    commit: str


@dataclass(frozen=True)
class Policy:
    rules: tuple[Rule, ...] = ()
    acceptances: tuple[Acceptance, ...] = ()
    renames: tuple[Rename, ...] = ()

    def threshold(self, name: str, metric: str) -> float | None:
        given = (rule.threshold for rule in self._rules_for(name, metric))
        return next((percent for percent in given if percent is not None), None)

    def waive(self, results: Iterable[Result], metric: str) -> None:
        """Marks the results that are shown, but do not fail the gate."""
        for result in results:
            if result.blocks(strict=True):
                result.waiver = self.waiver(result, metric)

    def waiver(self, result: Result, metric: str) -> str:
        given = (rule.blocking for rule in self._rules_for(result.name, metric))
        if not next((blocking for blocking in given if blocking is not None), True):
            return "not blocking"
        if result.verdict is not Verdict.FAILED:  # A crash is no intended loss.
            for acceptance in self.acceptances:
                names = filter(None, (result.name, result.successor))
                if any(map(acceptance.match.search, names)):
                    return f"accepted by {acceptance.commit[:10]}"
        return ""

    def _rules_for(self, name: str, metric: str) -> list[Rule]:
        """The last in the file comes first, as it overrules the others."""
        return [
            rule
            for rule in reversed(self.rules)
            if rule.metric in (None, metric) and rule.match.search(name)
        ]


def read_acceptances(base: str, new: str) -> tuple[Acceptance, ...]:
    """The trailers of the commits that `new` has and `base` lacks."""
    trailers = f"%(trailers:key={TRAILER},valueonly,unfold,separator=%x00)"
    log = git(
        *("log", "--no-show-signature", "--encoding=UTF-8"),
        *(f"--format=%H%x00{trailers}", f"{base}..{new}", "--"),
    )
    if is_shallow():
        note(f"the clone is shallow, so a {TRAILER} trailer may be out of sight")
    found = []
    for commit, *patterns in (line.split("\0") for line in log.split("\n")):
        for pattern in filter(None, patterns):
            try:
                found.append(Acceptance(re.compile(pattern), commit))
            except (re.error, OverflowError) as error:
                # Not fatal: nobody can correct a commit that has been merged.
                note(
                    f"{commit[:10]}: '{TRAILER}: {pattern}' accepts nothing, as it is"
                    f" not a regular expression: {error}"
                )
    return tuple(found)
