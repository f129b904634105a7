"""backfill, and what the history makes of comparisons that span many commits."""

import json
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from hops_track.cli import main
from hops_track.gate.revisions import BuildError
from hops_track.gate.verdicts import Comparison, Limits, Result, Verdict
from hops_track.history import backfill, comparisons
from hops_track.history.analysis import read_history
from hops_track.history.since import start_of, totals_since
from hops_track.signals import Interrupted


class Project:
    """Stands in for building and measuring: each commit has a time, or is broken."""

    def __init__(self, repo, monkeypatch, capsys):
        self.repo, self.capsys = repo, capsys
        self.built, self.compared = [], []
        self.stop_after, self.margin = None, 1.005
        monkeypatch.setattr(backfill, "build_revision", self.build)
        monkeypatch.setattr(backfill, "compare", self.compare)
        monkeypatch.setattr(backfill, "_check_runs", lambda *_: None)
        monkeypatch.setattr("hops_track.cli._die_by", lambda number: -number)

    def plant(self, times):
        self.commits = self.repo.grow(len(times))
        self.times = dict(zip(self.commits, times))
        return self.commits

    @contextmanager
    def build(self, commit, *_):
        self.built.append(commit)
        if self.times[commit] is None:
            raise BuildError("broken")
        yield commit

    def compare(self, old, new, settings):
        if len(self.compared) == self.stop_after:
            raise Interrupted(signal.SIGINT)
        self.compared.append((old, new))
        ratio = self.times[new] / self.times[old]
        low, high = ratio / self.margin, ratio * self.margin
        verdict = Limits(1.01, 1.03).judge(low, high)
        row = Result("BM_a", verdict, "time", self.times[old], 0, ratio, low, high)
        if settings.explain and verdict is Verdict.REGRESSED:
            row.functions = [("Parse<" + "T, " * 99 + ">()", 410.0)]
        return Comparison(old, new, "time", [row], paired=True)

    def run(self, *args):
        self.status = main(list(args))
        return self.capsys.readouterr().out

    def fill(self, *args):
        printed = self.run("backfill", f"{self.commits[0]}..", "--json", *args)
        return json.loads(printed or "null")


@pytest.fixture
def project(repo, monkeypatch, capsys):
    return Project(repo, monkeypatch, capsys)


def steps(found):
    return {(each["good"], each["bad"]) for each in found["changes"]}


THREE_STEPS = [100] * 37 + [110] * 64 + [105] * 70 + [130] * 29


def test_three_steps_in_200_commits(project):
    commits = project.plant(THREE_STEPS)
    found = project.fill()
    assert steps(found) == {(commits[i - 1], commits[i]) for i in (37, 101, 171)}
    assert found["builds"] == len(project.built) == len(set(project.built)) <= 40
    assert set(found["unmeasured"]) == set(commits) - set(project.built)
    (total,) = found["since"]
    assert total["low"] < 1.3 < total["high"] and total["ratio"] == pytest.approx(
        1.3, 1e-4
    )
    assert not found["drifts"]
    text = project.run("changes")
    assert f"{200 - len(project.built)} commits never measured" in text
    assert text.count("…") == 2 and "+410" in text

    assert project.fill()["builds"] == 0
    assert project.fill("--threshold=2")["builds"] > 0


def test_an_interruption_at_any_point_loses_nothing(project):
    commits = project.plant([100] * 5 + [110] * 8 + [130] * 3)
    project.stop_after = 1
    while (found := project.fill()) is None:
        assert project.status == -signal.SIGINT
        so_far = json.loads(project.run("changes", "--json", "--since", commits[0]))
        assert so_far["since"][0]["ratio"] == pytest.approx(1.3, 1e-4)
        assert any(commits.index(each["bad"]) >= 13 for each in so_far["changes"])
        project.stop_after += 1
    assert len(project.compared) == len(set(project.compared)) > 5
    assert steps(found) == {(commits[4], commits[5]), (commits[12], commits[13])}


def test_skips_what_does_not_build(project):
    times = [None] * 20 + [100] * 9 + [None] * 3 + [120] * 9 + [None] * 2
    commits = project.plant(times)
    found = project.fill()
    assert steps(found) == {(commits[28], commits[32])}
    assert (found["since"][0]["good"], found["since"][0]["bad"]) == (
        commits[20],
        commits[40],
    )
    assert found["left_out"] == commits[:20] + commits[41:]
    assert set(commits[29:32]) <= set(found["skipped"]) & set(found["unmeasured"])
    assert len(project.built) == len(set(project.built))


def test_a_wrong_option_does_not_try_every_commit(project):
    project.plant([None] * 200)
    assert project.fill() is None and project.status == 2 and len(project.built) < 15


def test_a_loss_that_only_a_long_comparison_proves_is_a_drift(project):
    commits = project.plant([100, 101.4, 102.8])
    (drift,) = project.fill()["drifts"]
    assert (drift["good"], drift["bad"]) == (commits[0], commits[2])


def test_max_gap_finds_a_loss_that_was_undone(project):
    project.plant([100] * 3 + [150] * 4 + [100] * 9)
    assert not project.fill()["changes"]
    assert len(project.fill("--max-gap=4")["changes"]) == 2


def test_noise_is_undecided_and_is_not_halved(project):
    project.plant([100] * 9)
    project.margin = 1.5
    for _ in range(2):
        assert len(project.fill()["undecided"]) == 1 and project.status == 3
    assert len(project.built) == 2


@pytest.mark.parametrize(
    "text", ["HEAD", "..HEAD", "HEAD~...HEAD", "HEAD..HEAD~", "x.."]
)
def test_bad_ranges(project, text):
    project.plant([100] * 2)
    project.run("backfill", text)
    assert project.status == 2 and not project.built


def test_a_real_run_goes_on_after_ctrl_c(repo, track, track_command, planted):
    works = 100, 100, 0, 120, 120
    commits = [repo.commit(f"c{i}", work=f"{w} {i}") for i, w in enumerate(works)]
    args = ["backfill", "HEAD~4..", "--build", f"ln -s '{planted}' bench", "--json"]
    args += "--binary=bench", "--filter=Stated", "--no-explain", "--long-time=0.001"
    with subprocess.Popen(
        [*track_command, *args],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        next(line for line in process.stderr if "regressed" in line)
        process.send_signal(signal.SIGINT)
        process.communicate()
    kept = set(Path("results/comparisons").iterdir())
    found = json.loads(track(*args).stdout)
    assert process.returncode == -signal.SIGINT and kept
    assert steps(found) == {(commits[1], commits[3])} and found["skipped"] == [
        commits[2]
    ]
    stored = comparisons.load(Path("results"))[0]
    assert len({(each.base, each.commit) for each in stored}) == len(stored)
    assert len(repo.git("worktree", "list").splitlines()) == 1


def test_totals_start_at_the_last_release_unless_told(project, repo):
    commits = project.plant([100, 100, 110, 110, 110, 110, 110, 110, 132])
    project.fill()
    history = read_history(Path("results"), None, 0.02, False)

    def total(revision=None):
        start = start_of(revision, history)
        return start.label, round(totals_since(start.slot, history)[0].change.ratio, 2)

    assert total()[1] == total(commits[1])[1] == 1.32
    repo.git("tag", "v1", commits[2])
    repo.git("tag", "v2", commits[8])
    assert total() == ("v1", 1.2)
    assert commits[2][:10] in total(commits[3])[0]  # That one was never measured.


def test_the_report_has_totals_functions_and_commits_never_measured(project, repo):
    commits = project.plant([100] * 2 + [110] * 6 + [132])
    project.fill()
    repo.git("tag", "v1", commits[2])

    def totals(*args):
        text = project.run("report", "--markdown=-", *args)
        assert "Parse&lt;T, T," in text and commits[3][:10] in text
        return text.partition("### Totals")[2].partition("<details>")[0]

    assert "v1" in totals() and "+20.0%" in totals()
    assert "+32.0%" in totals("--since", commits[0])
