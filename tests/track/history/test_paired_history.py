"""record and changes with paired comparisons."""

import json
import random
from pathlib import Path

import pytest
from hops_track.errors import TrackError
from hops_track.history import changes, comparisons, store, summary
from hops_track.history.analysis import read_history
from hops_track.history.record import record

# Never edit this: it is the first stored format, and must always open.
VERSION_1 = """{"hops_track_comparison":1,
"commit":{"hash":"1111111111111111111111111111111111111111","parents":[],"tree":"",\
"authored":1,"committed":2,"subject":"first"},
"base":null,
"dirty":false,
"benchmarks":{
"BM_a":["time",1.05,1.02,1.08,100],
"BM_b":["instructions",1,0,null,7]
}}
"""


def printed(ratio=1.0, margin=0.02, base=100.0, row=(), **members):
    """What `compare --json` prints."""
    figures = {"ratio": ratio, "low": ratio - margin, "high": ratio + margin}
    figures.update(base=base, new=base * ratio, quantity="time", **dict(row))
    document = {"format": 1, "verdict": "pass", "metric": "time", "paired": True}
    document.update(base="old", new="new", benchmarks=[{"name": "BM_a", **figures}])
    return {**document, **members}


def keep(commit, *args, **options):
    Path("pair.json").write_text(json.dumps(printed(*args, **options)))
    record(["pair.json"], commit, Path("results"), None)


def history():
    return read_history(Path("results"), None, 0.02, False)


def found():
    entries = changes.as_json(history())["changes"]
    return [
        (each["commit"], round(each["ratio"], 2), each["paired"]) for each in entries
    ]


def test_a_real_comparison_is_recorded_under_its_commits(repo, track, planted):
    commits = [repo.commit(f"c{n}", work=str(n)) for n in (100, 105, 200)]
    build = "--build", f"ln -s '{planted}' bench", "--binary=bench", "--no-explain"
    done = track("compare", "HEAD~2", "HEAD~1", "--json", "--filter=Stated", *build)
    assert (
        "against " + commits[0][:10] in track("record", "-", input=done.stdout).stdout
    )
    (change,) = json.loads(track("changes", "--json").stdout)["changes"]
    assert (change["commit"], change["good"]) == (commits[1], commits[0])
    assert change["ratio"] == pytest.approx(1.05)
    assert commits[1][:10] in track("report", "--markdown=-").stdout


def test_the_series_holds_across_machines_and_ignores_noise(repo):
    commits, rng = repo.grow(20), random.Random(1)
    for index in range(1, 20):
        ratio = 1.05 if index == 7 else (0.995, 1.005)[index % 2]
        keep(commits[index], ratio, base=rng.uniform(50, 500))
    assert found() == [(commits[7], 1.05, True)]
    (series,) = history().series
    assert series.values[-1] / series.values[0] == pytest.approx(1.05 * 1.005)
    assert series.hidden_step == pytest.approx(0.025)


def test_an_unproved_ratio_is_no_change(repo):
    commits = repo.grow(3)
    keep(commits[1], 1.3, margin=0.31)
    keep(commits[2], 1.3, row={"low": None, "high": None})
    assert found() == []
    assert "a step of any size" in changes.as_text(history())


def test_a_gross_loss_needs_no_interval(repo):
    commits = repo.grow(2)
    keep(commits[1], 9, row={"low": 0, "high": None, "verdict": "regressed"})
    assert found() == [(commits[1], 9, True)]


def test_a_step_counts_once_however_often_it_is_compared(repo):
    commits = repo.grow(6)
    keep(None, 1.1, new_commit=commits[5], base_commit=commits[0])
    assert f"{commits[0][:10]}..{commits[5][:10]}" in changes.as_text(history())
    for ratio in (1.09, 1.1, 1.2):
        keep(commits[3], ratio)
    assert found() == [(commits[3], 1.1, True)]


def test_pairs_overrule_unpaired_times(repo):
    commits = repo.grow(30)
    repo.store_times(commits, [100] * 8 + [120] * 8 + [150] * 7 + [300] * 7)
    for index in range(1, 20):
        keep(commits[index], 1.2 if index == 7 else 1)
    assert found() == [(commits[23], 2, False), (commits[7], 1.2, True)]
    (aside,) = changes.as_json(history())["set_aside"]
    assert (aside["commit"], aside["ratio"]) == (commits[16], pytest.approx(1.25))
    assert commits[16][:10] in summary.caveats(history())[0]


@pytest.mark.parametrize("paired, unpaired", [(1, 2.5), (1.04, 1.5)])
def test_pairs_do_not_explain_away_a_far_larger_step(repo, paired, unpaired):
    commits = repo.grow(12)
    repo.store_times(commits, [100] * 6 + [100 * unpaired] * 6)
    keep(commits[6], paired, row={"high": 1.02 if paired == 1 else 1.6})
    assert (commits[6], unpaired, False) in found()


def test_pairs_do_not_rule_out_a_step_that_their_ratios_add_up_to(repo):
    commits = repo.grow(13)
    repo.store_times(commits, [100] * 7 + [103] * 6)
    for index in range(1, 13):
        keep(commits[index], (0.995, 1.013)[index % 2])
    assert changes.as_json(history())["set_aside"] == []


def test_a_large_unproved_ratio_at_the_newest_commit_is_pending(repo):
    commits = repo.grow(4)
    for commit, ratio in zip(commits[1:], (1, 0.5, 1.5)):
        keep(commit, ratio, row={"low": None, "high": None})
    (pending,) = changes.as_json(history())["pending"]
    assert (pending["commit"], pending["ratio"]) == (commits[3], 1.5)


def test_a_comparison_that_does_not_say_if_it_was_paired_is_refused(repo):
    document = {k: v for k, v in printed().items() if k != "paired"}
    Path("pair.json").write_text(json.dumps(document))
    with pytest.raises(TrackError, match="compare again"):
        record(["pair.json"], repo.grow(2)[1], Path("results"), None)


def test_a_comparison_of_counters_is_a_counter_change(repo):
    commits = repo.grow(2)
    document = printed(1.5, margin=0, metric="counters", paired=False)
    document["benchmarks"][0]["quantity"] = "peak_bytes"
    keep(commits[1], **{k: v for k, v in document.items() if k != "base"})
    (change,) = changes.as_json(history())["counter_changes"]
    assert (change["counter"], change["after"], found()) == ("peak_bytes", 150, [])


@pytest.mark.parametrize(
    "members, cause",
    [
        ({"paired": False}, "not measured in pairs"),
        ({"command": "versus"}, "not two commits"),
        ({"format": 2}, "newer hops-track"),
        ({"benchmarks": []}, "no benchmark has a figure"),
        ({"benchmarks": [{"name": "a", "ratio": "1"}]}, "row 1 .* not a number"),
        ({"base_commit": 1}, "not an ancestor"),
        ({"base_commit": 2}, "not an ancestor"),
        ({"new_commit": 2}, "NEW was"),
    ],
)
def test_what_is_no_step_is_refused(repo, members, cause):
    commits = repo.grow(3)
    members = {k: commits[v] if "commit" in k else v for k, v in members.items()}
    with pytest.raises(TrackError, match=cause):
        keep(commits[1], **members)
    assert not Path("results").exists()


def test_a_shallow_clone_records_against_the_parent(
    repo, monkeypatch, tmp_path_factory
):
    commits, clone = repo.grow(3), tmp_path_factory.mktemp("clone")
    repo.git("clone", "-q", "--depth=1", repo.path.as_uri(), clone)
    monkeypatch.chdir(clone)
    keep(None, 1.1)
    (change,) = changes.as_json(history())["changes"]
    assert (change["good"], change["commit"]) == (commits[1], commits[2])


def test_the_first_format_opens_and_is_written_alike(tmp_path):
    (tmp_path / "comparisons").mkdir()
    (tmp_path / "comparisons/a.json").write_text(VERSION_1)
    (tmp_path / "comparisons/b.json").write_text(VERSION_1.replace("1.02", "1.06"))
    (opened,), (damage,) = comparisons.load(tmp_path)
    assert "b.json: damaged: the row of 'BM_a'" in damage
    assert comparisons.save(tmp_path, opened)[0].read_text() == VERSION_1
    assert store.load(tmp_path) == ([], [])


def test_a_regression_keeps_the_functions_that_grew(repo):
    functions = [{"name": "Expand()", "instructions": 410.5}]
    keep(repo.grow(2)[1], 1.2, row={"verdict": "regressed", "functions": functions})
    assert changes.as_json(history())["changes"][0]["functions"] == functions
    assert "Expand()" in changes.as_text(history())
    with pytest.raises(TrackError, match="row 1 .* lacks"):
        keep(None, 1.2, row={"verdict": "regressed", "functions": [{"name": 1}]})


def test_the_printed_rule_joins_two_names_and_changes_no_file(repo, track):
    commits = repo.grow(4)
    for commit, family in (commits[1], "BM_Old<a.b>"), (commits[3], "BM_New\\1"):
        for size in 8, 64:
            keep(commit, 1.2, row={"name": f"{family}/{size}"})
    stored = {path: path.read_bytes() for path in Path("results").rglob("*.json")}
    text = track("changes").stdout
    Path("hops-track.toml").write_text(text[text.index("[[") :].partition("\n\n")[0])
    joined = json.loads(track("changes", "--json", "--since", commits[0]).stdout)
    totals = {each["name"]: round(each["ratio"], 2) for each in joined["since"]}
    assert totals == {"BM_New\\1/8": 1.44, "BM_New\\1/64": 1.44} and not joined["ended"]
    assert stored == {path: path.read_bytes() for path in stored}
