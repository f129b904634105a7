"""`.` as a source, the builds that are kept between calls, and builds that fail."""

import json
import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from gate_support import launch, overall, write_script

from hops_track.gate.build_cache import build_folder
from hops_track.gate.inputs import open_sources
from hops_track.gate.revisions import BuildError, Recipe
from hops_track.git import git

CMAKE = """cmake_minimum_required(VERSION 3.10)
project(p C)
option(P_BENCHMARKS "" OFF)
set(N 0 CACHE STRING "")
if(P_BENCHMARKS)
  add_executable(p_bench main.c part.c)
  target_compile_definitions(p_bench PRIVATE N=${N})
endif()
"""
SOURCES = {
    "main.c": '#include "a.h"\nint part(void);\nint main() { return A + part(); }',
    "part.c": "int part(void) { return N; }",
    "a.h": "#define A 0",
}
# As many do, it knows nothing of the headers.
MAKEFILE = "p: main.o part.o\n\tcc -o p *.o\n%.o: %.c\n\tcc -DN=0 -c $<\n"


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def commit(files):
    write(files)
    git("add", ".")
    git("commit", "-qm", "change")


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    git("init", "-q")


def snapshot(root):
    """Every file of the user's, those in .git too."""
    files = (path for path in root.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


def test_compare_alone_judges_the_edit_and_touches_nothing(track, specimen, tmp_path):
    write_script(tmp_path / "source", launch(specimen))
    commit({"other": "1"})
    write({"other": "2"})
    git("stash", "-q")
    write({"other": "3", "build/CMakeCache.txt": "mine"})
    git("add", "other")
    write_script(tmp_path / "source", launch(specimen, EXTRA=5))
    before = snapshot(tmp_path)
    args = "--build=cp source program", "--binary=program", "--counter=steps", "--json"
    done = track("compare", *args)
    assert overall(done) == (1, "regressed")
    assert overall(track("compare", ".", "HEAD", *args)) == (0, "improved")
    assert snapshot(tmp_path) == before

    refused = track("record", "-", input=done.stdout)
    assert refused.returncode == 2 and "uncommitted" in refused.stderr
    same = json.loads(track("compare", "HEAD", "HEAD", *args).stdout)
    assert "same code" in same["notes"][0] and "uncommitted" in same["notes"][1]


def files_of(source="."):
    with ExitStack() as stack:
        (built,) = open_sources([source], Recipe(binary=None, layouts=1), stack)
        paths = (p for p in built.cwd.rglob("*") if p.is_file() and p.name != ".git")
        return {str(path.relative_to(built.cwd)): path.read_text() for path in paths}


def test_the_working_tree_is_all_that_could_be_committed_but_no_build():
    commit({".gitignore": "ignored", "gone": "", "moved": "m", "d/f": "", "f": ""})
    assert len(files_of("HEAD")) == 5
    git("mv", "moved", "there")
    git("rm", "-qr", "d", "f")
    os.remove("gone")
    odd = os.fsdecode(b"new/caf\xe9 *.h")
    sources = {odd: "n", "d": "now a file", "f/g": "now a folder"}
    built = {"out/CMakeCache.txt": "", "out/config.h": "", "main.o": "\x7fELF"}
    write({**sources, **built, "ignored": ""})
    assert files_of() == {".gitignore": "ignored", "there": "m", **sources}


def test_an_edit_in_a_submodule_counts(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    commit({"a": "old", "b": "old"})
    library = tmp_path_factory.mktemp("library")
    git("clone", "-q", ".", str(library))
    git("submodule", "add", str(library), "lib")
    commit({})
    write({"lib/a": "new", "lib/c": "new"})
    found = files_of()
    assert [found[f"lib/{name}"] for name in "abc"] == ["new", "old", "new"]
    assert files_of("HEAD")["lib/a"] == "old"


def build(recipe):
    """What the program returns in each link order, and the dates of its objects."""
    with ExitStack() as stack:
        (built,) = open_sources(["."], recipe, stack)
        statuses = {subprocess.call(path) for path in built.layouts}
        objects = built.cwd.rglob("*.o")
        return statuses, {o.name[:4]: o.stat().st_mtime_ns for o in objects}


@pytest.mark.parametrize(
    "recipe",
    [
        Recipe(None, ("-DP_BENCHMARKS=ON",), "build/p_bench", layouts=4),
        Recipe("make", binary="p", layouts=1),
    ],
    ids=["cmake", "make"],
)
def test_a_second_build_compiles_only_what_changed_and_is_never_stale(recipe):
    commit({**SOURCES, "CMakeLists.txt": CMAKE, "Makefile": MAKEFILE})
    _, first = build(recipe)
    assert build(recipe) == ({0}, first)
    write({"part.c": "int part(void) { return N + 1; }"})
    statuses, second = build(recipe)
    assert statuses == {1}
    assert [name for name in first if first[name] != second[name]] == ["part"]
    write({"a.h": "#define A 10"})
    assert build(recipe)[0] == {11}
    write({"CMakeLists.txt": CMAKE.replace("N 0", "N 100")})
    write({"Makefile": MAKEFILE.replace("N=0", "N=100")})
    assert build(recipe)[0] == {111}


def test_other_flags_or_a_command_that_needs_a_fresh_tree_get_one(monkeypatch):
    commit(SOURCES)
    make = "mkdir out && cc $CFLAGS main.c part.c -o out/p"
    lazy = "[ -f p ] || cc $CFLAGS main.c part.c -o p"
    for number in 1, 1, 2:
        monkeypatch.setenv("CFLAGS", f"-DN={number}")
        for command, binary in (make, "out/p"), (lazy, "p"):
            assert build(Recipe(command, binary=binary, layouts=1))[0] == {number}


def test_a_failed_build_ends_with_its_cause_and_what_to_try(track):
    commit({**SOURCES, "CMakeLists.txt": CMAKE})
    done = track("compare", "--binary=build/p_bench")
    assert done.returncode == 2
    assert "-DP_BENCHMARKS=ON" in done.stderr.splitlines()[-1]
    done = track("compare", "-D", "P_BENCHMARKS=ON")
    assert "build/p_bench" in done.stderr.splitlines()[-2]
    write({"part.c": "int part(void) { return typo; }"})
    with pytest.raises(BuildError, match="The cause: part.c:1:.*typo"):
        build(Recipe(None, ("-DP_BENCHMARKS=ON",), "build/p_bench"))


def test_the_cache_drops_what_was_used_longest_ago_and_nothing_in_use():
    def use(key):
        with build_folder(key, "", 250e3 / 1e9) as folder:
            (folder / "file").write_bytes(os.urandom(100_000))
            return folder

    with build_folder("a", "", 1) as busy:
        a, b, again, c = map(use, "abac")
        assert a == again != busy
        assert [f.exists() for f in (busy, a, b, c)] == [True, True, False, True]


def test_without_a_cache_a_build_is_temporary(monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", os.devnull)
    for gigabytes in 0, 1:
        with build_folder("a", "", gigabytes) as folder:
            assert folder.is_dir()
        assert not folder.exists()


def test_nothing_is_written_through_a_link(tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "f").write_text("mine")
    before = snapshot(outside)
    os.symlink(outside, "d")
    commit({})
    files_of("HEAD")
    os.remove("d")
    commit({"d/f": "tracked"})
    assert files_of("HEAD") == {"d/f": "tracked"}
    os.rename("d", "e")
    os.symlink(outside, "d")
    assert files_of() == {"e/f": "tracked"}
    assert snapshot(outside) == before


def test_one_command_runs_in_each_revision(track):
    commit({"tool": "exit 0", "hops-track.toml": "binary = 'bench'\nfilter = 'BM_'"})
    write({"tool": "exit 1"})
    assert overall(track("compare", "--command", "sh tool", "--json")) == (
        1,
        "regressed",
    )
