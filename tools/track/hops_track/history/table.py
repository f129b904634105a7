"""A run's measurements as they are stored: a row of numbers for each benchmark.

A long history holds millions of numbers, so it is read by the column, and a row
becomes a Measurement only on request.
"""

from __future__ import annotations

import math
from itertools import chain
from typing import Any, Collection, Iterator, List, Mapping

from hops_track.history.documents import short
from hops_track.measurement import Measurement

# The time, its low and high, the number of samples, and then a value for each counter.
# A counter that the benchmark lacks is None, or is left off the end.
Row = List[Any]

FIRST_COUNTER = 4
# The counter that holds the real time of a benchmark whose time is its CPU time.
REAL_TIME = "real_time"

_TYPES = {int, float, type(None)}


class Table(Mapping[str, Measurement]):
    def __init__(self, counters: tuple[str, ...], rows: dict[str, Row]) -> None:
        """Raises ValueError if a row is damaged."""
        self.counters, self.rows = counters, rows
        if not self._are_valid(rows.values()):
            name = next(name for name in rows if not self._are_valid([rows[name]]))
            raise ValueError(
                f"the row of '{name}' is not [time, low, high, samples, ...]"
            )

    @staticmethod
    def of(measured: Mapping[str, Measurement]) -> Table:
        names = {name for each in measured.values() for name in each.counters}
        counters = tuple(sorted(names))
        return Table(
            counters, {n: _row(each, counters) for n, each in measured.items()}
        )

    def __getitem__(self, name: str) -> Measurement:
        time, low, high, samples, *values = self.rows[name]
        counters = {k: v for k, v in zip(self.counters, values) if v is not None}
        return Measurement(time, low, high, samples, counters)

    def __iter__(self) -> Iterator[str]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def _are_valid(self, rows: Collection[Any]) -> bool:
        widths = range(FIRST_COUNTER, FIRST_COUNTER + len(self.counters) + 1)
        if not all(type(row) is list and len(row) in widths for row in rows):
            return False
        numbers = list(chain.from_iterable(rows))
        try:
            return (
                _TYPES.issuperset(map(type, numbers))
                and all(map(math.isfinite, filter(None, numbers)))
                and all(0 <= r[1] <= r[0] <= r[2] and r[0] and r[3] >= 0 for r in rows)
            )
        except (TypeError, OverflowError):  # A time is null, or a number is huge.
            return False


def _row(each: Measurement, counters: tuple[str, ...]) -> Row:
    # Whole numbers are rounded too, or the time could end up outside its range.
    times = [float(f"{time:.6g}") for time in (each.time, each.low, each.high)]
    row = [*times, each.samples, *map(each.counters.get, counters)]
    while row[-1] is None:
        row.pop()
    return [None if value is None else short(value) for value in row]
