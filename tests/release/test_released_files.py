"""What the release stored, in each of its four formats, still opens whole."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

STORED = Path(__file__).parent / "stored"
SHARDS = sorted(STORED.glob("shard-*.json"))
BASELINE = STORED / "counters-baseline.json"
EXPECTATIONS = STORED / "expectations.txt"
(RUN,) = STORED.glob("runs/*/*.json")


def load(path):
    return json.loads(path.read_text())


@pytest.fixture
def track(build, tmp_path):
    """track(ARG...) runs hops-track outside any repository, and returns its output."""

    def run(*args, status=0):
        done = subprocess.run(
            [build / "hops-track", *args],
            cwd=tmp_path,
            env={**os.environ, "GIT_CEILING_DIRECTORIES": str(tmp_path.parent)},
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture
def merged(track, tmp_path):
    track("merge", *SHARDS, "--out", "run.json")
    return tmp_path / "run.json"


def test_shards_merge_with_every_row_and_digest(merged):
    whole = load(merged)
    rows = {row["name"]: row for row in whole["benchmarks"]}
    for shard in map(load, SHARDS):
        for row in shard["benchmarks"]:
            kept = {key: row[key] for key in row if key != "family_index"}
            assert kept.items() <= rows[row["name"]].items()
        for key, value in shard["context"].items():
            if key.startswith(("hops_digest/", "hops_parent/", "hops_change/")):
                assert whole["context"][key] == value


def test_the_same_results_continue_their_recorded_series(track, merged, tmp_path):
    shutil.copytree(STORED / "runs", tmp_path / "results" / "runs")
    track("record", merged, "--commit", "1" * 40)
    changes = json.loads(track("changes", "--json"))
    assert changes["damaged"] == []
    assert (changes["runs"], changes["series"]) == (2, len(load(RUN)["benchmarks"]))


def test_a_recorded_run_reports_as_its_results_do(track, merged, tmp_path):
    def leaderboard_rows(*source):
        lines = track("report", *source, "--markdown", "-").splitlines()
        return [line for line in lines if line.startswith("|")]

    fresh = leaderboard_rows(merged)
    shutil.copytree(STORED / "runs", tmp_path / "results" / "runs")
    assert leaderboard_rows() == fresh
    for name in load(RUN)["benchmarks"]:
        assert name.split("/")[3] in "".join(fresh).replace("\\_", "_")


def test_every_counter_of_the_baseline_is_read(track, tmp_path):
    track("baseline", BASELINE, "--file", BASELINE)
    for counter in ("expanded", "generated", "stored"):
        changed = load(BASELINE)
        for row in changed["benchmarks"]:
            row[counter] += 1
        (tmp_path / "changed.json").write_text(json.dumps(changed))
        said = track("baseline", "changed.json", "--file", BASELINE, status=1)
        assert [row for row in changed["benchmarks"] if row["name"] not in said] == []


def test_the_baseline_still_chooses_its_benchmarks(track, build, tmp_path):
    shutil.copy(BASELINE, tmp_path / "baseline.json")
    track("baseline", build / "bench", "--file", "baseline.json", "--accept")
    before, after = load(BASELINE), load(tmp_path / "baseline.json")
    for key in ("filter", "counters", "args"):
        setting = before["context"]["hops_baseline"][key]
        assert after["context"]["hops_baseline"][key] == setting
    names = {row["name"] for row in after["benchmarks"]}
    assert [row for row in before["benchmarks"] if row["name"] not in names] == []


def test_every_expectation_is_read(track, merged, tmp_path):
    track("expect", merged, "--file", EXPECTATIONS)
    broken = load(merged)
    costs = {"tuned": 3, "bidirectional": 2, "bidirectional_buckets": 2}
    costs.update(flat_hash=2, dense=2)
    for row in broken["benchmarks"]:
        cost = costs.get(row["name"].split("/")[3], 1)
        row.update(expanded=cost, generated=cost, cpu_time=cost, real_time=cost)
    (tmp_path / "broken.json").write_text(json.dumps(broken))
    said = track("expect", "broken.json", "--file", EXPECTATIONS, status=1)
    lines = enumerate(EXPECTATIONS.read_text().splitlines(), 1)
    numbers = [str(number) for number, line in lines if "{}" in line]
    assert re.findall(r"expectations\.txt:(\d+)", said) == numbers


@pytest.mark.parametrize("kinds", [["comparisons"], ["runs"], ["comparisons", "runs"]])
def test_recorded_commits_show_their_drift(track, tmp_path, kinds):
    """Over 20 commits, slow_hash did 0.8% more work in each, and flat_hash no more."""
    for kind in kinds:
        shutil.copytree(STORED / "drift" / kind, tmp_path / "results" / kind)
    found = json.loads(track("changes", "--json"))
    assert found["damaged"] == [] and found["series"] == 5 * len(kinds)
    assert found["runs"] + found["comparisons"] == len(list(tmp_path.rglob("*.json")))
    (drift,) = [each for each in found["drifts"] if each["name"] == "slow_hash"]
    assert drift["ratio"] == pytest.approx(1.008**20, abs=0.03)
    lasting = found["drifts"] + found["changes"] + found["set_aside"]
    assert [each["name"] for each in lasting].count("slow_hash") == 1
    assert not any(each["name"].startswith("flat") for each in found["drifts"])
