"""Decides what a report holds, and in which order."""

from __future__ import annotations

from typing import Sequence

from hops_track.benchmark_json import Run
from hops_track.history import summary
from hops_track.history.series import History
from hops_track.report import answer, curves, families, ideas, leaderboards
from hops_track.report.contests import Contest, find_contests, showcase_order
from hops_track.report.model import Report, Section
from hops_track.report.sheets import Sheet, sheets_of_commit, sheets_of_files
from hops_track.report.trends import Trends
from hops_track.testbed import testbed_of


def compose(files: Sequence[Run], history: History) -> Report:
    """The current results are the files', else those of the newest recorded commit."""
    sheets = sheets_of_files(files) if files else sheets_of_commit(history.latest_runs)
    contests = find_contests(sheets)
    opening, *details = _contest_sections(contests)
    trends = Trends(history)
    steps, series, *lists = _history_sections(trends)
    listing = Section(
        "all",
        "All benchmarks",
        "The median time for one iteration, and the range of its samples.",
        families.listing_cards(sheets),
        folded=bool(contests or history.commits),
    )
    others = _other_sections(sheets, "Other benchmarks" if contests else "Leaderboards")
    sections = [opening, steps, *details, series, *others, *lists, listing]
    return Report(
        ": ".join(filter(None, ["Benchmark report", trends.verdict()])),
        [*trends.alerts(), *families.failures(sheets)],
        [section for section in sections if section.cards],
        [
            *leaderboards.budget_caveats(contests),
            *summary.caveats(history),
            *summary.sensitivity(history),
        ],
        _facts(sheets, history, from_files=bool(files)),
        trends.commits(),
    )


def _facts(sheets: Sequence[Sheet], history: History, from_files: bool) -> list[str]:
    facts = []
    for sheet in sheets:
        origin = sheet.source
        commit, _, dirty = str(sheet.context.get("hops_commit", "unknown")).partition(
            "-"
        )
        if not from_files:
            run = history.latest_runs[0]
            origin = f"Commit {run.commit.short}" + (" (dirty)" if run.dirty else "")
        elif commit != "unknown":
            origin = f"Commit {commit[:10]}" + (" (dirty)" if dirty else "")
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


def _contest_sections(contests: Sequence[Contest]) -> list[Section]:
    styles = curves.strategy_styles(contests)
    showcase = showcase_order(contests)
    return [
        Section(
            "answer",
            "Which strategy to take",
            "Brackets and whiskers are 95% intervals, ≈ marks an estimate and ≥ a"
            " lower bound. Bars are on a log scale.",
            answer.cards(contests),
        ),
        Section(
            "ideas",
            "What each idea is worth",
            "Each strategy is its parent plus one idea. A figure is its speed-up over"
            " the baseline on one dataset; below 1× is a loss.",
            ideas.cards(showcase),
            folded=True,
        ),
        Section(
            "winners",
            "Winners",
            "A strategy's strongest rival is the quickest other one that does not"
            " build on it. With preparation counted, the winner can depend on the"
            " number of queries.",
            leaderboards.overview_cards(contests),
            folded=True,
        ),
        Section(
            "leaderboards",
            "Leaderboards",
            "Strategies whose difference is not proved share a rank. A hollow bar is a"
            " lower bound, and is not ranked. The “vs” columns are speed-ups. States"
            " is the number that a query expands. Pays off is the number of queries"
            " from which a strategy beats all that are cheaper to prepare. A dash"
            " stands for what was not measured or cannot be compared.",
            [leaderboards.card(contest) for contest in showcase],
            folded=True,
        ),
        Section(
            "sweeps",
            "Sweeps",
            "Datasets that differ in one parameter. A hollow point is a lower bound.",
            curves.scaling_cards([c for c in showcase if c.varied], styles),
            paired=True,
            in_markdown=False,
        ),
        Section(
            "size",
            "Against size",
            "A steeper line grows faster. A hollow point is a lower bound, and what was"
            " not measured is not drawn.",
            curves.scaling_cards([c for c in showcase if not c.varied], styles),
            paired=True,
            in_markdown=False,
        ),
        Section(
            "cost",
            "Total cost",
            "The lowest line wins; a vertical line marks where the winner changes."
            " Worked out from the measured preparation and the mean time of a query.",
            curves.cost_cards(showcase, styles),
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


def _history_sections(trends: Trends) -> list[Section]:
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
    ]
