"""Lists and quantities as people read them, for the history and the reports."""

from __future__ import annotations

from decimal import Decimal
from typing import Sequence

from hops_track.text import format_time


def some_of(names: Sequence[str], most: int = 5) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def format_amount(value: float) -> str:
    """Three significant digits, without an exponent: '12,300', '1.23'."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if abs(rounded) >= 100 else f"{Decimal(f'{rounded:g}'):f}"


def format_bytes(count: float) -> str:
    for unit, scale in (("B", 1.0), ("kB", 1e3), ("MB", 1e6)):
        if count < 999.5 * scale:
            return f"{count / scale:.3g} {unit}"
    return f"{format_amount(count / 1e9)} GB"


def format_quantity(value: float, quantity: str) -> str:
    """A time or a counter, in the unit that its name suggests."""
    if quantity in ("time", "real_time") or quantity.endswith("_ns"):
        return format_time(value)
    words = quantity.split("_")
    if "bytes" in words and "per" not in words and value >= 0:
        return format_bytes(value)
    return format_amount(value)
