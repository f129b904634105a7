"""The chart of one series, packed tightly: these are most of a large page."""

from __future__ import annotations

import math
from typing import Sequence

from hops_track.gate.quantities import TIME
from hops_track.history.series import Change, Series
from hops_track.history.steps import Kind
from hops_track.history.summary import size_of
from hops_track.measurement import is_race
from hops_track.phrases import format_quantity
from hops_track.report.model import Chart
from hops_track.report.sheets import queries_in

_DIGITS = 4


def describe_size(change: Change) -> str:
    """Such as '+5.0%' for a step, and '+5.0% drift' for a change of another kind."""
    return size_of(change) + f" {change.kind.value}" * (change.kind is not Kind.STEP)


def trend_chart(series: Series, quantity: str) -> Chart:
    """`quantity` is the series' own, in words."""
    exponent = _exponent(series.values)
    chart: Chart = {
        "kind": "trend",
        "title": _time_title(series) if series.quantity == TIME else quantity,
        "unit": unit_of(series.quantity),
        "spans": _spans(series.slots),
        "exponent": exponent,
        "values": _packed(series.values, exponent),
        "skipped": series.left_out,
        "steps": [{"slot": c.slot, "label": describe_size(c)} for c in series.changes],
    }
    if series.lows != series.highs:
        paired = series.paired or is_race(series.name)
        chart["band"] = "its interval" if paired else "range of its samples"
        chart["lows"] = _packed(series.lows, exponent)
        chart["highs"] = _packed(series.highs, exponent)
    return chart


def _time_title(series: Series) -> str:
    if series.paired:
        return "Time, chained from paired comparisons"
    if is_race(series.name):
        return "Time for one query"
    count = queries_in(series.name, series.last) if series.last else 1
    return "Time for one iteration" + f" of {count:,.0f} queries" * (count > 1)


def unit_of(quantity: str) -> str:
    if quantity.endswith(("speedup", "fewer_states", "cheaper_states")):
        return "factor"
    # The same choice as in the text beside the chart.
    return {"1 ns": "time", "1 B": "bytes"}.get(format_quantity(1, quantity), "count")


def _spans(slots: Sequence[int]) -> list[list[int]]:
    spans = [[slots[0], 0]]
    following = slots[0]
    for slot in slots:
        if slot != following:
            spans.append([slot, 0])
        spans[-1][1] += 1
        following = slot + 1
    return spans


def _exponent(values: Sequence[float]) -> int:
    """The power of ten in which even the smallest value keeps its digits."""
    sizes = [abs(value) for value in values if value] or [1]
    least = max(min(sizes), max(sizes) / 1e12, 1e-100)
    return math.floor(math.log10(least)) + 1 - _DIGITS


def _packed(values: Sequence[float], exponent: int) -> list[int]:
    """Whole numbers, which are shorter and quicker to write; one if all are equal."""
    scale = 10.0**-exponent
    steady = min(values) == max(values)
    return [round(value * scale) for value in (values[:1] if steady else values)]
