"""The current results, in sheets: sets of benchmarks whose times can be compared."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Any, Sequence

from hops_track.benchmark_json import Run
from hops_track.history.store import StoredRun
from hops_track.measurement import (
    Measurement,
    SuiteName,
    combine,
    is_race,
    measure,
    split_name,
)
from hops_track.older_races import migrate
from hops_track.testbed import binary_of, digest_of, split_by_machine, testbed_of


@dataclass
class Sheet:
    source: str  # Tells it from another sheet with the same names.
    context: dict[str, Any]
    measured: dict[str, Measurement]
    unmeasured: dict[str, str]

    @property
    def unprepared(self) -> list[SuiteName]:
        """Races' rows that have no time as their preparation ran out of budget."""
        skipped = (n for n, why in self.unmeasured.items() if why.startswith("skipped"))
        names = (split_name(name) for name in skipped if name not in self.measured)
        return [name for name in names if name and name.phase == "race"]


def commits_of(sheets: Sequence[Sheet]) -> list[str]:
    """The hashes that bench was built from."""
    told = (str(sheet.context.get("hops_commit", "")) for sheet in sheets)
    return [
        commit.partition("-")[0] for commit in told if commit not in ("", "unknown")
    ]


def sheets_of_files(runs: Sequence[Run]) -> list[Sheet]:
    """Files that share a name stay apart: they may be a before and an after."""
    parts = [part for run in runs for part in split_by_machine(run)]
    sheets = [Sheet(part.source, part.context, *measure(part)) for part in parts]
    return _join(sheets, repeats=False)


def sheets_of_commit(runs: Sequence[StoredRun]) -> list[Sheet]:
    """Runs of one commit that share a name are repeats, and are combined."""
    several = len({run.binary for run in runs}) > 1
    sheets = [
        Sheet(
            run.testbed.id + (f", {run.binary}" if several else ""),
            run.context,
            dict(run.measured),
            run.unmeasured,
        )
        for run in runs
    ]
    return _join(sheets, repeats=True)


def qualified(titles: Sequence[tuple[str, Sheet]]) -> list[str]:
    """Each title, with its sheet's source where another sheet has it too."""
    counts = Counter(title for title, _ in titles)
    return [f"{t} [{sheet.source}]" if counts[t] > 1 else t for t, sheet in titles]


def names_of(name: str) -> list[str]:
    """Lets the filter find a benchmark by its dataset's title too."""
    parts = split_name(name)
    return [name, f"{parts.puzzle}/{parts.dataset}"] if parts else [name]


def queries_in(name: str, value: Measurement) -> float:
    """How many queries one iteration asks. A race's time is that of one."""
    looped = split_name(name) and not is_race(name)
    return value.counters.get("queries", 1) if looped else 1


def _join(sheets: Sequence[Sheet], repeats: bool) -> list[Sheet]:
    groups: list[list[Sheet]] = []
    for sheet in sheets:
        for group in groups:
            if all(_belong_together(sheet, other, repeats) for other in group):
                group.append(sheet)
                break
        else:
            groups.append([sheet])
    return [_as_one(group) for group in groups]


def _belong_together(one: Sheet, other: Sheet, repeats: bool) -> bool:
    def origin(sheet: Sheet) -> object:
        context = sheet.context
        return testbed_of(context), binary_of(context), context.get("hops_commit")

    if not repeats and one.measured.keys() & other.measured.keys():
        return False
    digests = (
        (digest_of(n, one.context), digest_of(n, other.context)) for n in one.measured
    )
    return origin(one) == origin(other) and all(a == b or not b for a, b in digests)


def _as_one(group: Sequence[Sheet]) -> Sheet:
    joined = Sheet(group[0].source, {}, {}, {})
    values: dict[str, list[Measurement]] = {}
    races: dict[tuple[str, str, str], dict[str, Measurement]] = {}
    baselines: dict[str, str] = {}  # Those of the races that stay.
    for sheet in group:
        context = dict(sheet.context)
        joined.unmeasured.update(sheet.unmeasured)
        own: dict[tuple[str, str, str], dict[str, Measurement]] = {}
        for name, value in sheet.measured.items():
            if (parts := split_name(name)) and is_race(name):
                own.setdefault(parts[:3], {})[name] = value
            else:
                values.setdefault(name, []).append(value)
        unprepared = {(name.puzzle, name.dataset) for name in sheet.unprepared}
        # Ranks and intervals hold within one race: the fullest stays, or the newest.
        for key, race in own.items():
            if len(race) >= len(races.get(key, ())):
                puzzle, phase, dataset = key
                races[key] = migrate(
                    puzzle, dataset, race, context, (puzzle, dataset) in unprepared
                )
                name = f"hops_{phase}_baseline/{puzzle}/{dataset}"
                baselines[name] = context.get(name, "")
        joined.context.update(context)
    joined.context.update(baselines)
    joined.measured = {name: v for race in races.values() for name, v in race.items()}
    joined.measured.update({name: combine(each) for name, each in values.items()})
    return joined
