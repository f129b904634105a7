"""Each dataset's winner, and its whole leaderboard."""

from __future__ import annotations

from collections import Counter
from typing import Sequence

from hops_track.phrases import some_of
from hops_track.report import advice
from hops_track.report.contests import Contest, by_puzzle
from hops_track.report.entries import Entry
from hops_track.report.figure import Figure, text_of
from hops_track.report.model import NOTHING, Card, Chart, Row, Table, bar_chart
from hops_track.text import plural

_SHARE = "with its share of preparation"


def overview_cards(contests: Sequence[Contest]) -> list[Card]:
    head = ["Dataset", "Fastest", "A query", "Against its strongest rival"]
    head += [
        "Against the baseline",
        *(f"For {advice.queries(n)}" for n in advice.COUNTS),
    ]
    found = []
    for puzzle, own in by_puzzle(contests):
        rows = [_overview_row(c) for c in sorted(own, key=lambda c: not c.leaders)]
        table = Table(head, rows, (1, 3, 4, 5, 6, 7), True)
        notes = [f"A query's time is {_SHARE}."] * any(c.prepare_included for c in own)
        found.append(Card(puzzle, (), table=table, notes=notes))
    return found


def card(contest: Contest) -> Card:
    included = contest.prepare_included
    head = ["Strategy", "Rank", "A query" + f", {_SHARE}" * included]
    head += [f"vs {contest.baseline}", "vs parent", "Search alone"]
    head += ["Prepare" + ", once for all queries" * included]
    head += ["Index", "Peak memory", "Take it for"]
    table = Table(head, [_row(entry, contest) for entry in contest.entries], (4, 9))
    bars = chart(contest)
    notes = [contest.about] * bool(contest.about) + doubts(contest)
    lead = [" ".join(filter(None, [result(contest), advice.stopped(contest)]))]
    return Card(
        contest.title, contest.names, lead, [bars] if bars else [], table, notes
    )


def chart(contest: Contest) -> Chart | None:
    bars = [
        entry.time.plotted(
            label=entry.strategy,
            group="" if entry.rank or not contest.ranked else "Not ranked",
            tone="best" if entry in contest.leaders else "usual",
        )
        for entry in contest.entries
        if entry.time
    ]
    return bar_chart(time_title(contest), "time", bars) if bars else None


def time_title(contest: Contest, of: str = "one query") -> str:
    return f"Time for {of}" + f", {_SHARE}" * contest.prepare_included


def result(contest: Contest) -> str:
    if not contest.raced:
        return f"On {contest.dataset}, there was no race, so no strategy is ranked."
    if not contest.ranked:
        return f"On {contest.dataset}, no strategy is ranked."
    best, *tied = contest.leaders or contest.ranked[:1]
    text = f"On {contest.dataset}, {best.strategy} takes {text_of(best.time)} a query"
    text += f", {_SHARE}." if best.prepare_included else "."
    if tied:
        text += f" It is tied with {some_of([entry.strategy for entry in tied])}."
    elif not contest.showcase:
        text += " No other strategy is ranked."
    rival, baseline = contest.rival(best), contest.entry(contest.baseline)
    if contest.entry(rival) not in tied and (lead := contest.rival_speedup(best)):
        why = contest.factors(best, "rival")
        text += f" It is {lead.text} as fast as its strongest rival, {rival}"
        text += f": {why}." if why else "."
    if rival != contest.baseline and (lead := contest.speedup(best)):
        text += f" It is {lead.text} as fast as {contest.baseline}"
        time = baseline and baseline.time
        text += f", which takes {time.short}." if time else "."
    elif baseline and baseline.time and baseline is not best:
        text += f" The baseline, {contest.baseline}, takes {baseline.time.short}."
    return text


def doubts(contest: Contest) -> list[str]:
    if not contest.raced:
        return ["Each time is one unpaired sample, without an interval."]
    if any(entry.repeated for entry in contest.entries):
        return ["It has so few queries that they repeated, which warms the caches."]
    return []


def budget_caveats(contests: Sequence[Contest]) -> list[str]:
    stopped = Counter(e.strategy for c in contests for e in c.entries if not e.finished)
    if not stopped:
        return []
    (first, count), *others = stopped.most_common()
    tally = [f"{first} on {plural(count, 'dataset')}"]
    tally += [f"{name} on {count}" for name, count in others]
    return [f"Stopped at the budget of work, so not ranked: {some_of(tally, 8)}."]


def over(ratio: Figure | None, other: str) -> str:
    return f"{ratio.text} vs {other}" if ratio else NOTHING


def _overview_row(contest: Contest) -> Row:
    if not contest.ranked:
        cells = ["none ranked" if contest.raced else "no race", *[NOTHING] * 6]
    elif contest.showcase and not contest.leaders:
        # The quickest is the baseline, to which the filter gave no row.
        cells = [contest.baseline + _doubt(contest), *[NOTHING] * 6]
    else:
        best = contest.ranked[0]
        names = ", ".join(entry.strategy for entry in contest.leaders) + _tied(best)
        cells = [
            (names or f"{best.strategy} (uncontested)") + _doubt(contest),
            text_of(best.time),
            over(contest.rival_speedup(best), contest.rival(best)),
            over(contest.speedup(best), contest.baseline),
            *(advice.choice(contest, count) or NOTHING for count in advice.COUNTS),
        ]
    return Row([contest.title, *cells], contest.names)


def _doubt(contest: Contest) -> str:
    stopped = some_of([entry.strategy for entry in contest.might_win])
    return f"; {stopped} (stopped) may be faster" * bool(stopped)


def _tied(entry: Entry) -> str:
    return " (tied)" if entry.standing.tied else ""


def _row(entry: Entry, contest: Contest) -> Row:
    rank = f"{entry.rank}{_tied(entry)}"
    search = entry.search if entry.prepare_included else None
    return Row(
        [
            entry.strategy,
            rank if entry.rank and contest.showcase else NOTHING,
            entry.time.text if entry.time else "not reached",
            text_of(contest.speedup(entry)),
            over(contest.parent_speedup(entry), entry.parent),
            *map(text_of, (search, entry.prepare, entry.index, entry.peak)),
            advice.taken_for(contest, entry),
        ]
    )
