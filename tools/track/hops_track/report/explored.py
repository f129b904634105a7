"""What one query explored from one end and from both, as bench recorded it."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any, Sequence

from hops_track.report.figure import Figure
from hops_track.report.model import Card, Chart
from hops_track.report.sheets import Sheet
from hops_track.text import plural

_KEY = "hops_explored/"
_SIDES = ("one_end", "from_start", "from_goal")
_MOST_LEVELS = 10_000
_MOST_SQUARES = 900


@dataclass(frozen=True)
class Exploration:
    puzzle: str
    about: str
    moves: int
    levels: dict[str, list[int]]  # For each side, the states expanded at each level.
    board: dict[str, Any] | None

    @property
    def result(self) -> str:
        one, start, goal = (sum(self.levels[side]) for side in _SIDES)
        text = (
            f"A search from one end expands {plural(one, 'state')} to find the"
            f" {plural(self.moves, 'move')}. One from both ends"
            f" expands {start + goal:,}"
        )
        if one > start + goal > 0:
            text += f", which is {Figure(one / (start + goal), 'factor').short} fewer"
        return f"{text}."

    @property
    def chart(self) -> Chart:
        title = "States expanded at each level"
        return {"kind": "levels", "title": title, "moves": self.moves, **self.levels}


def read_all(sheets: Sequence[Sheet]) -> tuple[list[Exploration], list[str]]:
    """One for each puzzle, and a message for each that cannot be read."""
    found, unreadable = {}, []
    for sheet in sheets:
        for key, text in sheet.context.items():
            try:
                if key.startswith(_KEY):
                    found[key] = _read(key.removeprefix(_KEY), json.loads(text))
            except (ValueError, TypeError, KeyError, RecursionError) as error:
                cause = f"it lacks {error}" if isinstance(error, KeyError) else error
                unreadable.append(f"Could not read {key} of {sheet.source}: {cause}.")
    return list(found.values()), unreadable


def card(each: Exploration) -> Card:
    charts = [each.chart]
    if each.board:
        title = "The squares expanded, and the route"
        charts.insert(0, {"kind": "board", "title": title, **each.board})
    return Card(each.puzzle, [each.puzzle], [each.about, each.result], charts)


def _read(puzzle: str, told: Any) -> Exploration:
    levels = {side: _numbers(told[side], 2**53) for side in _SIDES}
    (moves,) = _numbers([told["moves"]], _MOST_LEVELS)
    board = _board(told["board"]) if "board" in told else None
    return Exploration(puzzle, str(told["about"]), moves, levels, board)


def _board(told: Any) -> dict[str, Any]:
    (squares,) = _numbers([told["squares"]], _MOST_SQUARES, least=1)
    lists = {
        key: [_numbers(each, squares, least=1) for each in told[key]]
        for key in ("jumps", *_SIDES)
    }
    if any(len(jump) != 2 for jump in lists["jumps"]):
        raise ValueError("a jump is not a pair of squares")
    route = _numbers(told["route"], squares, least=1)
    return {"squares": squares, "route": route, **lists}


def _numbers(told: Any, most: int, least: int = 0) -> list[int]:
    if not isinstance(told, list) or len(told) > _MOST_LEVELS:
        raise ValueError(f"expected a list of at most {_MOST_LEVELS:,} numbers")
    for each in told:
        if type(each) is not int or not least <= each <= most:
            raise ValueError(
                f"{each!r:.20} is no whole number from {least} to {most:,}"
            )
    return told
