"""The report's opening: for each puzzle, which strategy to take and why."""

from __future__ import annotations

from collections import Counter
from typing import Sequence

from hops_track.phrases import some_of
from hops_track.report import ideas, leaderboards
from hops_track.report.advice import describe_advice, from_queries
from hops_track.report.contests import Contest, by_puzzle, most_telling
from hops_track.report.entries import Entry
from hops_track.report.figure import text_of
from hops_track.report.model import Card


def cards(contests: Sequence[Contest]) -> list[Card]:
    found = [(most_telling(own)[0], own) for _, own in by_puzzle(contests)]
    found.sort(key=lambda each: not each[0].winners)
    return [_card(shown, own) for shown, own in found]


def _card(shown: Contest, contests: Sequence[Contest]) -> Card:
    title = f"Speed-up over {shown.baseline} on {shown.dataset}"
    chart = ideas.chart(shown, title, explained=True) or leaderboards.chart(shown)
    contests = [contest for contest in contests if contest.raced]
    lead = [
        leaderboards.result(shown),
        _preparation(shown),
        _memory(shown),
        _tally(contests),
        _exceptions(shown, contests),
    ]
    return Card(
        f"{shown.puzzle}: {_advice(shown, contests)}",
        shown.names,
        list(filter(None, lead)),
        [chart] if chart else [],
        notes=_notes(shown),
    )


def _advice(shown: Contest, contests: Sequence[Contest]) -> str:
    winners = [entry.strategy for entry in shown.winners]
    if not winners:
        return "no winner, as no race ranks two strategies"
    advice = f"take {' or '.join(winners)}"
    if any(c.winners and c.winners[0].strategy not in winners for c in contests):
        advice += f" for input like {shown.dataset}"
    for entry in shown.advised:
        if entry.standing.winner and from_queries(entry):
            advice += f",{from_queries(entry)} on"
    return advice


def _preparation(contest: Contest) -> str:
    if not contest.winners or contest.winners[0].prepare_included:
        return ""
    unknown = [entry.strategy for entry in contest.ranked if entry.prepare is None]
    if not (best := describe_advice(contest)):
        return "Preparation is not counted, as this run holds no break-even points."
    text = f"With preparation counted, the cheapest is {best}."
    return text + f" It was not measured for {some_of(unknown)}." * bool(unknown)


def _memory(contest: Contest) -> str:
    def peak(entry: Entry) -> str:
        return f"{entry.strategy} {entry.peak.text if entry.peak else 'not measured'}"

    if not contest.winners:
        return ""
    winner = contest.winners[0]
    others = map(contest.entry, (contest.rival(winner), contest.baseline))
    shown = {entry.strategy: entry for entry in (winner, *others) if entry}.values()
    if not any(entry.peak for entry in shown):
        return f"Its index takes {text_of(winner.index)}." if winner.index else ""
    return f"Peak memory: {', '.join(map(peak, shown))}."


def _tally(contests: Sequence[Contest]) -> str:
    contested = [contest for contest in contests if contest.winners]
    if len(contested) < 2:
        return ""
    wins = Counter(c.winners[0].strategy for c in contested if len(c.winners) == 1)
    parts = [f"{name} wins {count}" for name, count in wins.most_common()]
    if ties := len(contested) - sum(wins.values()):
        parts.append(f"{ties} {'is a tie' if ties == 1 else 'are ties'}")
    text = f"Of {len(contested)} contested datasets, {', '.join(parts)}."
    if rest := len(contests) - len(contested):
        text += f" On {rest} more, fewer than two strategies have a time."
    return text


def _exceptions(shown: Contest, contests: Sequence[Contest]) -> str:
    if len(shown.winners) != 1:
        return ""
    name = shown.winners[0].strategy
    behind = [c.dataset for c in contests if (e := c.entry(name)) and e.standing.behind]
    where = some_of(behind, 3)
    return f"{name} ties with its strongest rival, or loses, on {where}." * bool(behind)


def _notes(contest: Contest) -> list[str]:
    baseline = contest.entry(contest.baseline)
    notes = []
    if baseline:
        what = f": {baseline.change}" if baseline.change else ""
        notes.append(f"{baseline.strategy} is the baseline{what.rstrip('.')}.")
    if contest.about:
        notes.append(f"{contest.dataset}: {contest.about.rstrip('.')}.")
    elif contest.size:
        notes.append(f"{contest.dataset} is a dataset of size {contest.size:,.0f}.")
    if stopped := [entry.strategy for entry in contest.entries if not entry.finished]:
        notes.append(f"Over budget there, so not ranked: {some_of(stopped)}.")
    return [*notes, *leaderboards.doubts(contest)]
