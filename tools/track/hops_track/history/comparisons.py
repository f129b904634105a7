"""The recorded comparisons on disk: RESULTS/comparisons/COMMIT-DIGEST.json."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from hops_track.history.commits import Commit
from hops_track.history.documents import Kind, decode_commit, short, typed
from hops_track.text import shortened

_KIND = Kind("comparisons", "hops_track_comparison", 1, "comparison")


class Ratio(NamedTuple):
    """One benchmark's new value over its base value, with the interval."""

    quantity: str
    ratio: float
    low: float  # 0 if there is no lower bound.
    high: float  # Infinite if there is no upper bound.
    base: float


class Function(NamedTuple):
    """One whose instructions grew in a regression."""

    name: str
    instructions: float  # How many more, in one iteration.


Functions = tuple[Function, ...]  # The largest growth first.


class Backfilled(NamedTuple):
    """What `backfill` needs in order not to make a comparison again."""

    options: str  # A digest.
    differs: bool
    undecided: bool


@dataclass(frozen=True)
class StoredComparison:
    commit: Commit
    base: Commit | None  # None if git was not there to name the parent.
    dirty: bool
    ratios: dict[str, Ratio]
    functions: dict[str, Functions] = field(default_factory=dict)
    backfilled: Backfilled | None = None


def save(results: Path, comparison: StoredComparison) -> tuple[Path, bool]:
    """Returns the comparison's file, and whether it was there already."""
    head: dict[str, Any] = {
        "commit": asdict(comparison.commit),
        "base": asdict(comparison.base) if comparison.base else None,
        "dirty": comparison.dirty,
    }
    if comparison.functions:
        head["functions"] = {
            name: [function._asdict() for function in functions]
            for name, functions in comparison.functions.items()
        }
    if comparison.backfilled:
        head["backfill"] = comparison.backfilled._asdict()
    rows = {
        name: [ratio.quantity, *map(_encode_number, ratio[1:])]
        for name, ratio in comparison.ratios.items()
    }
    return _KIND.save(results, "", comparison.commit, head, rows)


def load(results: Path) -> tuple[list[StoredComparison], list[str]]:
    """Every comparison that opens, and a message for each file that does not."""
    return _KIND.load(results, _decode)


def _encode_number(value: float) -> float | None:
    # Whole numbers are rounded too, or a ratio could end up outside its interval.
    return short(float(f"{value:.6g}")) if value < math.inf else None


def _decode(document: dict[str, Any]) -> StoredComparison:
    rows = typed(document["benchmarks"], dict)
    functions = typed(document.get("functions", {}), dict)
    return StoredComparison(
        decode_commit(document["commit"]),
        None if document["base"] is None else decode_commit(document["base"]),
        typed(document["dirty"], bool),
        {name: _decode_row(name, row) for name, row in rows.items()},
        {name: decode_functions(each) for name, each in functions.items()},
        _decode_backfilled(document["backfill"]) if "backfill" in document else None,
    )


def _decode_backfilled(fields: Any) -> Backfilled:
    return Backfilled(
        typed(typed(fields, dict)["options"], str),
        typed(fields["differs"], bool),
        typed(fields["undecided"], bool),
    )


def decode_functions(listed: Any) -> Functions:
    functions = []
    for each in typed(listed, list):
        name, count = typed(each, dict).get("name"), each.get("instructions")
        if type(name) is not str or type(count) not in (int, float):
            raise ValueError("a function lacks its 'name' or its 'instructions'")
        functions.append(Function(shortened(name), short(count)))
    return tuple(functions)


def _decode_row(name: str, row: Any) -> Ratio:
    if type(row) is list and len(row) == 5 and type(row[0]) is str:
        quantity, ratio, low, high, base = row
        high = math.inf if high is None else high
        if {int, float}.issuperset(map(type, (ratio, low, high, base))):
            if 0 <= low <= ratio <= high and 0 < float(ratio) * base < math.inf:
                return Ratio(quantity, ratio, low, float(high), base)
    raise ValueError(f"the row of '{name}' is not [quantity, ratio, low, high, base]")
