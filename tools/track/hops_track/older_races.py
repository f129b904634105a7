"""Opens a race that was stored before bench wrote its standings.

Such a race holds ranks, parents and speed-ups. This spells out what they imply: whom
a speed-up is over, and who won. It has no advice, and gets none.
"""

from __future__ import annotations

import re
from typing import Any, Mapping

from hops_track.measurement import Measurement
from hops_track.lineage import ancestors


def migrate(
    puzzle: str,
    dataset: str,
    race: Mapping[str, Measurement],
    context: dict[str, Any],
    unprepared: bool = False,
) -> dict[str, Measurement]:
    """The rows as bench writes them today. Brings `context` up to date too.

    `unprepared` tells that the budget stopped a strategy before it had any time.
    """
    if (about := f"hops_about/{puzzle}/{dataset}") in context:
        context[about] = re.sub(r"^(1 random quer)ies", r"\1y", str(context[about]))
    baseline = context.get("hops_race_baseline") or "plain"
    context.setdefault(f"hops_race_baseline/{puzzle}/{dataset}", baseline)
    if any("number" in row.counters for row in race.values()):
        return dict(race)

    strategy = {name: name.split("/")[3] for name in race}
    numbers = {name: number for number, name in enumerate(race, 1)}
    ranks = {
        name: rank
        for name, row in sorted(race.items(), key=lambda each: each[1].time)
        if (rank := round(row.counters.get("rank", 0))) and not row.over_budget
    }
    contested = len(ranks) > 1
    quickest = min((race[name].time for name in ranks), default=0)
    might_win = [
        name
        for name, row in race.items()
        if row.over_budget and row.counters.get("query_ns", 0) < quickest
    ]
    decided = contested and not might_win and not unprepared
    showcase = float(contested)
    if contested and any(strategy[name] == baseline for name in ranks):
        showcase += quickest

    def rival_of(name: str) -> str | None:
        for other in ranks:
            line = [strategy[other], *ancestors(puzzle, strategy[other], context)]
            if strategy[name] not in line:
                return other
        return None

    def standing(name: str) -> dict[str, float]:
        rank, rival = ranks.get(name, 0), rival_of(name)
        return {
            "number": numbers[name],
            "rival": numbers[rival] if rival else 0,
            "behind": bool(rival and not 0 < rank < ranks[rival]),
            "tied": list(ranks.values()).count(rank) > 1,
            "winner": decided and rank == min(ranks.values()),
            "might_win": name in might_win,
            "showcase": showcase,
        }

    return {
        name: row._replace(counters={**row.counters, **standing(name)})
        for name, row in race.items()
    }


def family_of(dataset: str) -> str:
    """For a context that names no families: the dataset's name without its size."""
    return re.sub(r"-[0-9][0-9.x]*[kKmMG]?$", "", dataset)
