"""The manual's tables, as Markdown. They lead with tuned's strongest rival."""

from __future__ import annotations

import math
import re
import statistics
from dataclasses import dataclass
from functools import partial
from typing import Callable, Sequence

from hops_track.errors import TrackError
from hops_track.report import advice
from hops_track.report.containers import ContainerRace
from hops_track.report.contests import Contest, by_family, most_telling
from hops_track.report.entries import Entry
from hops_track.report.figure import Figure, text_of
from hops_track.report.model import NOTHING, Row, Table

MILLION = 10**6
_COMBINATIONS = {
    "flat_hash": "hash set",
    "std_buckets": "buckets",
    "std_bidirectional": "both ends",
    "buckets": "hash set, buckets",
    "bidirectional": "hash set, both ends",
    "std_bidirectional_buckets": "buckets, both ends",
    "bidirectional_buckets": "all three",
}
_INDEXES = ("plain", "bidirectional_buckets", "bidirectional_csr", "tuned")


@dataclass(frozen=True)
class Races:
    every: Sequence[Contest]
    sets: Sequence[ContainerRace]
    datasets: re.Pattern[str] = re.compile("")

    @property
    def contests(self) -> list[Contest]:
        """No choice of datasets can hide a loss."""
        return [
            c for c in self.every if self.datasets.search(c.dataset) or _is_behind(c)
        ]

    @property
    def words(self) -> list[Contest]:
        """Just the chosen ones, for tables that are not about tuned's lead."""
        chosen = [c for c in self.every if self.datasets.search(c.dataset)]
        return [contest for contest in chosen if contest.puzzle == "word"]

    def of(self, puzzle: str) -> list[Contest]:
        """The catalogue's with tuned in them, up to a size that all can take."""
        own = [c for c in self.contests if c.puzzle == puzzle and c.entry("tuned")]
        return [
            contest for contest in own if contest.size <= MILLION and not contest.varied
        ]

    @property
    def showcase(self) -> Contest:
        """The hardest dictionary of random connected pairs."""
        far = [contest for contest in self.of("word") if "-far-" in contest.dataset]
        if not far:
            raise TrackError("the run has no race of tuned on word/FAMILY-far-SIZE")
        return most_telling(far)[0]


def _tuned(contest: Contest) -> Entry:
    return next(entry for entry in contest.entries if entry.strategy == "tuned")


def _is_real(contest: Contest) -> bool:
    return not (contest.varied or re.search(r"-\d+[km]$", contest.dataset))


def _is_behind(contest: Contest) -> bool:
    tuned = contest.entry("tuned")
    return tuned is not None and bool(tuned.standing.behind)


def _lead(contest: Contest) -> float:
    figure = contest.rival_speedup(_tuned(contest))
    return figure.value if figure else 0


def _short(figure: Figure | None) -> str:
    return figure.short if figure else NOTHING


def _markdown(head: Sequence[str], rule: str, rows: Sequence[Sequence[str]]) -> str:
    """`rule` has l or r for each column; the last serves for any further ones."""
    if not rows:
        raise TrackError("the run has no race for this table")
    # A race need not hold every measure.
    sides = rule.ljust(len(head), rule[-1])
    left = [column for column, side in enumerate(sides) if side == "l"]
    table = Table(head, list(map(Row, rows)), left).without_empty_columns()
    dashes = ["---" if i in table.prose else "--:" for i in range(len(table.head))]
    lines = [table.head, dashes, *(row.cells for row in table.rows)]
    return "\n".join(f"|{'|'.join(cells)}|" for cells in lines)


def _against_rivals(contest: Contest) -> list[str]:
    """Tuned's time, its strongest rival, and its speed-ups. A loss or tie is bold."""
    tuned = _tuned(contest)
    rival = contest.rival(tuned)
    lead = text_of(contest.rival_speedup(tuned)) if tuned.finished else "over budget"
    return [
        _short(tuned.time),
        f"`{rival}`" if rival else NOTHING,
        f"**{lead}**" if _is_behind(contest) else lead,
        _short(contest.speedup(tuned)),
    ]


def _baseline(contests: Sequence[Contest]) -> str:
    """The one that a heading can name for all of its rows."""
    baselines = {contest.baseline: contest.title for contest in contests}
    if len(baselines) > 1:
        told = ", ".join(f"{name} on {title}" for name, title in baselines.items())
        raise TrackError(f"the table's races differ in their baseline: {told}")
    return next(iter(baselines), "")


def _rival_head(contests: Sequence[Contest]) -> list[str]:
    over = f"Over `{_baseline(contests)}`"
    return ["`tuned`", "Strongest rival", "Speed-up over it", over]


def answer(races: Races) -> str:
    """For each word list: the quickest strategy, why, and what to take."""
    contests = [c for c in races.words if c.leaders and not c.varied]
    rows = []
    for contest in contests:
        best = contest.leaders[0]
        quickest = " or ".join(f"`{entry.strategy}`" for entry in contest.leaders)
        if stopped := ", ".join(f"`{entry.strategy}`" for entry in contest.might_win):
            quickest += f"; {stopped} (stopped) may be faster"
        lead = NOTHING
        if ratio := contest.rival_speedup(best):
            parts = f"{ratio.text} over `{contest.rival(best)}`", contest.factors(
                best, "rival"
            )
            lead = ": ".join(filter(None, parts))
        taken = (advice.choice(contest, n, "`{}`") or NOTHING for n in advice.COUNTS)
        cells = [_short(best.time), lead, _short(contest.speedup(best)), *taken]
        rows.append([f"`{contest.dataset}`", quickest, *cells])
    head = ["Dataset", "Quickest", "A query", "Lead over its rival"]
    head += [f"Over `{_baseline(contests)}`"]
    head += [f"For {advice.queries(count)}" for count in advice.COUNTS]
    return _markdown(head, "llrlrl", rows)


def headline(races: Races) -> str:
    """The median of each kind of work, and the worst of all."""
    word, board, rewrite = (
        [c for c in races.of(puzzle) if c.rival(_tuned(c))]
        for puzzle in ("word", "board", "rewrite")
    )
    far = [contest for contest in word if "-far-" in contest.dataset]
    kinds = {
        "real word lists": [c for c in word if _is_real(c)],
        "a million words": [c for c in far if c.size == MILLION],
        "a million squares": [c for c in board if c.size == MILLION],
        "rewrite systems": rewrite,
    }
    shown = [
        (f"{kind}, median of {len(own)}", sorted(own, key=_lead)[(len(own) - 1) // 2])
        for kind, own in kinds.items()
        if own
    ]
    if every := [*word, *board, *rewrite]:
        shown.append((f"worst of the catalogue's {len(every)}", min(every, key=_lead)))
    rows = [[kind, f"`{c.dataset}`", *_against_rivals(c)] for kind, c in shown]
    return _markdown(
        ["Work", "Dataset", *_rival_head([c for _, c in shown])], "llrlr", rows
    )


def ideas(races: Races) -> str:
    """On the chosen datasets, else on the hardest family; the last gives reasons."""
    sizes = races.words
    if not races.datasets.pattern:
        sizes = [c for c in races.of("word") if c.family == races.showcase.family]
    if not sizes:
        raise TrackError("the run has no race for this table")
    baseline, last = _baseline(sizes), sizes[-1]
    times = (entry.time if (entry := c.entry(baseline)) else None for c in sizes)
    rows = [[f"`{baseline}`", "none", *map(_short, times), NOTHING]]
    for name, held in _COMBINATIONS.items():
        speedups = (c.speedup(e) if (e := c.entry(name)) else None for c in sizes)
        entry, why = last.entry(name), NOTHING
        if entry and (factors := last.factors(entry, "parent")):
            why = f"`{entry.parent}`: {factors}"
        rows.append([f"`{name}`", held, *map(text_of, speedups), why])
    head = ["Strategy", "Ideas", *(f"`{contest.dataset}`" for contest in sizes)]
    head.append(f"Over its parent, on `{last.dataset}`")
    return _markdown(head, f"ll{'r' * len(sizes)}l", rows)


def datasets(puzzle: str, other: str, races: Races) -> str:
    """With a column for the speed-up over one more strategy, if that ran."""
    contests = races.of(puzzle)
    head = ["Dataset", *_rival_head(contests)]
    rows = [[f"`{c.dataset}`", *_against_rivals(c)] for c in contests]
    if any(contest.entry(other) for contest in contests):
        head.append(f"Over `{other}`")
        for row, contest in zip(rows, contests):
            row.append(_over(_tuned(contest), contest.entry(other)))
    return _markdown(head, "lrlr", rows)


def _over(tuned: Entry, other: Entry | None) -> str:
    if other is None or other.time is None or tuned.time is None or not tuned.finished:
        return NOTHING
    ratio = Figure(
        other.query_ns / tuned.query_ns,
        "factor",
        estimated=other.time.estimated or tuned.time.estimated,
        bound=other.time.bound,
    )
    if ratio.value >= 1:
        return ratio.short
    return NOTHING if ratio.bound else f"**{ratio.short}**"


def memory(races: Races) -> str:
    """The indexes of the hardest dictionary; labels on the largest that it can take."""
    shown = [(races.showcase, name) for name in _INDEXES]
    labelled = [c for c in races.of("word") if (e := c.entry("labels")) and e.rank]
    if labelled:
        largest = max(labelled, key=lambda contest: contest.size)
        shown += [(largest, "tuned")] * (largest is not races.showcase)
        shown.append((largest, "labels"))
    rows = [
        [
            f"`{contest.dataset}`",
            f"`{name}`",
            *map(_short, (entry.index, entry.peak, entry.prepare)),
            advice.taken_for(contest, entry),
        ]
        for contest, name in shown
        if (entry := contest.entry(name))
    ]
    head = ["Dataset", "Strategy", "Index", "Peak", "Preparation", "Take it for"]
    return _markdown(head, "llrrrl", rows)


def labels(races: Races) -> str:
    rows = [
        [
            f"`{c.dataset}`",
            _short(own.time),
            _over(own, c.entry("bidirectional_csr")),
            *map(_short, (own.index, own.prepare)),
            advice.taken_for(c, own),
        ]
        for c in races.of("word")
        if (own := c.entry("labels")) and own.rank
    ]
    head = ["Dataset", "`labels`", "Over `bidirectional_csr`", "Index", "Preparation"]
    return _markdown([*head, "Take it for"], "lrrrrl", rows)


def grid(races: Races) -> str:
    """Tuned's lead on the generated boards: the mean, and the three least."""
    swept = [c for c in races.contests if c.puzzle == "board" and c.varied]
    boards = sorted((c for c in swept if c.entry("tuned")), key=_lead)
    rows = [[f"`{c.dataset}`", *_against_rivals(c)[1:3]] for c in boards[:3]]
    if boards:
        mean = Figure(statistics.geometric_mean(map(_lead, boards)), "factor")
        rows.insert(0, [f"geometric mean of {len(boards)}", "", mean.short])
    return _markdown(["Board", "Strongest rival", "Speed-up over it"], "llr", rows)


def growth(races: Races) -> str:
    """Tuned's time at each power of ten, and how many times that of the one before."""
    powers = (6, 7, 8)
    large = [c for c in races.contests if c.size >= MILLION and c.entry("tuned")]
    rows = []
    for family in by_family(large):
        tuned = {round(math.log10(c.size)): _tuned(c) for c in family}
        cells = []
        for power in powers:
            entry, before = tuned.get(power), tuned.get(power - 1)
            cells.append(_short(entry.time if entry else None))
            if entry and before and (factor := _over(before, entry)) != NOTHING:
                cells[-1] += f" ({factor.strip('*')})"
        if len(tuned) > 1:
            rows.append([f"`{family[0].puzzle}/{family[0].family}`", *cells])
    return _markdown(["Words or squares", "1M", "10M", "100M"], "lr", rows)


def set_answers(races: Races) -> str:
    """For each dataset: the container to take, and those that need less memory."""
    rows = []
    for race in races.sets:
        best = race.containers[0]
        lead = text_of(best.figure("rival_speedup"))
        rows.append(
            [
                f"`{race.title}`",
                " or ".join(f"`{name}`" for name in race.leaders) or NOTHING,
                f"{lead} over `{race.rival(best)}`" if race.rival(best) else NOTHING,
                text_of(best.figure("speedup")),
                ", then ".join(f"`{each.name}`" for each in race.smaller) or NOTHING,
            ]
        )
    head = ["Dataset", "Take", "Lead over the next container", "Over the baseline"]
    return _markdown([*head, "For less memory"], "lllrl", rows)


def set_rows(races: Races) -> str:
    """Each container's speed-up and peak memory on the chosen datasets."""
    chosen = [race for race in races.sets if races.datasets.search(race.title)]
    cells: dict[str, dict[str, str]] = {}
    for race in reversed(chosen):  # The rows are in the order of the last.
        for each in race.containers:
            figures = each.figure("speedup"), each.figure("peak_bytes", "bytes")
            if "_visited-" not in each.name:
                cells.setdefault(each.name, {})[race.title] = ", ".join(
                    map(_short, figures)
                )
    rows = [
        [f"`{name}`", *(own.get(race.title, NOTHING) for race in chosen)]
        for name, own in cells.items()
    ]
    return _markdown(["Row", *(f"`{race.title}`" for race in chosen)], "lr", rows)


def method(races: Races) -> str:
    context = races.showcase.sheet.context

    def told(key: str) -> str:
        if key not in context:
            raise TrackError(f"the run's context lacks '{key}'")
        return str(context[key])

    commit = re.sub(r"(?<=^[0-9a-f]{10})[0-9a-f]+", "", told("hops_commit"))
    return (
        f"Measured at commit `{commit}` on {told('hops_cpu')} ({told('num_cpus')} CPUs,"
        f" vector target {told('hops_vector_target')}), with {told('hops_compiler')}"
        f" and `{told('hops_flags')}`."
    )


TABLES: dict[str, Callable[[Races], str]] = {
    "answer": answer,
    "headline": headline,
    "ideas": ideas,
    "word": partial(datasets, "word", "labels"),
    "board": partial(datasets, "board", ""),
    "rewrite": partial(datasets, "rewrite", "maude"),
    "labels": labels,
    "grid": grid,
    "memory": memory,
    "growth": growth,
    "set-answers": set_answers,
    "set-rows": set_rows,
    "method": method,
}
