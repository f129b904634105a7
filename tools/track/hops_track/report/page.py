"""A report as one HTML file that needs no network.

Its sections are data, from which the page's scripts build those that are shown.
"""

from __future__ import annotations

import html
import json
from dataclasses import is_dataclass
from importlib import resources
from typing import Any, Iterable

from hops_track.report.model import Report
from hops_track.text import terminal_text

# These need no browser, so the manual's pictures are drawn with them too.
DRAWING = ("canvas", "axes", "bars", "lines", "scatter", "explored", "trend", "chart")
_PAGE = ("figure", "filter", "cards", "page")
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline';"
    " img-src data:"
)


def render_page(report: Report) -> str:
    links = "".join(
        f'<a href="#{each.anchor}">{each.link or each.title}</a>'
        for each in report.sections
    )
    sections = "\n".join(
        f'<section id="{each.anchor}"><h2>{each.title}</h2>'
        f'{_paragraphs("intro", [each.intro])}</section>'
        for each in report.sections
    )
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>Benchmark report</title>
<link rel="icon" href="data:,">
<style>{_asset("page.css")}</style>
<script>{scripts(DRAWING)}
document.head.appendChild(document.createElement('style')).textContent = STYLE;</script>
</head>
<body>
<header>
<h1>{_text(report.title)}</h1>
{_paragraphs("fact", report.facts[:1])}
{_paragraphs("caveat", report.alerts)}
<noscript>This page needs JavaScript; --markdown writes the report as text.</noscript>
</header>
<nav class="toolbar" aria-label="Filter and sections">
<input id="filter" type="search" aria-label="Filter" autocomplete="off"
 placeholder="Filter by name or commit" autocapitalize="off" spellcheck="false">
<button id="menu" aria-expanded="false">Sections</button>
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
{_data("commit", report.commits)}
{"".join(_data(section.anchor, section) for section in report.sections)}
<script>{scripts(_PAGE)}</script>
</body>
</html>
"""


def scripts(names: Iterable[str]) -> str:
    return "".join(_asset(f"{name}.js") for name in names)


def to_json(value: Any) -> str:
    """For the scripts. No '<' is left, so no name can close a script element."""
    return json.dumps(_plain(value), separators=(",", ":")).replace("<", "\\u003c")


def _plain(value: Any) -> Any:
    """With printable text, and without the model's empty fields."""
    if isinstance(value, str):
        return terminal_text(value)
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        numbers = value and isinstance(value[0], (int, float))
        return value if numbers else list(map(_plain, value))
    if is_dataclass(value):
        return {key: _plain(each) for key, each in vars(value).items() if each}
    return value


def _asset(name: str) -> str:
    folder = resources.files("hops_track") / "report" / "assets"
    return (folder / name).read_text(encoding="utf-8")


def _data(name: str, value: Any) -> str:
    """Apart from the other data, so that the page parses only what it needs."""
    return f'<script id="{name}-data" type="application/json">{to_json(value)}</script>'


def _text(text: str) -> str:
    return html.escape(terminal_text(text))


def _paragraphs(kind: str, texts: Iterable[str]) -> str:
    return "".join(f'<p class="{kind}">{_text(text)}</p>' for text in texts)
