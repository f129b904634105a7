"""Formats numbers, and keeps users' text inert in terminals and Markdown."""

from __future__ import annotations

import math
import re

# Control characters, direction overrides, bytes that were not valid UTF-8, and the two
# non-characters that XML forbids.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]|~$!]")
# GitHub links these even after a backslash; an empty comment breaks the pattern.
_AUTOLINK = re.compile(r"[@#]|:(?=//|[\w+-]+:)|(?<=www)\.", re.IGNORECASE)
_NAME_LENGTH = 120


def terminal_text(text: str) -> str:
    """One line that cannot move the cursor or change colours."""
    return _UNPRINTABLE.sub(lambda match: ascii(match.group())[1:-1], text)


def markdown_text(text: str) -> str:
    """One line that renders as itself, in a table cell too, and mentions nobody."""
    text = terminal_text(text).replace("&", "&amp;")
    text = text.replace("<", "&lt;").replace(">", "&gt;")
    text = _MARKDOWN_SYNTAX.sub(r"\\\g<0>", text)
    return _AUTOLINK.sub(r"<!---->\g<0><!---->", text)


def shortened(name: str) -> str:
    """The names of templates run to thousands of characters."""
    return name if len(name) <= _NAME_LENGTH else name[: _NAME_LENGTH - 1] + "…"


def format_time(nanoseconds: float) -> str:
    """Three significant digits in the unit that suits them: '1.23 ms'."""
    if not math.isfinite(nanoseconds):
        return "n/a"
    for unit, scale in (("ns", 1.0), ("us", 1e3), ("ms", 1e6)):
        if abs(nanoseconds) < 999.5 * scale:
            return f"{nanoseconds / scale:.3g} {unit}"
    seconds = nanoseconds / 1e9
    return f"{seconds:.3g} s" if abs(seconds) < 999.5 else f"{seconds:,.0f} s"


def format_change(ratio: float) -> str:
    """A ratio as a signed percentage: 1.052 is '+5.2%'."""
    return f"{ratio - 1:+.1%}" if math.isfinite(ratio) else "n/a"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def format_duration(seconds: float) -> str:
    """A rough time to wait: '40 s', '12 min'."""
    return f"{math.ceil(seconds)} s" if seconds < 100 else f"{seconds / 60:,.0f} min"
