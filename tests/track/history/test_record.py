"""record, and the stored format: nothing that was recorded is ever lost."""

import json
import resource
import signal
import subprocess
import sys

import pytest
from history_support import row, write_result
from hops_track.history import store

# Never edit this: it is what the first release wrote, and must always open.
VERSION_1 = """{"hops_track_run":1,
"commit":{"hash":"1111111111111111111111111111111111111111","parents":[],"tree":"",\
"authored":1,"committed":2,"subject":"first"},
"dirty":false,
"context":{"executable":"bench","num_cpus":4},
"unmeasured":{"BM_c":"failed: no disk"},
"counters":["a","b"],
"benchmarks":{
"BM_a":[10.5,10,12,3,null,7],
"BM_b":[20,20,20,1]
}}
"""


def stored(repo):
    runs, damaged = store.load(repo.path / "results")
    assert damaged == []
    return runs


def files(repo):
    return sorted((repo.path / "results").rglob("*.json"))


@pytest.fixture
def result(repo):
    repo.commit("source")
    return write_result(repo.path / "run.json", {"BM_a": 100})


def test_keeps_median_range_counters_and_failures(repo, result, track):
    rows = [
        row("BM_a", time, time_unit="us", repetition_index=index, items=2**40 + 1)
        for index, time in enumerate([3, 1, 2])
    ]
    rows.append(row("BM_b", 0, error_occurred=True, error_message="no disk"))
    write_result(result, rows, executable="/home/someone/bench")
    assert track("record", result).returncode == 0
    (run,) = stored(repo)
    assert run.commit.hash == repo.git("rev-parse", "HEAD")
    counters = {"items": 2**40 + 1, "real_time": 2000}
    assert run.measured == {"BM_a": (2000, 1000, 3000, 3, counters)}
    assert run.unmeasured == {"BM_b": "failed: no disk"}
    assert run.context == {"executable": "bench", "num_cpus": 4}


def test_version_1_opens(repo):
    (repo.path / "results/runs/any").mkdir(parents=True)
    (repo.path / "results/runs/any/run.json").write_text(VERSION_1)
    (run,) = stored(repo)
    assert run.measured == {
        "BM_a": (10.5, 10, 12, 3, {"b": 7}),
        "BM_b": (20, 20, 20, 1, {}),
    }
    assert (run.commit.subject, run.testbed.label) == ("first", "4 CPUs")


def test_recording_a_file_twice_counts_once(repo, result, track):
    track("record", result)
    assert "Already recorded" in track("record", result).stdout
    assert len(stored(repo)) == 1


def test_one_bad_file_records_nothing(repo, result, track):
    (repo.path / "cut.json").write_text(result.read_text()[:-20])
    done = track("record", result, "cut.json")
    assert (done.returncode, files(repo)) == (2, [])
    assert "cut.json" in done.stderr


@pytest.mark.parametrize("revision", ["nonsense", "f" * 40, "--all"])
def test_an_unknown_commit_is_refused(repo, result, track, revision):
    assert track("record", result, f"--commit={revision}").returncode == 2
    assert files(repo) == []


def test_outside_git_a_full_hash_will_do(tmp_path, track):
    result = write_result(tmp_path / "run.json", {"BM_a": 1})
    assert "--commit" in track("record", result).stderr
    assert track("record", result, "--commit", "a" * 40).returncode == 0
    assert json.loads(track("changes", "--json").stdout)["runs"] == 1


def test_only_edits_to_tracked_sources_make_a_run_dirty(repo, result, track):
    repo.commit("tracked output", **{"run.json": ""})
    write_result(result, {"BM_a": 1})
    track("record", result)
    (repo.path / "source").write_text("edited")
    assert "uncommitted" in track("record", result).stderr
    track("record", result, "--commit", "HEAD~")
    assert sorted(run.dirty for run in stored(repo)) == [False, False, True]


def test_the_binarys_own_commit_is_heeded(repo, result, track):
    head = repo.git("rev-parse", "HEAD")
    track("record", write_result(result, {"BM_a": 1}, hops_commit=f"{head}-dirty"))
    assert stored(repo)[0].dirty
    done = track("record", write_result(result, {"BM_a": 1}, hops_commit="b" * 40))
    assert "a build of bbbbbbbbbb" in done.stderr


def test_branches_merge_without_conflict(repo, result, track):
    base = repo.git("rev-parse", "HEAD")
    for branch, time in (("one", 1), ("two", 2)):
        repo.git("checkout", "-qb", branch, base)
        track("record", result, write_result(repo.path / "own.json", {"BM_a": time}))
        repo.git("add", "results")
        repo.git("commit", "-qm", branch)
    repo.git("merge", "-q", "--no-edit", "one")
    assert sorted(run.measured["BM_a"].time for run in stored(repo)) == [1, 2, 100]


def test_eight_writers_at_once(repo, result, track_command):
    def start(writer):
        names = [f"{writer}-{n}.json" for n in range(5)]
        for n, name in enumerate(names):
            write_result(repo.path / name, {"BM_a": 1 + 5 * writer + n})
        return subprocess.Popen([*track_command, "record", *names, result])

    assert [writer.wait() for writer in list(map(start, range(8)))] == [0] * 8
    times = sorted(run.measured["BM_a"].time for run in stored(repo))
    assert times == [*range(1, 41), 100]


@pytest.mark.parametrize(
    "call, recorded", [("fsync", 1), ("replace", 1), ("unlink", 2)]
)
def test_a_killed_writer_loses_nothing(repo, result, track, call, recorded):
    """SIGKILL arrives as the draft is written, just before its rename, and after."""
    track("record", result)
    write_result(result, {"BM_a": 200})
    killer = (
        "import os, pathlib, sys; from hops_track.cli import main;"
        f"owner = pathlib.Path if '{call}' == 'unlink' else os;"
        f"owner.{call} = lambda *a, **k: os.kill(os.getpid(), 9); main()"
    )
    killed = subprocess.run([sys.executable, "-c", killer, "record", result])
    assert killed.returncode == -signal.SIGKILL
    assert len(stored(repo)) == recorded
    assert track("record", result).returncode == 0
    assert sorted(run.measured["BM_a"].time for run in stored(repo)) == [100, 200]


def test_a_full_disk_is_an_error_and_loses_nothing(repo, result, track):
    track("record", result)
    before = sorted(repo.path.joinpath("results").rglob("*"))
    write_result(result, {f"BM_{n}": 1 for n in range(500)})
    limit = (resource.RLIMIT_FSIZE, (1000, 1000))
    done = track("record", result, preexec_fn=lambda: resource.setrlimit(*limit))
    assert done.returncode == 2 and "cannot write" in done.stderr
    assert sorted(repo.path.joinpath("results").rglob("*")) == before
    assert len(stored(repo)) == 1


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "empty"),
        (VERSION_1[:150], "truncated"),
        ("\0" * 100, "binary"),
        ("[]", "not a recorded run"),
        (VERSION_1.replace('run":1', 'run":2'), "newer hops-track"),
        (VERSION_1.replace("10.5", "NaN"), "BM_a"),
        (VERSION_1.replace("10.5", '"x"'), "BM_a"),
        (VERSION_1.replace("[20,20,20,1]", "[0,0,0,1]"), "BM_b"),
        (VERSION_1.replace('"dirty":false,', ""), "'dirty' is missing"),
        (VERSION_1.replace('"1111', '"--11'), "hash"),
    ],
    ids=lambda value: value[:12].strip("\0"),
)
def test_a_damaged_file_is_named_and_the_rest_opens(repo, text, cause):
    repo.store_times(repo.grow(2), [1, 2])
    files(repo)[0].write_text(text)
    runs, (message,) = store.load(repo.path / "results")
    assert len(runs) == 1
    assert str(files(repo)[0]) in message and cause in message


def test_recording_again_repairs_a_damaged_file(repo, result, track):
    track("record", result)
    files(repo)[0].write_text("{")
    assert track("changes").returncode == 2
    track("record", result)
    assert len(stored(repo)) == 1
