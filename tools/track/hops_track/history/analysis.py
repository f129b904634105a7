"""Reads a folder of results as a history."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path
from typing import Mapping, Sequence

from hops_track.history import comparisons, paired, store, unpaired
from hops_track.history.directions import MORE_IS_BETTER
from hops_track.history.endings import find_endings
from hops_track.history.reconcile import reconcile
from hops_track.history.renames import under_newest_names
from hops_track.history.series import History, Series
from hops_track.history.steps import Kind
from hops_track.history.timeline import read_timeline
from hops_track.names import Rename


def read_history(
    results: Path,
    branch: str | None,
    least_change: float,
    include_dirty: bool,
    more_is_better: Mapping[str, bool] = MORE_IS_BETTER,
    renames: Sequence[Rename] = (),
) -> History:
    runs, damaged = store.load(results)
    runs.sort(key=lambda run: str(run.context.get("date", "")))
    compared, also_damaged = comparisons.load(results)
    recorded = {each.base.hash: each.base for each in compared if each.base}
    recorded.update({each.commit.hash: each.commit for each in compared})
    recorded.update({run.commit.hash: run.commit for run in runs})
    timeline = read_timeline(recorded, branch, include_dirty)
    runs, compared = under_newest_names(runs, compared, timeline, renames)

    from_runs = unpaired.series_of(runs, timeline, least_change)
    _qualify(from_runs)
    from_pairs = paired.series_of(compared, timeline, least_change)
    all_series = from_pairs + from_runs
    for series in all_series:
        series.more_is_better = more_is_better.get(series.quantity)
        _drop_unproved_gains(series)
    reconcile(from_pairs, from_runs)
    measured = [(run.commit, run.dirty) for run in runs]
    measured += ((c, x.dirty) for x in compared for c in (x.base, x.commit) if c)
    return History(
        runs,
        compared,
        damaged + also_damaged,
        timeline.places,
        timeline.commits,
        all_series,
        find_endings(all_series, runs, compared, timeline),
        include_dirty,
        timeline.unmeasured(
            c for c, dirty in measured if not timeline.left_out(c, dirty)
        ),
    )


def _drop_unproved_gains(series: Series) -> None:
    """A possible loss is worth a warning, but a gain can wait until it is proved."""
    series.changes = [
        change
        for change in series.changes
        if change.kind in (Kind.STEP, Kind.DRIFT) or series.is_loss(change) is not False
    ]


def _qualify(all_series: Sequence[Series]) -> None:
    """Gives series that share a name a label of whatever tells them apart."""
    namesakes = defaultdict(list)
    for series in all_series:
        namesakes[series.name].append(series)
    for group in namesakes.values():
        facts = [
            (
                each.testbed.id if each.testbed else "",
                each.binary,
                f"data {each.digest[:12] or 'unnamed'}",
                f"against {each.baseline}",
            )
            for each in group
        ]
        varies = [len(set(column)) > 1 for column in zip(*facts)]
        for series, fact in zip(group, facts):
            series.qualifier = ", ".join(f for f, v in zip(fact, varies) if v)
