"""Decides what a report holds, and in which order."""

from __future__ import annotations

from dataclasses import replace
from typing import Sequence

from hops_track.benchmark_json import Run
from hops_track.history import summary
from hops_track.history.series import History
from hops_track.report import (
    answer,
    containers,
    curves,
    explored,
    families,
    ideas,
    leaderboards,
    why,
)
from hops_track.report.contests import Contest, find_contests, showcase_order
from hops_track.report.model import Report, Section
from hops_track.report.sheets import (
    Sheet,
    commits_of,
    sheets_of_commit,
    sheets_of_files,
)
from hops_track.report.trends import Trends
from hops_track.testbed import testbed_of

_MORE_LINES = " Name other strategies in the filter to add their lines."


def compose(files: Sequence[Run], history: History, since: str | None = None) -> Report:
    """The current results are the files', else those of the newest recorded commit."""
    sheets = sheets_of_files(files) if files else sheets_of_commit(history.latest_runs)
    contests = find_contests(sheets)
    explorations, unreadable = explored.read_all(sheets)
    places = {contest.puzzle: place for place, contest in enumerate(contests)}
    explorations.sort(key=lambda each: places.get(each.puzzle, 0))
    opening, *details = _contest_sections(contests, explorations)
    sets = Section(
        "sets",
        "Which set to take",
        containers.LEGEND,
        [containers.card(race) for race in containers.find_races(sheets)],
        link="Sets",
    )
    recorded = [run.commit.hash for run in history.latest_runs if not files]
    trends = Trends(history, since)
    steps, series, totals, *lists = _history_sections(trends, recorded)
    listing = Section(
        "all",
        "All benchmarks",
        "The median time for one iteration, and the range of its samples.",
        families.listing_cards(sheets),
        folded=bool(contests or sets.cards or history.commits),
    )
    others = _other_sections(sheets, "Other benchmarks" if contests else "Leaderboards")
    commits = list(dict.fromkeys(recorded or commits_of(sheets)))

    def current(*own: Section) -> list[Section]:
        return [replace(section, tags=commits) for section in own]

    sections = [*current(opening, sets), steps, *current(*details), series, totals]
    sections += [*current(*others), *lists, *current(listing)]
    return Report(
        ": ".join(filter(None, ["Benchmark report", trends.verdict()])),
        [*trends.alerts(), *families.failures(sheets)],
        [section for section in sections if section.cards],
        [
            *unreadable,
            *leaderboards.budget_caveats(contests),
            *summary.caveats(history),
            *filter(None, [summary.describe_unmeasured(history)]),
            *summary.sensitivity(history),
        ],
        _facts(sheets, history, from_files=bool(files)),
        trends.commits(),
    )


def _facts(sheets: Sequence[Sheet], history: History, from_files: bool) -> list[str]:
    facts = []
    for sheet in sheets:
        origin = sheet.source
        if not from_files:
            run = history.latest_runs[0]
            origin = f"Commit {run.commit.short}" + " (dirty)" * run.dirty
        elif told := commits_of([sheet]):
            dirty = sheet.context["hops_commit"] != told[0]
            origin = f"Commit {told[0][:10]}" + " (dirty)" * dirty
        date = str(sheet.context.get("date", ""))[:10]
        when = f" on {date}" if date else ""
        facts.append(
            f"{origin}, measured{when} with {testbed_of(sheet.context).label}."
        )
    if history.commits:
        facts.append(f"History: {summary.coverage(history)}.")
    testbeds = dict.fromkeys(run.testbed for run in history.runs)
    if len(testbeds) > 1:
        facts += [f"Testbed {each.id}: {each.label}." for each in testbeds]
    return list(dict.fromkeys(facts))


def _contest_sections(
    contests: Sequence[Contest], explorations: Sequence[explored.Exploration]
) -> list[Section]:
    styles = curves.strategy_styles(contests)
    showcase = showcase_order(contests)
    return [
        Section(
            "answer",
            "Which strategy to take",
            "Brackets and whiskers are 95% intervals, ≈ marks an estimate and ≥ a"
            " lower bound. Bars are on a log scale.",
            answer.cards(contests),
            link="Answer",
            first=len({contest.puzzle for contest in contests}),
        ),
        Section(
            "why",
            "Why they are faster",
            "A query's time is its states times the time for a state. An arrow leads"
            " from a parent to the strategy that adds one idea to it: leftwards it"
            " visits fewer states, and downwards a visit is cheaper. Along a diagonal,"
            " queries take the same time.",
            why.cards(showcase),
            folded=True,
            link="Why",
        ),
        Section(
            "explored",
            "What one query explores",
            "The states that a breadth-first search expanded at each level. Levels"
            " usually grow, so two short searches that meet expand fewer states than"
            " one long one.",
            [explored.card(each) for each in explorations],
            link="One query",
        ),
        Section(
            "cost",
            "Cost against the number of queries",
            "One preparation, plus the mean search for each query. The lowest line is"
            " the cheapest, and a vertical line marks where the advice changes. A"
            " dashed line is a lower bound." + _MORE_LINES,
            curves.cost_cards(showcase, styles),
            paired=True,
            in_markdown=False,
            link="Cost",
        ),
        Section(
            "ideas",
            "What each idea is worth",
            "Each strategy is its parent plus one idea. A figure is its speed-up over"
            " the baseline that the heading names; below 1× is a loss.",
            ideas.cards(showcase),
            folded=True,
            link="Ideas",
        ),
        Section(
            "winners",
            "Winners",
            "A strategy's strongest rival is the quickest other one that does not"
            " build on it. With preparation counted, what to take depends on the"
            " number of queries.",
            leaderboards.overview_cards(contests),
            folded=True,
        ),
        Section(
            "leaderboards",
            "Leaderboards",
            "Strategies whose difference is not proved share a rank. A hollow bar is a"
            " lower bound, and is not ranked. The “vs” columns are speed-ups. A dash"
            " stands for what was not measured or cannot be compared.",
            [leaderboards.card(contest) for contest in showcase],
            folded=True,
        ),
        Section(
            "sweeps",
            "Sweeps",
            "Datasets that differ in one parameter. A hollow point is a lower bound."
            + _MORE_LINES,
            curves.scaling_cards([c for c in showcase if c.varied], styles),
            paired=True,
            in_markdown=False,
        ),
        Section(
            "size",
            "Against size",
            "A steeper line grows faster. A hollow point is a lower bound, and what was"
            " not measured is not drawn." + _MORE_LINES,
            curves.scaling_cards([c for c in showcase if not c.varied], styles),
            paired=True,
            in_markdown=False,
        ),
    ]


def _other_sections(sheets: Sequence[Sheet], title: str) -> list[Section]:
    return [
        Section(
            "families",
            title,
            "Benchmarks that share a name. Shorter is faster, on a log scale.",
            families.ranking_cards(sheets),
            paired=True,
            in_markdown=False,
        ),
        Section(
            "arguments",
            "Against argument",
            "Time against each benchmark's first numeric argument.",
            families.scaling_cards(sheets),
            paired=True,
            in_markdown=False,
        ),
    ]


def _history_sections(trends: Trends, shown: Sequence[str]) -> list[Section]:
    return [
        Section(
            "changes",
            "Changes",
            "Losses come first. A step happens at one commit and holds, a drift is"
            " spread over many, and a pending change is too new to have held.",
            trends.change_cards(),
            paired=True,
        ),
        Section(
            "history",
            "History",
            "Commits in order of ancestry. Benchmarks that regressed come first. Each"
            " opens on its time or on the counter that changed most.",
            trends.series_cards(),
            paired=True,
            in_markdown=False,
        ),
        Section(
            "totals",
            "Totals",
            "Each benchmark's whole change, proved or not, with a 99% interval.",
            trends.total_list(),
        ),
        Section(
            "steps",
            "All changes",
            "Every change and every series that ended, losses first.",
            trends.change_list(),
            folded=True,
        ),
        Section(
            "commits",
            "Commits",
            "The recorded commits, newest first.",
            trends.commit_list(),
            in_markdown=False,
        ),
        Section(
            "once",
            "Measured once",
            "Recorded results that have no second point, and so no chart.",
            trends.single_points(shown),
            in_markdown=False,
        ),
    ]
