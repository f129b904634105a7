"""A report as one HTML file that needs no network.

All prose is written here, escaped; the page's scripts draw the charts and filter.
"""

from __future__ import annotations

import html
import json
import re
from importlib import resources
from typing import Any, Iterable, Sequence

from hops_track.report.model import NOTHING, Card, Chart, Report, Row, Section, Table
from hops_track.text import terminal_text

_SCRIPTS = ("canvas", "axes", "bars", "lines", "trend", "figure", "filter", "page")
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline';"
    " img-src data:"
)


def render_page(report: Report) -> str:
    charts: list[Chart] = []
    sections = "\n".join(_section(section, charts) for section in report.sections)
    links = "".join(f'<a href="#{s.anchor}">{s.title}</a>' for s in report.sections)
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>Benchmark report</title>
<link rel="icon" href="data:,">
<style>{_asset("page.css")}</style>
</head>
<body>
<header>
<h1>{_text(report.title)}</h1>
{_paragraphs("fact", report.facts[:1])}
{_paragraphs("caveat", report.alerts)}
</header>
<nav class="toolbar" aria-label="Filter and sections">
<input id="filter" type="search" aria-label="Filter" autocomplete="off"
 placeholder="Filter by name or commit" autocapitalize="off" spellcheck="false">
<div class="links">{links}</div>
</nav>
<main>
<p id="no-match" role="status"></p>
{sections}
</main>
<footer>
<h2>About these results</h2>
{_paragraphs("caveat", report.caveats)}
{_paragraphs("fact", report.facts)}
</footer>
{_data("commit-data", report.commits)}
{"".join(_data(f"chart-{index}", chart) for index, chart in enumerate(charts))}
<script>{"".join(_asset(f"{name}.js") for name in _SCRIPTS)}</script>
</body>
</html>
"""


def _asset(name: str) -> str:
    folder = resources.files("hops_track") / "report" / "assets"
    return (folder / name).read_text(encoding="utf-8")


def _data(name: str, value: Any) -> str:
    """Apart from the other data, so that the page parses only what it shows."""
    # No '<' is left, so no name can close the script element.
    encoded = json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script id="{name}" type="application/json">{encoded}</script>\n'


def _text(text: str) -> str:
    return html.escape(terminal_text(text))


def _prose(text: str) -> str:
    return re.sub(r"(?<=\d) (?=([nµm]?s|[kMG]?B)\b)", "&nbsp;", _text(text))


def _paragraphs(kind: str, texts: Iterable[str]) -> str:
    return "".join(f'<p class="{kind}">{_prose(text)}</p>' for text in texts)


def _names(names: Sequence[str]) -> str:
    lines = "&#10;".join(map(_text, dict.fromkeys(names)))
    return f' data-names="{lines}"' if names else ""


def _section(section: Section, charts: list[Chart]) -> str:
    cards = "\n".join(_card(card, charts) for card in section.cards)
    layout = "cards paired" if section.paired else "cards"
    return (
        f'<section id="{section.anchor}"><h2>{section.title}</h2>'
        f'{_paragraphs("intro", [section.intro])}'
        f'<div class="{layout}">{cards}</div></section>'
    )


def _card(card: Card, charts: list[Chart]) -> str:
    parts = [f"<h3>{_text(card.title)}</h3>"] if card.title else []
    if card.lead:
        parts.append(f'<div class="leads">{_paragraphs("lead", card.lead)}</div>')
    figures = [_figure(chart, len(charts) + i) for i, chart in enumerate(card.charts)]
    charts += card.charts
    if card.one_chart and len(figures) > 1:
        options = "".join(f"<option>{_text(c['title'])}</option>" for c in card.charts)
        label = _text(f"What to chart for {card.title}")
        # Or a reload would restore the choice, but not its chart.
        parts.append(f'<select aria-label="{label}" autocomplete="off">')
        parts.append(f"{options}</select>")
    if figures:
        parts.append(f'<div class="figures">{"".join(figures)}</div>')
    if card.table:
        parts.append(_table(card.table))
    if card.notes:
        parts.append(f'<div class="notes">{_paragraphs("fact", card.notes)}</div>')
    return f"<article{_names(card.names)}>{''.join(parts)}</article>"


def _figure(chart: Chart, index: int) -> str:
    caption = f"<figcaption>{_text(chart['title'])}</figcaption>"
    return f'<figure data-chart="chart-{index}">{caption}</figure>'


def _table(table: Table) -> str:
    kinds = [' class="prose"' * (i in table.prose) for i in range(len(table.head))]
    # On a phone, rows are stacked, and each cell names its column.
    labels = [f' data-label="{_text(name)}"' for name in table.head]

    def row(each: Row) -> str:
        name = re.sub("(?<!&lt;)/", "/<wbr>", _text(each.cells[0]))
        if table.sets_filter:
            name = f'<button type="button" class="pick">{name}</button>'
        cells = [f'<th scope="row">{name}</th>']
        for kind, label, cell in list(zip(kinds, labels, each.cells))[1:]:
            empty = " data-empty" * (cell in ("", NOTHING))
            cells.append(f"<td{kind}{label}{empty}>{_text(cell)}</td>")
        return f"<tr{_names(each.names)}>{''.join(cells)}</tr>"

    head = "".join(f"<th{k}>{_text(name)}</th>" for k, name in zip(kinds, table.head))
    rows = "\n".join(map(row, table.rows))
    return (
        '<div class="table stacks" tabindex="0"><table>'
        f"<thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table></div>"
    )
