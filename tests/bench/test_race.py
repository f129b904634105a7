"""The phase `race`: its rows, its work, its tables and its failures."""

import json
import re
import signal
import subprocess

import pytest
from bench_cli import BUILD, SAMPLES, bench, both, document, line_of, rows

RACE = "--benchmark_filter=word/race/dense-far-1k/"
SHORT = "--benchmark_min_time=0.005"


def by_strategy(*flags, **options):
    return {name.split("/")[3]: row for name, row in rows(*flags, **options).items()}


def test_every_strategy_has_a_figure_within_its_interval():
    race = by_strategy(RACE, SHORT)
    assert {"plain", "std_buckets", "bidirectional_csr", "tuned"} <= set(race)
    for row in race.values():
        assert 0 < row["speedup_low"] <= row["speedup"] <= row["speedup_high"]
        assert 0 < row["query_ns_low"] < row["query_ns"] < row["query_ns_high"]
        assert 0 < row["p50_ns"] <= row["p99_ns"]
        assert row["real_time"] == pytest.approx(row["query_ns"])
        assert row["speedup"] * row["query_ns"] == pytest.approx(
            race["plain"]["query_ns"]
        )
        assert row["rank"] > 0 and row["index_bytes"] > 0 and row["prepare_ns"] > 0
        assert not row["over_budget"] and not row["repeated"]
        assert row["prepare_ns_low"] < row["prepare_ns"] < row["prepare_ns_high"]
        assert row["peak_bytes"] >= row["index_bytes"]


def test_every_speed_up_has_its_reason():
    race = by_strategy(RACE, SHORT)
    for name in ("plain", "buckets", "bidirectional", "csr", "tuned"):
        row = race[name]
        states = row["expanded_per_query"]
        assert row["generated_per_query"] > states > 1
        assert states * row["ns_per_state"] == pytest.approx(row["query_ns"])
    both_ends, hash_set = race["bidirectional"], race["flat_hash"]
    assert both_ends["parent_fewer_states"] > 5
    assert hash_set["parent_fewer_states"] == pytest.approx(1, rel=0.2)
    for row in both_ends, hash_set:
        product = row["parent_fewer_states"] * row["parent_cheaper_states"]
        assert product == pytest.approx(row["parent_speedup"])
    assert race["labels"]["parent_fewer_states"] == 0  # It counts something else.
    # A set of nodes allocates for each state that it stores, and `csr` reuses arrays.
    assert race["plain"]["allocations_per_query"] > race["plain"]["expanded_per_query"]
    assert 5 < hash_set["allocations_per_query"] < 50
    assert race["csr"]["allocations_per_query"] < 0.5
    assert hash_set["prepare_ns"] == both_ends["prepare_ns"]


def test_an_estimate_counts_what_whole_searches_do():
    flags = ("--tier=standard", "--benchmark_filter=race/dense-far-10k/(plain|csr)$")
    few = by_strategy(*flags)["plain"]
    many = by_strategy(*flags, "--benchmark_min_time=0.01")["csr"]
    assert few["estimated"] and few["queries"] < 10 < many["queries"]
    states = many["expanded_per_query"]
    assert few["expanded_per_query"] == pytest.approx(states, rel=0.15)
    # At least a node of the set and one of the queue for each of the words.
    assert 50 * 9000 < few["peak_bytes"] - few["index_bytes"] < 300 * 10_000


def test_a_narrower_margin_takes_more_queries():
    flags = (
        RACE + "(csr|igraph|astar)$",
        "--baseline=astar",
        "--benchmark_min_time=1e-4",
    )
    wide, narrow = (by_strategy(*flags, f"--margin={m}")["astar"] for m in (100, "1%"))
    assert narrow["queries"] > 4 * wide["queries"]


def test_the_default_tier_is_a_few_races_and_a_filter_reaches_the_rest():
    def listed(*flags):
        command = [BUILD / "bench", "--benchmark_list_tests", *flags]
        return subprocess.run(command, capture_output=True, text=True).stdout.split()

    names = [name.split("/") for name in listed()]
    assert {puzzle for puzzle, *_ in names} == {"word", "board", "rewrite"}
    assert {phase for _, phase, *_ in names} == {"race"}
    assert len({dataset for _, _, dataset, _ in names}) < 15
    assert set(listed()) < set(listed("--tier=standard"))
    other = "--benchmark_filter=query/dense-far-1m/tuned"
    assert listed(other) == ["word/query/dense-far-1m/tuned"]
    assert listed(other, "--tier=headline") == []
    own = listed(f"--dataset=word:{SAMPLES}/words.txt")
    assert {"word/query/words/tuned", "word/race/words/tuned"} <= set(own)


def test_the_gate_finds_rows_to_compare_in_the_default_tier():
    gate = [BUILD / "hops-track", "compare", BUILD / "bench", BUILD / "bench", "--json"]
    gate += ["--metric=counters", "--filter=query/toads-3/tuned"]
    (row, *_) = json.loads(subprocess.check_output(gate))["benchmarks"]
    assert row["name"] == "rewrite/query/toads-3/tuned"


def test_one_row_takes_a_few_lines():
    done = bench(RACE + "tuned$")
    assert len(done.stdout.splitlines()) < 10
    assert "budget" not in done.stdout and "labels" not in done.stdout


def test_the_context_holds_what_one_query_of_each_puzzle_explores():
    context = document("--benchmark_filter=/race/.*/tuned")["context"]
    for puzzle in ("word", "board", "rewrite"):
        seen = json.loads(context[f"hops_explored/{puzzle}"])
        both_ends = seen["from_start"] + seen["from_goal"]
        assert len(seen["one_end"]) == len(both_ends) == seen["moves"]
        assert seen["one_end"][0] == seen["from_start"][0] == 1
    board = json.loads(context["hops_explored/board"])["board"]
    jumps = dict(board["jumps"])
    for level, further in zip(board["one_end"], board["one_end"][1:]):
        landed = {jumps.get(s + roll, s + roll) for s in level for roll in range(1, 7)}
        assert set(further) <= landed
    assert (board["route"][0], board["route"][-1]) == (1, board["squares"])


def test_the_baseline_runs_even_without_a_row():
    race = by_strategy(RACE + "(plain|tuned)$", "--baseline=tuned")
    assert race["tuned"]["speedup"] == 1 != race["plain"]["speedup"]
    alone = by_strategy(RACE + "tuned$")
    assert list(alone) == ["tuned"] and alone["tuned"]["speedup"] not in (0, 1)


def asked(*flags):
    """The queries that each of the two spies met."""
    done = bench(*flags, program="tests/faulty_bench")
    assert done.returncode == 0, done.stderr
    return [re.findall(rf"^{spy} (.*)", done.stderr, re.M) for spy in ("spy1", "spy2")]


def test_entrants_meet_the_same_fresh_queries_which_the_seed_chooses():
    flags = (RACE + "spy", "--baseline=spy1", "--benchmark_min_time=0")
    first, second = asked(*flags)
    assert set(first) == set(second) and len(set(first)) >= 4
    assert set(asked(*flags)[0]) == set(first)
    assert set(asked(*flags, "--seed=2")[0]).isdisjoint(first)


def test_each_repetition_is_a_race_of_its_own():
    found = document(RACE + "tuned$", "--benchmark_repetitions=3")["benchmarks"]
    times = [row["real_time"] for row in found if row["run_type"] == "iteration"]
    median = next(row for row in found if row["name"].endswith("_median"))
    assert len(set(times)) == 3
    assert median["real_time"] == pytest.approx(sorted(times)[1])
    for counter in ("rival", "rank", "winner", "advised_from", "showcase"):
        assert {row[counter] for row in found[:3]} == {median[counter]}


def test_boards_and_rewrite_systems_include_preparation():
    race = rows("--benchmark_filter=(board|rewrite)/race/")
    assert {name.split("/")[0] for name in race} == {"board", "rewrite"}
    for row in race.values():
        assert row["prepare_included"] and row["rank"]
        assert row["prepare_ns"] + row["search_ns"] == pytest.approx(row["query_ns"])


def test_work_that_has_to_repeat_says_so():
    flags = (f"--dataset=board:{SAMPLES}/board.txt", "--benchmark_filter=race/.*/dense")
    assert by_strategy(*flags)["dense"]["repeated"]


def test_a_board_takes_queries_of_your_own():
    flags = (f"--dataset=board:{SAMPLES}/board.txt", f"--queries={SAMPLES}/squares.txt")
    found = rows(*flags, "--benchmark_filter=/tuned")
    assert found["board/query/board/tuned"]["queries"] > 1
    assert not found["board/race/board/tuned"]["prepare_included"]


def test_a_lower_bound_is_not_ranked_and_wins_nothing():
    flags = (RACE + "(plain|labels|tuned)$", "--budget=40k", SHORT)
    race = by_strategy(*flags)
    assert [race[name]["rank"] for name in ("plain", "labels", "tuned")] == [0, 0, 1]
    assert race["plain"]["over_budget"] and race["tuned"]["speedup"] == 0
    for counter in ("winner", "advised_from", "showcase"):
        assert not any(row[counter] for row in race.values())


def test_waiting_is_not_free():
    race = by_strategy(RACE + "sleeps", program="tests/faulty_bench")
    assert race["sleeps"]["query_ns"] > 1e6


@pytest.mark.parametrize("strategy", ["detour", "illegal_move", "no_route", "paused"])
def test_a_wrong_answer_is_shown_with_a_right_route(strategy):
    done = bench(f"{RACE}({strategy}|sound)", program="tests/faulty_bench")
    assert done.returncode == 1 and "sound" not in done.stderr
    # It names the query, and ends with a ladder between those two words.
    start, goal, *_ = re.findall(r"(?:from|to) (\w+)", done.stderr)
    words = done.stderr.split()
    ladder = words[len(words) - words[::-1].index(start) - 1 :]
    assert ladder[-1] == goal
    assert all(sum(map(str.__ne__, a, b)) == 1 for a, b in zip(ladder, ladder[1:]))
    assert not re.search(r"\d", "".join(line_of(done.stdout, strategy)))


def test_a_wrong_baseline_fails_the_run():
    done = bench(RACE + "sound", "--baseline=detour", program="tests/faulty_bench")
    assert done.returncode == 1 and "word/race/dense-far-1k/detour" in done.stderr


def test_the_output_ends_with_one_screen_about_every_puzzle(tmp_path):
    done, named = both(tmp_path, "--benchmark_filter=/race/")
    assert max(map(len, done.stdout.splitlines())) <= 120
    summary = done.stdout.split("\n\n")[-1]
    assert len(summary.splitlines()) <= 40
    shown = []
    for puzzle in ("word", "board", "rewrite"):
        own = (name for name in named if name.startswith(puzzle))
        showcase = max(own, key=lambda name: named[name]["showcase"])
        shown.append(f"{puzzle}/{showcase.split('/')[2]}")
    assert re.findall(r"^(\w+/\S+):", summary, re.M) == shown
    for name in ("flat_hash", "bidirectional", "buckets", "tuned"):
        assert re.search(rf"^ +{name} +~?[\d.,]+x .*x .*x ", summary, re.M)


def test_the_console_shows_the_decisions_that_the_json_holds(tmp_path):
    done, named = both(tmp_path, RACE, SHORT)
    race = {name.split("/")[3]: row for name, row in named.items()}
    for name, row in race.items():
        rank = re.search(rf"^ +(=?\d+) +{name} ", done.stdout, re.M)[1]
        assert rank == "=" * int(row["tied"]) + f"{row['rank']:.0f}"
        rival = next((n for n in race if race[n]["number"] == row["rival"]), None)
        if rival:
            ratio = race[rival]["query_ns"] / row["query_ns"]
            assert row["rival_speedup"] == pytest.approx(ratio)
    result = " ".join(done.stdout.split()).partition("Result:")[2]
    advice = re.findall(
        r"(?:take|;) (\w+)(?: from ([\d,]+))?", result.split("word/")[0]
    )
    assert {name: float(start.replace(",", "") or 1) for name, start in advice} == {
        name: row["advised_from"] for name, row in race.items() if row["advised_from"]
    }


def test_the_page_shows_the_same_decisions_as_the_console(tmp_path):
    done, named = both(tmp_path, RACE, SHORT)
    race = {name.split("/")[3]: row for name, row in named.items()}
    strategy = {row["number"]: name for name, row in race.items()}
    report = [BUILD / "hops-track", "report", "out.json", "--html", "page.html"]
    subprocess.run(report, cwd=tmp_path, check=True)
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    data = re.search(r'id="leaderboards-data"[^>]*>(.*?)</script>', page)[1]
    (card,) = json.loads(data)["cards"]
    head, rows = card["table"]["head"], card["table"]["rows"]
    shown = {row["cells"][0]: dict(zip(head, row["cells"])) for row in rows}
    assert shown.keys() == race.keys()
    for name, row in race.items():
        rank = re.search(rf"^ +(=?)(\d+) +{name} ", done.stdout, re.M)
        assert shown[name]["Rank"] == rank[2] + " (tied)" * bool(rank[1])
        advice = shown[name]["Take it for"].replace("any", "1").replace("–", "0")
        assert int(advice.split()[0].replace(",", "")) == row["advised_from"]
    winners = [row for row in race.values() if row["winner"]]
    if len(winners) == 1:
        rival = strategy[winners[0]["rival"]]
        assert re.search(rf"strongest rival, {rival}\b", card["lead"][0])
        assert re.search(rf"rival,? {rival}\b", " ".join(done.stdout.split()))


def test_a_stopped_strategy_that_might_have_won_is_named(tmp_path):
    chosen = RACE + "(csr|tuned|labels)$", "--baseline=csr"
    done, named = both(tmp_path, *chosen, SHORT, "--budget=1M")
    doubts = {name.split("/")[3] for name, row in named.items() if row["might_win"]}
    assert doubts == {"labels"} and any(row["rank"] == 2 for row in named.values())
    result = " ".join(done.stdout.partition("Result:")[2].split("\n\n")[0].split())
    assert "labels" in result and "--budget" in result and " won" not in result
    assert not any(row["winner"] for row in named.values())


def test_each_dataset_names_its_real_baseline():
    run = document(RACE + "tuned$", "--baseline=csr")
    assert run["context"]["hops_race_baseline/word/dense-far-1k"] == "csr"


def test_a_sweep_replaces_the_catalogue():
    found = document(
        "--generate=word:words=500,length=4,degree=3,6",
        "--benchmark_filter=race/.*/tuned",
    )
    varied = [v for k, v in found["context"].items() if k.startswith("hops_varied/")]
    assert sorted(varied) == ["degree=3", "degree=6"]
    assert [row["size"] for row in found["benchmarks"]] == [500, 500]


def test_ctrl_c_leaves_valid_json(tmp_path):
    out = tmp_path / "out.json"
    flags = ["--tier=smoke", "--benchmark_format=json", f"--benchmark_out={out}"]
    with subprocess.Popen(
        [BUILD / "bench", *flags, "--benchmark_min_time=0.1"],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        shown = b""
        while shown.count(b'"run_name"') < 3:
            shown += process.stdout.readline()
        process.send_signal(signal.SIGINT)
        shown += process.stdout.read()
    assert process.returncode == -signal.SIGINT
    assert len(json.loads(shown)["benchmarks"]) >= 3
    assert len(json.loads(out.read_text())["benchmarks"]) >= 2


def test_a_heuristic_answers_where_blind_search_cannot():
    flags = ("--benchmark_filter=query/hard/(flat_hash|.*star)", "--budget=10M")
    found = by_strategy(*flags, program="examples/fifteen_puzzle")
    over = {name: row["over_budget"] for name, row in found.items()}
    assert over == {"flat_hash": 1, "astar": 0, "ida_star": 0}
    assert found["ida_star"]["peak_bytes"] < 10_000


def test_the_naive_oracle_obeys_the_budget():
    flags = ("--benchmark_filter=easy/ida_star", "--budget=1k")
    done = bench(*flags, program="examples/fifteen_puzzle")
    assert done.returncode == 2 and "--budget" in done.stderr
