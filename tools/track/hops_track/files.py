"""Reads text as people save it, and writes files whole or not at all."""

from __future__ import annotations

import codecs
import gzip
import io
import json
import os
import secrets
import shutil
import stat
import sys
import tempfile
import zlib
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator

from hops_track.errors import TrackError
from hops_track.signals import uninterrupted

MAX_INPUT_BYTES = 256 << 20

# Google Benchmark copies a name's bytes from the source code, which may be in Latin-1.
_AS_LATIN_1 = "hops_track.latin-1"


def _as_latin_1(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("latin-1"), error.end


codecs.register_error(_AS_LATIN_1, _as_latin_1)


def display_name(path: str | Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


def read_text(path: str | Path) -> str:
    """The text of a file, or of standard input for '-', with LF line ends.

    Accepts gzip, UTF-8 and UTF-16 with or without a BOM, UTF-32 and Latin-1.
    """
    name = display_name(path)
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(MAX_INPUT_BYTES + 1)
        else:
            with open(path, "rb") as file:
                size = os.fstat(file.fileno()).st_size
                _check_size(size, name)
                data = file.read(MAX_INPUT_BYTES + 1) if size == 0 else file.read()
        if data.startswith(b"\x1f\x8b"):
            _check_size(len(data), name)
            data = _gunzip(data, name)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise TrackError(f"{name}: damaged or truncated gzip data ({error})") from None
    except OSError as error:
        raise TrackError(f"{name}: {error.strerror}") from None
    _check_size(len(data), name)
    text = data.decode(json.detect_encoding(data), _AS_LATIN_1)
    if "\0" in text:
        raise TrackError(f"{name}: a binary file, where text was expected")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _check_size(size: int, name: str) -> None:
    if size > MAX_INPUT_BYTES:
        raise TrackError(f"{name}: larger than the limit, {MAX_INPUT_BYTES >> 20} MiB")


def _gunzip(data: bytes, name: str) -> bytes:
    unpacked = io.BytesIO()
    with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
        while chunk := stream.read(1 << 20):
            unpacked.write(chunk)
            _check_size(unpacked.tell(), name)
    return unpacked.getvalue()


def write_atomic(path: str | Path, content: str | bytes) -> None:
    """Replaces a file in one step; after any failure the old one is intact.

    '-' is standard output. Devices and pipes are written to, not replaced.
    """
    data = content
    if isinstance(data, str):
        data = data.encode("utf-8", "backslashreplace")
    if str(path) == "-":
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        return
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            Path(path).write_bytes(data)
        else:
            with uninterrupted():
                _replace(Path(os.path.realpath(path)), data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise TrackError(f"cannot write {path}: {error.strerror}") from None


def _replace(target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def scratch_directory() -> Iterator[Path]:
    """A temporary directory that is removed even after an interruption."""
    path = None
    try:
        with uninterrupted():
            path = Path(tempfile.mkdtemp(prefix="hops-track-")).resolve()
        yield path
    finally:
        if path:
            with uninterrupted():
                shutil.rmtree(path, ignore_errors=True)
