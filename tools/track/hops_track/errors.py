"""Exit statuses, and how problems reach the user."""

from __future__ import annotations

import difflib
import sys
from typing import Iterable

from hops_track.text import terminal_text

EXIT_OK = 0
EXIT_REGRESSED = 1
EXIT_BAD_INPUT = 2
EXIT_UNDECIDED = 3


class TrackError(Exception):
    """Bad usage or input: its message is shown, and the exit status is 2."""


def note(message: str) -> None:
    """Tells the user something on standard error, away from the results."""
    lines = "\n".join(terminal_text(line) for line in message.split("\n"))
    print(f"hops-track: {lines}", file=sys.stderr, flush=True)


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A clause to append to a message, naming the nearest choice if one is near."""
    nearest = difflib.get_close_matches(word, list(choices), n=1, cutoff=0.5)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""
