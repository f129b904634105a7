"""The phase `sets`: for each dataset, which container to take."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Sequence

from hops_track.measurement import Measurement, RaceStanding, split_name
from hops_track.phrases import some_of
from hops_track.report.figure import Figure, figure_of, text_of
from hops_track.report.model import NOTHING, Card, Row, Table, bar_chart
from hops_track.report.sheets import Sheet

LEGEND = (
    "One search, with nothing changed but the container and its hash. “Table” is the"
    " gain over the baseline's container with the same hash, and “Hash” over the same"
    " container with its default hash. “Visited” is the gain from changing only the"
    " visited set, and “Dictionary” from then changing that too. Brackets are 95%"
    " intervals, and bars are on a log scale."
)
_GAINS = ("table", "hash", "visited", "dictionary")


@dataclass(frozen=True)
class Container:
    name: str  # CONTAINER-HASH.
    row: Measurement

    @property
    def standing(self) -> RaceStanding:
        return RaceStanding.of(self.row)

    def figure(self, counter: str, unit: str = "factor") -> Figure | None:
        return figure_of(self.row.counters, counter, unit)

    @property
    def time(self) -> Figure:
        """Without an interval, which would show how the queries differ."""
        return Figure(self.row.time, "time", bound=self.row.over_budget)


@dataclass(frozen=True)
class ContainerRace:
    puzzle: str
    dataset: str
    sheet: Sheet
    containers: Sequence[Container]  # Quickest first, without those that only explain.

    @property
    def title(self) -> str:
        return f"{self.puzzle}/{self.dataset}"

    def told(self, key: str) -> str:
        return str(self.sheet.context.get(f"hops_{key}/{self.title}", ""))

    @property
    def leaders(self) -> list[str]:
        if not any(each.standing.showcase for each in self.containers):
            return []
        names = [each.name for each in self.containers if each.standing.rank == 1]
        # The baseline races even if the filter gives it no row.
        alone = len(names) == 1 and self.containers[0].standing.tied
        return names + [self.told("sets_baseline")] * bool(alone or not names)

    @property
    def smaller(self) -> list[Container]:
        """Those behind the leaders that nothing beats on both time and memory, each
        with its best hash."""
        best: dict[str, Container] = {}
        for each in self.containers:
            best.setdefault(each.name.rpartition("-")[0], each)
        return [c for c in best.values() if c.standing.unbeaten and c.standing.rank > 1]

    def rival(self, container: Container) -> str:
        named = (
            c.name
            for c in self.containers
            if c.standing.number == container.standing.rival
        )
        return next(named, "")


def find_races(sheets: Sequence[Sheet]) -> list[ContainerRace]:
    races = []
    for sheet in sheets:
        found: dict[tuple[str, str], list[Container]] = {}
        for name, row in sheet.measured.items():
            standing = RaceStanding.of(row)
            shown = not standing.partial or standing.rank == 1
            if (parts := split_name(name)) and parts.phase == "sets" and shown:
                found.setdefault((parts.puzzle, parts.dataset), []).append(
                    Container(parts.strategy, row)
                )
        for key, own in found.items():
            own.sort(key=lambda each: (each.row.over_budget, each.row.time))
            races.append(ContainerRace(*key, sheet, own))
    return races


def card(race: ContainerRace) -> Card:
    head = ["Container and hash", "Rank", "A query", f"vs {race.told('sets_baseline')}"]
    head += [*(gain.capitalize() for gain in _GAINS), "Allocations", "Peak memory"]
    bars = [
        each.time.plotted(
            label=each.name, tone="best" if each.name in race.leaders else "usual"
        )
        for each in race.containers
    ]
    notes = [race.told("about")]
    if left_out := race.sheet.context.get("hops_sets_left_out"):
        notes.append(f"This build leaves out {left_out}.")
    names = [f"{race.puzzle}/sets/{race.dataset}/{c.name}" for c in race.containers]
    return Card(
        f"{race.title}: {_verdict(race)}",
        [race.title, *names],
        _lead(race),
        [bar_chart("Time for one query", "time", bars)],
        Table(head, [_row(each) for each in race.containers]),
        list(filter(None, notes)),
    )


def _verdict(race: ContainerRace) -> str:
    if not race.leaders:
        return "no winner, as fewer than two containers have a rank"
    if stopped := [each.name for each in race.containers if each.standing.might_win]:
        return (
            f"{' or '.join(race.leaders)} leads, but {some_of(stopped)} may be faster"
        )
    if not any(c.standing.winner for c in race.containers):
        return f"{' or '.join(race.leaders)} leads"
    return f"take {' or '.join(race.leaders)}"


def _lead(race: ContainerRace) -> list[str]:
    best, baseline = race.containers[0], race.told("sets_baseline")
    gains = {
        race.rival(best): best.figure("rival_speedup"),
        baseline: best.figure("speedup"),
    }
    parts = [
        f"{gain.text} as fast as {name}"
        for name, gain in gains.items()
        if gain and name not in ("", best.name)
    ]
    lead = [f"{best.name} is {', and '.join(parts)}."] * bool(parts)
    if smaller := [
        f"{c.name} ({text_of(c.figure('peak_bytes', 'bytes'))})" for c in race.smaller
    ]:
        lead.append(f"To need less memory, take {', then '.join(smaller)}.")
    return lead


def _row(each: Container) -> Row:
    gains = (each.figure(f"{gain}_speedup") for gain in _GAINS)
    rank = f"{each.standing.rank:.0f}" + " (tied)" * bool(each.standing.tied)
    return Row(
        [
            each.name,
            rank if each.standing.rank else NOTHING,
            each.time.text,
            text_of(each.figure("speedup")),
            *(gain.short if gain else NOTHING for gain in gains),
            text_of(each.figure("allocations_per_query", "count")),
            text_of(each.figure("peak_bytes", "bytes")),
        ]
    )
