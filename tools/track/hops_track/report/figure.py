"""A measured number with what is known of its accuracy, in words and in charts."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Callable, Mapping

from hops_track.phrases import format_amount, format_bytes
from hops_track.report.model import NOTHING, rounded
from hops_track.text import format_time


def time_text(nanoseconds: float) -> str:
    return format_time(nanoseconds).replace("us", "µs")


_UNITS: dict[str, Callable[[float], str]] = {
    "time": time_text,
    "bytes": format_bytes,
    "factor": lambda ratio: f"{format_amount(ratio)}×",
    "count": format_amount,
    "queries": lambda count: f"{count:,.0f}",
}


@dataclass(frozen=True)
class Figure:
    value: float
    unit: str
    interval: tuple[float, float] | None = None  # 95%.
    estimated: bool = False
    bound: bool = False  # Whether the true value is only known to be higher.

    @property
    def short(self) -> str:
        sign = "≥" if self.bound else "≈" if self.estimated else ""
        return sign + _UNITS[self.unit](self.value)

    @property
    def text(self) -> str:
        """Such as '4.2× (4.05–4.4)'; the unit is repeated only where it changes."""
        if self.interval is None:
            return self.short
        ends = [_UNITS[self.unit](end) for end in self.interval]
        unit = self.short.lstrip("≥≈0123456789.,")
        if all(end.endswith(unit) for end in ends):
            ends = [end.removesuffix(unit) for end in ends]
        return f"{self.short} ({'–'.join(ends)})"

    def plotted(self, **more: Any) -> dict[str, Any]:
        """As a bar or a point of a line."""
        fields: dict[str, Any] = {"value": rounded(self.value), "text": self.text}
        if self.interval:
            fields["interval"] = [rounded(end) for end in self.interval]
        if self.bound:
            fields["bound"] = True
        return {**fields, **more}


def figure_of(
    counters: Mapping[str, float], name: str, unit: str, estimated: bool = False
) -> Figure | None:
    """A race's counter with its interval, unless it is 0."""
    value, low, high = (counters.get(name + end, 0) for end in ("", "_low", "_high"))
    interval = (low, high) if 0 < low < high else None
    return Figure(value, unit, interval, estimated) if value > 0 else None


def text_of(figure: Figure | None) -> str:
    return figure.text if figure else NOTHING
