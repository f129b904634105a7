"""Runs every shell step of the shipped CI recipes against a local remote.

The actions themselves (checkout and artifacts) are stood in for by git and copies, and
GitHub's API by a script.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from history_support import row, write_result
from hops_track.history import comparisons, store

ROOT = Path(__file__).parents[3]
WORKFLOW = yaml.safe_load((ROOT / ".github/workflows/benchmarks.yml").read_text())
COMMENT = yaml.safe_load((ROOT / ".github/workflows/comment.yml").read_text())
JOBS = {**WORKFLOW["jobs"], **COMMENT["jobs"]}
BRANCH = WORKFLOW["env"]["RESULTS_BRANCH"]


class Service:
    """Gives each job a fresh clone and temporary folder, as a hosted runner does."""

    def __init__(self, repo, folder, settings):
        self.repo, self.folder, self.settings = repo, folder, settings
        self.remote = folder / "remote.git"
        self.summary = folder / "summary.md"
        self.artifacts = folder / "artifacts"
        self.jobs, self.attempt = 0, 1
        self.sha = repo.git("rev-parse", "HEAD")  # The commit that started the run.
        repo.git("clone", "-q", "--bare", ".", self.remote)

    def run(self, job, before_steps=lambda clone: None, shard=0):
        self.jobs += 1
        clone, temp = (self.folder / f"{name}{self.jobs}" for name in ("clone", "temp"))
        clone.mkdir()
        temp.mkdir()
        env = {**WORKFLOW["env"], **self.settings, "RUNNER_TEMP": str(temp)}
        env.update(GITHUB_REF_NAME="main", GITHUB_STEP_SUMMARY=str(self.summary))
        env.update(GITHUB_SHA=self.sha)
        env.update(SHARD=str(shard), SHARDS="3")
        status = 0
        for step in JOBS[job]["steps"]:
            inputs = {
                key: str(value)
                .replace("${{ runner.temp }}", str(temp))
                .replace("${{ matrix.shard }}", str(shard))
                .replace("${{ github.run_attempt }}", str(self.attempt))
                for key, value in step.get("with", {}).items()
            }
            if status and "!cancelled()" not in step.get("if", ""):
                continue
            if "run" in step:
                own = {**os.environ, **step.get("env", {}), **env}
                done = subprocess.run(["bash", "-ec", step["run"]], cwd=clone, env=own)
                status = status or done.returncode
            elif step["uses"].startswith("actions/checkout@"):
                depth = inputs.get("fetch-depth", "1")
                shallow = [f"--depth={depth}"] * (depth != "0")
                self.repo.git("clone", "-q", *shallow, self.remote.as_uri(), clone)
                if "ref" not in inputs and depth == "0":  # As the action does.
                    self.repo.git("-C", clone, "reset", "-q", "--hard", self.sha)
                    branch = "refs/remotes/origin/main"
                    self.repo.git("-C", clone, "update-ref", branch, self.sha)
                before_steps(clone)
            else:
                self._artifact(step["uses"], inputs)
        return status

    def _artifact(self, action, inputs):
        path, name = Path(inputs["path"]), inputs.get("name")
        if action.startswith("actions/download-artifact@"):
            for artifact in self.artifacts.glob(inputs.get("pattern", name)):
                # Artifacts lose their files' permissions.
                copy = shutil.copyfile
                shutil.copytree(artifact, path, dirs_exist_ok=True, copy_function=copy)
            return
        if inputs.get("overwrite"):
            shutil.rmtree(self.artifacts / name, ignore_errors=True)
        if path.is_dir():  # Fails if the name is taken, as the action does.
            shutil.copytree(path, self.artifacts / name)
        elif path.exists():
            (self.artifacts / name).mkdir(parents=True)
            shutil.copy(path, self.artifacts / name)


@pytest.fixture
def service(repo, tmp_path_factory, built, planted):
    """service(SETTING=...) serves the repository, with planted.cc to compare."""

    def make(**settings):
        defaults = dict(SET_UP="true", TRACK=str(built("hops-track")), BENCH="planted")
        defaults.update(GATE_BUILD=f"cp '{planted}' planted", GATE_FILTER="Stated")
        defaults.update(GATE_MEMORY="--counter max_bytes_used --threshold 5")
        defaults.update(RACE="printf 'a row\\nSummary\\n```\\n'")
        return Service(repo, tmp_path_factory.mktemp("ci"), {**defaults, **settings})

    return make


def test_no_job_that_may_write_runs_the_projects_code():
    assert WORKFLOW["permissions"] == COMMENT["permissions"] == {}
    scripts = {
        name: "".join(step.get("run", "") for step in job["steps"])
        for name, job in JOBS.items()
    }
    writers = [name for name in JOBS if "write" in JOBS[name]["permissions"].values()]
    assert writers == ["publish", "pages", "comment"]
    assert not any(re.search(r"SET_UP|TRACK|python", scripts[n]) for n in writers)
    assert not any("checkout" in s.get("uses", "") for s in JOBS["comment"]["steps"])
    assert not any("${{" in script for script in scripts.values())


@pytest.mark.parametrize(
    "change, trailer, status, verdicts",
    [
        ({"work": "110"}, "", 1, ["regressed", "pass"]),
        ({"bytes": "150"}, "", 1, ["regressed", "regressed"]),
        ({"work": "110", "bytes": "150"}, "Perf-Accept: Stated", 0, ["pass", "pass"]),
    ],
)
def test_gates_a_pull_request(repo, service, change, trailer, status, verdicts):
    repo.commit("base", work="100", bytes="100")
    repo.git("checkout", "-qb", "topic")
    repo.commit(f"change\n\n{trailer}", **change)
    repo.commit("more")
    repo.git("checkout", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "--no-edit", "topic")
    ci = service()
    assert ci.run("gate") == status
    for path in ci.summary, ci.artifacts / "comment/comment.md":
        text = path.read_text()
        assert re.findall(r"### Benchmarks: (\w+)", text) == verdicts
        assert (
            text.endswith("### Race\n\n    Summary\n    ```\n") and "a row" not in text
        )


def test_a_gate_that_breaks_still_replaces_the_comment(repo, service):
    repo.grow(2)
    ci = service(SET_UP="false")
    assert ci.run("gate") == 1
    assert "did not finish" in (ci.artifacts / "comment/comment.md").read_text()


@pytest.fixture
def stub(tmp_path_factory):
    """stub(STATUS...) is a hops-track whose comparisons exit with these statuses."""

    def make(*statuses):
        path = tmp_path_factory.mktemp("stub") / "hops-track"
        path.with_suffix(".left").write_text("".join(f"{s}\n" for s in statuses))
        path.write_text(
            '#!/bin/sh\necho "$*" >>"$0.log"\n[ "$1" = compare ] || exit 0\n'
            'read -r status <"$0.left"; sed -i 1d "$0.left"; exit "$status"\n'
        )
        path.chmod(0o755)
        return path

    return make


@pytest.mark.parametrize(
    "statuses, status",
    [((3, 0), 3), ((0, 3), 3), ((1, 3), 1), ((3, 1), 1), ((2, 3), 2)],
)
def test_undecided_fails_the_gate_but_hides_no_regression(
    repo, service, stub, statuses, status
):
    repo.grow(2)
    track = stub(*statuses)
    assert service(TRACK=str(track)).run("gate") == status
    assert track.with_suffix(".log").read_text().count("--budget 900") == 2


@pytest.mark.parametrize("status, recorded", [(1, True), (2, False), (3, True)])
def test_an_undecided_comparison_is_recorded(repo, service, stub, status, recorded):
    before, _ = repo.grow(2)
    track = stub(status)
    assert service(TRACK=str(track), BEFORE=before).run("pair") == 0
    compared, *others = track.with_suffix(".log").read_text().splitlines()
    assert "--budget 900" in compared and bool(others) == recorded


def test_a_step_times_out_before_the_gates_job_does():
    limits = [step.get("timeout-minutes", 0) for step in JOBS["gate"]["steps"]]
    assert 2 * int(WORKFLOW["env"]["GATE_BUDGET"]) / 60 < max(limits)
    assert sum(limits) < JOBS["gate"]["timeout-minutes"]


GH = """
import json, pathlib, sys
args, file = sys.argv[1:], pathlib.Path(sys.argv[0] + ".json")
state = json.loads(file.read_text())
path = next(arg for arg in args if arg.startswith("repos/o/r/")).split("/")[3:]
if path == ["pulls"]:
    print(json.dumps(state["pulls"] if "head=fork:a b" in args else []))
elif "--input" not in args:
    assert path == ["issues", "7", "comments"] and "--paginate" in args
    print(*(json.dumps([each]) for each in state["comments"]))
else:
    if "POST" in args:
        assert path == ["issues", "7", "comments"]
        bot = {"login": "github-actions[bot]"}
        state["comments"].append({"id": len(state["comments"]), "user": bot})
    comment = state["comments"][int(path[2]) if "PATCH" in args else -1]
    comment.update(json.load(open(args[args.index("--input") + 1])))
    file.write_text(json.dumps(state))
"""


def test_one_comment_updates_itself(repo, service, tmp_path_factory):
    repo.grow(1)
    gh = tmp_path_factory.mktemp("api") / "gh"
    gh.write_text(f"#!{sys.executable}{GH}")
    gh.chmod(0o755)
    quote = {"id": 0, "user": {"login": "someone"}, "body": "<!-- hops-track -->"}
    pulls = [{"number": n, "head": {"sha": s}} for n, s in ((6, "x"), (7, "new"))]
    gh.with_suffix(".json").write_text(
        json.dumps({"pulls": pulls, "comments": [quote]})
    )
    ci = service(GITHUB_REPOSITORY="o/r", HEAD_OWNER="fork", HEAD_BRANCH="a b")
    ci.settings["PATH"] = f"{gh.parent}:{os.environ['PATH']}"
    (ci.artifacts / "comment").mkdir(parents=True)

    def post(sha, text, conclusion="success"):
        (ci.artifacts / "comment/comment.md").unlink(missing_ok=True)
        if text:
            (ci.artifacts / "comment/comment.md").write_text(text)
        ci.settings.update(HEAD_SHA=sha, CONCLUSION=conclusion)
        assert ci.run("comment") == 0
        first, ours = json.loads(gh.with_suffix(".json").read_text())["comments"]
        assert first == quote
        return ours["body"]

    assert 50_000 < len(post("new", "x" * 99_999)) < 65_536
    text = '"$(exit 1)" \\ é\n'
    assert post("new", text).endswith(text)
    assert post("overtaken", "stale").endswith(text)
    assert post("overtaken", None, "cancelled").endswith(text)
    assert "conclusion" not in JOBS["comment"]["if"]
    for left, conclusion in ("pass", "cancelled"), (None, "failure"):
        assert post("new", "pass").endswith("pass")
        assert "pass" not in post("new", left, conclusion)


def test_results_go_to_their_branch_despite_a_racing_push(repo, service, built):
    before = repo.commit("before", work="100")
    repo.store_times([before], [1], name="BM_kept_on_main")
    repo.git("add", "results")
    repo.commit("slower", work="110")
    measured = repo.commit("source")
    set_up = f"mkdir build; ln -s '{built('bench')}' build"
    quick = " --tier=smoke --benchmark_min_time=0.0001 --benchmark_filter=/tuned$"
    shard = WORKFLOW["env"]["RUN_SHARD"] + quick
    ci = service(SET_UP=set_up, RUN_SHARD=shard, BEFORE=before)
    for shard in JOBS["measure"]["strategy"]["matrix"]["shard"]:
        assert ci.run("measure", shard=shard) == 0
    assert ci.run("pair") == ci.run("record") == 0

    repo.git("switch", "-q", "--orphan", BRANCH)
    repo.commit("rival")
    repo.git("switch", "-q", "main")

    def lose_a_race(clone):
        """Another push lands between the job's fetch and its push."""
        hook = clone / ".git/hooks/post-commit"
        push = f"git -C '{repo.path}' push -q '{ci.remote}' {BRANCH}"
        hook.write_text(f'#!/bin/sh\nrm "$0"; unset GIT_INDEX_FILE; {push}\n')
        hook.chmod(0o755)

    assert ci.run("publish", lose_a_race) == 0
    assert ci.run("publish") == 0  # A re-run finds nothing to add.
    assert ci.run("report") == 0
    page = (ci.artifacts / "github-pages-1/index.html").read_text()
    assert "BM_kept_on_main" in page and "+10.0%" in ci.summary.read_text()

    assert repo.git("-C", ci.remote, "rev-parse", "main") == measured
    repo.git("switch", "-q", BRANCH)
    repo.git("pull", "-q", "--ff-only", ci.remote, BRANCH)
    assert repo.git("rev-list", "--count", "HEAD") == "2"
    assert repo.git("ls-tree", "--name-only", "HEAD") == "comparisons\nrival\nruns"
    ((run,), _), ((pair,), _) = store.load(repo.path), comparisons.load(repo.path)
    assert run.commit.hash == measured and len(run.measured) > 10
    assert (pair.base.hash, pair.commit.hash) == (before, measured)


def test_an_older_push_that_ends_last_reports_the_newer_ones(repo, service, built):
    commits = repo.grow(12)
    repo.store_times(commits, [100] * 8 + [150] * 4)
    repo.git("switch", "-q", "--orphan", BRANCH)
    Path("results/runs").rename("runs")
    repo.git("add", "runs")
    repo.git("commit", "-qm", "results")
    repo.git("switch", "-q", "main")
    ci = service()
    ci.sha = commits[6]
    (ci.artifacts / "shard-1").mkdir(parents=True)
    shutil.copy(built("hops-track"), ci.artifacts / "shard-1")
    for ci.attempt in 1, 2:  # A re-run must not collide with its own artifact.
        assert ci.run("report") == 0
    name = JOBS["report"]["outputs"]["artifact"].replace(
        "${{ github.run_attempt }}", "2"
    )
    assert "+50.0%" in (ci.artifacts / name / "index.html").read_text()


def test_the_first_results_start_the_branch(repo, service):
    repo.commit("source")
    ci = service(BEFORE="0" * 40)
    assert ci.run("pair") == 0  # There is no commit to compare with.
    (ci.artifacts / "new-runs/runs").mkdir(parents=True)
    write_result(ci.artifacts / "new-runs/runs/a.json", [row("BM_a", 1)])
    assert ci.run("publish") == 0
    log = repo.git("-C", ci.remote, "log", "--format=", "--name-only", BRANCH)
    assert log == "runs/a.json"


@pytest.mark.parametrize("merged_results", [False, True])
def test_the_gitlab_recipe(repo, built, planted, monkeypatch, merged_results):
    manual = (ROOT / "docs/tracking.md").read_text()
    (job,) = yaml.safe_load(re.search(r"```yaml\n(.*?)```", manual, re.S)[1]).values()
    policy = f"build = 'cp {planted} bench'\nbinary = 'bench'\nfilter = 'Stated'\n"
    # The target branch has since become faster, which would mask the request's loss.
    work = "200" if merged_results else "100"
    base = repo.commit("base", work=work, **{"hops-track.toml": policy})
    target = repo.commit("faster", work="100") if merged_results else ""
    monkeypatch.setenv("CI_MERGE_REQUEST_TARGET_BRANCH_SHA", target)
    repo.commit("slower", work="110")
    monkeypatch.setenv("CI_MERGE_REQUEST_DIFF_BASE_SHA", base)
    monkeypatch.setenv("PATH", f"{built('hops-track').parent}:{os.environ['PATH']}")
    assert subprocess.run(["sh", "-ec", "\n".join(job["script"])]).returncode == 1
    assert "<failure" in Path(job["artifacts"]["reports"]["junit"]).read_text()
