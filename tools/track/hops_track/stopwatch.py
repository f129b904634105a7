"""Runs a command once, and prints what it cost. It runs in an interpreter of its own.

The kernel counts a parent's memory in its child's peak, so the parent has to be small.
"""

import _signal  # type: ignore[import]  # `signal` would add to that memory.
import os
import sys
import time

if __name__ == "__main__":
    for ignored_by_python in _signal.SIGPIPE, _signal.SIGXFSZ:
        _signal.signal(ignored_by_python, _signal.SIG_DFL)
    started = time.monotonic()
    if not (child := os.fork()):
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        os.execv("/bin/sh", ["sh", "-c", sys.argv[1]])
    schedstat = ""
    if os.path.exists(path := f"/proc/{child}/schedstat"):
        os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)  # Its entry has to stay.
        wall = time.monotonic() - started
        with open(path) as file:
            schedstat = file.read()
    _, status, used = os.wait4(child, 0)
    wall = wall if schedstat else time.monotonic() - started
    print((os.waitstatus_to_exitcode(status), wall, schedstat, tuple(used)))
