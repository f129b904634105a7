"""Writes rules for the user to paste into hops-track.toml."""

from __future__ import annotations

import json
from typing import Iterable, Sequence

from hops_track.gate.program import exact_filter

_RULES_SHOWN = 5


def rules_to_paste(lead: str, rules: Sequence[str]) -> str:
    more = len(rules) - _RULES_SHOWN
    rest = [f"# And {more:,} more like these."] if more > 0 else []
    return "\n".join([lead, *rules[:_RULES_SHOWN], *rest])


def exact_pattern(name: str) -> str:
    return _toml_text(exact_filter([name]))


def rename_rules(pairs: Iterable[tuple[str, str]]) -> str:
    """For pairs of an old name and a new one. A family's rows share one rule."""
    rules = dict.fromkeys(_rename_rule(*pair) for pair in pairs)
    return rules_to_paste("If these were renamed, add to hops-track.toml:", [*rules])


def _rename_rule(old: str, new: str) -> str:
    pattern = exact_filter([old])
    (family, slash, arguments), others = old.partition("/"), new.partition("/")
    if slash and arguments == others[2]:
        pattern, new = exact_filter([family]).removesuffix("$") + "/", others[0] + "/"
    replacement = _toml_text(new.replace("\\", "\\\\"))
    return f"[[rename]]\nfrom = {_toml_text(pattern)}\nto = {replacement}"


def _toml_text(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
