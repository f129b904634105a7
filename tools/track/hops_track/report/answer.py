"""The report's opening: for each puzzle, which strategy to take and why."""

from __future__ import annotations

from collections import Counter
from typing import Sequence

from hops_track.phrases import some_of
from hops_track.report import advice, ideas, leaderboards
from hops_track.report.contests import Contest, by_puzzle, most_telling, showcase_order
from hops_track.report.entries import Entry
from hops_track.report.figure import text_of
from hops_track.report.model import Card


def cards(contests: Sequence[Contest]) -> list[Card]:
    """First one for each puzzle, which also tells of its other datasets."""
    puzzles = [(most_telling(own)[0], own) for _, own in by_puzzle(contests)]
    puzzles.sort(key=lambda each: not each[0].leaders)
    opening = {id(shown) for shown, _ in puzzles}
    rest = [(c, [c]) for c in showcase_order(contests) if id(c) not in opening]
    return [_card(shown, [c for c in own if c.raced]) for shown, own in puzzles + rest]


def _card(shown: Contest, contests: Sequence[Contest]) -> Card:
    chart = ideas.chart(shown) or leaderboards.chart(shown)
    lead = [
        leaderboards.result(shown),
        _preparation(shown),
        advice.stopped(shown),
        *_elsewhere(shown, contests),
        _memory(shown),
        _tally(contests),
        _exceptions(shown, contests),
    ]
    return Card(
        f"{shown.puzzle}: {_verdict(shown)}",
        shown.names,
        list(filter(None, lead)),
        [chart] if chart else [],
        notes=_notes(shown),
    )


def _verdict(shown: Contest) -> str:
    leaders = " or ".join(entry.strategy for entry in shown.leaders)
    if not leaders:
        return f"no winner on {shown.dataset}, as no race ranks two strategies"
    if not shown.won:
        stopped = some_of([entry.strategy for entry in shown.might_win])
        doubt = f", but {stopped} may be faster" * bool(stopped)
        return f"{leaders} leads on {shown.dataset}{doubt}"
    start = min(
        (e.standing.advised_from for e in shown.advised if e.rank == 1), default=0
    )
    when = f", from {advice.queries(start)} on" * (start > 1)
    return f"take {leaders} for input like {shown.dataset}{when}"


def _preparation(contest: Contest) -> str:
    if contest.advised:
        return advice.describe(contest)
    if contest.leaders and not contest.prepare_included:
        return "Preparation is not counted, as this run holds no advice."
    return ""


def _elsewhere(shown: Contest, contests: Sequence[Contest]) -> list[str]:
    """When to take the strategies that win only on other datasets."""
    named = {entry.strategy for entry in (*shown.leaders, *shown.advised)}
    wins: dict[str, list[tuple[Contest, Entry]]] = {}
    for contest in most_telling(contests):
        best = contest.entries[0]
        if contest.won and contest.leaders == [best] and best.strategy not in named:
            wins.setdefault(best.strategy, []).append((contest, best))
    return [
        f"Take {name} for input like {'; or like '.join(_case(*c) for c in own[:2])}."
        for name, own in sorted(wins.items(), key=lambda each: -len(each[1]))[:2]
    ]


def _case(contest: Contest, entry: Entry) -> str:
    text = contest.dataset
    if lead := contest.rival_speedup(entry):
        text += f" ({lead.short} as fast as {contest.rival(entry)})"
    if entry.standing.advised_from > 1:
        return f"{text}, from {advice.queries(entry.standing.advised_from)} on"
    if entry.prepare and not (entry.advised_from or entry.prepare_included):
        return f"{text}, if the queries repay {entry.prepare.short} of preparation"
    return text


def _memory(contest: Contest) -> str:
    def peak(entry: Entry) -> str:
        return f"{entry.strategy} {entry.peak.text if entry.peak else 'not measured'}"

    if not contest.leaders:
        return ""
    winner = contest.leaders[0]
    others = map(contest.entry, (contest.rival(winner), contest.baseline))
    shown = {entry.strategy: entry for entry in (winner, *others) if entry}.values()
    if not any(entry.peak for entry in shown):
        return f"The index of {winner.strategy} takes {text_of(winner.index)}." * bool(
            winner.index
        )
    return f"Peak memory: {', '.join(map(peak, shown))}."


def _tally(contests: Sequence[Contest]) -> str:
    contested = [contest for contest in contests if contest.leaders]
    if len(contested) < 2:
        return ""
    alone = [contest for contest in contested if len(contest.leaders) == 1]
    wins = Counter((c.leaders[0].strategy, c.won) for c in alone)
    parts = [
        f"{name} wins {count}" if won else f"{name} leads {count} with a rival stopped"
        for (name, won), count in wins.most_common()
    ]
    if ties := len(contested) - len(alone):
        parts.append(f"{ties} {'is a tie' if ties == 1 else 'are ties'}")
    text = f"Of {len(contested)} contested datasets, {', '.join(parts)}."
    if rest := len(contests) - len(contested):
        text += f" On {rest} more, fewer than two strategies have a time."
    return text


def _exceptions(shown: Contest, contests: Sequence[Contest]) -> str:
    if len(shown.leaders) != 1:
        return ""
    name = shown.leaders[0].strategy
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
