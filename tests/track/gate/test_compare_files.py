"""hops-track compare on JSON files, and what it prints."""

import json
from xml.etree import ElementTree

import pytest
from gate_support import (
    aggregate,
    by_name,
    overall,
    repeated,
    row,
    run_text,
    verdicts,
    write_run,
)

from hops_track import testbed

TIGHT = [100 + 0.1 * step for step in range(10)]
ERROR = {"error_occurred": True, "error_message": "wrong"}


def tight(name, scale=1.0, **fields):
    return repeated(name, [time * scale for time in TIGHT], **fields)


@pytest.fixture
def compare(track, tmp_path):
    def run(base, new, *args, contexts=({}, {}), as_json=True):
        write_run(tmp_path / "base.json", base, **contexts[0])
        write_run(tmp_path / "new.json", new, **contexts[1])
        flags = ["--json"] if as_json else []
        return track("compare", "base.json", "new.json", *flags, *args)

    return run


def test_one_sample_is_inconclusive(compare):
    done = compare([row("a", 1)], [row("a", 2)])
    assert overall(done) == (3, "undecided")
    assert by_name(done)["a"]["ratio"] == 2
    assert "weaker evidence" in json.loads(done.stdout)["notes"][0]
    assert compare([row("a", 1)], [row("a", 2)], "--strict").returncode == 1


@pytest.mark.parametrize(
    "time, args, status",
    [
        (100, [], 1),
        (3.1, [], 1),
        (2.9, [], 3),
        (2, ["--gross-ratio=1.5"], 1),
        (100, ["--gross-ratio=inf"], 3),
        (4, ["--threshold=400"], 3),
    ],
)
def test_a_gross_loss_needs_no_repetitions(compare, time, args, status):
    assert compare([row("a", 1)], [row("a", time)], *args).returncode == status


@pytest.mark.parametrize("count", [2, 3, 9])
def test_files_are_judged_by_the_repetitions_that_they_have(compare, count):
    base = tight("a")[:count]
    assert overall(compare(base, tight("a", 1.92)[:count])) == (1, "regressed")
    assert overall(compare(base, base)) == (0, "pass")


@pytest.mark.parametrize(
    "args, status",
    [([], 0), (["--at-most=4"], 3), (["--strict"], 1), (["--threshold=7"], 0)],
)
def test_a_row_without_a_verdict_counts_only_beyond_at_most(compare, args, status):
    rows = repeated("a", [100 + step for step in range(10)])
    done = compare(rows, rows, *args)
    assert 1.04 < by_name(done)["a"]["high"] < 1.05
    assert (done.returncode, by_name(done)["a"]["undecided"]) == (status, status == 3)


def test_a_regression_goes_before_a_doubt(compare):
    done = compare([row("a"), *tight("b")], [row("a"), *tight("b", 2)])
    assert overall(done) == (1, "regressed")


@pytest.mark.parametrize("new", [[row("a")], tight("a"), tight("a", 2)])
def test_every_output_begins_with_what_was_proved(compare, tmp_path, new):
    found = json.loads(compare(tight("a"), new).stdout)
    summary = found["summary"]
    assert summary.startswith(found["verdict"]) and next(iter(found)) == "summary"
    files = "--markdown=page.md", "--junit=tests.xml"
    assert compare(tight("a"), new, *files, as_json=False).stdout.startswith(summary)
    assert summary in (tmp_path / "page.md").read_text().splitlines()[0]
    first = ElementTree.parse(tmp_path / "tests.xml").find("testsuite")[0][0]
    assert first.get("value") == summary


def test_undecided_rows_fold(compare):
    rows = [row(f"b{number}") for number in range(400)]
    assert len(compare(rows, rows, as_json=False).stdout.splitlines()) < 45
    assert "b399" in compare(rows, rows, "--all", as_json=False).stdout


def paste_rules(done, folder):
    notes = json.loads(done.stdout)["notes"]
    rules = "\n".join(note.partition("\n")[2] for note in notes)
    (folder / "hops-track.toml").write_text(rules)


ODD = 'a<b>("c\\1").[é]'


def test_the_rule_that_is_offered_excuses_that_row_alone(compare, tmp_path):
    rows = [row(ODD), *tight("b")]
    paste_rules(compare(rows, rows), tmp_path)
    assert overall(compare(rows, rows)) == (0, "pass")
    assert overall(compare(rows, [row(ODD), row("b")])) == (3, "undecided")


def test_a_renamed_benchmark_shows_both_times_and_a_rule(compare, tmp_path):
    sides = tight(ODD), tight(f"new {ODD}", 5)
    done = compare(*sides)
    gone = by_name(done)[ODD]
    assert overall(done) == (3, "undecided")
    assert gone["new"] == pytest.approx(5 * gone["base"])
    paste_rules(done, tmp_path)
    assert verdicts(compare(*sides)) == {f"new {ODD}": "regressed"}


def test_a_new_benchmark_alone_is_no_doubt(compare):
    assert overall(compare(tight("a"), [*tight("a"), row("b")])) == (0, "pass")


@pytest.mark.parametrize(
    "suffix",
    ["repeats:10", "min_time:0.100", "min_warmup_time:1.000", "iterations:50"]
    + ["process_time/real_time", "manual_time", "threads:1", "repeats:2/real_time"],
)
def test_a_suffix_makes_no_other_benchmark(compare, suffix):
    name = f"a/8/{suffix}"
    assert verdicts(compare(tight("a/8"), tight(name, 5))) == {name: "regressed"}
    done = compare(tight(name), tight("a/8", 5), "--filter=8$")
    assert verdicts(done) == {"a/8": "regressed"}


def test_names_that_differ_in_a_suffix_on_one_side_stay_apart(compare):
    def rows(*counts):
        return [each for n in counts for each in tight(f"a/iterations:{n}", n)]

    assert overall(compare(rows(1, 5), rows(5, 1))) == (0, "pass")
    assert overall(compare(rows(1, 5), rows(2, 6))) == (3, "undecided")


def test_shards_cover_every_benchmark_once(compare):
    base = [each for name in [*"abcdefg", "old"] for each in tight(name)]
    new = [each for name in [*"gfedcba", "new"] for each in tight(f"{name}/repeats:10")]
    shards = [verdicts(compare(base, new, f"--shard={i}/3")) for i in (1, 2, 3)]
    assert sorted(n for s in shards for n in s) == sorted(verdicts(compare(base, new)))
    assert all(len(shard) >= 2 for shard in shards)


@pytest.mark.parametrize("cpu_time", [50, 5, 0])
def test_real_time_that_doubles_is_no_pass(compare, cpu_time):
    sides = tight("a", cpu_time=50), tight("a", 2, cpu_time=cpu_time)
    done = compare(*sides)
    assert overall(done) == (3, "undecided")
    assert by_name(done)["a"]["ratio"] == pytest.approx(2)
    assert overall(compare(*sides, "--clock=real")) == (1, "regressed")


def test_a_machine_that_was_busy_at_times_leaves_no_doubt(compare):
    rows = [
        {**each, "real_time": each["cpu_time"] * (1 + index % 4)}
        for index, each in enumerate(tight("a"))
    ]
    assert overall(compare(tight("a"), rows)) == (0, "pass")


@pytest.mark.parametrize("factor, status", [(1, 0), (2, 1)])
def test_threaded_real_time_means_the_same_in_every_version(compare, factor, status):
    name, versions = "a/real_time/threads:4", ("v1.8.5", "v1.9.0")
    sides = tight(name, threads=4), tight(name, 4 * factor, threads=4)
    done = compare(*sides, contexts=[{"library_version": v} for v in versions])
    assert done.returncode == status
    assert by_name(done)[name]["ratio"] == pytest.approx(factor)


def allocating(iterations, set_up, in_loop, peak=1000):
    count = min(iterations, 16)
    memory = {"allocs_per_iter": set_up / count + in_loop, "max_bytes_used": peak}
    return tight("a", iterations=iterations, **memory)


@pytest.mark.parametrize(
    "base, new, status",
    [
        ((100, 5, 3), (900, 5, 3), 0),
        ((100, 5, 3), (100, 5, 6), 1),
        ((100, 5, 3), (100, 5, 3, 2000), 1),
        ((100, 5, 3), (100, 5, 3, 1050), 0),
        ((100, 0, 0), (100, 0, 1), 1),
        ((14, 700, 0), (1, 700, 0), 0),
        ((2, 0, 3), (9, 0, 3), 0),
        ((8, 50, 3), (4, 500, 30), 1),
        ((4, 50, 3), (8, 50, 3), 3),
    ],
)
def test_memory_is_judged_beside_time(compare, base, new, status):
    assert compare(allocating(*base), allocating(*new)).returncode == status


def test_memory_that_is_no_longer_reported_is_no_pass(compare):
    assert overall(compare(allocating(100, 5, 3), tight("a"))) == (3, "undecided")


def test_hops_own_memory_is_judged_beside_time(compare):
    base, new = (tight("a", peak_bytes=size) for size in (1e6, 2e6))
    assert by_name(compare(base, new))["a"]["quantity"] == "peak_bytes"
    assert compare(base, new).returncode == 1 and compare(new, base).returncode == 0


def test_versus_pairs_names_within_a_file(track, tmp_path):
    scales = {"csr/csr": 1, "csr/two_csr": 2, "x/csr": 1, "x/two_csr": 1, "y/csr": 5}
    rows = [each for name, scale in scales.items() for each in tight(name, scale)]
    args = "versus", write_run(tmp_path / "run.json", rows), "csr", "two_csr", "--json"
    assert verdicts(track(*args)) == {"csr/two_csr": "regressed", "x/two_csr": "pass"}
    assert json.loads(track(*args).stdout)["command"] == "versus"
    assert verdicts(track(*args, "--filter=x/csr")) == {"x/two_csr": "pass"}
    assert verdicts(track(*args, "--filter=-csr/two")) == {"x/two_csr": "pass"}


def test_versus_does_not_compare_counts_of_different_things(track, tmp_path):
    rows = tight("word/query/d/a", expanded=1) + tight(
        "word/query/d/b", 20, expanded=90
    )
    args = "versus", tmp_path / "run.json", "/a", "/b"
    write_run(args[1], rows)
    assert " 20x " in track(*args).stdout and "the algorithm" in track(*args).stdout
    write_run(args[1], rows, **{"hops_counts/word/b": "label entries"})
    assert "the algorithm" not in track(*args).stdout


def test_the_librarys_version_is_named_but_splits_no_series(compare):
    contexts = [{"num_cpus": 2, "library_version": v} for v in ("v1.8.4", "v1.9.0")]
    done = compare(tight("a"), tight("a"), contexts=contexts)
    assert "library_version was v1.8.4, is v1.9.0" in done.stdout
    assert testbed.testbed_of(contexts[0]) == testbed.testbed_of({"num_cpus": 2})


def test_counters_cover_memory_but_not_races(compare):
    def rows(peak):
        names = "word/query/d/tuned", "word/race/d/tuned"
        return [row(name, expanded=5, peak_bytes=peak) for name in names]

    done = compare(rows(100_000), rows(104_000), "--metric=counters")
    assert verdicts(done) == {"word/query/d/tuned": "regressed"}
    assert by_name(done)["word/query/d/tuned"]["quantity"] == "peak_bytes"
    done = compare(rows(100_000), rows(100_400), "--metric=counters")
    assert overall(done) == (0, "pass"), "the allocator's rounding moves it this much"


def test_tight_repetitions_get_verdicts_worst_first(compare):
    scales = {"same": 1, "worse": 1.05, "better": 0.8, "worst": 2}
    done = compare(
        [each for name in scales for each in tight(name)],
        [each for name, scale in scales.items() for each in tight(name, scale)],
    )
    assert overall(done) == (1, "regressed")
    assert list(verdicts(done).items()) == [
        ("worst", "regressed"),
        ("worse", "regressed"),
        ("better", "improved"),
        ("same", "pass"),
    ]
    worse = by_name(done)["worse"]
    assert 1.04 < worse["low"] < worse["ratio"] == pytest.approx(1.05)
    assert worse["ratio"] < worse["high"] < 1.06


def test_the_threshold(compare):
    done = compare(tight("a"), tight("a", 1.05), "--threshold", "10%")
    assert overall(done) == (0, "pass")


def test_units_and_aggregates_only(compare):
    summary = [
        aggregate("a", "mean", 0.11, 10, time_unit="us"),
        aggregate("a", "stddev", 0.0002, 10, time_unit="us"),
        aggregate("a", "cv", 0.002, 10, aggregate_unit="percentage"),
    ]
    result = by_name(compare(tight("a"), summary))["a"]
    assert result["verdict"] == "regressed"
    assert result["ratio"] == pytest.approx(110 / 100.45, rel=1e-4)


def test_added_removed_and_skipped_are_listed(compare):
    skipped = row("skipped", 0, skipped=True, skip_message="no device")
    done = compare(
        [*tight("kept"), row("old"), row("skipped")],
        [*tight("kept"), row("fresh"), skipped],
    )
    assert overall(done) == (3, "undecided")
    assert verdicts(done) == {
        "kept": "pass",
        "old": "removed",
        "skipped": "removed",
        "fresh": "added",
    }
    assert "no device" in by_name(done)["skipped"]["note"]


@pytest.mark.parametrize(
    "before, after, verdict, expected",
    [
        ([row("a")], [row("a", 0, **ERROR)], "failed", (1, "regressed")),
        ([], [row("a", 0, **ERROR)], "failed", (1, "regressed")),
        ([row("a", 0, **ERROR)], [row("a", 0, **ERROR)], "failed", (3, "undecided")),
        ([row("a", 0, **ERROR)], [row("a")], "inconclusive", (3, "undecided")),
        ([row("a")], [row("a", float("nan"))], "inconclusive", (3, "undecided")),
        ([row("a")], [row("a", over_budget=1)], "regressed", (1, "regressed")),
        ([row("a", over_budget=1)], [row("a", 900)], "improved", (0, "improved")),
    ],
)
def test_rows_without_a_comparable_time(compare, before, after, verdict, expected):
    done = compare(tight("b") + before, tight("b") + after)
    assert (verdicts(done)["a"], overall(done)) == (verdict, expected)


@pytest.mark.parametrize(
    "base, new, args",
    [
        ([], [], []),
        ([row("a")], [], []),
        ([row("a")], [row("a")], ["--filter", "z"]),
    ],
)
def test_an_empty_comparison_is_no_pass(compare, base, new, args):
    done = compare(base, new, *args)
    assert overall(done) == (2, "inconclusive")
    assert "nothing to compare" in done.stderr


def test_filters_follow_the_library(compare):
    rows = [row("a1"), row("b")]
    assert list(verdicts(compare(rows, rows, "--filter=[[:digit:]]"))) == ["a1"]
    assert list(verdicts(compare(rows, rows, "--filter=-^a"))) == ["b"]


def test_other_machines_builds_and_datasets_are_named(compare):
    def context(cpus, build, digest):
        digests = {"hops_digest/word/d": digest, "hops_digest/word/e": "same"}
        return {"num_cpus": cpus, "library_build_type": build, **digests}

    rows = tight("word/query/d/tuned") + tight("word/query/e/tuned")
    contexts = context(2, "release", "1"), context(8, "debug", "2")
    done = compare(rows, rows, contexts=contexts)
    notes = " ".join(json.loads(done.stdout)["notes"])
    for phrase in ("num_cpus was 2, is 8", "was release, is debug", "differ: word/d."):
        assert phrase in notes
    assert list(verdicts(done).values()) == ["inconclusive", "pass"]


def test_counters_are_exact(compare):
    def rows(*stored):
        pairs = zip("abcd", stored)
        return [row(name, expanded=5, stored=n) for name, n in pairs] + [row("bare")]

    done = compare(
        rows(10**9, 7, 0, 9), rows(10**9 + 1, 7, 1, 8), "--metric=counters"
    )
    assert overall(done) == (1, "regressed")
    expected = {"a": "regressed", "b": "pass", "c": "regressed", "d": "improved"}
    assert verdicts(done) == expected
    assert by_name(done)["a"]["cause"] == "algorithm"


def test_a_lost_or_unsteady_counter_is_no_pass(compare):
    unsteady = [row("b", n=n, repetition_index=n) for n in (1, 2, 3)]
    done = compare([row("a", n=1), row("b", n=2)], [row("a"), *unsteady], "--counter=n")
    assert verdicts(done) == {"a": "failed", "b": "inconclusive"}


@pytest.mark.parametrize(
    "counter, flag", [("bytes_per_second", "--counter"), ("flops", "--rate")]
)
def test_more_of_a_rate_is_better(compare, counter, flag):
    slow, fast = (tight("a", **{counter: rate}) for rate in (1e6, 2e6))
    assert overall(compare(slow, fast, flag, counter)) == (0, "improved")
    done = compare(fast, slow, flag, counter)
    assert overall(done) == (1, "regressed")
    assert by_name(done)["a"]["ratio"] == pytest.approx(0.5)


def test_more_states_explain_a_slowdown(compare):
    done = compare(tight("a", expanded=10), tight("a", 2, expanded=20), as_json=False)
    assert "+100.0% states expanded: the algorithm" in done.stdout


def test_many_passes_are_folded(compare):
    rows = [row(f"b{number}", expanded=1) for number in range(30)]
    table = compare(rows, rows, "--metric=counters", as_json=False).stdout
    assert "b9 " in table and "b10" not in table
    assert (
        "b29" in compare(rows, rows, "--metric=counters", "--all", as_json=False).stdout
    )


def test_names_stay_text(compare):
    name = "a|<b>`*\x1b[2J\n@me"
    table = compare(tight(name), tight(name, 2), as_json=False).stdout
    assert "a|<b>`*\\x1b[2J\\n@me" in table
    page = compare(tight(name), tight(name, 2), "--markdown=-", as_json=False).stdout
    assert page.startswith("### Benchmarks: regressed")
    assert "| a\\|&lt;b&gt;\\`\\*" in page and "@me" not in page


def test_the_step_summary_is_appended_to(compare, tmp_path, monkeypatch):
    summary = tmp_path / "summary"
    summary.write_text("earlier step\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    compare(tight("a"), tight("a"), "--markdown", summary)
    assert summary.read_text().startswith("earlier step\n### Benchmarks: pass")


def test_markdown_fits_in_a_comment(compare):
    rows = [row(f"benchmark/{number}") for number in range(3000)]
    page = compare(rows, rows, "--markdown=-", as_json=False).stdout
    assert len(page) < 65_536 and "more; `--json` gives all" in page


def test_standard_input(track, tmp_path):
    base = write_run(tmp_path / "base.json", tight("a"))
    base.chmod(0o755)  # As on a FAT volume.
    done = track("compare", base, "-", "--json", input=run_text(tight("a", 2)))
    assert overall(done) == (1, "regressed")


@pytest.mark.parametrize(
    "args, message",
    [
        (["--metric=instructions"], "need executables or revisions"),
        (["--metric=counters"], "name a counter with --counter (the base has hits)"),
        (["--counter=hit"], "did you mean 'hits'?"),
        (["--metric=tiem"], "did you mean 'time'?"),
        (["--treshold=2"], "did you mean '--threshold'?"),
        (["--threshold=nan"], "not a number of 0 or more"),
        (["--budget=0"], "more than 0 seconds"),
        (["--filter=("], "not a regular expression"),
        (["--filter=a", "--filter=b"], "--filter is given twice"),
        (["--shard=3/2"], "not I/N"),
        (["--gross-ratio=1"], "not a number above 1"),
        (["--markdown=new.json"], "would overwrite"),
    ],
)
def test_bad_usage(compare, args, message):
    done = compare([row("a", hits=1)], [row("a", hits=1)], *args)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
