"""changes: which runs form a series, in which order, and what is said of the rest."""

import json
import random
import shutil
from pathlib import Path

import pytest
from history_support import row, write_result
from hops_track.history import changes, summary
from hops_track.history.analysis import read_history
from hops_track.history.record import record
from measure_history import noisy_series

STEP = [100] * 6 + [110] * 6


def history(branch=None, include_dirty=False):
    return read_history(Path("results"), branch, 0.02, include_dirty)


def blamed(**options):
    return [
        change["commit"] for change in changes.as_json(history(**options))["changes"]
    ]


def standings():
    return {e["commit"]: e["standing"] for e in changes.as_json(history())["off_line"]}


def test_names_a_planted_step_whatever_the_order_of_recording(repo, track):
    commits, rng = repo.grow(12), random.Random(1)
    for index in rng.sample(range(12), 12):
        times = {
            "BM_a": STEP[index] * rng.gauss(1, 0.005),
            "BM_flat": rng.gauss(50, 0.2),
        }
        result = write_result(
            repo.path / "run.json", times, host_name=f"runner-{index}"
        )
        record([str(result)], commits[index], Path("results"), None)
    (change,) = json.loads(track("changes", "--json").stdout)["changes"]
    assert (change["name"], change["commit"]) == ("BM_a", commits[6])
    assert change["ratio"] == pytest.approx(1.1, abs=0.01)
    text = track("changes").stdout
    assert f"{commits[6][:10]}  c6" in text and "another commit" not in text
    assert "No lasting change" in track("changes", "--threshold", "20").stdout


def test_unmeasured_commits_before_a_step_are_pointed_out(repo):
    commits = repo.grow(36)[::3]
    repo.store_times(commits, STEP)
    assert f"{commits[5][:10]}..{commits[6][:10]}" in changes.as_text(history())


def test_an_exact_counter_settles_a_doubtful_commit(repo):
    commits, times = repo.grow(40), noisy_series(random.Random(3), 40, 20)
    times[20] = 1030
    repo.store_times(commits, times, name="BM_time")
    repo.store(
        {
            c: [row("BM_work", times[i], expanded=10 + (i >= 20))]
            for i, c in enumerate(commits)
        }
    )
    found = {c["name"]: c for c in changes.as_json(history())["changes"]}
    assert found["BM_time"]["commit"] == commits[21]
    assert found["BM_work"]["commit"] == commits[20]
    assert found["BM_work"]["counters"] == {"expanded": (10, 11)}


@pytest.mark.parametrize(
    "key, series",
    [
        *[(key, 1) for key in ("host_name", "mhz_per_cpu", "executable", "date")],
        *[(key, 2) for key in ("hops_cpu", "num_cpus", "caches", "testbed")],
        *[(key, 2) for key in ("hops_compiler", "hops_flags", "library_build_type")],
        *[(key, 2) for key in ("hops_digest/word/big", "dataset_digest")],
        ("hops_digest/word/other", 1),
    ],
)
def test_series_are_kept_apart_by_machine_toolchain_and_data(repo, key, series):
    commits, name = repo.grow(12), "word/query/big/tuned"
    repo.store_times(commits[:6], STEP[:6], name, **{key: "one"})
    repo.store_times(commits[6:], STEP[6:], name, **{key: "two"})
    assert len({each.title for each in history().series}) == series
    assert blamed() == ([commits[6]] if series == 1 else [])


def test_binaries_that_share_a_name_stay_apart(repo):
    commits = repo.grow(12)
    repo.store_times(commits, STEP, executable="build/one")
    repo.store_times(commits, [500] * 12, executable="build/two")
    found = {each.title: len(each.changes) for each in history().series}
    assert found == {"BM_a [one]": 1, "BM_a [two]": 0}


def test_repeated_runs_are_one_point_and_no_lasting_change(repo):
    commits = repo.grow(8)
    repo.store_times(commits, [100] * 8)
    for time in (150, 151, 152, 153):
        repo.store_times(commits[-1:], [time])
    (series,) = history().series
    last = series.values[-1], series.lows[-1], series.highs[-1]
    assert (series.runs, last, blamed()) == ({7: 5}, (151, 100, 153), [])


def test_dirty_runs_are_shown_but_analysed_only_on_request(repo):
    commits = repo.grow(12)
    repo.store_times(commits[:6], STEP[:6])
    repo.store_times(commits[6:], STEP[6:], dirty=True)
    assert (blamed(), blamed(include_dirty=True)) == ([], [commits[6]])
    assert len(history().series[0].slots) == 12
    assert "6 runs of a dirty tree" in summary.caveats(history())[0]


def test_a_lower_bound_is_no_speed_up(repo):
    commits = repo.grow(12)
    repo.store_times(commits[:6], STEP[:6])
    repo.store({commit: [row("BM_a", 50, over_budget=1)] for commit in commits[6:]})
    assert blamed() == []
    (ended,) = changes.as_json(history())["ended"]
    assert (ended["commit"], ended["reason"]) == (commits[5], "over budget")


def fork(repo):
    """Six fast commits, then six slow on main and six fast on the branch 'side'."""
    trunk = repo.grow(12)
    repo.store_times(trunk, STEP)
    repo.git("checkout", "-qb", "side", trunk[5])
    side = repo.grow(6, "side")
    repo.store_times(side, [100] * 6)
    return trunk, side


def test_a_merged_branch_does_not_undo_a_step_on_main(repo):
    trunk, side = fork(repo)
    assert blamed() == []
    repo.git("checkout", "-q", "main")
    repo.git("merge", "-q", "--no-edit", "side")
    repo.store_times(repo.grow(6, "later"), [110] * 6)
    assert (blamed(), blamed(branch="side")) == ([trunk[6]], [])
    assert standings() == dict.fromkeys(side, "elsewhere")


def test_runs_made_only_on_a_merged_branch_count(repo):
    repo.grow(1)
    repo.git("checkout", "-qb", "side")
    side = repo.grow(12, "side")
    repo.store_times(side, STEP)
    repo.git("checkout", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "--no-edit", "side")
    assert (blamed(), standings()) == ([side[6]], {})


def test_rebased_runs_follow_their_commits(repo):
    trunk = repo.grow(7)
    repo.store_times(trunk[:6], STEP[:6])
    repo.git("checkout", "-qb", "side", trunk[5])
    side = repo.grow(6, "side")
    repo.store_times(side, STEP[6:])
    repo.git("rebase", "-q", "main")
    assert blamed() == [repo.git("rev-parse", "HEAD~5")]
    assert standings() == dict.fromkeys(side, "rewritten")


def test_runs_rebased_across_a_slowdown_do_not_look_like_a_cure(repo):
    trunk, side = fork(repo)
    repo.git("rebase", "-q", "main")
    assert blamed() == [trunk[6]]
    assert standings() == dict.fromkeys(side, "superseded")
    assert len(history().series[0].slots) == 18


def test_runs_of_a_deleted_branch_are_named_and_can_be_analysed(repo, track):
    commits = repo.grow(12)
    repo.store_times(commits, STEP)
    repo.git("reset", "-q", "--hard", commits[5])
    repo.git("reflog", "expire", "--expire=now", "--all")
    repo.git("gc", "-q", "--prune=now")
    assert standings() == dict.fromkeys(commits[6:], "missing")
    assert commits[-1][:10] in track("changes").stderr
    assert (blamed(), blamed(branch=commits[-1][:10])) == ([], [commits[6]])


def test_a_shallow_clone_or_a_bare_copy_gives_the_same_answer(
    repo, monkeypatch, tmp_path_factory
):
    commits = repo.grow(12)
    repo.store_times(commits, STEP)
    clone = tmp_path_factory.mktemp("clone")
    repo.git("clone", "-q", "--depth=2", repo.path.as_uri(), clone)
    shutil.copytree("results", clone / "results")
    monkeypatch.chdir(clone)
    assert blamed() == [commits[6]]
    assert standings() == dict.fromkeys(commits[:10], "inferred")
    shutil.rmtree(".git")
    assert blamed() == [commits[6]]


def test_a_damaged_file_is_reported_beside_the_changes(repo, track):
    commits = repo.grow(12)
    repo.store_times(commits, STEP)
    (path,) = Path("results").rglob(f"{commits[1][:12]}*")
    path.write_text("{")
    done = track("changes", "--json")
    assert done.returncode == 0 and path.name in done.stderr
    assert json.loads(done.stdout)["changes"][0]["commit"] == commits[6]


def test_a_commits_subject_stays_one_inert_line(repo):
    commits = [*repo.grow(6), repo.commit("a\rb\x1b[2J", file="1"), *repo.grow(5, "d")]
    repo.store_times(commits, STEP)
    assert f"{commits[6][:10]}  a\\rb\\x1b[2J" in changes.as_text(history()).split("\n")


def test_no_history_is_an_error_not_a_clean_bill(track):
    done = track("changes")
    assert done.returncode == 2 and "no recorded runs" in done.stderr
