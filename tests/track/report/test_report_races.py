"""What the report says of strategies: ranks, ties, bounds, rivals and pay-offs."""

import re

from history_support import document, row
from hops_track.report.figure import Figure
from made_up import NEVER, Races, catalogue, unraced

STRATEGIES = {
    "plain": ("", 10, 1000, 1000),
    "hashed": ("plain", 11, 2000, NEVER),
    "tuned": ("plain", 5000, 10, NEVER),
}
FIELD = {"plain": 8e5, "csr": 2e4, "bidirectional_csr": 400, "tuned": 100}


def board(text, title):
    """A leaderboard's rows in order, each a mapping from its columns."""
    card = text.partition("<summary>Leaderboards")[2].partition(f"#### {title}\n")[2]
    lines = card.partition("\n| ")[2].partition("\n\n")[0].split("\n")
    head, _, *rows = (line.strip("| ").split(" | ") for line in lines)
    return {cells[0]: dict(zip(head, cells)) for cells in rows}


def test_it_opens_with_the_winner_its_rival_and_what_the_names_mean(markdown):
    text = markdown(catalogue().document).partition("#### board")[0]
    assert text.split("\n")[2] == "### Which strategy to take"
    assert "word: take tuned for input like winding-far-1m, from 1,490 queries" in text
    assert "4× (3.6–4.4) as fast as its strongest rival, bidirectional_csr" in text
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
    assert {tuned[name] for name in ("Prepare", "Index", "Peak", "Pays off")} == {"–"}
    assert "Peak memory: tuned not measured" in text


def test_preparation_that_a_time_includes_is_not_added_again(markdown):
    whole = {"prepare_included": 1, "prepare_ns": 50}
    text = markdown(Races().add("board/a", FIELD, every=whole).document)
    assert "100 ns (90–110) a query, preparation included" in text
    assert {cells["Pays off"] for cells in board(text, "board/a").values()} == {"–"}


def test_another_baseline_is_named(markdown):
    text = markdown(Races(baseline="csr").add("word/a", FIELD).document)
    assert board(text, "word/a")["tuned"]["vs csr"] == "200× (180–220)"


def test_counters_of_something_else_are_not_compared(markdown):
    races = Races().add("board/a", {"plain": 100, "tuned": 1})
    races.context["hops_counts/board/tuned"] = "masks"
    work = [row(f"board/query/a/{s}", 9, expanded=50) for s in ("plain", "tuned")]
    run = document(races.rows + work, **races.context)
    states = {k: v["States"] for k, v in board(markdown(run), "board/a").items()}
    assert states == {"plain": "50", "tuned": "–"}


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
        "plain": {"number": 1, "rank": 2, "advised_from": 1},
        "csr": {"number": 2, "rank": 1, "winner": 1, "rival": 3, "advised_from": 77},
        "tuned": {"number": 3, "rank": 3, "pays_off_against": 2},
    }
    decided["csr"].update(pays_off=77, pays_off_against=1)
    decided["tuned"].update(pays_off_unproved=1)
    every = {"showcase": 1, "prepare_ns": 5}
    times = {"plain": 900, "csr": 90, "tuned": 9}
    text = markdown(Races().add("word/a", times, every=every, **decided).document)
    rows = board(text, "word/a")
    assert {name: (c["Rank"], c["Pays off"]) for name, c in rows.items()} == {
        "csr": ("1", "from 77, vs plain"),
        "plain": ("2", "–"),
        "tuned": ("3", "tied with csr"),
    }
    assert "take csr, from 77 queries on" in text and "rival, tuned" in text


def test_an_older_race_gets_no_break_even_points(markdown):
    own = {"plain": {"prepare_ns": 1}, "tuned": {"prepare_ns": 1e6}}
    text = markdown(Races().add("word/a", FIELD, **own).document)
    assert {cells["Pays off"] for cells in board(text, "word/a").values()} == {"–"}


def test_each_speed_up_names_its_own_baseline(markdown):
    first = Races().add("board/a", FIELD)
    second = Races(baseline="csr").add("board/b", FIELD)
    text = markdown(first.document, second.document)
    assert re.search(r"\| board/a .* 8,000× \S+ vs plain ", text)
    assert re.search(r"\| board/b .* 200× \S+ vs csr ", text)


def test_a_run_without_a_race_has_figures_but_no_winner(markdown):
    rows, context = unraced({"a-100": 100, "a-1k": 1000}, STRATEGIES)
    text = markdown(document(rows, **context))
    assert list(board(text, "word/a-100")["tuned"].values()) == [
        *("tuned", "–", "1 µs", "100×", "100× vs plain", "100"),
        *("500 µs", "800 B", "1.6 kB", "–"),
    ]
    large = board(text, "word/a-1k")
    assert list(large) == ["tuned", "hashed", "plain"]
    assert (large["plain"]["A query"], large["plain"]["Peak"]) == ("≥1 ms", "–")
    assert "no winner" in text
    assert (
        "| word/query/a-100/tuned | 10 µs | – | 1 | 10 queries of 1 µs each |" in text
    )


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
