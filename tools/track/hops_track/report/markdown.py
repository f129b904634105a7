"""A report as Markdown, short enough for a comment on a pull request."""

from __future__ import annotations

import math

from hops_track.report.model import Card, Chart, Report, Row, Section, Table
from hops_track.text import markdown_text

# GitHub refuses a comment of more than 65,536 characters.
_MOST_CHARACTERS = 60_000
_MOST_ROWS = 50
_LONGEST_BAR = 16
_CUT = "*Shortened here: the HTML report holds the rest.*"


def render_markdown(report: Report) -> str:
    room = _MOST_CHARACTERS // 8
    alerts = [f"**{markdown_text(alert)}**" for alert in report.alerts]
    text = _fitting([f"## {markdown_text(report.title)}", *alerts], room)
    blocks = [f"> {markdown_text(caveat)}" for caveat in report.caveats]
    blocks += [f"<sub>{markdown_text(fact)}</sub>" for fact in report.facts]
    end = _fitting(blocks, room)
    sections = [section for section in report.sections if section.in_markdown]
    for done, section in enumerate(sections):
        left = _MOST_CHARACTERS - len(text) - len(end)
        # The answer may take half. The rest share evenly, so that none is starved.
        text += _section(section, left // (len(sections) - done if done else 2))
    return (text + end).rstrip() + "\n"


def _fitting(blocks: list[str], room: int) -> str:
    text = ""
    for block in filter(None, blocks):
        if len(text) + len(block) > room:
            return text + _CUT + "\n\n"
        text += block + "\n\n"
    return text


def _section(section: Section, room: int) -> str:
    cards = section.cards[: section.first or None]
    body = _fitting([markdown_text(section.intro), *map(_card, cards)], room)
    if section.folded:
        return f"<details><summary>{section.title}</summary>\n\n{body}</details>\n\n"
    return f"### {section.title}\n\n{body}"


def _card(card: Card) -> str:
    blocks = [f"#### {markdown_text(card.title)}" if card.title else ""]
    blocks.append("\n".join(f"- {markdown_text(line)}" for line in card.lead))
    if card.table:
        blocks.append(_table(card.table))
    else:
        blocks += [_table(_bars(c)) for c in card.charts if c["kind"] == "bars"]
    blocks += [f"<sub>{markdown_text(note)}</sub>" for note in card.notes]
    return "\n\n".join(filter(None, blocks))


def _bars(chart: Chart) -> Table:
    """Bars of blocks, on a log scale that starts at 1 or at the least value."""
    logs = [math.log(bar["value"]) for bar in chart["bars"]]
    start = 0 if chart["unit"] == "factor" else min(logs) - 1
    scale = _LONGEST_BAR / max(max(logs) - start, 1)
    rows = []
    for bar, log in zip(chart["bars"], logs):
        blocks = ("░" if bar.get("bound") else "█") * round((log - start) * scale)
        note = ": ".join(filter(None, [bar.get("group"), bar.get("note")]))
        rows.append(Row([bar["label"], bar["text"], blocks, note]))
    return Table(["Strategy", chart["title"], "Log scale", "Note"], rows, (2, 3))


def _table(table: Table) -> str:
    table = table.without_empty_columns()
    rule = ["---" if i in (0, *table.prose) else "--:" for i in range(len(table.head))]
    lines = [table.head, rule, *(row.cells for row in table.rows[:_MOST_ROWS])]
    text = "\n".join(f"| {' | '.join(map(markdown_text, cells))} |" for cells in lines)
    return text + (f"\n\n{_CUT}" if len(table.rows) > _MOST_ROWS else "")
