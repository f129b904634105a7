"""The things that can be read from a benchmark's row and compared."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass

from hops_track.benchmark_json import Benchmark, Sample

TIME = "time"
INSTRUCTIONS = "instructions"
COUNTERS = "counters"
WORK_COUNTERS = ("expanded", "generated", "stored")
MEMORY_COUNTERS = ("index_bytes", "peak_bytes")
RESIDENT_BYTES = "peak_resident_bytes"  # Of a command.

# The JSON does not say which counters are rates, so the usual names have to.
_RATE_NAME = re.compile(r"(per_?sec(ond)?|/s(ec)?)$", re.IGNORECASE)


def is_rate(counter: str) -> bool:
    return bool(_RATE_NAME.search(counter))


@dataclass(frozen=True)
class Quantity:
    """A noisy quantity: time on some clock, a rate, or a command's memory."""

    name: str = TIME
    clock: str | None = None  # 'cpu' or 'real'; None is time as a user feels it.

    @property
    def more_is_better(self) -> bool:
        return self.name not in (TIME, RESIDENT_BYTES)

    def of(self, benchmark: Benchmark, sample: Sample) -> float:
        if self.name != TIME:
            return sample.counters.get(self.name, math.nan)
        if self.clock is None:
            return benchmark.time_ns(sample)  # All that one run can tell.
        return sample.real_ns if self.clock == "real" else sample.cpu_ns

    def log_loss(self, base: float, new: float) -> float:
        change = math.log(new) - math.log(base)
        return -change if self.more_is_better else change

    def values(self, benchmark: Benchmark) -> list[float]:
        values = (self.of(benchmark, sample) for sample in benchmark.samples)
        return [value for value in values if 0 < value < math.inf]
