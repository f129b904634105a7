"""Says what a long comparison is doing, on standard error."""

from __future__ import annotations

import shutil
import sys
import time

from hops_track.text import terminal_text


class Progress:
    """One line rewritten in place on a terminal; in a log, a line now and then."""

    def __init__(self) -> None:
        self._on_terminal = sys.stderr.isatty()
        self._interval = 0.1 if self._on_terminal else 15.0
        self._due = 0.0 if self._on_terminal else time.monotonic() + self._interval

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *_exception: object) -> None:
        if self._on_terminal:
            self._write("\r\x1b[K")

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def show(self, status: str) -> None:
        if not self.is_due:
            return
        self._due = time.monotonic() + self._interval
        status = terminal_text(status)
        if self._on_terminal:
            self._write(f"\r{status[: shutil.get_terminal_size().columns - 1]}\x1b[K")
        else:
            self._write(f"hops-track: {status}\n")

    @staticmethod
    def _write(text: str) -> None:
        try:
            print(text, end="", file=sys.stderr, flush=True)
        except OSError:
            pass  # A terminal that has hung up must not stop the clean-up.
