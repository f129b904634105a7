"""Reads what `hops-track compare --json` printed."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from hops_track.errors import TrackError
from hops_track.gate.quantities import COUNTERS
from hops_track.gate.render import JSON_FORMAT
from hops_track.gate.verdicts import Verdict
from hops_track.history.commits import FULL_HASH
from hops_track.history.comparisons import Functions, Ratio, decode_functions
from hops_track.json_text import parse_json

# The bound that a verdict without an interval is given. It lies beyond the 1% that
# an interval has to exclude, so the history takes the change as proved.
_PROVED = 1.02


@dataclass(frozen=True)
class Compared:
    source: str  # For messages.
    base: str | None  # The commits' hashes; None for an executable.
    new: str | None
    context: dict[str, Any]  # Of the new side's run.
    ratios: dict[str, Ratio]
    functions: dict[str, Functions]
    without_ratio: int


def parse_comparison(text: str, source: str) -> Compared | None:
    """None if the text is something else, such as a run."""
    try:
        document = parse_json(text, source) if '"verdict"' in text else None
    except TrackError:  # It may be a run with a program's output around it.
        return None
    if not isinstance(document, dict) or not {"verdict", "metric"} <= document.keys():
        return None
    if str(document.get("format", JSON_FORMAT)) != str(JSON_FORMAT):
        version = document["format"]
        raise TrackError(f"{source}: format {version} needs a newer hops-track")
    if document.get("command", "compare") != "compare":
        raise TrackError(f"{source}: compares two benchmarks, not two commits")
    if "paired" not in document:
        raise TrackError(f"{source}: an older hops-track wrote it; compare again")
    if not document["paired"] and document["metric"] != COUNTERS:
        raise TrackError(
            f"{source}: compares two files, which were not measured in pairs;"
            " record those files themselves"
        )
    if document.get("dirty"):
        raise TrackError(
            f"{source}: compares uncommitted changes, which have no place in the"
            " history; commit them, and compare the two commits"
        )
    ratios, functions = read_rows(document, source)
    if not ratios:
        raise TrackError(f"{source}: no benchmark has a figure on both sides")
    context = document.get("context")
    return Compared(
        source,
        _commit(document, "base"),
        _commit(document, "new"),
        context if isinstance(context, dict) else {},
        ratios,
        functions,
        len(document["benchmarks"]) - len(ratios),
    )


def read_rows(
    document: dict[str, Any], source: str
) -> tuple[dict[str, Ratio], dict[str, Functions]]:
    """What the history keeps of each benchmark that has a ratio."""
    rows = document.get("benchmarks")
    if not isinstance(rows, list):
        raise TrackError(f"{source}: no 'benchmarks' list")
    ratios, functions = {}, {}
    for number, row in enumerate(rows, 1):
        try:
            if ratio := _ratio(row, str(document["metric"])):
                ratios[row["name"]] = ratio
                if row.get("functions") and row.get("verdict") == Verdict.REGRESSED:
                    functions[row["name"]] = decode_functions(row["functions"])
        except (ValueError, OverflowError) as error:
            raise TrackError(
                f"{source}: row {number} of 'benchmarks': {error}"
            ) from None
    return ratios, functions


def _commit(document: dict[str, Any], side: str) -> str | None:
    found = FULL_HASH.fullmatch(str(document.get(f"{side}_commit")))
    return found[0] if found else None


def _ratio(row: Any, metric: str) -> Ratio | None:
    if not isinstance(row, dict) or not isinstance(row.get("name"), str):
        raise ValueError("it has no name")

    def number(key: str, unknown: float) -> float:
        value = row.get(key)
        if value is not None and type(value) not in (int, float):
            raise ValueError(f"'{key}' is not a number")
        return unknown if value is None else float(value)

    ratio, base = number("ratio", 0), number("base", 1)
    low, high = number("low", 0), number("high", math.inf)
    if not (ratio > 0 and 0 < ratio * base < math.inf):
        return None
    if not 0 <= low <= high:
        raise ValueError("'low' and 'high' are no interval")
    low, high = min(low, ratio), max(high, ratio)
    # A gross or over-budget change has the gate's verdict, but no interval.
    if row.get("verdict") in (Verdict.REGRESSED, Verdict.IMPROVED) and low <= 1 <= high:
        low = min(ratio, _PROVED) if ratio > 1 else low
        high = max(ratio, 1 / _PROVED) if ratio < 1 else high
    return Ratio(str(row.get("quantity") or metric), ratio, low, high, base)
