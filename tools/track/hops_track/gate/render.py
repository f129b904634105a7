"""Writes a comparison for a terminal, a pull request or a script."""

from __future__ import annotations

import json
import math
import os
import sys
import textwrap
from typing import Any, Iterator, Sequence

from hops_track.gate.metrics import METRICS
from hops_track.gate.quantities import RESIDENT_BYTES, TIME
from hops_track.gate.summary import blind_spots, headline
from hops_track.gate.verdicts import Comparison, Result, Verdict
from hops_track.phrases import format_amount, format_bytes
from hops_track.text import (
    format_change,
    format_time,
    markdown_text,
    plural,
    shortened,
    terminal_text,
)

JSON_FORMAT = 1

_HEADINGS = ("benchmark", "base", "new", "change", "interval", "verdict", "note")
_RIGHT_ALIGNED = range(1, 5)
_COLOURS = {
    Verdict.FAILED: "1;31",
    Verdict.REGRESSED: "1;31",
    Verdict.INCONCLUSIVE: "33",
    Verdict.IMPROVED: "32",
}
# A long list of rows that prove no loss would scroll the regressions off the screen.
_ROWS_SHOWN = 10
_FUNCTIONS_SHOWN = 3
# Two tables of this size fit in a GitHub comment, which holds 65,536 characters.
_MARKDOWN_TABLE_CHARACTERS = 28_000


def as_json(comparison: Comparison) -> str:
    return json.dumps(as_document(comparison), indent=2, allow_nan=False) + "\n"


def as_document(comparison: Comparison) -> dict[str, Any]:
    return {
        "summary": headline(comparison),
        "format": JSON_FORMAT,
        "warnings": blind_spots(comparison),
        "verdict": comparison.verdict.value,
        "command": comparison.command,
        "metric": comparison.metric,
        "base": comparison.base,
        "new": comparison.new,
        "base_commit": comparison.commits[0],
        "new_commit": comparison.commits[1],
        "dirty": comparison.dirty,
        "paired": comparison.paired,
        "notes": comparison.notes,
        "benchmarks": [_json_row(result) for result in comparison.results],
        "context": _plain(comparison.context),
    }


def _plain(context: dict[str, Any]) -> Any:
    """Without the host's name, which may be private, or numbers that JSON lacks."""
    public = {key: value for key, value in context.items() if key != "host_name"}
    return json.loads(json.dumps(public), parse_constant=lambda _: None)


def _json_row(result: Result) -> dict[str, Any]:
    wanted = result.seconds_wanted
    figures = {
        key: getattr(result, key) for key in ("ratio", "low", "high", "base", "new")
    }
    return {
        "name": result.name,
        "verdict": result.verdict.value,
        "undecided": result.is_undecided,
        **{key: x if math.isfinite(x) else None for key, x in figures.items()},
        "quantity": result.quantity or None,
        "samples": result.samples,
        "cause": result.cause or None,
        "note": result.note or None,
        "seconds_wanted": math.ceil(wanted) if math.isfinite(wanted) else None,
        "longest_run": result.longest_run or None,
        "successor": result.successor or None,
        "functions": [
            {"name": name, "instructions": round(change, 1)}
            for name, change in result.functions
        ],
        "waiver": result.waiver or None,
    }


def _fold(comparison: Comparison) -> tuple[list[Result], list[str]]:
    """The rows to show, and a phrase for each kind of which some are left out."""
    shown, hidden = [], []
    for verdict in Verdict:
        rows = comparison.with_verdict(verdict)
        is_loss = verdict in (Verdict.FAILED, Verdict.REGRESSED)
        if not is_loss and len(rows) > 2 * _ROWS_SHOWN:
            hidden.append(f"{len(rows) - _ROWS_SHOWN:,} more {_word(verdict)}")
            rows = rows[:_ROWS_SHOWN]
        shown += rows
    return shown, hidden


def as_table(comparison: Comparison, every_row: bool = False, lead: str = "") -> str:
    """`lead` replaces the first line."""
    results, hidden = (comparison.results, []) if every_row else _fold(comparison)
    rows = [[terminal_text(c) for c in _cells(r, comparison)] for r in results]
    widths = [max(map(len, column)) for column in zip(_HEADINGS, *rows)]
    shown = [i for i in range(len(_HEADINGS)) if any(row[i] for row in rows)]
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")

    def line(cells: Sequence[str], colour: str | None = None) -> str:
        padded = (
            (str.rjust if i in _RIGHT_ALIGNED else str.ljust)(cells[i], widths[i])
            for i in shown
        )
        text = "  ".join(padded).rstrip()
        return f"\x1b[{colour}m{text}\x1b[0m" if colour and coloured else text

    lines = [lead or headline(comparison), terminal_text(_title(comparison)), ""]
    if rows:
        colours = (_COLOURS.get(result.verdict) for result in results)
        lines += [line(_HEADINGS), *map(line, rows, colours)]
        lines += [f"... and {', '.join(hidden)} (--all)", ""] if hidden else [""]
    for name, functions in _grown_functions(comparison):
        lines.append(terminal_text(f"More instructions per iteration in {name}:"))
        lines += (terminal_text(f"  {n:>14}  {function}") for n, function in functions)
    for note in comparison.notes:
        prose, *to_paste = map(terminal_text, note.split("\n"))
        lines += [textwrap.fill(prose, 88), *(f"  {line}" for line in to_paste)]
    lines.append(_tally(comparison))
    return "\n".join(lines) + "\n"


def as_markdown(comparison: Comparison) -> str:
    notable = [r for r in _fold(comparison)[0] if r.verdict is not Verdict.PASS]
    names = {result.name for result in notable}
    others = [result for result in comparison.results if result.name not in names]
    blocks = [
        f"### Benchmarks: {headline(comparison)}",
        f"{markdown_text(_title(comparison))}. {_tally(comparison)}.",
    ]
    for note in comparison.notes:
        prose, *to_paste = note.split("\n")
        blocks.append(f"> {markdown_text(prose)}")
        if to_paste:  # Nothing in an indented block can end it.
            blocks.append("\n".join(f"    {terminal_text(line)}" for line in to_paste))
    if notable:
        blocks.append(_markdown_table(notable, comparison))
    for name, functions in _grown_functions(comparison):
        blocks.append(f"More instructions per iteration in {markdown_text(name)}:")
        blocks.append("\n".join(f"- {n} {markdown_text(f)}" for n, f in functions))
    if others:
        blocks += [
            f"<details><summary>{plural(len(others), 'other row')}</summary>",
            _markdown_table(others, comparison),
            "</details>",
        ]
    return "\n\n".join(blocks) + "\n\n"


def _markdown_table(results: Sequence[Result], comparison: Comparison) -> str:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(cells)} |"

    columns = range(len(_HEADINGS))
    rule = ["--:" if i in _RIGHT_ALIGNED else ":--" for i in columns]
    lines, room = [line(_HEADINGS), line(rule)], _MARKDOWN_TABLE_CHARACTERS
    for index, result in enumerate(results):
        row = line([markdown_text(cell) for cell in _cells(result, comparison)])
        room -= len(row) + 1
        if room < 0:
            lines.append(f"\nAnd {len(results) - index:,} more; `--json` gives all.")
            break
        lines.append(row)
    return "\n".join(lines)


def _grown_functions(
    comparison: Comparison,
) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """For the worst rows that blame different functions, the first few of these."""
    by_first: dict[str, Result] = {}
    for result in comparison.results:
        if result.functions:
            by_first.setdefault(result.functions[0][0], result)
    for result in list(by_first.values())[:_FUNCTIONS_SHOWN]:
        yield shortened(result.name), [
            (f"{change:+,.0f}", shortened(name))
            for name, change in result.functions[:_FUNCTIONS_SHOWN]
        ]


def _title(comparison: Comparison) -> str:
    metric = comparison.metric.capitalize()
    return f"{metric} per iteration: {comparison.new} against {comparison.base}"


def _word(verdict: Verdict) -> str:
    return "passed" if verdict is Verdict.PASS else str(verdict.value)


def _tally(comparison: Comparison) -> str:
    counts = ((len(comparison.with_verdict(v)), v) for v in Verdict)
    parts = [f"{count} {_word(verdict)}" for count, verdict in counts if count]
    tally = ", ".join([plural(len(comparison.results), "benchmark"), *parts])
    waived = sum(bool(result.waiver) for result in comparison.results)
    return f"{tally} ({waived} waived)" if waived else tally


def describe_result(result: Result, comparison: Comparison) -> str:
    """One row as a sentence."""
    _, base, new, change, interval, verdict, note = _cells(result, comparison)
    figures = f"{base} to {new}" if base and new else ""
    change += f" ({interval})" if interval else ""
    details = ", ".join(filter(None, (figures, change, note)))
    return f"{verdict}: {details}" if details else verdict


def _cells(result: Result, comparison: Comparison) -> list[str]:
    # A counter's row is that of the counter that fared worst.
    exact = METRICS[comparison.metric].exact
    unit = "" if result.quantity in (TIME, comparison.metric) else result.quantity
    bounded = 0 < result.low < result.high - 1e-3 < math.inf
    return [
        result.name,
        format_figure(result.base, result.quantity),
        f"{format_figure(result.new, result.quantity)} {unit}".strip(),
        _change(result.ratio, exact),
        " to ".join(_change(x, False) for x in (result.low, result.high))
        if bounded
        else "",
        result.verdict.value,
        "; ".join(filter(None, (result.waiver, result.note))),
    ]


def _change(ratio: float, exact: bool) -> str:
    if not math.isfinite(ratio):
        return ""
    if ratio >= 10:
        return f"{format_amount(ratio)}x"
    if exact and 0 < abs(ratio - 1) < 5e-4:
        return "<+0.1%" if ratio > 1 else ">-0.1%"  # It must not read as no change.
    return format_change(ratio)


def format_figure(value: float, quantity: str) -> str:
    if math.isnan(value):
        return ""
    if quantity == TIME:
        return format_time(value)
    if quantity == RESIDENT_BYTES:
        return format_bytes(value)
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
