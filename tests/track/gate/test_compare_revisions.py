"""hops-track compare on git revisions, and what it leaves behind."""

import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from gate_support import launch, overall, write_script

from hops_track.gate.revisions import Recipe, build_revision
from hops_track.git import git

RECIPE = ["--build", "cp source program", "--binary", "program"]


@pytest.fixture
def repository(tmp_path, monkeypatch):
    """repository(SCRIPT...) commits each as `source`, then dirties the tree."""
    tree, scratch = tmp_path / "repository", tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    git("init", "-q", str(tree))

    def commit(*scripts):
        for script in scripts:
            write_script(tree / "source", script)
            git("add", "source", cwd=tree)
            git("commit", "-qm", "change", "--allow-empty", cwd=tree)
        (tree / "source").write_text("unsaved work")
        return tree

    yield commit
    assert git("status", "--porcelain", cwd=tree) == " M source"
    assert (tree / "source").read_text() == "unsaved work"
    assert len(git("worktree", "list", cwd=tree).splitlines()) == 1
    assert not list(scratch.iterdir())


def test_two_revisions(track, repository, specimen):
    tree = repository(launch(specimen), launch(specimen, EXTRA=5))
    args = [*RECIPE, "--json", "--filter=plain", "--no-explain"]
    done = track("compare", "HEAD~1", "HEAD", *args, cwd=tree)
    assert overall(done) == (1, "regressed")
    assert overall(track("compare", "HEAD", specimen, *args, cwd=tree))[1] == "improved"


def test_a_revision_of_hops_runs_tier_smoke(track, repository, specimen, tmp_path):
    script = f'[ "$1" = --tier=smoke ] || exit 9; shift; {launch(specimen)}'
    tree, executable = repository(script), write_script(tmp_path / "bench", script)
    build = "echo 'project(hops CXX)' >CMakeLists.txt; cp source program"
    args = ["--build", build, "--binary=program", "--counter=steps"]
    assert track("compare", "HEAD", executable, *args, cwd=tree).returncode == 0


def test_inside_a_git_hook(track, repository, specimen):
    tree = repository(launch(specimen), launch(specimen, EXTRA=5))
    env = {**os.environ, "GIT_INDEX_FILE": str(tree / ".git" / "index")}
    args = [*RECIPE, "--counter=steps"]
    assert track("compare", "HEAD", "HEAD~1", *args, cwd=tree, env=env).returncode == 0


def test_every_link_order_is_built_and_run(track, repository, specimen, tmp_path):
    tree = repository(f"echo SEED >>{tmp_path}/seen; {launch(specimen)}")
    build = "sed s/SEED/$HOPS_LINK_SEED/ source >program; chmod +x program"
    args = ["--build", build, "--binary=program", "--filter=plain", "--layouts=2"]
    assert track("compare", "HEAD", "HEAD", *args, cwd=tree).returncode == 0
    assert set((tmp_path / "seen").read_text().split()) == {"0", "1"}


def test_another_build_system_keeps_its_flags(track, repository, specimen, monkeypatch):
    monkeypatch.delenv("CXXFLAGS", raising=False)
    args = '--build=[ -z "$CXXFLAGS" ] && cp source program', "--binary=program"
    tree = repository(launch(specimen))
    done = track("compare", "HEAD", "HEAD", *args, "--filter=plain", cwd=tree)
    assert done.returncode == 0 and "in other orders" in done.stderr


def test_from_a_subdirectory(track, repository, specimen):
    tree = repository("exit 9")
    (tree / "part").mkdir()
    write_script(tree / "part" / "inner", launch(specimen))
    git("add", "part", cwd=tree)
    git("commit", "-qm", "part", cwd=tree)
    for source in ("part/inner", "inner"):
        args = f"--build=cp {source} program", "--binary=program", "--counter=steps"
        done = track("compare", "HEAD", "HEAD", *args, cwd=tree / "part")
        assert done.returncode == 0


@pytest.mark.parametrize("options", [["--sparse"], ["--filter=blob:none", "--sparse"]])
def test_in_sparse_and_partial_clones(track, repository, specimen, tmp_path, options):
    origin = repository("true")
    (origin / "deep").mkdir()
    for extra in (0, 5):
        write_script(origin / "deep" / "source", launch(specimen, EXTRA=extra))
        git("add", "deep", cwd=origin)
        git("commit", "-qm", "deep", cwd=origin)
    git("config", "uploadpack.allowFilter", "true", cwd=origin)
    clone = tmp_path / "clone"
    git("clone", *options, origin.as_uri(), str(clone))
    config = (clone / ".git" / "config").read_text()
    args = "--build=cp deep/source program", "--binary=program", "--counter=steps"
    assert track("compare", "HEAD~", "HEAD", *args, cwd=clone).returncode == 1
    assert (clone / ".git" / "config").read_text() == config
    assert not (clone / "deep").exists()


@pytest.fixture
def with_submodule(repository, specimen, tmp_path, monkeypatch):
    """A fresh clone of a project whose submodule `lib` holds a program."""
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    library, origin = tmp_path / "library", repository(launch(specimen))
    git("clone", "-q", str(origin), str(library))
    git("submodule", "add", "../library", "lib", cwd=origin)
    git("commit", "-qm", "library", cwd=origin)
    git("clone", "-q", str(origin), str(tmp_path / "clone"))
    return tmp_path / "clone"


@pytest.mark.parametrize(
    "local, reachable, source, flags, status, message",
    [
        (True, False, "lib/source", [], 0, "building HEAD.*\n.*built in"),
        (False, True, "lib/source", [], 0, "fetching submodule lib"),
        (False, True, "lib/source", ["--no-fetch"], 2, "lib is not in this clone"),
        (False, False, "source", [], 0, "could not fetch lib"),
    ],
)
def test_submodules(
    track, with_submodule, tmp_path, local, reachable, source, flags, status, message
):
    clone = with_submodule
    if local:
        git("submodule", "update", "--init", cwd=clone)
    if not reachable:
        shutil.rmtree(tmp_path / "library")

    def state():
        files = (clone / ".git").rglob("config")
        return {path: path.read_text() for path in files}, [*clone.rglob("worktrees/*")]

    before = state()
    args = f"--build=cp {source} program", "--binary=program", "--counter=steps"
    done = track("compare", "HEAD", "HEAD", *args, *flags, cwd=clone)
    assert done.returncode == status and re.search(message, done.stderr)
    assert state() == before


def test_gits_distrust_of_another_users_repository_is_passed_on(track, repository):
    env = {**os.environ, "GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}
    done = track("compare", "HEAD", "HEAD", cwd=repository("true"), env=env)
    assert done.returncode == 2 and "--add safe.directory" in done.stderr


@pytest.mark.parametrize("launcher", ["", "set(CMAKE_CXX_COMPILER_LAUNCHER env)\n"])
def test_a_cmake_project_gets_link_orders_that_a_dead_function_does_not_move(
    repository, monkeypatch, launcher
):
    tree = repository("true")
    monkeypatch.chdir(tree)
    (tree / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.10)\nproject(p CXX)\n"
        f"{launcher}add_executable(p p.cc)\n"
    )
    code = """
        extern "C" int printf(const char*, ...);
        void A() {}
        int B(int x) { return x + 1; }
        long a = long(A), b = long(B);
        int main() { printf("%ld %ld %d", a % 64, b % 64, a < b); }
    """

    def places(source):
        (tree / "p.cc").write_text(source)
        git("add", "p.cc", "CMakeLists.txt")
        git("commit", "-qm", "code")
        with build_revision("HEAD", "it", Recipe(binary="build/p", layouts=8)) as built:
            return [subprocess.check_output(path).split() for path in built.layouts]

    before = places(code)
    assert {offset for offset, _, _ in before} == {b"0", b"16", b"32", b"48"}
    assert {order for _, _, order in before} == {b"0", b"1"}
    assert places("int Dead(int x) { return x * 3; }" + code) == before
    if not launcher:
        with build_revision("HEAD", "it", Recipe(binary="build/p")) as built:
            more = [subprocess.check_output(p).split() for p in built.more_layouts()]
        assert len(more) == 64 and more[:8] == before


def test_link_orders_that_are_all_the_same_count_as_one(
    repository, monkeypatch, capsys
):
    tree = repository("true")
    monkeypatch.chdir(tree)
    (tree / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.10)\nproject(p CXX)\n"
        "set(CMAKE_CXX_COMPILER_LAUNCHER env)\nadd_executable(p p.cc)\n"
        "target_compile_options(p PRIVATE -fno-function-sections)\n"
    )
    (tree / "p.cc").write_text("void A() {}\nvoid B() {}\nint main() {}\n")
    git("add", "p.cc", "CMakeLists.txt")
    git("commit", "-qm", "code")
    with build_revision("HEAD", "it", Recipe(binary="build/p")) as built:
        assert len(built.layouts) == 1
    assert "-ffunction-sections" in capsys.readouterr().err


@pytest.mark.parametrize(
    "args, message",
    [
        (["HEAD", "--build=echo no compiler; false"], "status 1\n  no compiler"),
        (["HEAD", "--build=true"], "made no executable build/bench"),
        (["HEAD", "--binary=/bin/true"], "inside the checkout"),
        (["HEAD~9"], "no such file or revision"),
        (["sourc"], "did you mean 'source'?"),
    ],
)
def test_bad_revisions(track, repository, args, message):
    done = track("compare", "HEAD", *args, cwd=repository("true"))
    assert done.returncode == 2 and message in done.stderr


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2][1] != "Z"
    except OSError:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize(
    "stage, number",
    [
        ("run", signal.SIGINT),
        ("run", signal.SIGTERM),
        ("run", signal.SIGHUP),
        ("build", signal.SIGINT),
    ],
)
def test_an_interruption_leaves_nothing(
    track_command, repository, specimen, tmp_path, stage, number
):
    pids, page = tmp_path / "pids", tmp_path / "page.md"
    pids.touch()
    tree = repository(launch(specimen, FAULT="hang", PIDS=pids))
    stubborn = f"trap '' TERM; sleep 600 & echo $! $$ >{pids}; wait"
    args = RECIPE if stage == "run" else ["--build", stubborn]
    with subprocess.Popen(
        [*track_command, "compare", "HEAD", "HEAD", *args, "--markdown", page],
        cwd=tree,
        stderr=subprocess.PIPE,
        text=True,
        # A test runner started in the background ignores some of these.
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        wait_until(lambda: len(pids.read_text().split()) == 2)
        process.send_signal(number)
        process.send_signal(number)
        assert process.communicate(timeout=30)[1].endswith("interrupted\n")
    assert process.returncode == -number
    wait_until(lambda: not any(map(is_running, pids.read_text().split())))
    assert not page.exists()


def test_a_killed_tracker_leaves_no_child(track_command, specimen, tmp_path):
    pids = tmp_path / "pids"
    pids.touch()
    hangs = write_script(tmp_path / "hangs", launch(specimen, FAULT="hang", PIDS=pids))
    command = [*track_command, "compare", hangs, hangs, "--filter=fault"]
    with subprocess.Popen(command, env={**os.environ, "TMPDIR": tmp_path}) as process:
        wait_until(lambda: len(pids.read_text().split()) == 2)
        process.kill()
    wait_until(lambda: not any(map(is_running, pids.read_text().split())))
