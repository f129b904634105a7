"""The one way to run a child process. Neither it nor its children outlive the call."""

from __future__ import annotations

import os
import select
import signal
import subprocess
import tempfile
import threading
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Callable, Iterable, Iterator, Mapping, Sequence, TypeVar

from hops_track.errors import TrackError
from hops_track.signals import uninterrupted
from hops_track.usage import Usage, poll

_Item = TypeVar("_Item")

_GRACE_SECONDS = 2
_POLL_SECONDS = 0.1
_FIRST_PAUSE_SECONDS = 0.0001
_KEPT_BYTES = 8192
_PIPE_BYTES = 1 << 16
_PROCESSOR_FIELD = 36  # In /proc/PID/stat, counted from after the name.

_cancelled = threading.Event()


@dataclass(frozen=True)
class Exit:
    status: int
    hung: bool = False
    output: str = ""  # Only the end of it.
    usage: Usage | None = None

    def __str__(self) -> str:
        if self.hung:
            return "hung (see --timeout)"
        if self.status < 0:
            return f"crashed ({signal.strsignal(-self.status)})"
        return f"exited with status {self.status}"


class _Reaper:
    """A shell that ends the running process groups if the tracker itself is killed.

    It reads the list of groups whenever that changes, until the pipe closes.
    """

    _SCRIPT = (
        'while read -r line; do groups=$line; done; [ -n "$groups" ] || exit 0; '
        f"kill -s TERM -- $groups; sleep {_GRACE_SECONDS}; kill -s KILL -- $groups"
    )

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._groups: set[int] = set()
        self._shell: subprocess.Popen[bytes] | None = None

    def set_running(self, group: int, running: bool) -> None:
        with self._lock:
            (self._groups.add if running else self._groups.discard)(group)
            self._shell = self._shell or subprocess.Popen(
                ["/bin/sh", "-c", self._SCRIPT],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                bufsize=0,
                start_new_session=True,
            )
            line = " ".join(f"-{each}" for each in self._groups) + "\n"
            assert self._shell.stdin
            with suppress(BrokenPipeError):
                self._shell.stdin.write(line.encode())


_reaper = _Reaper()


def run_process(
    command: Sequence[str],
    *,
    cwd: Path | None,
    env: Mapping[str, str] | None,
    stdin: IO[bytes] | None = None,
    stdout: IO[bytes] | None = None,
    watch: tuple[Path, float] | None = None,
) -> Exit:
    """Keeps the end of standard error, and of standard output unless that has a file.

    With `watch`, a process whose file does not grow for that many seconds has hung.
    """
    child = None
    reader, writer = os.pipe()
    try:
        with open(writer, "wb") as pipe:
            with uninterrupted():
                try:
                    child = subprocess.Popen(
                        command,
                        cwd=cwd,
                        env=env,
                        stdin=stdin or subprocess.DEVNULL,
                        stdout=stdout or pipe,
                        stderr=pipe,
                        start_new_session=True,
                    )
                except OSError as error:
                    cause = error.strerror
                    raise TrackError(f"cannot run {command[0]}: {cause}") from None
                _reaper.set_running(child.pid, True)
        return _follow(child, reader, watch)
    finally:
        with uninterrupted():
            if child:
                _stop(child)
                _reaper.set_running(child.pid, False)
            os.close(reader)


def output_of(
    command: Sequence[str],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: bytes = b"",
    watch: tuple[Path, float] | None = None,
) -> tuple[Exit, bytes]:
    """Like run_process, but also gives the whole of standard output."""
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as printed:
        given.write(stdin)
        given.seek(0)
        ended = run_process(
            command, cwd=cwd, env=env, stdin=given, stdout=printed, watch=watch
        )
        printed.seek(0)
        return ended, printed.read()


def _follow(
    child: subprocess.Popen[bytes], pipe: int, watch: tuple[Path, float] | None
) -> Exit:
    """Waits on the pipe, which closes as the child ends. Polling would be slower."""
    kept, is_open, hung = b"", True, False
    started = grown = time.monotonic()
    size, pause = 0, _FIRST_PAUSE_SECONDS
    while True:
        usage = poll(child, started)
        ended = child.returncode is not None
        if not is_open:
            time.sleep(0 if ended else pause)
            pause = min(pause * 2, _POLL_SECONDS)
        elif select.select([pipe], [], [], 0 if ended else _POLL_SECONDS)[0]:
            chunk = os.read(pipe, _PIPE_BYTES)
            kept, is_open = (kept + chunk)[-_KEPT_BYTES:], bool(chunk)
        if ended:
            output = kept.decode(errors="replace").strip()
            return Exit(child.returncode, hung, output, usage)
        if _cancelled.is_set():
            raise CancelledError
        if watch:
            with suppress(OSError):
                if (latest := watch[0].stat().st_size) != size:
                    size, grown = latest, time.monotonic()
            if time.monotonic() - grown > watch[1] and child.poll() is None:
                hung = True
                _signal_group(child.pid, signal.SIGKILL)


def _signal_group(group: int, number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, number)


def _stop(child: subprocess.Popen[bytes]) -> None:
    if child.poll() is None:
        # Asked first: ninja has to stop compilers that are in groups of their own.
        _signal_group(child.pid, signal.SIGTERM)
        deadline = time.monotonic() + _GRACE_SECONDS
        with suppress(ProcessLookupError, PermissionError):
            while time.monotonic() < deadline:
                child.poll()
                os.killpg(child.pid, 0)
                time.sleep(0.01)
    _signal_group(child.pid, signal.SIGKILL)
    child.wait()


def core_count() -> int:
    with suppress(AttributeError):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def on_every_core(
    job: Callable[[_Item], object], items: Iterable[_Item], done: Callable[[], object]
) -> None:
    """Runs jobs that start processes, in order, and calls `done` after each.

    An error or an interruption ends the processes of the other jobs.
    """
    pool = ThreadPoolExecutor(core_count())
    try:
        for future in as_completed([pool.submit(job, item) for item in items]):
            future.result()
            done()
    finally:
        with uninterrupted():
            _cancelled.set()
            pool.shutdown(cancel_futures=True)
            _cancelled.clear()


@contextmanager
def on_one_core() -> Iterator[None]:
    """Keeps children on the current core, where the system allows it.

    The cores of a shared machine run at different speeds from moment to moment.
    """
    allowed = None
    with suppress(OSError, AttributeError):
        fields = Path("/proc/self/stat").read_bytes().rpartition(b")")[2].split()
        allowed = os.sched_getaffinity(0)
        os.sched_setaffinity(0, {int(fields[_PROCESSOR_FIELD])})
    try:
        yield
    finally:
        if allowed:
            with suppress(OSError):
                os.sched_setaffinity(0, allowed)
