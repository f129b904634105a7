"""Keeps a benchmark in one series when its suffixes change, or a rule renames it."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import replace
from typing import Mapping, Sequence, TypeVar

from hops_track.history.comparisons import StoredComparison
from hops_track.history.store import StoredRun
from hops_track.history.table import Table
from hops_track.history.timeline import Timeline
from hops_track.names import Rename, plain_name, renamed

T = TypeVar("T")


def under_newest_names(
    runs: Sequence[StoredRun],
    comparisons: Sequence[StoredComparison],
    timeline: Timeline,
    renames: Sequence[Rename],
) -> tuple[list[StoredRun], list[StoredComparison]]:
    by_slot: dict[int, set[str]] = defaultdict(set)
    for run in runs:
        by_slot[timeline.slot(run.commit)].update(run.measured.rows, run.unmeasured)
    for each in comparisons:
        by_slot[timeline.slot(each.commit)].update(each.ratios)
    newest = _newest_names([by_slot[slot] for slot in sorted(by_slot)], renames)
    if not newest:
        return list(runs), list(comparisons)

    def by_newest(rows: Mapping[str, T]) -> dict[str, T]:
        return {newest.get(name, name): row for name, row in rows.items()}

    def renamed_run(run: StoredRun) -> StoredRun:
        table = Table(run.measured.counters, by_newest(run.measured.rows))
        return replace(run, measured=table, unmeasured=by_newest(run.unmeasured))

    return (
        list(map(renamed_run, runs)),
        [
            replace(c, ratios=by_newest(c.ratios), functions=by_newest(c.functions))
            for c in comparisons
        ],
    )


def _newest_names(
    commits: Sequence[set[str]], renames: Sequence[Rename]
) -> dict[str, str]:
    """Maps each outdated name to the newest, given every commit's names in order.

    Two names that occur at one commit are different benchmarks, however alike they are.
    """
    plain = {name: plain_name(name) for name in set().union(*commits)}
    recorded = set(plain.values())
    for name in plain:
        if (stem := plain_name(renamed(name, renames))) in recorded:
            plain[name] = stem
    spellings = Counter(plain.values())
    varied = {name for name in plain if spellings[plain[name]] > 1}
    newest: dict[str, str] = {}
    ambiguous: set[str] = set()
    for names in commits:
        present = varied & names
        newest.update((plain[name], name) for name in present)
        counts = Counter(plain[name] for name in present)
        ambiguous.update(stem for stem, count in counts.items() if count > 1)
    return {
        name: newest[plain[name]] for name in varied if plain[name] not in ambiguous
    }
