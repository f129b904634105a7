"""The phase `sets`, from outside."""

import csv
import io
import re

import pytest
from bench_cli import SAMPLES, bench, both, document, rows

STANDARD = {"std_set", "std_unordered", "absl_flat", "absl_node", "absl_btree"}
OUTSIDE = {
    *("boost_flat", "google_dense", "ska_flat"),
    *("tsl_hopscotch", "tsl_robin", "unordered_dense"),
}
TREES = {"std_set", "absl_btree"}


def by_row(found):
    return {name.split("/")[3]: row for name, row in found.items()}


@pytest.mark.parametrize("puzzle", ["word", "board", "rewrite"])
def test_every_container_does_the_same_work(puzzle):
    run = document(f"--benchmark_filter={puzzle}/sets")
    found = by_row({row["name"]: row for row in run["benchmarks"]})
    left_out = set(re.findall(r"\w+", run["context"].get("hops_sets_left_out", "")))
    raced = {name.split("-")[0].removesuffix("_visited") for name in found}
    assert raced == STANDARD | OUTSIDE - left_out
    for table in raced - TREES:
        assert found[f"{table}-absl"]["hash_speedup"] > 0
    for counter in ("queries", "expanded_per_query", "generated_per_query"):
        (value,) = {round(row[counter], 6) for row in found.values()}
        assert value > 0
    for row in found.values():
        assert row["rank"] >= 1 and row["peak_bytes"] > 0 and not row["estimated"]
        assert 0 < row["speedup_low"] <= row["speedup"] <= row["speedup_high"]
    nodes, flat = found["std_set-default"], found["absl_flat-default"]
    assert nodes["allocations_per_query"] > flat["allocations_per_query"]
    assert any(row["unbeaten"] for row in found.values())


def test_a_words_gain_is_the_visited_sets_times_the_dictionarys():
    found = by_row(rows("--benchmark_filter=word/sets"))
    whole, visited = found["absl_btree-default"], found["absl_btree_visited-default"]
    assert whole["visited_speedup"] == pytest.approx(visited["speedup"])
    gain = whole["visited_speedup"] * whole["dictionary_speedup"]
    assert gain == pytest.approx(whole["speedup"])
    assert visited["index_bytes"] == found["std_unordered-default"]["index_bytes"]
    assert whole["index_bytes"] != visited["index_bytes"]


def test_containers_race_only_when_the_filter_names_them():
    for flags in ([], ["--benchmark_filter=word"], ["--benchmark_filter=-word/sets"]):
        listed = bench("--benchmark_list_tests", *flags).stdout
        assert "/race/" in listed and "/sets/" not in listed


def test_a_generated_input_is_averaged_over_a_doubling_and_a_file_is_not(tmp_path):
    only = "--benchmark_filter=sets/.*/std_set-"
    (generated,) = rows("--generate=word:words=2000", only).values()
    words = [
        a + b + c + d
        for a in "abcde"
        for b in "abcd"
        for c in "abcdefghij"
        for d in "abcdefghij"
    ]
    (tmp_path / "mine.txt").write_text("\n".join(words))
    (own,) = rows(f"--dataset=word:{tmp_path}/mine.txt", only).values()
    assert own["size"] == generated["size"] == 2000
    # A tree's memory is in proportion to its keys.
    mean_factor = sum(2 ** (step / 4) for step in range(4)) / 4
    assert generated["index_bytes"] / own["index_bytes"] == pytest.approx(
        mean_factor, rel=0.05
    )


def test_strategies_and_containers_race_on_one_file_that_is_read_once(tmp_path):
    flags = f"--dataset=word:{SAMPLES}/words.txt", "--length=4"
    done, found = both(tmp_path, *flags, "--benchmark_filter=/(race|sets)/")
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("using") == 1
    assert {name.split("/")[1] for name in found} == {"race", "sets"}
    assert "Summary" in done.stdout and "Which set to take" in done.stdout


def test_the_answer_is_the_first_rank_and_fits_the_screen(tmp_path):
    done, found = both(tmp_path, "--benchmark_filter=word/sets")
    answer = " ".join(done.stdout.partition("Which set to take")[2].split())
    taken = re.search(r": take (\w+-\w+(?: or \w+-\w+)*)", answer)[1].split(" or ")
    assert set(taken) == {n for n, row in by_row(found).items() if row["rank"] == 1}
    assert max(map(len, done.stdout.splitlines())) <= 120
    assert len(done.stdout.splitlines()) <= 50


def test_a_container_that_loses_states_has_no_time(tmp_path):
    only = "--benchmark_filter=word/sets/.*/(lossy|absl_flat)"
    done, found = both(tmp_path, only, program="tests/faulty_bench")
    found = by_row(found)
    assert done.returncode == 1
    assert "wrong answer" in found["lossy-default"]["error_message"]
    assert found["absl_flat-default"]["rank"] >= 1
    assert bench("--check", only, program="tests/faulty_bench").returncode == 1
    assert bench("--check", "--benchmark_filter=sets/.*/absl_btree-").returncode == 0


def test_no_container_wins_when_the_budget_stops_them(tmp_path):
    done, found = both(tmp_path, "--benchmark_filter=board/sets", "--budget=100")
    assert all(row["over_budget"] and not row["winner"] for row in found.values())
    assert "uncontested" in done.stdout


def test_csv_has_the_counters_whichever_phase_comes_first():
    wanted = "--benchmark_filter=word/(race/.*/tuned|sets/.*/absl_flat)"
    done = bench(wanted, "--benchmark_format=csv", "--benchmark_repetitions=2")
    table = {row["name"]: row for row in csv.DictReader(io.StringIO(done.stdout))}
    assert float(table["word/sets/sparse-walk-1k/absl_flat-absl"]["hash_speedup"]) > 0
