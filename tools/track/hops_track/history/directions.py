"""Knows for which quantities more is better.

Google Benchmark's JSON does not say, and a name such as `errors_per_second` would
mislead a guess. So only the counters of the library and of hops are known.
"""

from __future__ import annotations

from hops_track.gate.quantities import (
    INSTRUCTIONS,
    MEMORY_COUNTERS,
    RESIDENT_BYTES,
    TIME,
    WORK_COUNTERS,
)
from hops_track.history.side_effects import MEMORY_RUN
from hops_track.history.table import REAL_TIME

_COSTS = (
    *(TIME, REAL_TIME, INSTRUCTIONS),
    *(*MEMORY_RUN, "max_bytes_used", "allocations", RESIDENT_BYTES),
    *(*WORK_COUNTERS, *MEMORY_COUNTERS, "prepare_ns", "search_ns", "ns_per_state"),
    *("expanded_per_query", "generated_per_query", "allocations_per_query"),
)
_GAINS = (
    *("bytes_per_second", "items_per_second"),
    *("speedup", "parent_speedup", "rival_speedup"),
    *("parent_fewer_states", "parent_cheaper_states"),
    *("rival_fewer_states", "rival_cheaper_states"),
)

MORE_IS_BETTER = {**dict.fromkeys(_COSTS, False), **dict.fromkeys(_GAINS, True)}
