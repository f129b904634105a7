"""Puts recorded commits in order of ancestry, and accounts for those that do not fit.

Steps are sought along one line of commits, each an ancestor of the next: mixing
branches would turn one slowdown into several that come and go.
"""

from __future__ import annotations

import bisect
import heapq
import math
from collections import defaultdict
from dataclasses import dataclass
from enum import Enum
from typing import Callable, Hashable, Iterable, Mapping, Sequence

from hops_track.git import find_commit, is_shallow, repository_root, resolve_commit
from hops_track.history.commits import Commit, present_commits, read_ancestry


class Standing(Enum):
    """How a recorded commit relates to the line, and how to say so."""

    ON_LINE = "on this branch"
    INFERRED = "beyond this branch's known history, ordered by stored parents and dates"
    REWRITTEN = "rebased or amended, counted at the commit that took its place"
    SUPERSEDED = "rebased or amended onto other code, charted but not analysed"
    ELSEWHERE = "on another branch, charted but not analysed"
    MISSING = "missing from this repository, charted but not analysed"

    @property
    def counts(self) -> bool:
        return self in (Standing.ON_LINE, Standing.INFERRED, Standing.REWRITTEN)


@dataclass(frozen=True)
class Place:
    commit: Commit  # For a rewritten commit, the one that took its place.
    standing: Standing
    order: tuple[int, int, str]  # Position on the line, then the order beside it.


class Timeline:
    """Numbers the places in order. Commits that share a place share a slot."""

    def __init__(
        self, places: dict[str, Place], include_dirty: bool, line: Sequence[Commit] = ()
    ) -> None:
        self._line = line
        self.places = places
        self._include_dirty = include_dirty
        commits = {place.order: place.commit for place in places.values()}
        self._slots = {order: slot for slot, order in enumerate(sorted(commits))}
        self.commits = [commits[order] for order in self._slots]

    def slot(self, commit: Commit) -> int:
        return self._slots[self.places[commit.hash].order]

    def unmeasured(self, measured: Iterable[Commit]) -> dict[int, list[Commit]]:
        """The other commits of the line, by the slot of the one that they follow."""
        slots = {
            self.places[commit.hash].commit.hash: self.slot(commit)
            for commit in measured
        }
        gaps, last = defaultdict(list), None
        for commit in self._line:
            if commit.hash in slots:
                last = slots[commit.hash]
            elif last is not None:
                gaps[last].append(commit)
        return dict(gaps)

    def left_out(self, commit: Commit, dirty: bool) -> str:
        """Why a measurement of this commit is not analysed; empty if it is."""
        standing = self.places[commit.hash].standing
        if not standing.counts:
            return standing.name.lower()
        return "dirty" if dirty and not self._include_dirty else ""


def read_timeline(
    recorded: Mapping[str, Commit], branch: str | None, include_dirty: bool
) -> Timeline:
    """A place for every recorded commit, seen from `branch` (default HEAD)."""
    line, present, horizon = _survey(recorded, branch)
    return Timeline(_places(recorded, line, present, horizon), include_dirty, line)


def _places(
    recorded: Mapping[str, Commit],
    line: list[Commit],
    present: set[str],
    horizon: float,
) -> dict[str, Place]:
    position = {commit.hash: index for index, commit in enumerate(line)}
    places = {
        commit.hash: Place(commit, Standing.ON_LINE, (index, 0, ""))
        for index, commit in enumerate(line)
        if commit.hash in recorded
    }
    measured = [place.order[0] for place in places.values()]
    strays = _by_parents(c for c in recorded.values() if c.hash not in places)
    successor = _successors(line)
    dates = sorted(commit.committed for commit in line)
    forks: dict[str, int | None] = {}
    for rank, commit in enumerate(strays, 1):
        parent = commit.parents[0] if commit.parents else ""
        fork = forks[commit.hash] = position.get(parent, forks.get(parent))
        heir = successor(commit)
        if heir and _speaks_for(commit, fork, heir, position[heir.hash], measured):
            order = (position[heir.hash], 0, "")
            places[commit.hash] = Place(heir, Standing.REWRITTEN, order)
            continue
        standing = Standing.ELSEWHERE if commit.hash in present else Standing.MISSING
        if fork is None:
            fork = bisect.bisect(dates, commit.committed) - 1
        order = (fork, rank, commit.hash)
        places[commit.hash] = Place(
            commit, Standing.SUPERSEDED if heir else standing, order
        )

    nothing_fits = not any(place.standing.counts for place in places.values())
    for index, commit in enumerate(strays, -len(strays) - 1):
        missing = places[commit.hash].standing is Standing.MISSING
        if (missing and commit.committed <= horizon) or (nothing_fits and line):
            places[commit.hash] = Place(commit, Standing.INFERRED, (index, 0, ""))
    return places


def _survey(
    recorded: Mapping[str, Commit], branch: str | None
) -> tuple[list[Commit], set[str], float]:
    """Returns the line, the recorded commits that git holds, and a date.

    A commit that git lacks is taken to be an ancestor if it is no later than that date.
    """
    in_repository = repository_root() is not None
    tip = find_commit(branch or "HEAD") if in_repository else None
    if branch and not tip:
        named = [c for c in recorded.values() if c.hash.startswith(branch)]
        if len(named) == 1 and len(branch) >= 7:
            return [], set(), named[0].committed
        tip = resolve_commit(branch)
    if not tip:
        return [], set(), math.inf
    line = _best_line(read_ancestry(tip), recorded)
    horizon = line[0].committed if is_shallow() else -math.inf
    return line, present_commits(recorded), horizon


def _best_line(
    ancestry: Sequence[Commit], recorded: Mapping[str, Commit]
) -> list[Commit]:
    """The line of commits, oldest first, along which changes are sought.

    It follows first parents. It goes through a merged branch instead where that passes
    more recorded commits, and misses none that lie on the first parents.
    """
    commits = {commit.hash: commit for commit in ancestry}

    def follow(step: Callable[[Commit], str | None]) -> list[Commit]:
        line = [ancestry[-1]]
        while (parent := step(line[-1])) is not None:
            line.append(commits[parent])
        return line[::-1]

    trunk = {c.hash for c in follow(lambda c: c.parents[0] if c.parents else None)}
    scores: dict[str, int] = {}
    best_parent: dict[str, str | None] = {}
    for commit in ancestry:
        parent = max(commit.parents, key=scores.__getitem__, default=None)
        worth = len(recorded) + 1 if commit.hash in trunk else 1
        best_parent[commit.hash] = parent
        scores[commit.hash] = scores[parent] if parent else 0
        scores[commit.hash] += worth if commit.hash in recorded else 0
    return follow(lambda commit: best_parent[commit.hash])


def _by_parents(commits: Iterable[Commit]) -> list[Commit]:
    """Sorts parents before their children, and other commits by date."""
    waiting = list(commits)
    index_of = {commit.hash: index for index, commit in enumerate(waiting)}
    children = defaultdict(list)
    unmet = [0] * len(waiting)
    for index, commit in enumerate(waiting):
        for parent in index_of.keys() & commit.parents:
            children[parent].append(index)
            unmet[index] += 1
    ready = sorted((c.committed, i) for i, c in enumerate(waiting) if not unmet[i])
    ordered = []
    while ready:
        commit = waiting[heapq.heappop(ready)[1]]
        ordered.append(commit)
        for child in children[commit.hash]:
            unmet[child] -= 1
            if not unmet[child]:
                heapq.heappush(ready, (waiting[child].committed, child))
    # Only damaged files can make a cycle; their runs are kept all the same.
    return ordered + [commit for commit, count in zip(waiting, unmet) if count]


def _successors(line: Sequence[Commit]) -> Callable[[Commit], Commit | None]:
    """Finds the commit on the line that another became, where only one can be meant.

    A rebase keeps the author's date and the subject; a reword or squash, the tree.
    """

    def keys(commit: Commit) -> list[Hashable]:
        identity = (commit.authored, commit.subject)
        return [(identity, commit.tree), identity, commit.tree]

    index = defaultdict(list)
    for commit in line:
        for key in keys(commit):
            index[key].append(commit)

    def find(commit: Commit) -> Commit | None:
        matches = (index.get(key, []) for key in keys(commit))
        return next((found[0] for found in matches if len(found) == 1), None)

    return find


def _speaks_for(
    old: Commit, fork: int | None, heir: Commit, at: int, measured: Sequence[int]
) -> bool:
    """Whether an old commit's runs can stand at its heir's position `at`.

    They can if the code is the same, or if the heir has no runs and the rebase
    crossed no measured commit, whose effect the old runs would seem to undo.
    """
    if old.tree == heir.tree:
        return True
    last = bisect.bisect(measured, at) - 1
    if last < 0:
        return True
    return measured[last] < at and fork is not None and fork >= measured[last]
