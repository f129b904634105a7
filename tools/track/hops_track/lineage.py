"""Which strategy builds on which, as a run's context tells it."""

from __future__ import annotations

from typing import Any, Mapping


def ancestors(puzzle: str, strategy: str, context: Mapping[str, Any]) -> list[str]:
    """Its parent first, whether or not they ran."""
    line = [strategy]
    while parent := str(context.get(f"hops_parent/{puzzle}/{line[-1]}", "")):
        if parent in line:
            break
        line.append(parent)
    return line[1:]
