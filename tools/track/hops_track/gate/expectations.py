"""Reads a file of expectations between strategies.

    format 1
    word/query/*/{}  expanded  tuned < plain
    word/query/*/{}  time      10 * tuned <= buckets
"""

from __future__ import annotations

import math
import operator
import re
import shlex
from dataclasses import dataclass
from typing import Callable, Sequence

from hops_track.errors import TrackError
from hops_track.files import display_name, read_text
from hops_track.gate.quantities import COUNTERS, TIME, is_rate
from hops_track.measurement import is_race

DEFAULT_PATH = "results/expectations.txt"
FORMAT = "1"

_PLACE = "{}"
_SHAPE = "NAMES QUANTITY [K *] STRATEGY RELATION [K *] STRATEGY"
_RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
_MAX_LINE = 1000


@dataclass(frozen=True)
class Term:
    factor: float
    strategy: str


@dataclass(frozen=True)
class Expectation:
    where: str  # FILE:LINE.
    text: str
    names: str  # '*' stands for any text, and '{}' for the strategy.
    quantity: str
    left: Term
    relation: str
    right: Term

    @property
    def metric(self) -> str:
        noisy = self.quantity == TIME or is_rate(self.quantity) or self._names_races
        return TIME if noisy else COUNTERS

    @property
    def _names_races(self) -> bool:
        return not {"race", "sets"}.isdisjoint(self.names.split("/"))

    @property
    def holds(self) -> Callable[[float, float], bool]:
        return _RELATIONS[self.relation]

    def needs(self, name: str) -> bool:
        """Whether a benchmark is on either side."""
        terms = self.left, self.right
        return any(self.contest_of(name, term.strategy) for term in terms)

    def contest_of(self, name: str, strategy: str) -> str | None:
        """The name with '{}' for the strategy, if this is that strategy's row."""
        # A race has no exact counter, so a wildcard takes it in only for its time.
        if is_race(name) and self.quantity != TIME and not self._names_races:
            return None
        before, after = (
            ".*".join(map(re.escape, re.split(r"\*+", part)))
            for part in self.names.split(_PLACE)
        )
        found = re.fullmatch(f"({before}){re.escape(strategy)}({after})", name)
        return found.group(1) + _PLACE + found.group(2) if found else None


def read_expectations(path: str) -> list[Expectation]:
    source = display_name(path)
    expectations = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        where = f"{source}:{number}"
        try:
            if len(line) > _MAX_LINE:
                raise ValueError(f"longer than {_MAX_LINE} characters")
            words = shlex.split(line.replace("\xa0", " "), comments=True)
            if len(words) == 2 and words[0].lower() == "format":
                if words[1] != FORMAT:
                    raise ValueError(f"format {words[1]} needs a newer hops-track")
            elif words:
                expectations.append(_expectation(where, words))
        except ValueError as error:
            raise TrackError(f"{where}: {error}") from None
    if not expectations:
        raise TrackError(f"{source}: holds no expectation")
    return expectations


def _expectation(where: str, words: list[str]) -> Expectation:
    relations = [i for i, word in enumerate(words) if word in _RELATIONS]
    if len(relations) != 1 or relations[0] < 3:
        raise ValueError(
            f"expected {_SHAPE}, with spaces around one of {' '.join(_RELATIONS)}"
        )
    names, quantity, at = words[0], words[1], relations[0]
    if names.count(_PLACE) != 1:
        raise ValueError(f"'{names}' needs one {_PLACE} where the strategy stands")
    left, right = _term(words[2:at]), _term(words[at + 1 :])
    if left.strategy == right.strategy:
        raise ValueError(f"compares '{left.strategy}' with itself")
    return Expectation(where, " ".join(words), names, quantity, left, words[at], right)


def _term(words: Sequence[str]) -> Term:
    text = " ".join(words)
    scaled = re.fullmatch(r"([-+.,\deE]+) ?\* ?(.+)", text)
    if not scaled:
        if len(words) != 1:
            raise ValueError(f"'{text}' is neither STRATEGY nor K * STRATEGY")
        return Term(1.0, text)
    try:
        factor = float(scaled.group(1))
    except ValueError:
        factor = math.nan
    if not 0 < factor < math.inf:
        raise ValueError(f"'{scaled.group(1)}' is not a factor such as 2.5 or 1000")
    return Term(factor, scaled.group(2))
