"""Tells when two names are those of one benchmark."""

from __future__ import annotations

import difflib
import re
from collections import Counter
from typing import Iterable, NamedTuple, Sequence

# What Google Benchmark appends to say how a benchmark is run, in its order. More than
# one thread is other work, so that suffix stays, as does the ' #2' of a namesake.
_HOW_IT_RUNS = re.compile(
    r"(/min_time:[\d.,]+)?(/min_warmup_time:[\d.,]+)?(/iterations:\d+)?(/repeats:\d+)?"
    r"(/process_time)?(/manual_time|/real_time)?(/threads:1)?"
    r"(?=(/threads:\d+)?( #\d+)?$)"
)
_GUESSES = 50  # Each compares a name with every new one.


def plain_name(name: str) -> str:
    """The name without the suffixes that only say how the benchmark is run.

    Two benchmarks of one program may share a plain name, so callers match whole names
    first, and use this only where it is unambiguous.
    """
    return _HOW_IT_RUNS.sub("", name, count=1)


class Rename(NamedTuple):
    """One [[rename]] of hops-track.toml."""

    old: re.Pattern[str]
    new: str  # As for re.sub.


def renamed(name: str, renames: Iterable[Rename]) -> str:
    """The name after each rule in turn."""
    for rename in renames:
        name = rename.old.sub(rename.new, name, count=1)
    return name


def align(
    old: Iterable[str], new: Iterable[str], renames: Sequence[Rename] = ()
) -> dict[str, str]:
    """For each old name whose benchmark is still there, the name that it has now."""
    old_left, new_left = dict.fromkeys(old), dict.fromkeys(new)
    pairs: dict[str, str] = {}
    for rules in ((), renames):
        for reduced in (lambda name: name, plain_name):
            before = _unique({n: reduced(renamed(n, rules)) for n in old_left})
            after = _unique({name: reduced(name) for name in new_left})
            for key in before.keys() & after.keys():
                pairs[before[key]] = after[key]
                del old_left[before[key]], new_left[after[key]]
    return pairs


def likeliest_successors(gone: Iterable[str], come: Iterable[str]) -> dict[str, str]:
    """For names that went, the most similar of those that came. Each is used once."""
    left, pairs = list(come), {}
    for name in list(gone)[: min(len(left), _GUESSES)]:
        (pairs[name],) = difflib.get_close_matches(name, left, 1, 0)
        left.remove(pairs[name])
    return pairs


def _unique(keys: dict[str, str]) -> dict[str, str]:
    """From each key to its name, unless several names have that key."""
    counts = Counter(keys.values())
    return {key: name for name, key in keys.items() if counts[key] == 1}
