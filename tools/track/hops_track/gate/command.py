"""Makes a shell command a program with one benchmark, of one iteration."""

from __future__ import annotations

import ast
import inspect
import os
import re
import resource
import shlex
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from hops_track import stopwatch
from hops_track.benchmark_json import Benchmark, Run, Sample
from hops_track.gate.program import Plan, Program, with_last_words
from hops_track.gate.quantities import RESIDENT_BYTES
from hops_track.process import output_of
from hops_track.usage import Usage

_MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


class _WholeRun(Benchmark):
    @property
    def has_own_length(self) -> bool:
        return True

    def has_suffix(self, suffix: str) -> bool:
        return False  # Its name is the user's text, and means nothing.

    def option(self, key: str) -> str | None:
        return None


@dataclass(frozen=True)
class Command(Program):
    text: str = ""
    name: str = ""

    def list_names(self) -> list[str]:
        return [self.name]

    def run(self, pattern: str, plan: Plan) -> Run:
        row = _WholeRun(self.name, self.name)
        ended, printed = output_of(
            [sys.executable, "-I", "-S", "-c", _stopwatch(), self._script()],
            cwd=self.cwd,
            watch=(Path(os.devnull), self.timeout),
        )
        if ended.status == 0:
            status, wall, schedstat, fields = ast.literal_eval(printed.decode())
            ended, used = replace(ended, status=status), resource.struct_rusage(fields)
            counters = {RESIDENT_BYTES: float(used.ru_maxrss * _MAXRSS_BYTES)}
            cpu = used.ru_utime + used.ru_stime
            row.repetitions = [Sample(wall * 1e9, cpu * 1e9, 1, counters)]
            row.usage = Usage.of(wall, schedstat, used) if schedstat else None
        if ended.status:
            row.error, row.hung = with_last_words(str(ended), ended), ended.hung
        return Run(self.label, {}, [], {self.name: row})

    def _script(self) -> str:
        """A lone program replaces the shell, so that its wait for a core is known."""
        with suppress(ValueError, IndexError):
            first = shlex.split(self.text)[0]
            program = os.path.join(self.cwd or ".", first) if "/" in first else first
            unquoted = re.sub(r"""\\.|'[^']*'|"(\\.|[^"\\])*\"""", "", self.text)
            # Quotes mean something else in a comment or a substitution.
            is_plain = not re.search(r"\n|`|\$\(", self.text)
            if shutil.which(program) and is_plain and set(unquoted).isdisjoint(";&|"):
                return f"exec {self.text}"
        return self.text


@cache
def _stopwatch() -> str:
    return inspect.getsource(stopwatch)
