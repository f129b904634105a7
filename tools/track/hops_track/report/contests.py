"""Strategies on one dataset: their figures, and the standings that bench decided.

Nothing is decided here, so that the page cannot disagree with the console.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Iterator, Sequence

from hops_track.older_races import family_of
from hops_track.report.entries import Entry, read_entries
from hops_track.report.figure import Figure
from hops_track.lineage import ancestors
from hops_track.report.sheets import Sheet, qualified

_VARIED = re.compile(r"([^=]+)=(\d{1,18}(?:\.\d+)?(?:e[+-]?\d\d?)?)")


@dataclass(frozen=True)
class Contest:
    puzzle: str
    dataset: str
    title: str
    sheet: Sheet
    entries: list[Entry]  # By rank and time; then the unfinished, by name.

    @property
    def raced(self) -> bool:
        return self.entries[0].name.phase == "race"

    @property
    def baseline(self) -> str:
        shared = self.sheet.context.get("hops_race_baseline")
        return self._told("race_baseline") or str(shared or "plain")

    @property
    def ranked(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.rank]

    @property
    def leaders(self) -> list[Entry]:
        """Several if they are tied, and none if only one strategy has a time."""
        return [entry for entry in self.ranked if entry.rank == 1 and self.showcase]

    @property
    def won(self) -> bool:
        """Whether the leaders are winners: no stopped strategy may be faster."""
        return any(e.standing.winner for e in self.ranked) and not self.might_win

    @property
    def might_win(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.standing.might_win]

    @property
    def advised(self) -> list[Entry]:
        """What to take as the number of queries grows."""
        own = [entry for entry in self.ranked if entry.advised_from]
        return sorted(own, key=lambda entry: entry.standing.advised_from)

    @property
    def prepare_included(self) -> bool:
        return any(entry.prepare_included for entry in self.entries)

    @cached_property
    def showcase(self) -> float:
        return max(entry.standing.showcase for entry in self.entries)

    @cached_property
    def size(self) -> float:
        rows = (self.sheet.measured.get("/".join(e.name)) for e in self.entries)
        return max((row.counters.get("size", 0) for row in rows if row), default=0)

    @property
    def about(self) -> str:
        return self._told("about")

    @property
    def varied(self) -> tuple[str, float] | None:
        """In a sweep, what varies and its value here."""
        match = _VARIED.fullmatch(self._told("varied"))
        return (match[1], float(match[2])) if match and self._told("sweep") else None

    @property
    def family(self) -> str:
        return self._told("family") or self._told("sweep") or family_of(self.dataset)

    @property
    def position(self) -> float:
        """Its place within its family."""
        return self.varied[1] if self.varied else self.size

    @property
    def names(self) -> list[str]:
        return [self.title, *("/".join(entry.name) for entry in self.entries)]

    def _told(self, key: str) -> str:
        context = self.sheet.context
        return str(context.get(f"hops_{key}/{self.puzzle}/{self.dataset}", ""))

    def entry(self, strategy: str) -> Entry | None:
        return next((e for e in self.entries if e.strategy == strategy), None)

    def named(self, number: float) -> str:
        """The baseline races even where a filter gives it no row."""
        own = (e.strategy for e in self.entries if e.standing.number == number)
        return next(own, self.baseline) if number else ""

    def ancestors(self, entry: Entry) -> list[str]:
        return ancestors(self.puzzle, entry.strategy, self.sheet.context)

    def rival(self, entry: Entry) -> str:
        """The name of its strongest rival, or nothing."""
        return self.named(entry.standing.rival)

    def speedup(self, entry: Entry) -> Figure | None:
        return self._ratio(entry, self.baseline, "speedup")

    def parent_speedup(self, entry: Entry) -> Figure | None:
        return self._ratio(entry, entry.parent, "parent_speedup")

    def rival_speedup(self, entry: Entry) -> Figure | None:
        return self._ratio(entry, self.rival(entry), "rival_speedup")

    def factors(self, entry: Entry, over: str) -> str:
        """Why it is faster than its 'parent' or its 'rival'; empty if not known."""
        fewer, cheaper = (
            entry.paired.get(f"{over}_{way}_states") for way in ("fewer", "cheaper")
        )
        if not fewer or not cheaper:
            return ""
        same = round(fewer.value, 2) == 1
        states = "as many states" if same else f"{fewer.short} fewer states"
        return f"{states}, each {cheaper.short} as cheap"

    def _ratio(self, entry: Entry, name: str, counter: str) -> Figure | None:
        """Over a time that is a lower bound, a bound, if it tells which is faster."""
        if not name or name == entry.strategy or not entry.finished:
            return None
        paired, other = entry.paired.get(counter), self.entry(name)
        if other is None or other.time is None:
            return paired
        ratio = Figure(other.query_ns / entry.query_ns, "factor")
        if not other.finished:
            return replace(ratio, bound=True) if ratio.value > 1 else None
        if not self.raced:
            return ratio
        if paired and other.time.estimated:
            return replace(paired, estimated=True)
        return paired


def find_contests(sheets: Sequence[Sheet]) -> list[Contest]:
    found = [
        (puzzle, dataset, sheet, entries)
        for sheet in sheets
        for (puzzle, dataset), entries in read_entries(sheet).items()
    ]
    titles = qualified([(f"{p}/{d}", sheet) for p, d, sheet, _ in found])
    puzzles = list(dict.fromkeys(puzzle for puzzle, *_ in found))
    contests = [
        Contest(puzzle, dataset, title, sheet, sorted(entries, key=_standing))
        for title, (puzzle, dataset, sheet, entries) in zip(titles, found)
    ]
    return sorted(
        contests, key=lambda c: (puzzles.index(c.puzzle), c.family, c.position)
    )


def _standing(entry: Entry) -> tuple[bool, int, float, str]:
    # Lower bounds say nothing about their order.
    time = entry.query_ns if entry.finished else 0
    return not entry.finished, entry.rank, time, entry.strategy


def by_puzzle(contests: Sequence[Contest]) -> Iterator[tuple[str, list[Contest]]]:
    for puzzle, own in groupby(contests, key=lambda contest: contest.puzzle):
        yield puzzle, list(own)


def by_family(contests: Sequence[Contest]) -> list[list[Contest]]:
    """Only within a sheet: a slope across two machines would measure the machines."""
    families: dict[tuple[str, str, int, bool], list[Contest]] = {}
    for c in contests:
        families.setdefault((c.puzzle, c.family, id(c.sheet), c.raced), []).append(c)
    return [sorted(own, key=lambda c: c.position) for own in families.values()]


def most_telling(contests: Sequence[Contest]) -> list[Contest]:
    """One puzzle's contests, the one to show first."""

    def worth(contest: Contest) -> tuple[float, bool, int, float]:
        timed = sum(entry.finished for entry in contest.entries)
        return contest.showcase, contest.raced, timed, contest.size

    return sorted(contests, key=worth, reverse=True)


def showcase_order(contests: Sequence[Contest]) -> list[Contest]:
    """The puzzles take turns, so a few cards show them all; the uncontested last."""
    turns = [
        (not contest.leaders, turn, contest)
        for _, own in by_puzzle(contests)
        for turn, contest in enumerate(most_telling(own))
    ]
    return [contest for *_, contest in sorted(turns, key=lambda each: each[:2])]
