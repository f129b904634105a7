"""The manual's pictures, which the report's own scripts draw under Node.js."""

from __future__ import annotations

import subprocess
from typing import Sequence

from hops_track.errors import TrackError
from hops_track.report import advice, explored, ideas, leaderboards
from hops_track.report.contests import Contest
from hops_track.report.model import Chart
from hops_track.report.page import DRAWING, scripts, to_json


def draw_ideas(contest: Contest) -> str:
    chart = ideas.chart(contest)
    if chart is None:
        raise TrackError(f"{contest.title} has no speed-up to chart")
    notes = [contest.about, leaderboards.result(contest), advice.stopped(contest)]
    notes.append("Log scale, with 95% intervals; ≈ marks an estimate.")
    return _draw(chart, chart["title"], notes)


def draw_explored(contest: Contest) -> str:
    """The query that the run recorded for this contest's puzzle."""
    found, unreadable = explored.read_all([contest.sheet])
    for each in found:
        if each.puzzle == contest.puzzle:
            title = "The states that one query expands at each level"
            return _draw(each.chart, title, [each.about, each.result])
    lacking = f"the run's context lacks 'hops_explored/{contest.puzzle}'"
    raise TrackError(" ".join(unreadable) or lacking)


def _draw(chart: Chart, title: str, notes: Sequence[str]) -> str:
    call = f"process.stdout.write(picture(...{to_json([chart, title, notes, []])}));"
    try:
        return subprocess.check_output(
            ["node", "-"], input=scripts(DRAWING) + call, encoding="utf-8"
        )
    except (OSError, subprocess.CalledProcessError) as error:
        raise TrackError(f"could not draw with Node.js: {error}") from None
