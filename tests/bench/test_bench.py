"""`bench` from outside: its flags, outputs and exit statuses."""

import csv
import gzip
import io
import json
import os
import re
import subprocess

import pytest
from bench_cli import BUILD, ROOT, SAMPLES, bench, both, document, line_of, rows

EXACT = ("expanded", "generated", "stored")
FAR = "word/(prepare|query)/dense-far-1k"


def counters(named):
    return {name: [row[key] for key in EXACT] for name, row in named.items()}


@pytest.fixture(scope="module")
def smoke():
    return rows()


def test_smoke_covers_every_puzzle_and_strategy(smoke):
    listed = json.loads(subprocess.check_output([BUILD / "hops", "list", "--json"]))
    ran = {tuple(name.split("/")[i] for i in (0, 1, 3)) for name in smoke}
    for puzzle, strategies in listed.items():
        for strategy in strategies:
            for phase in ("prepare", "query", "race"):
                assert (puzzle, phase, strategy) in ran
    assert not any(row["over_budget"] for row in smoke.values())


def test_counters_are_the_same_on_every_run_and_thread_count(smoke):
    again = counters(rows("--threads=3"))
    again = {name.replace("threads:3", "threads:2"): row for name, row in again.items()}
    assert again == counters(smoke)


def test_memory_is_measured(smoke):
    plain = smoke["word/query/dense-far-1k/plain"]
    assert 1000 * 32 < plain["index_bytes"] < 1000 * 200
    assert plain["peak_bytes"] > plain["index_bytes"]


def test_the_filter_word_selects_nothing_else():
    flags = ("--tier=large", "--benchmark_filter=word", "--benchmark_list_tests")
    names = bench(*flags).stdout.split()
    assert "word/query/dense-far-1m/tuned" in names
    assert all(name.startswith("word/") for name in names)


def test_the_context_says_what_was_measured():
    context = document(f"--benchmark_filter={FAR}/tuned")["context"]
    assert re.fullmatch("[0-9a-f]{16}", context["hops_digest/word/dense-far-1k"])
    assert context["hops_parent/word/flat_hash"] == "plain"
    assert context["hops_family/word/dense-far-1k"] == "dense-far"
    assert (
        context["hops_counts/word/labels"] and "hops_counts/word/tuned" not in context
    )
    for key in (
        "program_build",
        "commit",
        "compiler",
        "flags",
        "vector_target",
        "format",
    ):
        assert context[f"hops_{key}"]


def test_without_a_race_the_table_gives_the_ratio_of_the_median_times(tmp_path):
    flags = (f"--benchmark_filter={FAR}/(plain|tuned)$", "--benchmark_repetitions=3")
    done, named = both(tmp_path, *flags)
    plain, tuned = (
        named[f"word/query/dense-far-1k/{name}_median"]["cpu_time"]
        for name in ("plain", "tuned")
    )
    shown = line_of(done.stdout, "tuned")[2].rstrip("x").replace(",", "")
    assert float(shown) == pytest.approx(plain / tuned, rel=0.05)


def test_csv_holds_nothing_but_rows(smoke):
    table = list(csv.DictReader(io.StringIO(bench("--benchmark_format=csv").stdout)))
    assert [row["name"] for row in table] == list(smoke)


def test_a_spent_budget_is_a_bound_and_no_error():
    flags = (f"--benchmark_filter={FAR}/(plain|labels|tuned)$", "--budget=100k")
    over = {name for name, row in rows(*flags).items() if row["over_budget"]}
    assert over == {
        "word/query/dense-far-1k/plain",
        "word/prepare/dense-far-1k/labels",
        "word/query/dense-far-1k/labels",
    }
    # A speed-up over a time that is only a bound is shown as a bound too.
    assert line_of(bench(*flags).stdout, "tuned")[2].startswith(">")


@pytest.mark.parametrize(
    "strategy",
    "detour illegal_move no_route no_path now_and_then false_bound throws".split(),
)
def test_a_wrong_strategy_fails_and_has_no_time(strategy, tmp_path):
    flags = [
        f"--benchmark_filter=word/query/dense-far-1k/({strategy}|sound)",
        "--benchmark_min_time=0.05",
    ]
    done, named = both(tmp_path, *flags, program="tests/faulty_bench")
    failed = [name for name, row in named.items() if row.get("error_occurred")]
    assert (done.returncode, failed) == (1, [f"word/query/dense-far-1k/{strategy}"])
    assert failed[0] in done.stderr and named[failed[0]]["error_message"] in done.stderr
    assert not re.search(r"\d", "".join(line_of(done.stdout, strategy)))


@pytest.mark.parametrize(
    "flag, named",  # What the message must name: the culprit, or the way out.
    [
        ("--benchmark_filter=wrod", "'word'"),
        ("--benchmark_filter=(", "--benchmark_filter"),
        ("--benchmark_fliter=word", "--benchmark_filter"),
        ("--benchmark_format=xml", "--help"),
        ("--benchmark_min_time=soon", "'soon'"),
        ("--benchmark_repetitions=0", "--benchmark_repetitions"),
        ("--tier=smok", "'smoke'"),
        ("--shard=4/3", "--shard"),
        ("--shard=1/99", "99"),
        ("--budget=-1", "--budget"),
        ("--baseline=tund", "'tuned'"),
        ("--generate=word", "PUZZLE:KEY=VALUE"),
        ("--generate=word:degre=4", "'degree'"),
        ("--letters-only", "--dataset=word"),
        ("--tier=", "--tier"),
        ("--length=4", "--dataset=word"),
        ("--dataset=words.txt", "PUZZLE:FILE"),
        ("--dataset=word:/no/such/file", "/no/such/file"),
        (f"--dataset=board:{SAMPLES}/words.txt", "words.txt"),
        ("--benchmark_out=/no/such/folder/out.json", "/no/such/folder"),
    ],
)
def test_bad_usage_is_status_2(flag, named):
    done = bench(flag)
    assert (done.returncode, done.stdout) == (2, "")
    assert named in done.stderr


def test_a_full_disk_is_no_success():
    few = f"--benchmark_filter={FAR}/tuned$"
    assert bench(few, "--benchmark_out=/dev/full").returncode == 2
    with open("/dev/full", "w") as full:
        assert bench(few, stdout=full).returncode == 2


def test_shards_part_the_work_by_dataset(smoke):
    shards = [
        bench(f"--shard={i}/3", "--benchmark_list_tests").stdout for i in (1, 2, 3)
    ]
    assert sorted("".join(shards).split()) == sorted(smoke)
    datasets = [{tuple(name.split("/")[0:3:2]) for name in s.split()} for s in shards]
    assert all(datasets) and sum(map(len, datasets)) == len(set().union(*datasets))


def test_users_files_replace_the_catalogue():
    named = rows(
        f"--dataset=word:{SAMPLES}/words.txt",
        f"--dataset=board:{SAMPLES}/board.txt",
        f"--dataset=rewrite:{SAMPLES}/toads.txt",
    )
    assert {name.split("/")[2] for name in named} == {"words", "board", "toads"}


def case_flags(case, folder):
    file = folder / "case.json"
    if case["puzzle"] == "board":
        file.write_text(json.dumps(case["board"]))
        return [f"--dataset=board:{file}"]
    file.write_text(json.dumps(case["dictionary"]))
    pairs = folder / "pairs.txt"
    pairs.write_text(f"{case['start']} {case['goal']}\n", encoding="utf-8")
    return [f"--dataset=word:{file}", f"--queries={pairs}"]


def test_the_peers_and_the_reference_agree_on_the_worked_cases(tmp_path):
    for case in json.loads((ROOT / "tests" / "cases.json").read_text(encoding="utf-8")):
        if case["puzzle"] != "rewrite":
            named = rows("--benchmark_filter=/query/", *case_flags(case, tmp_path))
            assert named and not any(row["over_budget"] for row in named.values())


def test_one_preparation_is_measured_once():
    named = rows(
        "--tier=standard", "--benchmark_filter=prepare/sparse-.*-10k/.*buckets$"
    )
    for table in ("std_buckets", "buckets"):
        both = table.replace("buckets", "bidirectional_buckets")
        same = [
            row for name, row in named.items() if name.split("/")[3] in (table, both)
        ]
        assert len(same) == 6
        assert [row["cpu_time"] for row in same] == pytest.approx(
            [same[0]["cpu_time"]] * 6
        )
    assert len({round(row["cpu_time"]) for row in named.values()}) > 1


def test_letters_only_skips_other_entries(tmp_path):
    (tmp_path / "list.txt").write_text("cat\ncot\ndot\nit's\nc't\n")
    flags = (f"--dataset=word:{tmp_path}/list.txt", "--benchmark_filter=query/.*/tuned")
    sizes = [
        rows(*flags, "--length=3", *more)["word/query/list/tuned"]["size"]
        for more in ([], ["--letters-only"])
    ]
    assert sizes == [4, 3]


def test_the_examples_are_checked_and_ranked():
    own = rows("--benchmark_filter=land_once", program="examples/own_strategy")
    assert own["board/query/few-50/land_once"]["expanded"] > 0
    other = rows(
        "--benchmark_filter=query/.*/std_set", program="examples/own_container"
    )
    assert other["word/query/dense-far-1k/std_set"]["expanded"] > 0
    flags = ["--benchmark_filter=query/(easy|hardest/bidirectional)"]
    eight = rows(*flags, program="examples/eight_puzzle")
    assert eight["eight/query/hardest/bidirectional"]["queries"] == 2
    assert len(eight) == 4


def test_a_strategy_of_ones_own_takes_the_place_of_a_standard_one():
    run = document("--benchmark_filter=query/.*far.*/csr", program="tests/faulty_bench")
    assert len(run["benchmarks"]) == 1
    assert run["context"]["hops_parent/word/csr"] == "tuned"


def edge_list(*flags):
    return document(*flags, program="examples/edge_list")


def test_a_puzzle_of_ones_own_reads_a_file_and_races_on_fresh_pairs(tmp_path):
    ring = "".join(f"n{i} n{(i + 1) % 200}\n" for i in range(200))
    (tmp_path / "ring.txt").write_text(f"# A ring.\n\n{ring}")
    flags = [f"--dataset=graph:{tmp_path}/ring.txt", "--benchmark_filter=race"]
    run = edge_list(*flags, "--benchmark_min_time=0.002")
    assert [row["name"] for row in run["benchmarks"]] == [
        f"graph/race/ring/{name}" for name in ("plain", "flat_hash", "bidirectional")
    ]
    for row in run["benchmarks"]:
        assert row["rank"] > 0 and row["size"] == 200
        assert not row["repeated"] and not row["prepare_included"]

    def digest(*flags):
        return edge_list(*flags)["context"]["hops_digest/graph/ring"]

    saved = f"\ufeff# A ring.\n\n{ring}".replace("\n", "\r\n").encode()
    (tmp_path / "ring.txt.gz").write_bytes(gzip.compress(saved))
    first = run["context"]["hops_digest/graph/ring"]
    assert digest(flags[0] + ".gz", flags[1]) == first
    assert digest(*flags, "--max-moves=3") != first
    (tmp_path / "ring.txt").write_text(ring + "n0 n100\n")
    assert digest(*flags) != first


@pytest.mark.parametrize(
    "text, place",
    [("a b\nc\n", "bad.txt:2:"), ("a b c\n", "bad.txt:1:"), ("#", "bad.txt:")],
)
def test_a_puzzle_of_ones_own_names_the_bad_line(tmp_path, text, place):
    (tmp_path / "bad.txt").write_text(text)
    done = bench(f"--dataset=graph:{tmp_path}/bad.txt", program="examples/edge_list")
    assert (done.returncode, done.stdout) == (2, "") and place in done.stderr


def test_a_puzzle_without_a_catalogue_asks_for_a_file():
    done = bench(program="examples/edge_list")
    assert done.returncode == 2 and "--dataset" in done.stderr


@pytest.mark.parametrize("part", ["main", "strategy"])
def test_unoptimised_code_is_checked_but_never_ranked(part):
    only = "--benchmark_filter=board/race/few-50/"
    if document(only + "tuned")["context"]["hops_build_type"] == "Debug":
        pytest.skip("hops itself is not optimised")
    mixed = {"program": "tests/mixed_bench", "env": {**os.environ, "UNOPTIMISED": part}}
    done = bench(only + "(plain|twin)", **mixed)
    assert (done.returncode, done.stdout) == (2, "")
    assert "CMAKE_BUILD_TYPE=Release" in done.stderr
    assert bench(only + "(plain|twin)", "--check", **mixed).returncode == 0
    listed = bench(only + "plain", "--benchmark_list_tests", **mixed)
    assert listed.stdout.split() == ["board/race/few-50/plain"]
