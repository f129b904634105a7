"""Chooses benchmarks by name, in one dialect for files and programs."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Callable, Iterable, Sequence

from hops_track.benchmark_json import Run
from hops_track.errors import TrackError
from hops_track.gate.program import Plan, Program
from hops_track.gate.progress import Progress
from hops_track.gate.quantities import TIME
from hops_track.gate.settings import Settings
from hops_track.gate.survey import run_named, survey
from hops_track.measurement import is_race
from hops_track.names import align
from hops_track.text import plural

Selector = Callable[[str], bool]

_POSIX_CLASSES = {
    "[:alnum:]": "0-9A-Za-z",
    "[:alpha:]": "A-Za-z",
    "[:blank:]": r" \t",
    "[:digit:]": "0-9",
    "[:lower:]": "a-z",
    "[:punct:]": r"!-/:-@\[-`{-~",
    "[:space:]": r"\s",
    "[:upper:]": "A-Z",
    "[:xdigit:]": "0-9A-Fa-f",
}


def selector(pattern: str) -> Selector:
    """As in the library, 'all' is everything, and a leading '-' excludes."""
    text = "." if pattern == "all" else pattern.removeprefix("-")
    for posix, members in _POSIX_CLASSES.items():
        text = text.replace(posix, members)
    try:
        expression = re.compile(text)
    except (re.error, OverflowError) as error:
        raise TrackError(
            f"--filter '{pattern}' is not a regular expression: {error}"
        ) from None
    return lambda name: bool(expression.search(name)) != pattern.startswith("-")


class Selection:
    """What a comparison covers: the filter's choice, usually without hops' races.

    A race takes seconds to run, and none of its counters is exact.
    """

    def __init__(self, settings: Settings, source: Run | Program) -> None:
        self._matches = selector(settings.pattern)
        self._excludes = settings.pattern.startswith("-")
        stored_times = isinstance(source, Run) and settings.metric == TIME
        self._keeps_races = stored_times or any(
            phase in settings.pattern for phase in ("race", "sets")
        )
        self._races: set[str] = set()
        self._shard, self._renames = settings.shard, settings.policy.renames

    def __call__(self, name: str, *partners: str) -> bool:
        """A filter may include or exclude a pair by either of its names."""
        if not (all if self._excludes else any)(map(self._matches, (name, *partners))):
            return False
        if is_race(name) and not self._keeps_races:
            self._races.add(name)
        return name not in self._races

    def choose(self, pairs: Iterable[Sequence[str]]) -> list[Sequence[str]]:
        """This shard's part of the wanted benchmarks, each given by its names."""
        index, count = self._shard
        return [names for names in pairs if self(*names)][index - 1 :: count]

    def choose_sides(
        self, old: Sequence[str], new: Sequence[str]
    ) -> tuple[Selector, Selector]:
        """What to run on each side, given the names that the two have listed."""
        old, new = list(dict.fromkeys(old)), list(dict.fromkeys(new))
        partners = align(old, new, self._renames)
        pairs = self.choose((name, partners[name]) for name in old if name in partners)
        bases, news = {pair[0] for pair in pairs}, {pair[1] for pair in pairs}
        # Names that went and came stay together, as one may be the other.
        if self._shard[0] == 1:
            bases.update(filter(self, set(old) - partners.keys()))
            news.update(filter(self, set(new) - set(partners.values())))

        def selector_of(listed: set[str], chosen: set[str]) -> Selector:
            # A row that the program did not list must not go unseen.
            return lambda name: name in chosen if name in listed else self(name)

        return selector_of(set(old), bases), selector_of(set(new), news)

    @property
    def notes(self) -> list[str]:
        count = plural(len(self._races), "race row")
        note = f"Left out {count}, which only a --filter with 'race' or 'sets' selects."
        return [note] if self._races else []


def names_of(source: Run | Program) -> list[str]:
    if isinstance(source, Program):
        return source.list_names()
    return [benchmark.run_name for benchmark in source.benchmarks.values()]


def select(
    source: Run | Program,
    wanted: Selector,
    plan: Plan = Plan(),
    listed: Sequence[str] | None = None,
) -> Run:
    """What a file holds or a program gives, for the benchmarks that are wanted.

    A program is given exact names: its own dialect depends on how it was built.
    """
    if isinstance(source, Program):
        with Progress() as progress:
            progress.show(f"running {source.label}")
            listed = source.list_names() if listed is None else listed
            names = list(filter(wanted, listed))
            if names == list(listed):
                source = survey(source, listed, plan)
            else:
                source = run_named(source, names, plan)
    kept = {n: b for n, b in source.benchmarks.items() if wanted(b.run_name)}
    return replace(source, benchmarks=kept)


def pair_names(names: Iterable[str], old: str, new: str) -> dict[str, str]:
    """For each name with `new` in it, the name that has `old` there instead."""
    known = dict.fromkeys(names)
    pairs: dict[str, str] = {}
    for name in known:
        # In one place, the last first, or else in every place.
        places = [at for at in range(len(name)) if name.startswith(old, at)]
        others = [name[:at] + new + name[at + len(old) :] for at in reversed(places)]
        for other in [*others, name.replace(old, new)] if places else ():
            if other in known and other not in pairs:
                pairs[other] = name
                break
    return pairs
