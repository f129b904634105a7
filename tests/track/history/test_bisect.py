"""bisect, in scratch repositories with a planted step."""

import json

import pytest
from hops_track.cli import main
from hops_track.gate.verdicts import Comparison, Result, Verdict
from hops_track.history import bisection


def plant(repo, works):
    """One commit for each amount of work; 'broken' does not build."""
    return [
        repo.commit(f"c{index}", work=str(work), serial=str(index))
        for index, work in enumerate(works)
    ]


@pytest.fixture
def bisect(repo, track, planted):
    def run(good, bad, *args, pattern="Stated"):
        build = f"! grep broken work && ln -s '{planted}' bench"
        options = "--filter", pattern, "--build", build, "--binary", "bench"
        done = track("bisect", good, bad, *options, *args)
        assert len(repo.git("worktree", "list").splitlines()) == 1
        return done

    return run


def test_names_the_commit_and_leaves_the_checkout_alone(repo, bisect):
    commits = plant(repo, [100] * 5 + [110] * 4)
    (repo.path / "work").write_text("my edit")
    done = bisect(commits[0], "HEAD", "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["commit"], found["confirmed"]) == (
        0,
        commits[5],
        True,
    )
    assert found["ratio"] == pytest.approx(1.1)
    assert done.stderr.count("building") == 5
    assert (repo.path / "work").read_text() == "my edit"
    assert repo.git("symbolic-ref", "HEAD") == "refs/heads/main"


@pytest.mark.parametrize("fault", ["broken", 0])
def test_skips_what_does_not_build_or_run(repo, bisect, fault):
    # Git picks either midpoint, by its hash, so both have the fault.
    commits = plant(repo, [100, 100, fault, fault, fault, 100, 110, 110])
    found = json.loads(bisect(commits[0], "HEAD", "--json").stdout)
    assert (found["commit"], found["untested"]) == (commits[6], [])
    assert found["skipped"][0] in commits[3:5]
    assert set(found["skipped"]) <= set(commits[2:5])


def test_says_when_a_skipped_commit_may_be_the_cause(repo, bisect):
    commits = plant(repo, [100, "broken", 110])
    text = bisect(commits[0], "HEAD").stdout
    assert text.startswith(commits[2])
    assert f"may be the cause: {commits[1][:10]}" in text


def test_a_small_earlier_loss_does_not_take_the_blame(repo, bisect):
    commits = plant(repo, [100, 102, 102, 112, 112])
    assert bisect(commits[0], "HEAD").stdout.startswith(commits[3])


def test_finds_a_commit_on_a_merged_branch(repo, bisect):
    good = repo.commit("good", work="100")
    repo.git("checkout", "-qb", "side")
    side = plant(repo, [100, 110, 110])
    repo.git("checkout", "-q", "main")
    repo.commit("unrelated")
    repo.git("merge", "-q", "--no-edit", "side")
    assert bisect(good, "main").stdout.startswith(side[1])


def test_blames_nobody_without_a_slowdown(repo, bisect):
    commits = plant(repo, [100, 110, 100])
    done = bisect(commits[0], "HEAD", "--json")
    assert (done.returncode, json.loads(done.stdout)["commit"]) == (1, None)


def test_an_undecided_comparison_is_no_pass(repo, planted, monkeypatch, capsys):
    commits = plant(repo, [100, 100])
    row = Result("Stated", Verdict.INCONCLUSIVE, "time", 1, 1, 1, 0.5, 2)
    comparison = Comparison("good", "bad", "time", [row])
    monkeypatch.setattr(bisection, "compare", lambda *_: comparison)
    build = "--build", f"ln -s '{planted}' bench", "--binary=bench"
    assert main(["bisect", commits[0], "HEAD", "--filter=.", "--json", *build]) == 3
    found = json.loads(capsys.readouterr().out)
    assert (found["commit"], found["undecided"]) == (None, ["Stated"])


@pytest.mark.parametrize(
    "good, bad, pattern, cause",
    [
        ("HEAD", "HEAD~", "Stated", "must be an ancestor"),
        ("nonsense", "HEAD", "Stated", "not a commit"),
        ("HEAD~2", "HEAD", "Stated", "does not build"),
        ("HEAD~", "HEAD", "Nothing", "Nothing"),
    ],
)
def test_bad_usage(repo, bisect, good, bad, pattern, cause):
    plant(repo, ["broken", 100, 110])
    done = bisect(good, bad, pattern=pattern)
    assert done.returncode == 2 and cause in done.stderr


@pytest.mark.slow
def test_finds_ten_percent_more_real_work(repo, bisect):
    commits = plant(repo, [100] * 6 + ["broken"] + [100] * 3 + [110] * 6)
    done = bisect(commits[0], "HEAD", "--json", pattern="Spin")
    assert json.loads(done.stdout)["commit"] == commits[10]


@pytest.mark.slow
def test_a_command_is_bisected_and_recorded(repo, track):
    naps = 0.01, 0.01, 0.2
    commits = [
        repo.commit(f"c{i}", tool=f"sleep {n} # {i}") for i, n in enumerate(naps)
    ]
    args = "--command", "sh tool", "--json", "--threshold=50"
    found = json.loads(track("bisect", commits[0], "HEAD", *args).stdout)
    assert (found["commit"], found["name"]) == (commits[2], "sh tool")
    track("record", "-", input=track("compare", *commits[1:3], *args).stdout)
    (step,) = json.loads(track("changes", "--json").stdout)["changes"]
    assert (step["commit"], step["name"]) == (commits[2], "sh tool")
