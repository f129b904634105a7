"""What the kernel knows of a process that has ended."""

from __future__ import annotations

import os
import resource
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

_HAS_SCHEDSTAT = os.path.exists(f"/proc/{os.getpid()}/schedstat")
# The kernel's two accounts of one thread's CPU time differ by less than this.
_ACCOUNTING_SECONDS = 1e-4


@dataclass(frozen=True)
class Usage:
    """Times are in seconds."""

    wall: float
    running: float  # The main thread on a core,
    queued: float  # and waiting for one.
    helping: float  # Other threads and child processes on a core.
    slept: bool  # Whether any thread gave up its core to wait for something.

    @staticmethod
    def of(wall: float, schedstat: str, used: resource.struct_rusage) -> Usage | None:
        running, queued = (int(field) / 1e9 for field in schedstat.split()[:2])
        helping = used.ru_utime + used.ru_stime - running
        slept = used.ru_nvcsw > 1  # Ending is one voluntary switch.
        return Usage(wall, running, queued, helping, slept) if running else None

    @property
    def has_helpers(self) -> bool:
        return self.helping > _ACCOUNTING_SECONDS

    @property
    def delay(self) -> float:
        """The wait for a core that came with each second of running."""
        return self.queued / self.running


def poll(child: subprocess.Popen[bytes], started: float) -> Usage | None:
    """Like child.poll(), but gives an ended child's usage if the kernel keeps one."""
    if not _HAS_SCHEDSTAT or child.returncode is not None:
        child.poll()
        return None
    # The child's entry in /proc lasts only until it is reaped.
    if not os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        return None
    wall = time.monotonic() - started
    schedstat = Path(f"/proc/{child.pid}/schedstat").read_text()
    _, status, used = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return Usage.of(wall, schedstat, used)
