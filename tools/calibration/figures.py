#!/usr/bin/env python3
"""Rewrites the manual's figures from a race: docs/chart.svg, docs/explored.svg, and
the tables in README.md, docs/figures.md and docs/sets.md. The pictures need Node.js.

A table stands between the lines '<!-- figures: NAME -->' and '<!-- /figures -->'.
After the name, a regular expression may choose the datasets. Except in the tables
answer and ideas, those where tuned is not proved ahead of its rival are shown all the
same.

Exit status: 0 done, 1 --check found a difference, 2 bad usage or input.
"""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path
from typing import Sequence

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tools" / "track"))

from figure_chart import draw_explored, draw_ideas  # noqa: E402
from figure_tables import TABLES, Races  # noqa: E402
from hops_track.benchmark_json import read_run  # noqa: E402
from hops_track.errors import TrackError, did_you_mean  # noqa: E402
from hops_track.files import read_text, write_atomic  # noqa: E402
from hops_track.history import store  # noqa: E402
from hops_track.history.commits import Commit  # noqa: E402
from hops_track.measurement import is_race  # noqa: E402
from hops_track.report.containers import find_races  # noqa: E402
from hops_track.report.contests import find_contests  # noqa: E402
from hops_track.report.sheets import sheets_of_commit  # noqa: E402

PAGES = ("README.md", "docs/figures.md", "docs/sets.md")
PICTURES = {"docs/chart.svg": draw_ideas, "docs/explored.svg": draw_explored}
START = re.compile(r"<!-- figures: (\S+)(?: (.+))? -->")
END = "<!-- /figures -->"


def read_races(files: Sequence[str], results: Path) -> Races:
    """Those of the files, else those of the newest commit that has a recorded race."""
    if files:
        runs = [store.to_stored(read_run(file), Commit(""), False) for file in files]
    else:
        runs, damaged = store.load(results)
        if damaged:
            raise TrackError(damaged[0])
    runs = [run for run in runs if any(map(is_race, run.measured))]
    if not runs:
        raise TrackError(f"no race in {', '.join(files) or results}")
    runs.sort(key=lambda run: (run.commit.committed, str(run.context.get("date"))))
    sheets = sheets_of_commit([r for r in runs if r.commit == runs[-1].commit])
    if len(sheets) > 1:
        raise TrackError("the races differ in machine, build, commit or data")
    for name, reason in sheets[0].unmeasured.items():
        if reason.startswith("failed"):  # Leaving it out might hide a loss.
            raise TrackError(f"{name} {reason}")
    return Races(
        [contest for contest in find_contests(sheets) if contest.raced],
        find_races(sheets),
    )


def rewrite(page: Path, races: Races) -> str:
    lines: list[str] = []
    opened = 0
    for number, line in enumerate(read_text(page).split("\n"), 1):
        start = START.fullmatch(line.strip())
        if start and opened:
            break
        if start:
            opened = number
            try:
                lines += [line, "", table(start[1], start[2] or "", races), ""]
            except (TrackError, re.error) as error:
                raise TrackError(f"{page}:{number}: {error}") from None
        elif not opened or line.strip() == END:
            opened = 0
            lines.append(line)
    if opened:
        raise TrackError(f"{page}:{opened}: the table has no closing '{END}'")
    return "\n".join(lines)


def table(name: str, datasets: str, races: Races) -> str:
    if name not in TABLES:
        raise TrackError(f"no table is named '{name}'{did_you_mean(name, TABLES)}")
    return TABLES[name](Races(races.every, races.sets, re.compile(datasets)))


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "files", nargs="*", metavar="FILE.json", help="default: the recorded race"
    )
    parser.add_argument("--check", action="store_true", help="only compare")
    parser.add_argument("--root", type=Path, default=ROOT, help="another checkout")
    args = parser.parse_args(argv)
    try:
        races = read_races(args.files, args.root / "results")
        texts = {args.root / page: rewrite(args.root / page, races) for page in PAGES}
        for name, draw in PICTURES.items():
            texts[args.root / name] = draw(races.showcase)
        stale = [
            p for p, text in texts.items() if not p.exists() or read_text(p) != text
        ]
        for path in stale:
            if not args.check:
                write_atomic(path, texts[path])
            print(f"{path}: {'differs from the race' if args.check else 'rewritten'}")
    except TrackError as error:
        print(f"figures.py: {error}", file=sys.stderr)
        return 2
    return int(args.check and bool(stale))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
