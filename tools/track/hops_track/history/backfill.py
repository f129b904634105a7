"""hops-track backfill: compares the ends of a range, and halves it where they differ.

Each comparison is stored as soon as it is made, and a later call finds it there. So a
call that follows an interruption takes the same path, and builds only what is left.
"""

from __future__ import annotations

import hashlib
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Iterator

from hops_track.errors import TrackError, note
from hops_track.gate.compare import compare
from hops_track.gate.program import Program
from hops_track.gate.render import as_document
from hops_track.gate.revisions import Recipe, build_revision
from hops_track.gate.selection import Selection, select
from hops_track.gate.settings import Settings
from hops_track.gate.summary import headline
from hops_track.gate.verdicts import Result, Verdict
from hops_track.history import comparisons
from hops_track.history.commits import Commit
from hops_track.history.compare_json import read_rows
from hops_track.history.comparisons import Backfilled, StoredComparison


@dataclass(frozen=True)
class Job:
    commits: list[Commit]  # Oldest first. Elsewhere, a number is an index into these.
    recipe: Recipe
    settings: Settings
    results: Path
    testbed: str | None
    max_gap: int | None  # Longer ranges are halved even if their ends agree.

    @property
    def options(self) -> str:
        """A digest of all that decides what a comparison finds."""
        recipe = replace(self.recipe, cache_gigabytes=0, fetch=True)
        facts = recipe, replace(self.settings, explain=False), self.testbed
        return hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]


@dataclass
class Outcome:
    builds: int = 0
    comparisons: int = 0  # Made by this call.
    skipped: list[Commit] = field(default_factory=list)
    # Before the first commit that works or after the last, whether tried or not.
    left_out: list[Commit] = field(default_factory=list)
    # Ranges in which a loss is neither proved nor ruled out.
    undecided: list[tuple[Commit, Commit]] = field(default_factory=list)


def backfill(job: Job) -> Outcome:
    with ExitStack() as stack:
        search = _Search(job, stack)
        search.settle(*search.ends())
    return search.outcome


class _Search:
    def __init__(self, job: Job, stack: ExitStack) -> None:
        self.outcome = Outcome()
        self._job, self._stack = job, stack
        self._built: dict[int, tuple[Program, ExitStack]] = {}
        self._broken: set[int] = set()
        self._settled = 0  # The last commit up to which all is done.
        index = {commit.hash: i for i, commit in enumerate(job.commits)}
        self._known = {
            (index[each.base.hash], index[each.commit.hash]): each.backfilled
            for each in comparisons.load(job.results)[0]
            if each.backfilled and each.backfilled.options == job.options
            if each.base and {each.base.hash, each.commit.hash} <= index.keys()
        }

    def ends(self) -> tuple[int, int]:
        """The oldest and the newest commit that work."""
        count = len(self._job.commits)
        last = self._first_working(range(count - 1, 0, -1))
        first = None if last is None else self._first_working(range(last))
        if first is None or last is None:
            raise TrackError("found no two commits in the range that build and run")
        self.outcome.left_out = (
            self._job.commits[:first] + self._job.commits[last + 1 :]
        )
        return first, last

    def _first_working(self, order: range) -> int | None:
        """Broken commits come in stretches, so this strides past one, then halves."""
        broken = -1
        for working in _strides(len(order)):
            if self._works(order[working]):
                while working - broken > 1:
                    middle = (broken + working) // 2
                    if self._works(order[middle]):
                        working = middle
                    else:
                        broken = middle
                return order[working]
            broken = working
        return None

    def settle(self, old: int, new: int) -> None:
        """Goes from the oldest commit on, so that few builds are needed at a time."""
        ranges = [(old, new)]
        while ranges:
            old, new = ranges.pop()
            self._settled = old
            for passed in [index for index in self._built if index < old]:
                self._built.pop(passed)[1].close()
            found = self._known.get((old, new)) or self._compare(old, new)
            too_long = new - old > (self._job.max_gap or new - old)
            if (found.differs or too_long) and (middle := self._middle(old, new)):
                ranges += (middle, new), (old, middle)
            elif found.undecided:
                commits = self._job.commits
                self.outcome.undecided.append((commits[old], commits[new]))

    def _middle(self, old: int, new: int) -> int | None:
        # Where an earlier call has been, even if its range had another end.
        if earlier := [end for start, end in self._known if start == old and end < new]:
            return max(earlier)
        middle, inside = (old + new) // 2, range(old + 1, new)
        near = (
            middle + sign * step for step in _strides(new - old) for sign in (1, -1)
        )
        return next(
            (i for i in (*near, *inside) if i in inside and self._works(i)), None
        )

    def _works(self, index: int) -> bool:
        if index not in self._broken and not any(index in ends for ends in self._known):
            try:
                self._program(index)
            except TrackError as error:
                # The first in full, since a wrong option breaks every commit alike.
                cause = str(error).partition("\n")[0] if self._broken else error
                note(f"skipping {self._job.commits[index].short}: {cause}")
                self._broken.add(index)
                self.outcome.skipped.append(self._job.commits[index])
        return index not in self._broken

    def _program(self, index: int) -> Program:
        if index not in self._built:
            commit, job = self._job.commits[index], self._job
            self.outcome.builds += 1
            with ExitStack() as files:
                build = build_revision(commit.hash, commit.short, job.recipe)
                program = files.enter_context(build)
                _check_runs(program, job.settings)
                self._built[index] = program, self._stack.enter_context(files.pop_all())
        return self._built[index][0]

    def _compare(self, old: int, new: int) -> Backfilled:
        job = self._job
        programs = self._program(old), self._program(new)
        base, commit = job.commits[old], job.commits[new]
        done = f"{self._settled:,} of {len(job.commits) - 1:,} commits done"
        note(f"[{done}] comparing {base.short}..{commit.short} ({new - old:,} apart)")
        # Only a range that will not be halved is worth the time that explaining takes.
        explain = job.settings.explain and self._broken >= set(range(old + 1, new))
        comparison = compare(*programs, replace(job.settings, explain=explain))
        found = Backfilled(
            job.options,
            any(map(_differs, comparison.results)),
            any(r.is_undecided and not _differs(r) for r in comparison.results),
        )
        ratios, functions = read_rows(as_document(comparison), "the comparison")
        stored = StoredComparison(commit, base, False, ratios, functions, found)
        comparisons.save(job.results, stored)
        self._known[old, new] = found
        self.outcome.comparisons += 1
        note(headline(comparison))
        return found


def _strides(count: int) -> Iterator[int]:
    """Of so many positions: 0, 1, 3, 7 and so on, at most an eighth of them apart."""
    position = 0
    while position < count - 1:
        yield position
        position += 1 + min(position, count // 8)
    yield count - 1


def _check_runs(program: Program, settings: Settings) -> None:
    rows = select(program, Selection(settings, program)).benchmarks.values()
    if not any(row.samples for row in rows):
        errors = (f"{row.name} failed: {row.error}" for row in rows if row.error)
        raise TrackError(next(errors, f"no benchmark matches '{settings.pattern}'"))


def _differs(result: Result) -> bool:
    """Whether halving would tell more. It would not for noise, or a lasting failure."""
    if result.verdict is Verdict.INCONCLUSIVE:
        return not result.quantity  # It has begun to work.
    return result.verdict is not Verdict.PASS and not result.failed_before
