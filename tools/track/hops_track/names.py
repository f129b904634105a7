"""Tells when two names are those of one benchmark."""

from __future__ import annotations

import re

# What Google Benchmark appends to say how a benchmark is run, in its order. More than
# one thread is other work, so that suffix stays, as does the ' #2' of a namesake.
_HOW_IT_RUNS = re.compile(
    r"(/min_time:[\d.,]+)?(/min_warmup_time:[\d.,]+)?(/iterations:\d+)?(/repeats:\d+)?"
    r"(/process_time)?(/manual_time|/real_time)?(/threads:1)?"
    r"(?=(/threads:\d+)?( #\d+)?$)"
)


def plain_name(name: str) -> str:
    """The name without the suffixes that only say how the benchmark is run.

    Two benchmarks of one program may share a plain name, so callers match whole names
    first, and use this only where it is unambiguous.
    """
    return _HOW_IT_RUNS.sub("", name, count=1)
