"""hops-track record: files results under the commit that they were measured at."""

from __future__ import annotations

import os
import time
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Callable, Sequence

from hops_track.benchmark_json import Run, parse_run
from hops_track.errors import TrackError, note
from hops_track.files import display_name, read_text
from hops_track.git import find_commit, git, is_shallow, repository_root, resolve_commit
from hops_track.history import comparisons, store
from hops_track.history.commits import FULL_HASH, Commit, read_commit
from hops_track.history.compare_json import Compared, parse_comparison
from hops_track.history.comparisons import StoredComparison
from hops_track.history.store import StoredRun
from hops_track.testbed import split_by_machine
from hops_track.text import plural, terminal_text


def record(
    files: Sequence[str], revision: str | None, results: Path, testbed: str | None
) -> None:
    read = [_read(file) for file in files]  # So that one bad file records none.
    edited = cache(lambda: revision is None and _has_edits(results, files))
    runs = [
        _stored_run(r, revision, testbed, edited) for r in read if isinstance(r, Run)
    ]
    compared = [
        (each, _stored_comparison(each, revision, edited))
        for each in read
        if isinstance(each, Compared)
    ]
    for source, run in chain.from_iterable(runs):
        what = plural(len(run.measured), "benchmark")
        if run.unmeasured:
            what += f" (and {len(run.unmeasured):,} failed or skipped)"
        _announce(source, what, run, *store.save(results, run))
    for each, stored in compared:
        what = plural(len(stored.ratios), "benchmark")
        if each.without_ratio:
            what += f" (not {each.without_ratio:,} without a ratio)"
        what += f" against {stored.base.short if stored.base else 'the parent'}"
        _announce(each.source, what, stored, *comparisons.save(results, stored))


def _read(file: str) -> Run | Compared:
    text, source = read_text(file), display_name(file)
    if compared := parse_comparison(text, source):
        return compared
    run = parse_run(text, source)
    if not run.benchmarks:
        raise TrackError(f"{source}: holds no benchmarks")
    if str(run.context.get("hops_shard", "1/1")) != "1/1":
        note(f"{source} is one shard; 'merge' checks that none is missing")
    return run


def _announce(
    source: str,
    what: str,
    stored: StoredRun | StoredComparison,
    path: Path,
    there: bool,
) -> None:
    verb = "Already recorded" if there else "Recorded"
    where = stored.commit.short + (", dirty" if stored.dirty else "")
    print(terminal_text(f"{verb}: {what} at {where}, in {path}"))
    if stored.dirty:
        note(
            f"{source} was measured with uncommitted changes: it is charted,"
            " but 'changes' leaves it out unless given --include-dirty"
        )


def _stored_run(
    run: Run, revision: str | None, testbed: str | None, edited: Callable[[], bool]
) -> list[tuple[str, StoredRun]]:
    """A stored run for each machine that a part of the run was measured on."""
    commit = _commit(revision)
    dirty = _is_dirty(run, commit, edited())
    named = {"testbed": testbed} if testbed else {}
    parts = (replace(p, context={**p.context, **named}) for p in split_by_machine(run))
    return [(run.source, store.to_stored(part, commit, dirty)) for part in parts]


def _stored_comparison(
    compared: Compared, revision: str | None, edited: Callable[[], bool]
) -> StoredComparison:
    """Executables are taken to be the builds of a commit and of its first parent."""
    commit = _commit(revision or compared.new)
    if compared.new and commit.hash != compared.new:
        raise TrackError(
            f"{compared.source}: NEW was {compared.new[:10]}, not {commit.short}"
        )
    base = _base(compared, commit)
    dirty = not compared.new and _is_dirty(compared, commit, edited())
    return StoredComparison(commit, base, dirty, compared.ratios, compared.functions)


def _base(compared: Compared, commit: Commit) -> Commit | None:
    named = compared.base or next(iter(commit.parents), None)
    if not named:
        return None
    base = find_commit(named) if repository_root() else None
    if not base:  # A shallow clone lacks it, so it is only known to come before NEW.
        return Commit(named, committed=commit.committed - 1)
    if base == commit.hash or (
        not is_shallow() and git("rev-list", "-1", base, f"^{commit.hash}", "--")
    ):
        raise TrackError(
            f"{compared.source}: BASE ({base[:10]}) is not an ancestor of NEW"
            f" ({commit.short}), so their difference is no step in the history"
        )
    return read_commit(base)


def _commit(revision: str | None) -> Commit:
    in_repository = repository_root() is not None
    if revision and FULL_HASH.fullmatch(revision):
        if not in_repository or (is_shallow() and not find_commit(revision)):
            note(f"{revision[:10]} is not here, so it is recorded with today's date")
            return Commit(revision, committed=int(time.time()))
    if not in_repository:
        raise TrackError("not in a git repository: give --commit a full hash")
    return read_commit(resolve_commit(revision or "HEAD"))


def _has_edits(results: Path, files: Sequence[str]) -> bool:
    """Whether a tracked file, other than the results themselves, differs from HEAD."""
    root = repository_root() or Path.cwd()
    status = git(
        *("--no-optional-locks", "status", "--porcelain", "-z"),
        *("--untracked-files=no", "--no-renames"),
    )
    edited = [root / entry[3:] for entry in status.split("\0") if entry]
    ignored = [Path(os.path.realpath(output)) for output in (str(results), *files)]
    if ignored[0] == root:  # With '--results .', the sources still count.
        ignored[:1] = root / "runs", root / "comparisons"
    return any(not any(map(path.is_relative_to, ignored)) for path in edited)


def _is_dirty(run: Run | Compared, commit: Commit, edited: bool) -> bool:
    """Whether uncommitted changes were measured.

    The program's record of its build is trusted over the working tree's present state.
    """
    built, _, suffix = str(run.context.get("hops_commit", "")).partition("-")
    if built == commit.hash:
        return suffix == "dirty"
    if FULL_HASH.fullmatch(built):
        note(
            f"{run.source} comes from a build of {built[:10]}, but is recorded at"
            f" {commit.short}; --commit chooses the commit"
        )
    return edited
