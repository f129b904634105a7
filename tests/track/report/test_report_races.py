"""What the report says of strategies: ranks, ties, bounds, rivals and pay-offs."""

import json
import re
from pathlib import Path

import pytest
from history_support import document, row
from hops_track.cli import main
from hops_track.report.figure import Figure
from made_up import BOARD, EXPLORED, NEVER, STOPPED, Races, catalogue, unraced

STRATEGIES = {
    "plain": ("", 10, 1000, 1000),
    "hashed": ("plain", 11, 2000, NEVER),
    "tuned": ("plain", 5000, 10, NEVER),
}
FIELD = {"plain": 8e5, "csr": 2e4, "bidirectional_csr": 400, "tuned": 100}


def board(text, title, section="Leaderboards"):
    """A table's rows in order, each a mapping from its columns."""
    card = text.partition(f"<summary>{section}")[2].partition(f"#### {title}\n")[2]
    lines = card.partition("\n| ")[2].partition("\n\n")[0].split("\n")
    head, _, *rows = (line.strip("| ").split(" | ") for line in lines)
    return {cells[0]: dict(zip(head, cells)) for cells in rows}


def test_it_opens_with_the_winner_its_rival_and_what_the_names_mean(markdown):
    text = markdown(catalogue().document).partition("#### board")[0]
    assert text.split("\n")[2] == "### Which strategy to take"
    assert "word: tuned leads on winding-far-1m, but labels may be faster" in text
    assert "4× (3.6–4.4) as fast as its strongest rival, bidirectional_csr" in text
    assert "bidirectional_csr: as many states, each 4× as cheap." in text
    assert "as fast as plain, which takes ≈800 ms." in text
    assert "take plain for 1 query; tuned for 1,000 or 1,000,000." in text
    assert "Take labels for input like polish" in text and "--budget=none" in text
    assert "| std_buckets | ≈4× (3.6–4.4) | ██ | One idea alone: plain + " in text
    assert "| ≈400× (360–440) | ███████████ | Ideas combined: buckets + " in text
    assert "Peak memory: tuned 179 MB, bidirectional_csr 89.4 MB, plain 2 MB" in text
    assert "plain is the baseline: the idea of plain." in text
    assert "winding-far-1m: 1,000,000 words, and random connected pairs." in text


def test_an_idea_has_a_figure_at_each_size_and_no_mean(markdown):
    races = Races()
    races.add("word/a-10k", {"plain": 100, "flat_hash": 50, "csr": 10}, 10**4)
    races.add("word/a-1m", {"plain": 900, "flat_hash": 1800}, 10**6)
    text = markdown(races.document)
    assert "| Strategy | Idea | a-10k | a-1m |" in text
    assert "of flat_hash | 2× (1.8–2.2) | 0.5× (0.45–0.55) |" in text
    assert "of csr | 10× (9–11) | – |" in text


def test_a_rival_does_not_descend_from_the_strategy(markdown):
    # The strategies between csr and labels did not run.
    times = {"plain": 8000, "boost": 500, "csr": 100, "labels": 200}
    text = markdown(Races().add("word/a", times).document)
    assert "5× (4.5–5.5) as fast as its strongest rival, boost" in text


def test_a_tie_is_no_win(markdown):
    races = Races().add("word/a", {**FIELD, "boost": 100}).add("word/b", FIELD)
    text = markdown(races.document)
    ranks = [cells["Rank"] for cells in board(text, "word/a").values()]
    assert ranks == ["1 (tied)", "1 (tied)", "3", "4", "5"]
    assert "Of 2 contested datasets, tuned wins 1, 1 is a tie." in text
    assert "| word/a | boost, tuned (tied) |" in text


def test_the_answer_says_where_its_winner_is_not_ahead(markdown):
    races = Races().add("word/a", FIELD).add("word/b", FIELD)
    races.add("word/lost", {**FIELD, "boost": 50})
    races.add("word/extended", {**FIELD, "labels": 50})
    assert "its strongest rival, or loses, on lost.\n" in markdown(races.document)


def test_a_race_row_without_a_time_ran_out_of_budget_and_is_no_failure(markdown):
    races = Races().add("word/a", {**FIELD, "labels": 0}, labels={"over_budget": 1})
    text = markdown(races.document)
    assert board(text, "word/a")["labels"]["A query"] == "not reached"
    assert "without a time" not in text and "so not ranked: labels." in text


def test_an_unpaired_win_is_not_counted_beside_races(markdown):
    races = Races().add("word/a", FIELD).add("word/b", FIELD)
    races.rows += [row("word/query/c/plain", 9), row("word/query/c/csr", 1)]
    text = markdown(races.document)
    assert "Of 2 contested datasets, tuned wins 2." in text
    assert "| word/c | no race |" in text


def test_a_lower_bound_is_never_ranked(markdown):
    stopped = {"over_budget": 1, "rank": 1}
    races = Races().add("word/a", {**FIELD, "csr": 1}, csr=stopped, plain=stopped)
    rows = board(markdown(races.document), "word/a")
    assert list(rows) == ["tuned", "bidirectional_csr", "csr", "plain"]
    assert (rows["csr"]["Rank"], rows["csr"]["A query"]) == ("–", "≥1 ns")
    assert rows["tuned"]["vs plain"] == "≥8,000×"
    assert rows["bidirectional_csr"]["vs parent"] == "–"


def test_an_uncontested_run_is_no_win_and_comes_last(markdown):
    races = Races().add("word/a-1", FIELD, 1).add("word/a-2", FIELD, 2)
    races.add("word/a-3", {"plain": 1e9, "tuned": 1e6}, 3, plain={"over_budget": 1})
    text = markdown(races.document)
    assert "Of 2 contested datasets, tuned wins 2. On 1 more, fewer than two" in text
    assert "| word/a-3 | tuned (uncontested) |" in text
    boards = text.partition("<summary>Leaderboards")[2]
    assert boards.rindex("#### ") == boards.index("#### word/a-3")
    assert "no winner" in markdown(Races().add("word/a", {"plain": 1}).document)


def test_an_estimate_marks_every_figure_that_rests_on_it(markdown):
    races = Races().add("word/a", FIELD, csr={"estimated": 1})
    rows = board(markdown(races.document), "word/a")
    assert rows["csr"]["A query"] == "≈20 µs (18–22)"
    assert rows["csr"]["vs plain"] == "≈40× (36–44)"
    assert rows["bidirectional_csr"]["vs parent"] == "≈50× (45–55) vs csr"
    assert rows["tuned"]["vs parent"] == "4× (3.6–4.4) vs bidirectional_csr"


def test_what_was_not_measured_is_not_zero(markdown):
    cheap = {"prepare_ns": 1000, "peak_bytes": 5000}
    races = Races().add("word/a", FIELD, plain=cheap, csr={"prepare_ns": 7.8e6})
    text = markdown(races.document)
    tuned = board(text, "word/a")["tuned"]
    assert tuned["Prepare"] == tuned["Peak memory"] == "–" and "Index" not in tuned
    assert "Peak memory: tuned not measured" in text


def test_a_time_with_a_share_of_the_preparation_says_so(markdown):
    whole = {"prepare_included": 1, "prepare_ns": 5000, "search_ns": 50}
    text = markdown(Races().add("board/a", FIELD, every=whole).document)
    tuned = board(text, "board/a")["tuned"]
    assert tuned["A query, with its share of preparation"] == "100 ns (90–110)"
    assert tuned["Prepare, once for all queries"] == "5 µs"
    assert tuned["Search alone"] == "50 ns"


def test_another_baseline_is_named(markdown):
    text = markdown(Races(baseline="csr").add("word/a", FIELD).document)
    assert board(text, "word/a")["tuned"]["vs csr"] == "200× (180–220)"


def test_counters_of_something_else_are_not_compared(markdown):
    work = {"expanded_per_query": 50, "ns_per_state": 2, "allocations_per_query": 0}
    races = Races().add(
        "board/a", {"plain": 100, "tuned": 1}, every=work, plain={"peak_bytes": 9}
    )
    races.context["hops_counts/board/tuned"] = "masks"
    rows = board(markdown(races.document), "board/a", "Why")
    columns = "States a query", "Time a state", "Allocations a query"
    assert [rows["plain"][name] for name in columns] == ["50", "2 ns", "0"]
    assert [rows["tuned"][name] for name in columns] == ["–"] * 3


def test_of_two_races_at_a_commit_the_fuller_stands_alone(repo, markdown):
    (commit,) = repo.grow(1)
    for date, times in (("1", FIELD), ("2", {"plain": 5e5, "csr": 5})):
        races = Races().add("word/a", times)
        repo.store({commit: races.rows}, date=date, **races.context)
    rows = board(markdown(), "word/a")
    assert [cells["Rank"] for cells in rows.values()] == ["1", "2", "3", "4"]
    assert rows["csr"]["A query"] == "20 µs (18–22)"


def test_the_standings_are_shown_as_they_were_decided(markdown):
    """They contradict the times here, so that working them out again would show."""
    decided = {
        "plain": {"number": 1, "rank": 2, "advised_from": 1, "advised_until": 1000},
        "csr": {"number": 2, "rank": 1, "winner": 1, "rival": 3, "advised_from": 1001},
        "tuned": {"number": 3, "rank": 3},
    }
    every = {"showcase": 1, "prepare_ns": 5}
    times = {"plain": 900, "csr": 90, "tuned": 9}
    text = markdown(Races().add("word/a", times, every=every, **decided).document)
    rows = board(text, "word/a")
    assert {name: (c["Rank"], c["Take it for"]) for name, c in rows.items()} == {
        "csr": ("1", "1,001 queries or more"),
        "plain": ("2", "1 to 1,000 queries"),
        "tuned": ("3", "–"),
    }
    assert "take csr for input like a, from 1,001 queries on" in text
    assert "rival, tuned" in text
    winners = board(text, "word", "Winners")["word/a"]
    assert list(winners.values())[-3:] == ["plain", "plain", "csr"]


def test_an_older_race_gets_no_advice(markdown):
    own = {"plain": {"prepare_ns": 1}, "tuned": {"prepare_ns": 1e6}}
    text = markdown(Races().add("word/a", FIELD, **own).document)
    assert "Take it for" not in board(text, "word/a")["tuned"]


@pytest.mark.parametrize("bound, wins", [(0, False), (99, False), (101, True)])
def test_an_older_race_has_no_winner_over_one_that_may_be_faster(markdown, bound, wins):
    races = Races().add("word/a", {**FIELD, "labels": bound}, labels=STOPPED)
    text = markdown(races.document)
    assert ("word: take tuned" in text) == wins
    assert ("| tuned; labels (stopped) may be faster |" in text) != wins


def test_a_strategy_stopped_while_it_prepared_keeps_its_standing(repo, markdown):
    stopped = {"might_win": 1, "might_win_from": 5000, "prepare_ns": 2e9, **STOPPED}
    races = Races().add(
        "word/a",
        {"plain": 900, "tuned": 9, "labels": 0},
        every={"number": 1, "showcase": 1},
        tuned={"advised_from": 1},
        labels=stopped,
    )
    repo.store({repo.grow(1)[0]: races.rows}, **races.context)
    text = markdown()
    labels = board(text, "word/a")["labels"]
    assert (labels["A query"], labels["Prepare"]) == ("not reached", "≥2 s")
    assert "tuned for 1 query or 1,000; tuned or perhaps labels (stopped) for" in text
    assert "before 5,000 queries" in text


def test_an_exploration_survives_merge_and_record(repo, markdown):
    (commit,) = repo.grow(1)
    for puzzle, told in EXPLORED.items():
        races = Races().add(f"{puzzle}/a", FIELD)
        races.context[f"hops_explored/{puzzle}"] = json.dumps(told)
        Path(f"{puzzle}.json").write_text(json.dumps(races.document))
    assert main(["merge", "word.json", "board.json", "--out", "all.json"]) == 0
    assert main(["record", "all.json", "--commit", commit]) == 0
    text = markdown()
    assert all(each in text for each in ("1,930 states", "193", "10× fewer"))
    assert EXPLORED["board"]["about"] in text


@pytest.mark.parametrize(
    "told",
    [
        "{",
        "[]",
        7,
        "[" * 100_000,
        {"moves": 10**9},
        {"one_end": [1, "2"]},
        {"from_goal": [float("nan")]},
        {"board": None},
        {"board": {**BOARD, "squares": 10**9}},
        {"board": {**BOARD, "route": [17]}},
        {"board": {**BOARD, "jumps": [[1]]}},
    ],
    ids=lambda told: str(told)[:24],
)
def test_a_damaged_exploration_is_named_and_the_rest_is_shown(markdown, told):
    races = Races().add("board/a", FIELD)
    damaged = json.dumps({**EXPLORED["board"], **told}) if type(told) is dict else told
    races.context["hops_explored/board"] = damaged
    text = markdown(races.document)
    assert "Could not read hops_explored/board of run0.json" in text
    assert "one query explores" not in text and "take tuned" in text


def test_each_speed_up_names_its_own_baseline(markdown):
    first = Races().add("board/a", FIELD)
    second = Races(baseline="csr").add("board/b", FIELD)
    text = markdown(first.document, second.document)
    assert re.search(r"\| board/a .* 8,000× \S+ vs plain ", text)
    assert re.search(r"\| board/b .* 200× \S+ vs csr ", text)


def test_a_family_with_two_baselines_has_a_table_for_each(markdown):
    first = Races().add("board/a-1", FIELD, 1)
    second = Races(baseline="csr").add("board/a-2", FIELD, 2)
    text = markdown(first.document, second.document)
    for title, figure in ("a-1: speed-ups over plain", "8,000×"), (
        "a-2: speed-ups over csr",
        "200×",
    ):
        row = board(text, f"board/{title}", "What each idea")["tuned"]
        assert row[title[:3]].startswith(figure)


def test_a_run_without_a_race_has_figures_but_no_winner(markdown):
    rows, context = unraced({"a-100": 100, "a-1k": 1000}, STRATEGIES)
    text = markdown(document(rows, **context))
    assert list(board(text, "word/a-100")["tuned"].values()) == [
        *("tuned", "1 µs", "100×", "100× vs plain", "500 µs", "800 B", "1.6 kB"),
    ]
    why = board(text, "word/a-100", "Why")["tuned"]
    assert (why["States a query"], why["Time a state"]) == ("100", "10 ns")
    large = board(text, "word/a-1k")
    assert list(large) == ["tuned", "hashed", "plain"]
    assert (large["plain"]["A query"], large["plain"]["Peak memory"]) == ("≥1 ms", "–")
    assert "no winner" in text
    assert "| word/query/a-100/tuned | 10 µs | 1 | 10 queries of 1 µs each |" in text


def test_a_strategy_that_could_not_prepare_wins_nothing(markdown):
    rows = [
        row("word/prepare/a/labels", 1e9, over_budget=1),
        row("word/query/a/labels", 1, over_budget=1),
        row("word/query/a/plain", 1000),
    ]
    labels = board(markdown(document(rows)), "word/a")["labels"]
    assert (labels["A query"], labels["Prepare"]) == ("not reached", "≥1 s")


def test_an_interval_repeats_a_unit_that_changes():
    assert Figure(1e6, "time", (9e5, 1.1e6)).text == "1 ms (900 µs–1.1 ms)"
