"""What every command shares: usage errors, output that fails, and packing."""

import os
import signal
import subprocess
import sys

import pytest
from gate_support import repeated, write_run

from hops_track.errors import TrackError
from hops_track.files import write_atomic
from hops_track.text import format_time


@pytest.fixture
def comparison(tmp_path):
    run = write_run(tmp_path / "run.json", repeated("é", [1, 1]))
    return ["compare", run, run]


def test_a_mistyped_command(track):
    done = track("compair")
    assert done.returncode == 2 and "did you mean 'compare'?" in done.stderr
    assert track().returncode == 2


def test_a_full_disk_is_no_success(track, comparison):
    with open("/dev/full", "w") as full:
        done = track(*comparison, stdout=full)
    assert done.returncode == 2 and "No space left" in done.stderr
    assert track(*comparison, "--markdown=/dev/full").returncode == 2


def test_a_closed_pipe_is_no_success(track, comparison):
    reader, writer = os.pipe()
    os.close(reader)
    done = track(*comparison, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, "")


def test_a_terminal_without_unicode(track, comparison):
    done = track(*comparison, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0 and "\\xe9" in done.stdout


def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch):
    def fail(_descriptor):
        raise OSError(28, "No space left on device")

    write_atomic(tmp_path / "file", "old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(TrackError, match="No space"):
        write_atomic(tmp_path / "file", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    "nanoseconds, text",
    [(0.25, "0.25 ns"), (999.6, "1 us"), (1_234_567, "1.23 ms"), (4e12, "4,000 s")],
)
def test_times_read_well(nanoseconds, text):
    assert format_time(nanoseconds) == text


def test_the_packed_program_needs_only_python(comparison, tmp_path, pytestconfig):
    program = tmp_path / "hops-track"
    pack = pytestconfig.rootpath / "tools" / "track" / "pack.py"
    subprocess.run([sys.executable, pack, program], check=True)
    command = [sys.executable, "-I", "-S", program, *comparison]
    assert subprocess.check_output(command).startswith(b"pass")
