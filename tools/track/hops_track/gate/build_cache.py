"""Lends out folders to build in, and keeps them between calls up to a total size.

A folder is locked while it is lent, so several trackers can share the cache.
"""

from __future__ import annotations

import fcntl
import hashlib
import os
import shutil
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Iterator

from hops_track.errors import note
from hops_track.files import scratch_directory
from hops_track.signals import uninterrupted

DEFAULT_GIGABYTES = 5.0

_VERSION = 1
_LOCK, _LAST_SOURCE, _SIZE = "lock", "last-source", "size"


@contextmanager
def build_folder(key: str, source: str, gigabytes: float) -> Iterator[Path]:
    """One that was used with this key, if possible for this source, or a new one."""
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    cache = Path(home, "hops-track", f"builds-{_VERSION}").resolve()
    with ExitStack() as stack:
        if gigabytes:
            try:
                folder, lock = _borrow(cache, key, source)
                stack.callback(_give_back, folder, lock, gigabytes * 1e9)
            except OSError as error:  # Many a container has no home to write in.
                note(f"cannot keep builds in {cache}: {error.strerror}")
                gigabytes = 0
        yield folder if gigabytes else stack.enter_context(scratch_directory())


def _lock(folder: Path, wait: bool = False) -> IO[str]:
    """Closing the file unlocks the folder. Raises BlockingIOError if it is in use."""
    file = open(folder / _LOCK, "a")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
    except BaseException:
        file.close()
        raise
    return file


def _read(path: Path) -> str:
    return path.read_text() if path.exists() else ""


def _oldest_first(cache: Path) -> list[Path]:
    folders = filter(Path.is_dir, cache.iterdir())
    return sorted(folders, key=lambda folder: folder.stat().st_mtime_ns)


def _borrow(cache: Path, key: str, source: str) -> tuple[Path, IO[str]]:
    # A build holds its own path, so it is of no use in a cache that was moved.
    prefix = hashlib.sha256(os.fsencode(f"{cache} {key}")).hexdigest()[:16] + "-"
    cache.mkdir(parents=True, exist_ok=True)
    with _lock(cache, wait=True):
        alike = [f for f in _oldest_first(cache) if f.name.startswith(prefix)]
        for folder in sorted(alike, key=lambda f: _read(f / _LAST_SOURCE) != source):
            with suppress(BlockingIOError):
                lock = _lock(folder)
                break
        else:
            folder = Path(tempfile.mkdtemp(prefix=prefix, dir=cache))
            lock = _lock(folder)
        (folder / _LAST_SOURCE).write_text(source)
        (folder / _SIZE).unlink(missing_ok=True)
        return folder, lock


def _give_back(folder: Path, lock: IO[str], most_bytes: float) -> None:
    """Then deletes the folders that were used longest ago, until the rest fit."""
    cache = folder.parent
    # A cache that was deleted or is full must not cost the user a finished verdict.
    with uninterrupted(), suppress(OSError), lock, _lock(cache, wait=True):
        (folder / _SIZE).write_text(str(_size(folder)))
        lock.close()
        kept = 0
        for each in reversed(_oldest_first(cache)):
            with suppress(BlockingIOError), _lock(each):
                size = int(_read(each / _SIZE) or _size(each))
                if kept + size > most_bytes:
                    shutil.rmtree(each, ignore_errors=True)
                else:
                    kept += size


def _size(folder: Path) -> int:
    return sum(path.lstat().st_blocks * 512 for path in folder.rglob("*"))
