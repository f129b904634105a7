"""What a report says, apart from how HTML or Markdown shows it. All text is plain."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Dict, Sequence

# Descriptions that the scripts in assets/ draw; their typedefs give the fields.
Chart = Dict[str, Any]
Bar = Dict[str, Any]
Line = Dict[str, Any]

NOTHING = "–"


@dataclass(frozen=True)
class Row:
    cells: Sequence[str]
    names: Sequence[str] = ()  # What the filter looks in; if none, it goes by the card.
    tags: Sequence[str] = ()  # What else finds it: commits, and words such as 'memory'.


@dataclass(frozen=True)
class Table:
    head: Sequence[str]
    rows: Sequence[Row]
    prose: Sequence[int] = ()  # The columns after the first that hold words.
    sets_filter: bool = False  # Whether a click on a row filters for its first name.

    def without_empty_columns(self) -> Table:
        kept = [
            column
            for column in range(len(self.head))
            if any(row.cells[column] not in ("", NOTHING) for row in self.rows)
        ]
        return replace(
            self,
            head=[self.head[column] for column in kept],
            rows=[replace(r, cells=[r.cells[i] for i in kept]) for r in self.rows],
            prose=[place for place, column in enumerate(kept) if column in self.prose],
        )


@dataclass(frozen=True)
class Card:
    title: str
    names: Sequence[str]  # What the filter looks in; if none, it goes by the rows.
    lead: Sequence[str] = ()
    charts: Sequence[Chart] = ()
    table: Table | None = None
    notes: Sequence[str] = ()  # What a newcomer needs to follow the lead.
    one_chart: bool = False  # Whether the reader picks which of the charts is shown.
    tags: Sequence[str] = ()


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    intro: str
    cards: Sequence[Card]
    paired: bool = False  # Whether two cards fit side by side.
    folded: bool = False  # Whether Markdown hides it until it is clicked.
    in_markdown: bool = True
    link: str = ""  # A shorter title for the navigation.
    first: int = 0  # If not 0, only so many cards are shown until more are asked for.
    tags: Sequence[str] = ()  # Those of all its cards.


@dataclass(frozen=True)
class Report:
    title: str  # With what the history proves, if there is one.
    alerts: Sequence[str]  # What must not be missed, in a line each.
    sections: Sequence[Section]
    caveats: Sequence[str]
    facts: Sequence[str]
    commits: Sequence[tuple[str, str, str]]  # Hash, date and subject.


def rounded(value: float) -> float:
    """As precise as a chart can show, to keep the page small."""
    short = float(f"{value:.4g}")
    return int(short) if 1000 <= short < 1e15 else short


def bar_chart(title: str, unit: str, bars: Sequence[Bar]) -> Chart:
    return {"kind": "bars", "title": title, "unit": unit, "bars": bars}


def line_chart(
    title: str,
    unit: str,
    across: str,
    lines: Sequence[Line],
    marks: Sequence[dict[str, Any]] = (),
) -> Chart:
    chart = {"kind": "lines", "title": title, "unit": unit, "across": across}
    return {**chart, "lines": lines, "marks": marks}
