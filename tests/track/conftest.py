"""Fixtures shared by the tests of hops-track."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch, tmp_path_factory):
    """Keeps the user's git settings and builds, and CI's variables, out of tests."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tools" / "track"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("HOPS_TRACK_DEBUG", "1")


@pytest.fixture(scope="session")
def built():
    """built(NAME) is the path of a program in $HOPS_BUILD_DIR."""
    directory = ROOT / os.environ.get("HOPS_BUILD_DIR", "build")

    def find(name):
        if not (directory / name).is_file():
            pytest.fail(f"{directory / name} is not built; set HOPS_BUILD_DIR")
        return directory / name

    return find


@pytest.fixture(scope="session")
def track_command():
    """The arguments that start hops-track from its source."""
    return [sys.executable, "-m", "hops_track"]


@pytest.fixture
def track(track_command, tmp_path):
    """track(ARG...) runs hops-track in tmp_path; keywords go to subprocess.run."""

    def run(*args, **options):
        defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        defaults.update(cwd=tmp_path, encoding="utf-8", timeout=300)
        command = [*track_command, *map(str, args)]
        done = subprocess.run(command, **{**defaults, **options})
        assert "Traceback" not in str(done.stderr), done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def specimen(tmp_path_factory):
    """gate/specimen.cc, built. $SPECIMEN_FLAGS can name another Google Benchmark."""
    program = tmp_path_factory.mktemp("specimen") / "specimen"
    source = Path(__file__).parent / "gate" / "specimen.cc"
    flags = shlex.split(os.environ.get("SPECIMEN_FLAGS", ""))
    command = ["c++", "-O1", "-pthread", source, *flags, "-lbenchmark", "-o", program]
    subprocess.run(command, check=True)
    return program
