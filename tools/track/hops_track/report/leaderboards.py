"""Each dataset's winner, and its whole leaderboard."""

from __future__ import annotations

from collections import Counter
from typing import Sequence

from hops_track.phrases import some_of
from hops_track.report.advice import describe_advice, pays_off_text
from hops_track.report.contests import Contest, by_puzzle
from hops_track.report.entries import Entry
from hops_track.report.figure import Figure, text_of
from hops_track.report.model import NOTHING, Card, Chart, Row, Table, bar_chart
from hops_track.text import plural


def overview_cards(contests: Sequence[Contest]) -> list[Card]:
    found = []
    for puzzle, own in by_puzzle(contests):
        head = ["Dataset", "Fastest", "Time", "Against its strongest rival"]
        head += ["Against the baseline", "Cheapest with preparation"]
        rows = [_overview_row(c) for c in sorted(own, key=lambda c: not c.winners)]
        found.append(Card(puzzle, (), table=Table(head, rows, (1, 3, 4, 5), True)))
    return found


def card(contest: Contest) -> Card:
    head = ["Strategy", "Rank", "A query", f"vs {contest.baseline}", "vs parent"]
    head += ["States", "Prepare", "Index", "Peak", "Pays off"]
    table = Table(head, [_row(entry, contest) for entry in contest.entries], (4, 9))
    bars = chart(contest)
    notes = [contest.about] * bool(contest.about) + doubts(contest)
    lead = [result(contest)]
    return Card(
        contest.title, contest.names, lead, [bars] if bars else [], table, notes
    )


def chart(contest: Contest) -> Chart | None:
    bars = [
        entry.time.plotted(
            label=entry.strategy,
            group="" if entry.rank or not contest.ranked else "Not ranked",
            tone="best" if entry in contest.winners else "usual",
        )
        for entry in contest.entries
        if entry.time
    ]
    return bar_chart(time_title(contest), "time", bars) if bars else None


def time_title(contest: Contest) -> str:
    included = any(entry.prepare_included for entry in contest.entries)
    return "Time for one query" + ", preparation included" * included


def result(contest: Contest) -> str:
    if not contest.raced:
        return f"On {contest.dataset}, there was no race, so no strategy is ranked."
    if not contest.ranked:
        return f"On {contest.dataset}, no strategy is ranked."
    best, *tied = contest.winners or contest.ranked[:1]
    text = f"On {contest.dataset}, {best.strategy} takes {text_of(best.time)} a query"
    text += ", preparation included." if best.prepare_included else "."
    if tied:
        text += f" It is tied with {some_of([entry.strategy for entry in tied])}."
    elif not contest.showcase:
        text += " No other strategy is ranked."
    rival, leads = contest.rival(best), []
    if contest.entry(rival) not in tied and (lead := contest.rival_speedup(best)):
        leads.append(f"{lead.text} as fast as its strongest rival, {rival}")
    if rival != contest.baseline:
        if lead := contest.speedup(best):
            leads.append(f"{lead.text} as fast as {contest.baseline}")
    text += f" It is {', and '.join(leads)}." * bool(leads)
    stopped = [entry.strategy for entry in contest.entries if entry.standing.might_win]
    doubt = f" The budget stopped {some_of(stopped)}, which may be faster."
    return text + doubt * bool(stopped)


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


def _over(ratio: Figure | None, other: str) -> str:
    return f"{ratio.text} vs {other}" if ratio else NOTHING


def _overview_row(contest: Contest) -> Row:
    if not contest.ranked:
        return Row(
            [
                contest.title,
                "none ranked" if contest.raced else "no race",
                *[NOTHING] * 4,
            ],
            contest.names,
        )
    best = contest.ranked[0]
    names = ", ".join(entry.strategy for entry in contest.winners)
    # The winner may be a baseline that the filter gave no row.
    names = names or (contest.baseline if contest.showcase else "")
    if not contest.winners and names:
        return Row([contest.title, names, *[NOTHING] * 4], contest.names)
    cells = [
        names + _tied(best) or f"{best.strategy} (uncontested)",
        text_of(best.time),
        _over(contest.rival_speedup(best), contest.rival(best)),
        _over(contest.speedup(best), contest.baseline),
        "included" if best.prepare_included else describe_advice(contest) or NOTHING,
    ]
    return Row([contest.title, *cells], contest.names)


def _tied(entry: Entry) -> str:
    return " (tied)" if entry.standing.tied else ""


def _row(entry: Entry, contest: Contest) -> Row:
    rank = f"{entry.rank}{_tied(entry)}"
    return Row(
        [
            entry.strategy,
            rank if entry.rank and contest.showcase else NOTHING,
            entry.time.text if entry.time else "not reached",
            text_of(contest.speedup(entry)),
            _over(contest.parent_speedup(entry), entry.parent),
            *map(text_of, (entry.expanded, entry.prepare, entry.index, entry.peak)),
            pays_off_text(entry, contest),
        ]
    )
